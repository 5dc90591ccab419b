/* Copies one feed into another, flush by flush, and can change source with no gap. */
#pragma once

#include "server/feed/feed.h"

typedef struct feed_relay feed_relay;

/* Either may be NULL. */
typedef struct {
    /* A snapshot was just appended to the target. Append what belongs with it; do not flush. */
    void (*after_snapshot)(void *context, feed *target);
    /* The source closed and all of it was copied. May call feed_relay_switch. */
    void (*on_source_closed)(void *context);
    void *context;
} feed_relay_hooks;

/* `target` is borrowed and must outlive the relay. NULL if out of memory. */
feed_relay *feed_relay_create(feed *target, feed_relay_hooks hooks);
/* Writes a snapshot of `source` to the target at once, and follows it. NULL stops following. */
void feed_relay_switch(feed_relay *self, feed *source);
void feed_relay_destroy(feed_relay *self);
