#include "core/solver/judge.h"

#include "core/solver/appraise.h"
#include "core/solver/neglect.h"
#include "core/solver/sketch.h"

/* Until when a brief magic wall can be left dormant; 0 if the cave has none. */
static int dormant_ticks(const cc_sim *start) {
    const cc_scene *scene = cc_sim_scene(start);
    int ticks = cc_ticks_of(scene, cc_sim_time_left_ms(start));
    int magic_ticks = cc_ticks_of(scene, cc_sim_magic_left_ms(start));
    bool is_brief = magic_ticks < ticks / 2 && cc_scene_has(scene, CC_MAGIC_WALL);
    return is_brief ? (ticks - magic_ticks) * 3 / 4 : 0;
}

static void set_measures(cc_temper measures[CC_LEAGUES], cc_temper neutral, const cc_sim *start) {
    int ruin = cc_ruin(cc_sim_scene(start));
    for (cc_league league = 0; league < CC_LEAGUES; league++)
        measures[league] = neutral;
    for (cc_league league = CC_THRIFTY; league <= CC_WAY_OUT; league++) {
        measures[league].rules.stuck_barrier = CC_STUCK_FOR_GOOD;
        measures[league].frugality = ruin / 3;
    }
    measures[CC_THRIFTY].dread = ruin;
    measures[CC_THRIFTY].thrift = 800;
    measures[CC_THRIFTY].barrier_cost = 24;
    measures[CC_THRIFTY].surplus = 2;
    measures[CC_WAY_OUT].caution = ruin;
    measures[CC_OPENINGS].only_prepares = true;
    measures[CC_OPENINGS].thrift = 80;
    measures[CC_OPENINGS].exit_cost = 100;
    measures[CC_OPENINGS].prepare_ticks = dormant_ticks(start);
    if (measures[CC_OPENINGS].prepare_ticks > 0)
        measures[CC_OPENINGS].mill_weight = 12;
}

bool cc_judge_init(cc_judge *self, const cc_sim *start, const cc_cave_settings *settings,
                   int level) {
    const cc_scene *scene = cc_sim_scene(start);
    *self = (cc_judge){
        .start = start, .sim = cc_sim_clone(start), .neglect = calloc(scene->width, scene->height)};
    set_measures(self->measures, cc_neutral_temper(settings, level, scene), start);
    if (!self->sim || !self->neglect || !cc_sketcher_create(scene, &self->sketcher) ||
        !cc_survey_init(&self->survey, scene, &self->measures[CC_OVERALL].rules))
        return false;
    cc_await_hatching(self->sim);
    self->hatching_tick = (int)cc_sim_scene(self->sim)->tick;
    cc_survey_glance(&self->survey, self->sim, CC_NORTH, INT32_MAX);
    self->flies = cc_survey_count_flies(&self->survey);
    self->room = cc_has_died(cc_sim_scene(self->sim)) ? 0 : self->survey.walkable;
    return cc_ruts_init(&self->ruts, &self->survey);
}

void cc_judge_free(cc_judge *self) {
    for (cc_league league = 0; league < CC_LEAGUES; league++)
        cc_attempts_free(&self->attempts[league]);
    cc_sim_destroy(self->sim);
    free(self->neglect);
    cc_ruts_free(&self->ruts);
    free(self->sketcher);
    cc_survey_free(&self->survey);
}

void cc_judge_incline(const cc_judge *self, cc_league league, cc_temper *temper, cc_dice *dice) {
    enum { EXIT_FIRST_COST = 400, LEAST_HURRY = 6 };
    static const int REMORSES[] = {0, 0, 0, 0, 20, 20, 40};
    const cc_temper *measure = &self->measures[league];
    temper->remorse = REMORSES[cc_dice_below(dice, CC_COUNT_OF(REMORSES))];
    temper->neglect = self->neglect;
    temper->ruts = &self->ruts;
    temper->caution = measure->caution >> cc_dice_below(dice, 3);
    if (self->attempts[CC_OVERALL].ranked[0].is_late && !cc_dice_one_in(dice, 4))
        temper->haste = LEAST_HURRY << cc_dice_below(dice, 3);
    if (league == CC_OVERALL)
        return;
    temper->frugality = measure->frugality >> cc_dice_below(dice, 3);
    if (cc_dice_one_in(dice, 2))
        temper->rules.stuck_barrier = measure->rules.stuck_barrier;
    if (league == CC_WAY_OUT) {
        temper->exit_cost = EXIT_FIRST_COST;
        return;
    }
    temper->dread = measure->dread;
    temper->thrift = measure->thrift;
    temper->surplus = 1 << cc_dice_below(dice, 3);
}

