/* Finishes recomputing the ratings after a change that was too large for one transaction. */
#pragma once

#include "server/base/scheduler.h"
#include "server/store/store.h"

/* Embed it, zeroed, in its owner, which must last until the store has closed. */
typedef struct {
    store *store; /* NULL once stopped */
    bool needed;
    wakeup next;
} rating_upkeep;

void rating_upkeep_start(rating_upkeep *self, scheduler *clock, store *in);
/* Does nothing if it was not started. */
void rating_upkeep_stop(rating_upkeep *self);
