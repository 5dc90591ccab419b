/* Tells the host's webhooks of the records and first clears that wait in the store. Past the
 * allowance they go on waiting; then one is told, with the count of the rest. */
#pragma once

#include "server/base/allowance.h"
#include "server/net/webhooks/webhooks.h"
#include "server/store/store.h"

/* It must outlive the store. */
typedef struct {
    store *store; /* NULL unless it is running */
    webhooks *hooks;
    wakeup next;
    allowance left;

    /* The store's, during a job. */
    int64_t waiting, untold;
    bool is_last_turn;
    cJSON *taken;
} feat_news;

/* `hooks` must last until the store has closed. */
void feat_news_start(feat_news *self, scheduler *clock, store *from, webhooks *hooks);
void feat_news_stop(feat_news *self);
