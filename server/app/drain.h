/* Lets the games in progress finish before a server stops. */
#pragma once

#include "server/tournament/live/tournaments.h"

enum { DRAIN_DEFAULT_SECONDS = 300 };

/* Set the first four fields, and embed it in its owner. */
typedef struct {
    directory *rooms;
    const tournaments *tournaments;
    void (*on_drained)(void *context);
    void *context;

    int64_t limit_ms;
    bool was_empty;
    wakeup check;
} drain;

/* Bars new rooms and games. `on_drained` runs inside this call if there is nothing to wait for. */
void drain_begin(drain *self, scheduler *clock, int limit_seconds);
/* Does nothing if it has not begun. */
void drain_cancel(drain *self);