/* Of the position in `sim`, as the end of an attempt. `is_surveyed` if that has been done for
 * another league. */
static cc_appraisal appraise(cc_judge *self, cc_league league, bool is_surveyed) {
    enum { TICKS_PER_POINT = 4 };
    const cc_scene *scene = cc_sim_scene(self->sim);
    const cc_temper *measure = &self->measures[league];
    if (!is_surveyed || self->survey.rules.stuck_barrier != measure->rules.stuck_barrier) {
        self->survey.rules.stuck_barrier = measure->rules.stuck_barrier;
        cc_survey_sketch(&self->survey, self->sim, self->sketcher);
    }
    cc_appraisal appraisal = cc_appraise(&self->survey, scene, measure);
    appraisal.value -= (int)scene->tick / TICKS_PER_POINT;
    return appraisal;
}

/* Makes each league's entry end at this tick if that is its best yet; the overall one always ends
 * at the last. True if it seems doomed. */
static bool look(cc_judge *self, int tick, bool is_last, cc_attempt entries[CC_LEAGUES]) {
    bool is_doomed = false;
    cc_league first = is_last ? CC_OVERALL : CC_OVERALL + 1;
    for (cc_league league = first; league < CC_LEAGUES; league++) {
        cc_attempt *entry = &entries[league];
        cc_appraisal appraisal = appraise(self, league, league > first);
        is_doomed = appraisal.is_doomed;
        if (appraisal.value <= entry->value)
            continue;
        entry->value = appraisal.value;
        entry->stage = appraisal.stage;
        entry->has_quota = cc_sim_scene(self->sim)->counters[CC_COUNTER_EXIT_OPEN];
        entry->is_late = self->survey.ticks_left < tick / 4;
        entry->inputs.size = tick * sizeof(cc_input);
    }
    return is_doomed;
}

/* Plays the inputs, and returns how many lead to the last position that does not seem doomed. If
 * there is none, the appraisal does not understand the cave, and it returns their count. */
static int play_through(cc_judge *self, const cc_buffer *inputs, int known_ticks,
                        cc_attempt entries[CC_LEAGUES]) {
    enum { LOOKS = 32, FEWEST_TICKS = 4, SPARSER = 4 };
    int length = cc_ticks_in(inputs), hopeful = length;
    int stride = length / LOOKS + FEWEST_TICKS;
    cc_sim_copy(self->sim, self->start);
    for (int tick = 1; tick <= length; tick++) {
        cc_sim_step(self->sim, (const cc_input *)inputs->bytes + tick - 1);
        bool is_due = (length - tick) % (tick < known_ticks ? SPARSER * stride : stride) == 0 &&
                      !cc_is_unborn(cc_sim_scene(self->sim), 0);
        if ((is_due || tick == length) && !look(self, tick, tick == length, entries))
            hopeful = tick;
    }
    return hopeful;
}

/* Of the attempt that has just been played, if it got nearly as far as any. */
static void note_leavings(cc_judge *self) {
    int diamonds = cc_sim_scene(self->sim)->counters[CC_COUNTER_DIAMONDS];
    self->most_diamonds = diamonds > self->most_diamonds ? diamonds : self->most_diamonds;
    if (diamonds < self->most_diamonds - self->most_diamonds / 4)
        return;
    cc_neglect_note(self->neglect, &self->survey);
    cc_ruts_note(&self->ruts, &self->survey);
}

cc_attempt *cc_judge_rank(cc_judge *self, const cc_buffer *inputs, int known_ticks,
                          const cc_temper *temper, cc_league league, cc_attempt *parent) {
    cc_attempt entries[CC_LEAGUES], *gain = NULL;
    for (cc_league each = 0; each < CC_LEAGUES; each++)
        entries[each] = (cc_attempt){.inputs = *inputs, .value = INT32_MIN, .temper = *temper};
    int hopeful_ticks = play_through(self, inputs, known_ticks, entries);
    for (cc_league each = 0; each < CC_LEAGUES; each++) {
        cc_attempt *entry = &entries[each];
        entry->hopeful_ticks = cc_least(hopeful_ticks, cc_ticks_in(&entry->inputs));
        cc_attempt *kept =
            cc_attempts_add(&self->attempts[each], entry, each == league ? parent : NULL);
        gain = each == league ? kept : gain;
    }
    note_leavings(self);
    return gain;
}
