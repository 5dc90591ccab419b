/* A feed that repeats another some time later. It has its own mirror, so a late viewer's snapshot
 * is as delayed as everything else. */
#pragma once

#include "core/base/status.h"
#include "server/feed/feed.h"

enum {
    FEED_DELAY_MAX_MS = 300 * 1000,
    FEED_DELAY_MAX_BYTES = 16 * 1024 * 1024, /* past it, the output skips ahead by a snapshot */
};

typedef struct feed_delay feed_delay;

/* The output is empty for the first `delay_ms`. Once the source has closed and the output has
 * played it to the end, `on_end` runs, and should destroy the delay. */
cc_status feed_delay_create(scheduler *clock, feed *source, int delay_ms,
                            void (*on_end)(void *context), void *context, feed_delay **out,
                            cc_error *err);
/* Borrowed until the delay is destroyed. */
feed *feed_delay_output(const feed_delay *self);
/* Closes the output, and drops whatever is still held back. */
void feed_delay_destroy(feed_delay *self);
