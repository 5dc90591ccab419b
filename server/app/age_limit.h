/* With --keep-games-days, goes through the old games each hour, a small transaction at a time. */
#pragma once

#include "server/base/scheduler.h"
#include "server/store/store.h"

/* Embed it, zeroed, in its owner, which must last until the store has closed. */
typedef struct {
    store *store; /* NULL once stopped */
    int days;
    int64_t last_match_id;
    wakeup next;
} age_limit;

void age_limit_start(age_limit *self, scheduler *clock, store *in, int days);
/* Does nothing if it was not started. */
void age_limit_stop(age_limit *self);
