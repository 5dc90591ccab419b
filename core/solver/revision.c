#include "core/solver/revision.h"

#include <stdlib.h>
#include <string.h>

#include "core/solver/schemes.h"

enum {
    MOST_UNCLAIMED = 128,
    NO_SCORE = INT32_MIN / 2,
    ADDED_TICKS = 320,
    PATIENCE_PER_WIDTH = 12, /* times that the draft could be played, were it longer by the next */
    EXTRA_TICKS = 400,
    LAST_MOMENTS_MS = 4000,
    WORK_OF_SURVEYS = 30, /* roughly, in ticks, for one change */
};

typedef enum { ADD, REPLACE, LEAVE_OUT, SWAP } change;

typedef struct {
    cc_pass pass;
    int tick_cost;
    int score, best_score, obstacle;
    int64_t idle_work;

    cc_draft draft;
    int unclaimed[MOST_UNCLAIMED], unclaimed_count; /* cells where it leaves what could pay */

    /* The change in hand. */
    int first_length; /* of the inputs that it was given, until they have been played */
    cc_input inputs[CC_LONGEST_DRAFT];
    cc_script_step rest[CC_LONGEST_DRAFT]; /* to follow after any tactics that it adds */
    int rest_count;
    int resumes; /* the draft's tick from which `rest` is the same as the draft */
    cc_sim *from;
} revision;

static bool could_pay(const cc_survey *survey, int cell) {
    if (cc_survey_kind(survey, cell) != CC_KIND_BOULDER || survey->census[CC_KIND_MAGIC_WALL] == 0)
        return cc_is_prize(survey, cell);
    while (cell + survey->width < survey->size && cc_survey_kind(survey, cell) < CC_KIND_WALL)
        cell += survey->width;
    return survey->cells[cell] == CC_MAGIC_WALL;
}

static void note_unclaimed(revision *self) {
    const cc_survey *survey = &self->pass.after;
    self->unclaimed_count = 0;
    for (int i = 0; i < survey->thing_count && self->unclaimed_count < MOST_UNCLAIMED; i++)
        if (could_pay(survey, survey->things[i]))
            self->unclaimed[self->unclaimed_count++] = survey->things[i];
}

/* Of a few ticks, the one at which the player was nearest the cell. */
static int tick_near(revision *self, int cell) {
    int best = 0, least = INT32_MAX;
    for (int draws = 4 << cc_dice_below(&self->pass.dice, 4); draws > 0; draws--) {
        int tick = cc_dice_below(&self->pass.dice, self->draft.length);
        int apart = cc_survey_distance(&self->pass.spare, self->draft.steps[tick].cell, cell);
        if (apart < least) {
            least = apart;
            best = tick;
        }
    }
    return best;
}

/* Sets *focus to the cell that the change is about, or -1. */
static int choose_tick(revision *self, int *focus) {
    cc_dice *dice = &self->pass.dice;
    *focus = cc_dice_one_in(dice, 8) ? self->obstacle : -1;
    if (self->unclaimed_count > 0 && cc_dice_one_in(dice, 5))
        *focus = self->unclaimed[cc_dice_below(dice, self->unclaimed_count)];
    if (*focus >= 0)
        return tick_near(self, *focus);
    /* Late changes are cheaper to try. */
    int halvings = cc_dice_one_in(dice, 2) ? 0 : 1 + cc_dice_below(dice, 5);
    return self->draft.length - cc_dice_below(dice, (self->draft.length >> halvings) + 1);
}

/* Returns the ticks that it took. */
static int add_tactic(revision *self, int tick, int focus, int64_t *work) {
    if (tick + ADDED_TICKS >= self->draft.limit)
        return 0;
    cc_sim_copy(self->from, self->pass.trial);
    cc_tactic_setup setup = cc_pass_prepare(&self->pass, self->from, self->obstacle, ADDED_TICKS);
    setup.focus = focus;
    return cc_tactic_play(&setup, self->pass.trial, self->inputs + tick, work);
}

/* Returns the tick at which they end. Often neither of two is any use without the other. */
static int add_tactics(revision *self, int tick, int focus, int64_t *work) {
    int length = tick + add_tactic(self, tick, focus, work);
    if (length > tick && cc_dice_one_in(&self->pass.dice, 3) && !cc_sim_over(self->pass.trial))
        length += add_tactic(self, length, focus, work);
    return length;
}

/* Appends the draft's steps from `first` to before `end` to `rest`. */
static void append(revision *self, int first, int end) {
    memcpy(self->rest + self->rest_count, self->draft.steps + first,
           (end - first) * sizeof *self->rest);
    self->rest_count += end - first;
}

