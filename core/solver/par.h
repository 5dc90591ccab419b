/* A cave's par: the time of a known win, as a solo game's stopwatch would show it. A solver's has
 * an allowance added, so that a good player can match it. */
#pragma once

#include "core/cave/cave.h"

typedef struct {
    int32_t time_ms; /* 0 if no win is known */
    bool by_solver;
    int64_t fingerprint; /* of the win; see core/match/fingerprint.h */
} cc_par;

typedef struct {
    const cc_cave *cave;
    int level;
    /* Thousands of ticks to simulate in a cave of the usual size; a larger cave gets fewer. */
    int effort;
    /* Asked every few milliseconds; true gives up with CC_CONFLICT. May be NULL. */
    bool (*cancelled)(void *context);
    void *context;
} cc_par_order;

/* From the cave's own replays of that level: the fastest that a person made and that wins when
 * played again, or else the fastest of the solver's. */
cc_status cc_par_from_replays(const cc_par_order *order, cc_par *out, cc_error *err);
/* From a search that may win with any seed. The same order gives the same par on any machine. */
cc_status cc_par_from_search(const cc_par_order *order, cc_par *out, cc_error *err);
