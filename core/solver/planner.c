#include "core/solver/planner.h"

#include <stdlib.h>

#include "core/solver/atlas.h"
#include "core/solver/beam.h"
#include "core/solver/damsite.h"
#include "core/solver/frontier.h"
#include "core/solver/judge.h"
#include "core/solver/load.h"
#include "core/solver/revision.h"
#include "core/solver/solver.h"
#include "core/solver/wave.h"

enum { FIRST_WIDTH = 12, SHORTEST_DRAFT = 60 };
enum { WAVE_HANDICAP = 50000 }; /* ticks of work, as few caves need one */

typedef enum { BEAM, FRONTIER, REVISION, ATLAS, WAVE, PASS_KINDS } pass_kind;

static const struct {
    int share;     /* of the work */
    int preparing; /* in eighths, how often it only prepares */
    int opening;   /* likewise, how often it starts from one of the best openings */
} KINDS[PASS_KINDS] = {
    [BEAM] = {7, 2, 3}, [FRONTIER] = {3, 1, 3}, [REVISION] = {4}, [ATLAS] = {8, 4}, [WAVE] = {1},
};

struct cc_planner {
    const cc_sim *start;
    cc_sim *branch; /* where the present pass starts */
    cc_cave_settings settings;
    cc_judge judge;
    cc_stock stock;
    cc_dams dams;
    cc_setbacks *setbacks;
    cc_dice dice;
    uint64_t first_seed; /* of the dice of passes */

    int passes, waves, plain_width;
    pass_kind kind;
    cc_league league;   /* whose attempts the present pass builds on */
    cc_attempt *parent; /* that the present pass takes up, or NULL */
    cc_attempt *gain;   /* that the last pass made, if it is among the best; or NULL */
    bool is_offshoot;   /* the present pass keeps most of its parent */
    int64_t work_before_pass, work_of_last_pass;
    int64_t work_of[PASS_KINDS]; /* since the plain passes, but for that which led to a new best */
    int64_t owed_work;           /* by the overall league to the other */

    int most_diamonds;
    cc_buffer richest;  /* the plain attempt that got them */
    cc_buffer prepared; /* by the last pass, if it left the diamonds for this one */
};

cc_planner *cc_planner_create(const cc_sim *start, const cc_cave_settings *settings, int level,
                              int number) {
    cc_planner *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (cc_planner){.start = start,
                         .branch = cc_sim_clone(start),
                         .settings = *settings,
                         .dice = {cc_scramble(number)},
                         .first_seed = cc_scramble(number) + 1,
                         .plain_width = FIRST_WIDTH,
                         .work_of[WAVE] = WAVE_HANDICAP};
    const cc_scene *scene = cc_sim_scene(start);
    self->setbacks = calloc((size_t)scene->width * scene->height, sizeof *self->setbacks);
    if (cc_judge_init(&self->judge, start, settings, level) && self->branch && self->setbacks)
        return self;
    cc_planner_destroy(self);
    return NULL;
}

void cc_planner_destroy(cc_planner *self) {
    if (!self)
        return;
    cc_sim_destroy(self->branch);
    free(self->setbacks);
    cc_dams_free(&self->dams);
    cc_stock_free(&self->stock);
    cc_judge_free(&self->judge);
    cc_buffer_free(&self->richest);
    cc_buffer_free(&self->prepared);
    free(self);
}

void cc_planner_rest(cc_planner *self) {
    cc_stock_free(&self->stock);
}

bool cc_planner_is_hemmed_in(const cc_planner *self) {
    enum { ELBOW_ROOM = 12 };
    return self->judge.room < ELBOW_ROOM;
}

int cc_planner_best_value(const cc_planner *self) {
    const cc_attempts *overall = &self->judge.attempts[CC_OVERALL];
    return overall->count > 0 ? overall->ranked[0].value : INT32_MIN;
}

static cc_attempts *attempts_of(cc_planner *self) {
    return &self->judge.attempts[self->league];
}

static void copy_inputs(cc_buffer *to, const cc_buffer *from, int ticks) {
    cc_buffer_clear(to);
    if (ticks > 0)
        cc_buffer_append(to, from->bytes, ticks * sizeof(cc_input));
}

static void play(cc_planner *self, const cc_buffer *inputs) {
    cc_tactic_repeat((const cc_input *)inputs->bytes, cc_ticks_in(inputs), self->start,
                     self->branch);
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
    int ticks = self->passes % 3 == 2 ? cc_dice_below(&dice, cc_ticks_in(&self->richest)) : 0;
    copy_inputs(inputs, &self->richest, ticks);
    self->kind = BEAM;
}

