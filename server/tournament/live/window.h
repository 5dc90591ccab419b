/* Takes a qualifier or a premiere through its phases, by the wall clock, with nobody at the
 * controls. */
#pragma once

#include "server/base/scheduler.h"
#include "server/tournament/live/observer.h"

/* Part of a tournament. What is not in the ledger is lost in a restart, and done again. */
typedef struct {
    wakeup timer;
    int64_t loaded_at;
    cJSON *dealing;                          /* the `caves_dealt` entry so far */
    int dealt;                               /* how many of the pool's caves that has looked at */
    struct live_try *tries[CC_MAX_ENTRANTS]; /* by place */
    struct heat_reading *reading;            /* see premiere.c */
    int heats_opened;                        /* the number of the first, for the cave on air */
} live_window;

void window_open(tournament *event);
void window_close(tournament *event);
/* Does what is due, and has the tournament woken when more is. */
void window_reconcile(tournament *event);
/* Whether tries may begin, as far as the phase and the clock go. */
bool window_takes_tries(const tournament *event);
