/* The thread that draws cards, and the latest that it drew. They are found by a hash of all that
 * they show, so one that is out of date is never asked for again. */
#pragma once

#include "server/api/cards/card.h"
#include "server/base/shared_bytes.h"
#include "server/base/worker.h"

typedef struct card_cache card_cache;

cc_status card_cache_create(struct uv_loop_s *loop, card_cache **out, cc_error *err);
/* Waits for the thread. Both accept NULL. */
void card_cache_stop(card_cache *self);
void card_cache_destroy(card_cache *self);

/* NULL once it has stopped. */
worker *card_cache_thread(const card_cache *self);
/* On that thread only. The caller is one of the holders of *png. */
cc_status card_cache_get(card_cache *self, const card *wanted, shared_bytes **png, cc_error *err);
/* How many it has drawn. Any thread may ask. */
int64_t card_cache_drawn_count(const card_cache *self);
