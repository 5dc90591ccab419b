/* Plays recorded records into a feed, each at its own time. */
#pragma once

#include "server/feed/feed.h"

/* Embed it in its owner. */
typedef struct {
    feed *target;
    cc_span rest;
    int64_t started_ms;
    wakeup next;
} projector;

void projector_init(projector *self, scheduler *clock, feed *target);
/* Appends the records of time 0, for the caller to flush. `records` is borrowed while it runs. */
void projector_play(projector *self, cc_span records);
void projector_stop(projector *self);
bool projector_is_running(const projector *self);