static bool is_of_use(cc_planner *self, pass_kind kind) {
    enum { FEWEST_FLIES = 4 };
    if (kind == REVISION)
        return self->prepared.size == 0 && cc_attempts_choose(attempts_of(self), SHORTEST_DRAFT);
    return kind != WAVE || (self->prepared.size == 0 && self->judge.flies >= FEWEST_FLIES);
}

/* The kind that is furthest behind its share of the work. */
static pass_kind choose_kind(cc_planner *self) {
    pass_kind chosen = FRONTIER;
    for (pass_kind kind = 0; kind < PASS_KINDS; kind++)
        if (self->work_of[kind] * KINDS[chosen].share < self->work_of[chosen] * KINDS[kind].share &&
            is_of_use(self, kind))
            chosen = kind;
    return chosen;
}

/* A quarter of the passes take after the temper of a good attempt. */
static cc_temper choose_temper(cc_planner *self) {
    const cc_attempt *good = &attempts_of(self)->ranked[cc_dice_below(&self->dice, 2)];
    bool fits = good->inputs.size > 0 && !good->temper.is_plain && cc_dice_one_in(&self->dice, 4);
    return cc_drawn_temper(&self->judge.measures[CC_OVERALL], fits ? &good->temper : NULL,
                           cc_sim_scene(self->start), &self->dice);
}

/* Sets `parent`, and returns how many of its ticks the pass starts after. A gain is often
 * followed up. Of the other passes some start afresh, and the rest spend their work on what went
 * wrong late. Only the end of a very long attempt is revised. */
static int choose_branch(cc_planner *self) {
    enum { LAST_PART = 20, LONGEST_REVISED = CC_LONGEST_DRAFT * 3 / 4 };
    cc_dice *dice = &self->dice;
    if (self->kind == REVISION) {
        self->parent = cc_attempts_choose(attempts_of(self), SHORTEST_DRAFT);
        return cc_ticks_in(&self->parent->inputs) - LONGEST_REVISED;
    }
    bool follows_up = self->gain && cc_dice_one_in(dice, 2);
    if (follows_up)
        self->parent = self->gain;
    else if (!cc_dice_one_in(dice, self->kind == BEAM ? 6 : 3))
        self->parent = cc_attempts_choose(attempts_of(self), 1);
    if (!self->parent)
        return 0;
    int length =
        cc_dice_one_in(dice, 5) ? cc_ticks_in(&self->parent->inputs) : self->parent->hopeful_ticks;
    if (follows_up)
        return length - cc_dice_below(dice, length / 4);
    return cc_dice_one_in(dice, 4) ? length - length / LAST_PART : cc_dice_below(dice, length);
}

static bool chance_in_eighths(cc_planner *self, int eighths) {
    return cc_dice_below(&self->dice, 8) < eighths;
}

/* Mostly from before it seems doomed, if it does. */
static void start_from_opening(cc_planner *self, cc_buffer *inputs) {
    enum { USUAL_WORK = 100000 };
    cc_attempt *opening = cc_attempts_choose(&self->judge.attempts[CC_OPENINGS], 0);
    opening->spent_work += USUAL_WORK;
    copy_inputs(inputs, &opening->inputs,
                cc_dice_one_in(&self->dice, 4) ? cc_ticks_in(&opening->inputs)
                                               : opening->hopeful_ticks);
}

static void start_from_attempt(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs) {
    int ticks = choose_branch(self);
    if (!self->parent)
        return;
    copy_inputs(inputs, &self->parent->inputs, ticks);
    self->is_offshoot = self->kind == REVISION || 2 * ticks > cc_ticks_in(&self->parent->inputs);
    if (self->kind == BEAM && self->is_offshoot) /* as it has less far to go */
        setup->width = within_memory(self, 2 * setup->width);
}

/* Sometimes makes the pass one that only gets boulders ready for a brief magic wall. */
static void perhaps_leave_dormant(cc_planner *self, cc_temper *temper) {
    enum { KEENNESS = 3, KEENEST = 36 }; /* as later passes may take after this one */
    int ticks = self->kind == REVISION ? 0 : self->judge.measures[CC_OPENINGS].prepare_ticks;
    if (ticks == 0 || !cc_dice_one_in(&self->dice, temper->only_prepares ? 2 : 4))
        return;
    temper->only_prepares = true;
    temper->prepare_ticks = ticks;
    temper->mill_weight = cc_least(temper->mill_weight * KEENNESS, KEENEST);
}

