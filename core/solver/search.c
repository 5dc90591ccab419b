#include "core/solver/search.h"

#include <stdlib.h>

enum { REAL_GAIN = 100 }; /* a diamond */

cc_search *cc_search_create(cc_sim *start, uint32_t seed, const cc_cave_settings *settings,
                            int level, int number) {
    cc_search *self = start ? malloc(sizeof *self) : NULL;
    if (!self) {
        cc_sim_destroy(start);
        return NULL;
    }
    *self = (cc_search){.start = start,
                        .seed = seed,
                        .planner = cc_planner_create(start, settings, level, number),
                        .value = INT32_MIN / 2,
                        .work = number > 0 ? CC_SOLVER_PLAIN_WORK : 0};
    if (self->planner)
        return self;
    cc_search_destroy(self);
    return NULL;
}

void cc_search_destroy(cc_search *self) {
    if (!self)
        return;
    if (self->pass)
        self->pass->destroy(self->pass);
    cc_planner_destroy(self->planner);
    cc_sim_destroy(self->start);
    cc_buffer_free(&self->inputs);
    free(self);
}

void cc_search_rest(cc_search *self) {
    cc_planner_rest(self->planner);
    self->idle_work = 0;
}

bool cc_search_is_ahead(const cc_search *self, const cc_search *other) {
    return self->value >= other->value + REAL_GAIN / 2;
}

static void review(cc_search *self) {
    cc_planner_review(self->planner, self->pass, &self->inputs, self->work);
    int value = cc_planner_best_value(self->planner);
    if (value < self->value + REAL_GAIN)
        return;
    self->value = value;
    self->idle_work = 0;
}

static cc_pass_state end_pass(cc_search *self, cc_pass_state outcome) {
    cc_pass_replay(self->pass, &self->inputs);
    if (self->inputs.failed)
        outcome = CC_PASS_NO_MEMORY;
    if (outcome == CC_PASS_LOST)
        review(self);
    self->pass->destroy(self->pass);
    self->pass = NULL;
    return outcome;
}

cc_pass_state cc_search_advance(cc_search *self, cc_solver_progress *progress) {
    int64_t work_before = self->work;
    if (!self->pass)
        self->pass = cc_planner_next(self->planner, &self->inputs, &self->work);
    cc_pass *pass = self->pass;
    if (!pass)
        return CC_PASS_NO_MEMORY;
    cc_pass_state outcome = pass->advance(pass, &self->work);
    progress->work += self->work - work_before;
    self->idle_work += self->work - work_before;
    /* Some caves settle their quota only when the player hatches. */
    progress->required = cc_sim_scene(pass->trial)->counters[CC_COUNTER_REQUIRED];
    if (pass->diamonds > progress->diamonds)
        progress->diamonds = pass->diamonds;
    if (outcome == CC_PASS_RUNNING && pass->setup.temper.is_plain &&
        self->work >= CC_SOLVER_PLAIN_WORK)
        outcome = CC_PASS_LOST;
    return outcome == CC_PASS_RUNNING || outcome == CC_PASS_NO_MEMORY ? outcome
                                                                      : end_pass(self, outcome);
}