/* A tick up to the end, and more often a near one. */
static int tick_after(revision *self, int tick, int doublings) {
    int span = 4 << cc_dice_below(&self->pass.dice, doublings);
    return cc_least(tick + 1 + cc_dice_below(&self->pass.dice, span), self->draft.length);
}

/* Returns the tick at which the two end. */
static int swap_parts(revision *self, int tick) {
    int middle = tick_after(self, tick, 8), end = tick_after(self, middle, 6);
    append(self, middle, end);
    append(self, tick, middle);
    for (int i = 0; i < self->rest_count; i++)
        self->rest[i].diamonds = 0;
    return end;
}

static void plan_rest(revision *self, change kind, int tick) {
    self->rest_count = 0;
    if (kind == SWAP)
        self->resumes = swap_parts(self, tick);
    else
        self->resumes = kind == ADD ? tick : tick_after(self, tick, 5);
    append(self, self->resumes, self->draft.length);
}

/* Whether to go on with a change that has led to where the draft is at `tick`. One that has gained
 * nothing by then is several times less likely to end better, but it may. */
static bool is_promising(revision *self, const cc_runner *run, int tick, bool is_first_look) {
    enum { REAL_LOSS = 30 };
    int gain = cc_pass_appraise(&self->pass, run->sim).value;
    gain -= cc_draft_value_at(&self->draft, tick);
    gain -= (run->length - tick) * self->tick_cost / CC_TIME_UNIT;
    if (gain > 0)
        return true;
    if (is_first_look)
        return cc_dice_one_in(&self->pass.dice, gain > -REAL_LOSS ? 6 : 16);
    return gain > -REAL_LOSS || cc_dice_one_in(&self->pass.dice, 3);
}

/* One that has run out of time may still be the best yet. */
static bool follow_stretch(revision *self, cc_runner *run, int first, int count) {
    return cc_script_follow(run, self->rest + first, count) ||
           cc_sim_time_left_ms(run->sim) < LAST_MOMENTS_MS;
}

/* Follows `rest`, and looks at ever longer intervals whether that is worth it. False if it stops
 * short. */
static bool follow_rest(revision *self, cc_runner *run) {
    enum { FIRST_SPAN = 8, GROWTH = 4, NEARLY_THERE = 48 };
    int done = 0;
    for (int span = FIRST_SPAN;; span *= GROWTH) {
        int tick = cc_draft_checkpoint_after(&self->draft, self->resumes + span);
        int left = self->draft.length - tick;
        if (left < NEARLY_THERE)
            break;
        int count = self->rest_count - left - done;
        if (count == 0) /* the same checkpoint, as they are far apart */
            continue;
        if (!follow_stretch(self, run, done, count))
            return false;
        if (cc_sim_over(run->sim))
            return true;
        run->foreseen += CC_WORK_OF_SURVEY;
        if (!is_promising(self, run, tick, span == FIRST_SPAN))
            return false;
        done += count;
    }
    return follow_stretch(self, run, done, self->rest_count - done);
}

/* For when the nearest could not be had. */
static int another_diamond(cc_runner *run) {
    cc_look_round(run, INT32_MAX);
    return cc_choose(run, cc_is_diamond, 2);
}

/* Takes the diamonds that can be walked to, and then the exit. */
static void finish(revision *self, cc_runner *run) {
    enum { MOST_FAILURES = 2, UNDONE = 3 };
    for (int failures = 0; failures < MOST_FAILURES && cc_carry_on(run);) {
        bool is_open = run->scene->counters[CC_COUNTER_EXIT_OPEN];
        int target = failures > 0 && !is_open ? another_diamond(run)
                                              : cc_look_for(run, cc_kind_wanted(run), INT32_MAX);
        int length = run->length, had = run->scene->counters[CC_COUNTER_DIAMONDS];
        if (target < 0)
            return;
        cc_sim_copy(self->from, run->sim);
        run->daring = false;
        (is_open ? cc_walk_to : cc_harvest)(run, target);
        if (run->fatal) {
            int kept = run->length - length > UNDONE ? run->length - length - UNDONE : 0;
            cc_tactic_repeat(run->inputs + length, kept, self->from, run->sim);
            run->foreseen += run->length - length;
            run->length = length + kept;
            run->fatal = false;
        }
        failures += run->scene->counters[CC_COUNTER_DIAMONDS] == had;
    }
}