/* Half of the passes that only prepare start afresh, and the rest try to better an opening. */
static void start_to_prepare(cc_planner *self, cc_buffer *inputs) {
    if (self->judge.attempts[CC_OPENINGS].count == 0 || cc_dice_one_in(&self->dice, 2))
        return;
    start_from_opening(self, inputs);
    if (!cc_dice_one_in(&self->dice, 3))
        inputs->size = cc_dice_below(&self->dice, cc_ticks_in(inputs)) * sizeof(cc_input);
}

/* Sets where the pass starts, and whether it only prepares. */
static void choose_start(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs, int preparing) {
    setup->temper.only_prepares = chance_in_eighths(self, preparing);
    perhaps_leave_dormant(self, &setup->temper);
    if (setup->temper.only_prepares)
        start_to_prepare(self, inputs);
    else if (self->judge.attempts[CC_OPENINGS].count > 0 &&
             chance_in_eighths(self, KINDS[self->kind].opening))
        start_from_opening(self, inputs);
    else if (self->kind != ATLAS || !cc_dice_one_in(&self->dice, 3))
        start_from_attempt(self, setup, inputs);
}

/* A pass mostly keeps to the dam of what it takes up. Half of them go without, as an amoeba may be
 * there for something else, but the judge always has one. */
static void choose_dam(cc_planner *self, cc_temper *temper, int64_t *work) {
    const cc_attempt *model = self->kind == ATLAS ? attempts_of(self)->ranked : self->parent;
    cc_survey *survey = &self->judge.survey;
    cc_dam *dam = model ? model->temper.rules.dam : NULL;
    dam = self->prepared.size > 0 ? survey->rules.dam : dam;
    if (!dam || cc_dice_one_in(&self->dice, 3)) {
        cc_sim_copy(self->judge.sim, self->branch);
        cc_dam *sited = cc_dams_site(&self->dams, survey, self->judge.sim, &self->dice, work);
        dam = sited ? sited : dam;
    }
    survey->rules.dam = dam ? dam : self->dams.latest;
    temper->rules.dam = cc_dice_one_in(&self->dice, 2) ? survey->rules.dam : NULL;
}

/* The overall league takes turns with the one for what is lacking: the quota, or else the way out.
 */
static cc_league other_league(const cc_planner *self) {
    return self->judge.attempts[CC_OVERALL].ranked[0].has_quota ? CC_WAY_OUT : CC_THRIFTY;
}

static void charge_league(cc_planner *self) {
    enum { OTHERS_SHARE = 2 };
    self->owed_work += (self->league == CC_OVERALL ? OTHERS_SHARE : -1) * self->work_of_last_pass;
}

/* It grows as the root of the work, so that a longer search has both wider passes and more. */
static int64_t width_after(int64_t work, pass_kind kind) {
    enum { WORK_PER_SQUARE = 600000 };
    int64_t root = 1;
    while (root * root * WORK_PER_SQUARE < work)
        root++;
    return kind == BEAM ? (root + 1) * 4 / 3 : root + 1;
}

/* Every other wave starts afresh, as the hardest way is often the first. */
static void start_wave(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs) {
    if (self->waves++ % 2)
        start_from_attempt(self, setup, inputs);
}

/* A cave can look far better before then, and no later position would seem a gain. */
static void wait_for_hatching(const cc_planner *self, cc_buffer *inputs) {
    int ticks = self->judge.hatching_tick - (int)cc_sim_scene(self->start)->tick;
    for (int tick = cc_ticks_in(inputs); tick < ticks; tick++)
        cc_buffer_append(inputs, &(cc_input){0}, sizeof(cc_input));
}

static void plan_varied(cc_planner *self, cc_pass_setup *setup, cc_buffer *inputs, int64_t work) {
    enum { FOR_THE_EXIT = 4 };
    if (!self->gain && self->prepared.size == 0) /* else it goes on from the last pass */
        self->league = self->owed_work > 0 ? other_league(self) : CC_OVERALL;
    setup->temper = choose_temper(self);
    cc_judge_incline(&self->judge, self->league, &setup->temper, &self->dice);
    self->kind = choose_kind(self);
    setup->width = within_memory(self, width_after(work, self->kind));
    int preparing = self->kind == FRONTIER && self->league == CC_WAY_OUT
                        ? FOR_THE_EXIT
                        : KINDS[self->kind].preparing;
    cc_buffer_clear(inputs);
    if (self->prepared.size > 0)
        copy_inputs(inputs, &self->prepared, cc_ticks_in(&self->prepared));
    else if (self->kind == WAVE)
        start_wave(self, setup, inputs);
    else
        choose_start(self, setup, inputs, preparing);
}

