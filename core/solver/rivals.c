#include "core/solver/rivals.h"

#include <stdlib.h>

/* In ticks of work. */
enum { FIRST_PATIENCE = 220000, PATIENCE_PER_ROUND = 300000, MOST_HEATS_WORK = 80000 };
enum { MOST_HEATS = 24, MOST_PASSED_OVER = 5 };

_Static_assert(FIRST_PATIENCE > (int)CC_SOLVER_PLAIN_WORK, "plain passes are never interrupted");

static cc_status keep_cave(cc_rivals *self, const cc_cave *cave, cc_error *err) {
    self->cave = calloc(1, sizeof *self->cave);
    return self->cave ? cc_cave_copy(self->cave, cave, false, err) : cc_out_of_memory(err);
}

cc_status cc_rivals_init(cc_rivals *self, const cc_cave *cave, int level, int64_t seed,
                         cc_error *err) {
    *self = (cc_rivals){.settings = cave->settings, .level = level, .searches = 1};
    uint32_t first_seed = seed == CC_ANY_SEED ? 0 : (uint32_t)seed;
    cc_sim *start;
    cc_status status = cc_sim_create(cave, level, first_seed, 1, &start, err);
    if (status)
        return status;
    self->favourite = cc_search_create(start, first_seed, &cave->settings, level, 0);
    if (!self->favourite)
        return cc_out_of_memory(err);
    return seed == CC_ANY_SEED ? keep_cave(self, cave, err) : CC_OK;
}

void cc_rivals_free(cc_rivals *self) {
    cc_search_destroy(self->favourite);
    cc_search_destroy(self->newcomer);
    cc_search_destroy(self->heat);
    if (self->cave)
        cc_cave_free(self->cave);
    free(self->cave);
}

cc_search *cc_rivals_running(const cc_rivals *self) {
    return self->heat ? self->heat : self->newcomer ? self->newcomer : self->favourite;
}

/* A cave can refuse a seed, and then the favourite's serves. NULL if out of memory. */
static cc_search *create_search(cc_rivals *self) {
    int number = self->searches++;
    uint32_t seed = number;
    cc_sim *start;
    if (!self->cave || cc_sim_create(self->cave, self->level, seed, 1, &start, NULL)) {
        seed = self->favourite->seed;
        start = cc_sim_clone(self->favourite->start);
    }
    return cc_search_create(start, seed, &self->settings, self->level, number);
}

/* It passes over a few seeds that shut the player in, as a fast amoeba does with most. False if out
 * of memory. */
static bool start_heat(cc_rivals *self) {
    self->heats++;
    self->heat = create_search(self);
    for (int left = self->cave ? MOST_PASSED_OVER : 0;
         left > 0 && self->heat && cc_planner_is_hemmed_in(self->heat->planner); left--) {
        cc_search_destroy(self->heat);
        self->heat = create_search(self);
    }
    return self->heat;
}

/* Leaves the better in *holder, which may be empty, and destroys the other. */
static void challenge(cc_search **holder, cc_search **challenger) {
    bool is_beaten = !*holder || cc_search_is_ahead(*challenger, *holder);
    cc_search_destroy(is_beaten ? *holder : *challenger);
    *holder = is_beaten ? *challenger : *holder;
    *challenger = NULL;
}

static bool end_heat(cc_rivals *self) {
    self->heats_work += self->heat->work - CC_SOLVER_PLAIN_WORK;
    cc_search_rest(self->heat);
    challenge(&self->newcomer, &self->heat);
    bool has_more = self->cave && self->heats < MOST_HEATS && self->heats_work < MOST_HEATS_WORK;
    return !has_more || start_heat(self);
}

static bool has_stalled(const cc_rivals *self) {
    int64_t patience = FIRST_PATIENCE + (int64_t)self->rounds * PATIENCE_PER_ROUND;
    return self->newcomer ? self->newcomer->idle_work > patience * 2 / 3
                          : self->favourite->idle_work > patience;
}

static bool end_turn(cc_rivals *self) {
    cc_search_rest(cc_rivals_running(self));
    if (!self->newcomer)
        return start_heat(self);
    challenge(&self->favourite, &self->newcomer);
    self->rounds++;
    self->heats_work = self->heats = 0;
    return true;
}

cc_pass_state cc_rivals_advance(cc_rivals *self, cc_solver_progress *progress) {
    cc_pass_state outcome = cc_search_advance(cc_rivals_running(self), progress);
    if (outcome != CC_PASS_LOST)
        return outcome;
    bool has_memory = self->heat ? end_heat(self) : !has_stalled(self) || end_turn(self);
    return has_memory ? outcome : CC_PASS_NO_MEMORY;
}
