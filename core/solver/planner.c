#include "core/solver/planner.h"

#include <stdlib.h>

#include "core/solver/beam.h"
#include "core/solver/frontier.h"
#include "core/solver/solver.h"

enum { KEPT_ATTEMPTS = 4, FIRST_WIDTH = 12 };

typedef struct {
    cc_buffer inputs; /* empty if there is no attempt */
    int value;
    bool has_quota;
    cc_temper temper;
} attempt;

struct cc_planner {
    const cc_sim *start;
    cc_sim *branch; /* where the present pass starts */
    cc_cave_settings settings;
    cc_temper neutral;
    cc_survey survey; /* by its rules */
    cc_dice dice;

    int passes, plain_width;
    bool is_beam;
    bool has_gained; /* the last pass made the best attempt so far */
    int64_t work_before_pass, work_of_last_pass;
    int64_t beam_work, frontier_work; /* since the plain passes */

    int most_diamonds;
    cc_buffer richest;           /* the plain attempt that got them */
    attempt best[KEPT_ATTEMPTS]; /* the best first */
    cc_buffer prepared;          /* by the last pass, if it left the diamonds for this one */
};

cc_planner *cc_planner_create(const cc_sim *start, const cc_cave_settings *settings, int level) {
    cc_planner *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    const cc_scene *scene = cc_sim_scene(start);
    *self = (cc_planner){.start = start,
                         .branch = cc_sim_clone(start),
                         .settings = *settings,
                         .neutral = cc_neutral_temper(settings, level, scene),
                         .plain_width = FIRST_WIDTH};
    if (self->branch && cc_survey_init(&self->survey, scene, &self->neutral.rules))
        return self;
    cc_planner_destroy(self);
    return NULL;
}

void cc_planner_destroy(cc_planner *self) {
    if (!self)
        return;
    cc_sim_destroy(self->branch);
    cc_survey_free(&self->survey);
    cc_buffer_free(&self->richest);
    cc_buffer_free(&self->prepared);
    for (int i = 0; i < KEPT_ATTEMPTS; i++)
        cc_buffer_free(&self->best[i].inputs);
    free(self);
}

static int length_of(const cc_buffer *inputs) {
    return (int)(inputs->size / sizeof(cc_input));
}

static void copy_inputs(cc_buffer *to, const cc_buffer *from, int ticks) {
    cc_buffer_clear(to);
    if (ticks > 0)
        cc_buffer_append(to, from->bytes, ticks * sizeof(cc_input));
}

static void play(cc_planner *self, const cc_buffer *inputs) {
    cc_tactic_repeat((const cc_input *)inputs->bytes, length_of(inputs), self->start, self->branch);
}

static int within_memory(const cc_planner *self, int64_t width) {
    int widest = cc_beam_max_width(cc_sim_scene(self->start));
    return width < widest ? (int)width : widest;
}

/* Each is a little wider than the last, and every third takes up the best attempt part of the way
 * through. */
static void plan_plain(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs) {
    enum { WORK_PER_PLACE = 200, WIDENING = 8 };
    /* Width was not what stopped a pass that ended almost at once, and it is not free to set up. */
    if (self->work_of_last_pass > (int64_t)self->plain_width * WORK_PER_PLACE)
        self->plain_width += self->plain_width / WIDENING;
    setup->width = self->plain_width = within_memory(self, self->plain_width);
    setup->temper = cc_plain_temper(&self->settings, cc_sim_scene(self->start), self->passes);
    cc_dice dice = {~(uint64_t)self->passes};
    int ticks = self->passes % 3 == 2 ? cc_dice_below(&dice, length_of(&self->richest)) : 0;
    copy_inputs(inputs, &self->richest, ticks);
    self->is_beam = true;
}

/* Half of the passes take up a good attempt, and so spend their work on what went wrong late. */
static void choose_branch(cc_planner *self, cc_buffer *inputs) {
    enum { LAST_PART = 20 };
    cc_dice *dice = &self->dice;
    int rank = cc_dice_one_in(dice, 2) ? 0 : cc_dice_below(dice, KEPT_ATTEMPTS);
    int length = length_of(&self->best[rank].inputs);
    int ticks = cc_dice_one_in(dice, 4) ? length - length / LAST_PART : cc_dice_below(dice, length);
    copy_inputs(inputs, &self->best[rank].inputs, cc_dice_one_in(dice, 2) ? ticks : 0);
}

