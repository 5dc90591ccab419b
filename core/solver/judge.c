#include "core/solver/judge.h"

#include "core/solver/appraise.h"
#include "core/solver/sketch.h"

bool cc_judge_init(cc_judge *self, const cc_sim *start, const cc_cave_settings *settings,
                   int level) {
    const cc_scene *scene = cc_sim_scene(start);
    *self = (cc_judge){.neutral = cc_neutral_temper(settings, level, scene),
                       .start = start,
                       .sim = cc_sim_clone(start)};
    self->preparing = self->neutral;
    self->preparing.only_prepares = true;
    self->preparing.thrift = 80;
    self->preparing.exit_cost = 100;
    return self->sim && cc_sketcher_create(scene, &self->sketcher) &&
           cc_survey_init(&self->survey, scene, &self->neutral.rules);
}

void cc_judge_free(cc_judge *self) {
    cc_attempts_free(&self->attempts);
    cc_attempts_free(&self->openings);
    cc_sim_destroy(self->sim);
    free(self->sketcher);
    cc_survey_free(&self->survey);
}

static cc_appraisal appraise(cc_judge *self, const cc_temper *temper) {
    enum { TICKS_PER_POINT = 4 };
    const cc_scene *scene = cc_sim_scene(self->sim);
    cc_survey_sketch(&self->survey, self->sim, self->sketcher);
    cc_appraisal appraisal = cc_appraise(&self->survey, scene, temper);
    appraisal.value -= (int)scene->tick / TICKS_PER_POINT;
    return appraisal;
}

/* Plays the inputs, keeps their most promising start as an opening, and returns how many lead to
 * the last position that does not seem doomed. If there is none, the appraisal does not understand
 * the cave, and it returns their count. */
static int play_through(cc_judge *self, const cc_buffer *inputs) {
    enum { LOOKS = 32 };
    int length = cc_ticks_in(inputs), hopeful = length;
    cc_attempt opening = {.inputs = *inputs, .value = INT32_MIN};
    cc_sim_copy(self->sim, self->start);
    for (int tick = 1; tick <= length; tick++) {
        cc_sim_step(self->sim, (const cc_input *)inputs->bytes + tick - 1);
        if ((length - tick) % (length / LOOKS + 1) != 0)
            continue;
        cc_appraisal promise = appraise(self, &self->preparing);
        if (!promise.is_doomed)
            hopeful = tick;
        if (promise.value > opening.value) {
            opening.value = promise.value;
            opening.stage = promise.stage;
            opening.inputs.size = tick * sizeof(cc_input);
        }
    }
    cc_attempts_add(&self->openings, &opening, NULL);
    return hopeful;
}

cc_attempt *cc_judge_rank(cc_judge *self, const cc_buffer *inputs, const cc_temper *temper,
                          cc_attempt *parent) {
    int hopeful_ticks = play_through(self, inputs);
    cc_appraisal appraisal = appraise(self, &self->neutral);
    cc_attempt made = {.inputs = *inputs,
                       .value = appraisal.value,
                       .stage = appraisal.stage,
                       .hopeful_ticks = hopeful_ticks,
                       .has_quota = cc_sim_scene(self->sim)->counters[CC_COUNTER_EXIT_OPEN],
                       .temper = *temper};
    return cc_attempts_add(&self->attempts, &made, parent);
}
