/* Shares the work between searches. One that has stopped gaining has often taken a wrong turn that
 * it will never undo, or has a seed that gives it no chance. So in each round the favourite goes on
 * until it stalls, then a newcomer does, and the one that has got further stays. Where any seed
 * will do, the newcomer is the best of some heats, each a single pass with a seed of its own. */
#pragma once

#include "core/cave/cave.h"
#include "core/solver/search.h"

typedef struct {
    cc_cave_settings settings;
    int level;
    cc_cave *cave; /* from which to start with other seeds; NULL if they will not do */

    cc_search *favourite;
    cc_search *newcomer; /* NULL in the favourite's turn and in the first heat */
    cc_search *heat;     /* NULL but during one */
    int searches, rounds;
    int heats;          /* in this round */
    int64_t heats_work; /* likewise */
} cc_rivals;

/* The arguments are as for cc_solver_create. Free it either way. */
cc_status cc_rivals_init(cc_rivals *self, const cc_cave *cave, int level, int64_t seed,
                         cc_error *err);
void cc_rivals_free(cc_rivals *self);
/* The one whose turn it is, or that has won. */
cc_search *cc_rivals_running(const cc_rivals *self);
/* Advances that one. */
cc_pass_state cc_rivals_advance(cc_rivals *self, cc_solver_progress *progress);