/* Sometimes it goes without the very best attempts, or without any, as they may be a blind alley.
 */
static cc_pass *create_atlas(cc_planner *self, const cc_pass_setup *setup, bool is_afresh,
                             int first_tick) {
    enum { OPENINGS = 3, ATTEMPTS = CC_MOST_GUIDES - OPENINGS };
    const cc_attempts *attempts = attempts_of(self), *openings = &self->judge.attempts[CC_OPENINGS];
    const cc_buffer *guides[CC_MOST_GUIDES];
    int count = 0, first = cc_dice_one_in(&self->dice, 3) ? 1 + cc_dice_below(&self->dice, 2) : 0;
    for (int rank = first; rank < cc_least(attempts->count, first + ATTEMPTS); rank++)
        guides[count++] = &attempts->ranked[rank].inputs;
    for (int rank = 0; rank < cc_least(openings->count, OPENINGS); rank++)
        guides[count++] = &openings->ranked[rank].inputs;
    bool is_guided = is_afresh && !cc_dice_one_in(&self->dice, 4);
    return cc_atlas_create(setup, guides, is_guided ? count : 0, first_tick);
}

cc_pass *cc_planner_next(cc_planner *self, cc_buffer *inputs, int64_t *work) {
    cc_pass_setup setup = {.start = self->branch,
                           .stock = &self->stock,
                           .setbacks = self->setbacks,
                           .seed = self->first_seed + self->passes};
    cc_setbacks_fade(self->setbacks, self->judge.survey.size);
    self->parent = NULL;
    self->is_offshoot = false;
    if (*work < CC_SOLVER_PLAIN_WORK)
        plan_plain(self, &setup, inputs);
    else
        plan_varied(self, &setup, inputs, *work);
    bool is_afresh = inputs->size == 0;
    if (!setup.temper.is_plain && self->kind != REVISION)
        wait_for_hatching(self, inputs);
    play(self, inputs);
    if (!setup.temper.is_plain && cc_scene_has(cc_sim_scene(self->branch), CC_AMOEBA))
        choose_dam(self, &setup.temper, work);
    self->passes++;
    self->work_before_pass = *work;
    *work += cc_ticks_in(inputs);
    if (self->kind == REVISION)
        return cc_revision_create(
            &setup, (const cc_input *)self->parent->inputs.bytes + cc_ticks_in(inputs),
            cc_ticks_in(&self->parent->inputs) - cc_ticks_in(inputs));
    if (self->kind == ATLAS)
        return create_atlas(self, &setup, is_afresh, cc_ticks_in(inputs));
    if (self->kind == WAVE)
        return cc_wave_create(&setup);
    return self->kind == BEAM ? cc_beam_create(&setup) : cc_frontier_create(&setup);
}

static void rank(cc_planner *self, const cc_buffer *inputs, const cc_temper *temper) {
    enum { FOLLOWED_UP = 3 };
    int known_ticks = (int)(cc_sim_scene(self->branch)->tick - cc_sim_scene(self->start)->tick);
    cc_attempt *kept = cc_judge_rank(&self->judge, inputs, known_ticks, temper, self->league,
                                     self->is_offshoot ? self->parent : NULL);
    if (kept && kept < attempts_of(self)->ranked + FOLLOWED_UP && !temper->is_plain)
        self->gain = kept;
}

/* When a new ending comes to nothing, the fault probably lies further back. */
static void charge_parent(cc_planner *self) {
    enum { RETREAT = 10 };
    self->parent->spent_work += self->work_of_last_pass;
    if (self->is_offshoot && self->kind != REVISION)
        self->parent->hopeful_ticks -= self->parent->hopeful_ticks / RETREAT;
}

void cc_planner_review(cc_planner *self, const cc_pass *pass, const cc_buffer *inputs,
                       int64_t work) {
    const cc_temper *temper = &pass->setup.temper;
    self->work_of_last_pass = work - self->work_before_pass;
    if (temper->is_plain && pass->diamonds >= self->most_diamonds) {
        self->most_diamonds = pass->diamonds;
        copy_inputs(&self->richest, inputs, cc_ticks_in(inputs));
    }
    copy_inputs(&self->prepared, inputs, temper->only_prepares ? cc_ticks_in(inputs) : 0);
    if (self->parent)
        charge_parent(self);
    self->gain = NULL;
    if (inputs->size > 0)
        rank(self, inputs, temper);
    if (temper->is_plain)
        return;
    charge_league(self);
    /* So that the kind that suits the cave gets more. */
    if (self->gain != attempts_of(self)->ranked)
        self->work_of[self->kind] += self->work_of_last_pass;
}