static change choose_change(revision *self, int tick, int focus) {
    static const change CHANGES[] = {ADD, ADD, ADD, REPLACE, REPLACE, LEAVE_OUT, LEAVE_OUT, SWAP};
    if (tick == self->draft.length || (focus >= 0 && cc_dice_one_in(&self->pass.dice, 4)))
        return ADD;
    return CHANGES[cc_dice_below(&self->pass.dice, CC_COUNT_OF(CHANGES))];
}

/* Plays a changed draft in `trial`, and returns its length; 0 if it came to nothing. */
static int try_change(revision *self, int tick, int focus, int64_t *work) {
    change kind = choose_change(self, tick, focus);
    bool adds = kind == ADD || kind == REPLACE;
    cc_draft_go_to(&self->draft, tick, self->inputs, work);
    int length = adds ? add_tactics(self, tick, focus, work) : tick;
    if (adds && length == tick)
        return 0;
    plan_rest(self, kind, tick);
    cc_runner run = cc_pass_runner(&self->pass, self->inputs, length, self->draft.limit);
    bool is_whole = follow_rest(self, &run);
    if (is_whole)
        finish(self, &run);
    *work += run.length - length + run.foreseen;
    return is_whole ? run.length : 0;
}

static void note_best(revision *self, int length) {
    cc_pass *pass = &self->pass;
    cc_buffer_clear(&pass->history);
    pass->furthest = cc_pass_extend(pass, CC_NO_HISTORY, self->inputs, length);
}

/* Makes the attempt in `trial` the draft, unless it is no better and well short of the best. False
 * if out of memory. */
static bool consider(revision *self, int first, int length, int64_t *work) {
    cc_pass *pass = &self->pass;
    cc_appraisal appraisal = cc_pass_appraise(pass, pass->trial);
    int score = appraisal.value - length * self->tick_cost / CC_TIME_UNIT;
    int tolerated = cc_dice_below(&pass->dice, pass->setup.temper.tolerance);
    if (score <= self->score && score + tolerated < self->best_score)
        return true;
    if (self->best_score > NO_SCORE && !cc_pass_can_survive(pass))
        return true;
    if (score > self->best_score) {
        enum { REAL_GAIN = 20 };
        self->idle_work = score > self->best_score + REAL_GAIN ? 0 : self->idle_work * 3 / 4;
        self->best_score = score;
        note_best(self, length);
    }
    cc_pass_note_diamonds(pass);
    self->score = score;
    self->obstacle = appraisal.obstacle;
    note_unclaimed(self);
    return cc_draft_adopt(&self->draft, self->inputs, first, length, work) && !pass->history.failed;
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    revision *self = (revision *)pass;
    int64_t work_before = *work;
    int tick = 0, length = self->first_length, focus;
    if (length > 0) {
        cc_tactic_repeat(self->inputs, length, pass->setup.start, pass->trial);
        *work += length;
        self->first_length = 0;
    } else {
        tick = choose_tick(self, &focus);
        length = try_change(self, tick, focus, work);
    }
    if (length > 0 && cc_sim_state(pass->trial) == CC_CAVE_EXITED) {
        note_best(self, length);
        return pass->history.failed ? CC_PASS_NO_MEMORY : CC_PASS_WON;
    }
    if (length > 0 && !consider(self, tick, length, work))
        return CC_PASS_NO_MEMORY;
    self->idle_work += *work - work_before + WORK_OF_SURVEYS;
    int64_t patience =
        (int64_t)pass->setup.width * PATIENCE_PER_WIDTH * (self->draft.length + EXTRA_TICKS);
    return self->idle_work > patience ? CC_PASS_LOST : CC_PASS_RUNNING;
}

static void destroy(cc_pass *pass) {
    revision *self = (revision *)pass;
    cc_draft_free(&self->draft);
    cc_stock_return(pass->setup.stock, self->from);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_revision_create(const cc_pass_setup *setup, const cc_input *draft, int length) {
    enum { LEAST_TICK_COST = CC_TIME_UNIT / 4 };
    revision *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->pass = (cc_pass){.advance = advance, .destroy = destroy};
    self->tick_cost = LEAST_TICK_COST + cc_pass_tick_cost(setup) / 4;
    self->score = self->best_score = NO_SCORE;
    self->first_length = length;
    memcpy(self->inputs, draft, length * sizeof *draft);
    cc_pass *pass = &self->pass;
    if (cc_pass_init(pass, setup) && cc_draft_init(&self->draft, pass, length) &&
        cc_pass_save(pass, &self->from))
        return pass;
    destroy(pass);
    return NULL;
}
