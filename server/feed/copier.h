/* Copies one feed into another, flush by flush, and can change source with no gap. */
#pragma once

#include "server/feed/feed.h"

typedef struct feed_copier feed_copier;

/* Either may be NULL. */
typedef struct {
    /* A snapshot was just appended to the target. Append what belongs with it; do not flush. */
    void (*after_snapshot)(void *context, feed *target);
    /* The source closed and all of it was copied. May call feed_copier_switch. */
    void (*on_source_closed)(void *context);
    void *context;
} feed_copier_hooks;

/* `target` is borrowed and must outlive the relay. NULL if out of memory. */
feed_copier *feed_copier_create(feed *target, feed_copier_hooks hooks);
/* Writes a snapshot of `source` to the target at once, and follows it. NULL stops following. */
void feed_copier_switch(feed_copier *self, feed *source);
void feed_copier_destroy(feed_copier *self);