/* Half of them likewise take after the temper of one. */
static const cc_temper *choose_model(cc_planner *self) {
    const attempt *good = &self->best[cc_dice_below(&self->dice, 2)];
    bool fits = good->inputs.size > 0 && !good->temper.is_plain;
    return fits && cc_dice_one_in(&self->dice, 2) ? &good->temper : NULL;
}

static void plan_varied(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs, int64_t work) {
    enum { LEAST_WIDTH = 6, WORK_PER_WIDENING = 250000, PREPARING_ONE_IN = 5 };
    enum { EXIT_FIRST_COST = 400 };
    setup->width = within_memory(self, LEAST_WIDTH + work / WORK_PER_WIDENING);
    setup->temper =
        cc_drawn_temper(&self->neutral, choose_model(self), cc_sim_scene(self->start), &self->dice);
    if (self->best[0].has_quota && cc_dice_one_in(&self->dice, 2))
        setup->temper.exit_cost = EXIT_FIRST_COST;
    self->is_beam = 3 * self->beam_work < 2 * self->frontier_work;
    if (self->prepared.size > 0) {
        copy_inputs(inputs, &self->prepared, length_of(&self->prepared));
    } else if (!self->is_beam && cc_dice_one_in(&self->dice, PREPARING_ONE_IN)) {
        setup->temper.only_prepares = true;
        cc_buffer_clear(inputs);
    } else if (self->has_gained && !cc_dice_one_in(&self->dice, 3)) {
        int length = length_of(&self->best[0].inputs);
        copy_inputs(inputs, &self->best[0].inputs, length - cc_dice_below(&self->dice, length / 4));
    } else {
        choose_branch(self, inputs);
    }
}

cc_pass *cc_planner_next(cc_planner *self, cc_buffer *inputs, int64_t *work) {
    cc_pass_setup setup = {.start = self->branch, .seed = self->passes + 1};
    if (*work < CC_SOLVER_PLAIN_WORK)
        plan_plain(self, &setup, inputs);
    else
        plan_varied(self, &setup, inputs, *work);
    play(self, inputs);
    self->passes++;
    self->work_before_pass = *work;
    *work += length_of(inputs);
    return self->is_beam ? cc_beam_create(&setup) : cc_frontier_create(&setup);
}

/* Keeps the attempt if it is among the best few. */
static void rank(cc_planner *self, const cc_buffer *inputs, const cc_temper *temper) {
    enum { TICKS_PER_POINT = 4 };
    const cc_scene *scene = cc_sim_scene(self->branch);
    play(self, inputs);
    cc_survey_take(&self->survey, self->branch, CC_NORTH);
    int value = cc_appraise(&self->survey, scene, &self->neutral).value -
                (int)scene->tick / TICKS_PER_POINT;
    attempt *kept = &self->best[KEPT_ATTEMPTS - 1];
    if (kept->inputs.size > 0 && kept->value >= value)
        return;
    self->has_gained = self->best[0].value < value && !temper->is_plain;
    kept->value = value;
    kept->has_quota = scene->counters[CC_COUNTER_EXIT_OPEN];
    kept->temper = *temper;
    copy_inputs(&kept->inputs, inputs, length_of(inputs));
    for (; kept > self->best && (kept[-1].inputs.size == 0 || kept[-1].value < value); kept--) {
        attempt worse = kept[-1];
        kept[-1] = *kept;
        *kept = worse;
    }
}

void cc_planner_review(cc_planner *self, const cc_pass *pass, const cc_buffer *inputs,
                       int64_t work) {
    const cc_temper *temper = &pass->setup.temper;
    self->work_of_last_pass = work - self->work_before_pass;
    if (!temper->is_plain) {
        *(self->is_beam ? &self->beam_work : &self->frontier_work) += self->work_of_last_pass;
    } else if (pass->diamonds >= self->most_diamonds) {
        self->most_diamonds = pass->diamonds;
        copy_inputs(&self->richest, inputs, length_of(inputs));
    }
    copy_inputs(&self->prepared, inputs, temper->only_prepares ? length_of(inputs) : 0);
    self->has_gained = false;
    rank(self, inputs, temper);
}
