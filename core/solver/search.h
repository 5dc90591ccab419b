/* One line of attack on a game: pass after pass from one start, each building on those before. */
#pragma once

#include "core/solver/planner.h"
#include "core/solver/solver.h"

typedef struct {
    cc_sim *start;
    uint32_t seed; /* of that game */
    cc_planner *planner;
    cc_pass *pass;     /* NULL between passes */
    cc_buffer inputs;  /* of the latest pass, from the very start */
    int64_t work;      /* by which the planner goes */
    int value;         /* of its best attempt, as of its last real gain */
    int64_t idle_work; /* since then */
} cc_search;

/* Takes over `start`, whatever happens. Only number 0 begins with plain passes, and each number
 * rolls its own dice. NULL if out of memory. */
cc_search *cc_search_create(cc_sim *start, uint32_t seed, const cc_cave_settings *settings,
                            int level, int number);
void cc_search_destroy(cc_search *self);
/* Between passes: frees what it keeps for the next, and forgets how long it has been idle. */
void cc_search_rest(cc_search *self);
/* Whether its best attempt is clearly better. */
bool cc_search_is_ahead(const cc_search *self, const cc_search *other);
/* Does a little of a pass, and adds that to `progress`. After a win, `inputs` are its replay. */
cc_pass_state cc_search_advance(cc_search *self, cc_solver_progress *progress);
