#include "core/solver/revision.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/solver/schemes.h"

enum {
    MOST_CHECKPOINTS = 128,
    MOST_UNCLAIMED = 128,
    NO_SCORE = INT32_MIN / 2,
    ADDED_TICKS = 320,
    PATIENCE_PER_WIDTH = 9, /* times that the draft could be played, were it longer by the next */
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

    int length, limit;
    cc_script_step draft[CC_LONGEST_DRAFT];
    int spacing;                                    /* in ticks, of the next */
    cc_sim *checkpoints[MOST_CHECKPOINTS];          /* each made when first needed */
    int unclaimed[MOST_UNCLAIMED], unclaimed_count; /* cells where it leaves what could pay */

    /* The change in hand. */
    bool is_first;
    cc_input inputs[CC_LONGEST_DRAFT];
    cc_script_step rest[CC_LONGEST_DRAFT];
    cc_sim *from;
} revision;

/* A runner on `trial`, which has been put where the first `length` inputs lead. */
static cc_runner runner_at(revision *self, int length) {
    cc_runner run = cc_pass_runner(&self->pass, self->inputs, self->limit);
    run.length = length;
    return run;
}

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

/* Makes `inputs` the draft. They differ from it only from `first` on. False if out of memory. */
static bool adopt(revision *self, int first, int length, int64_t *work) {
    first -= first % self->spacing;
    cc_sim_copy(self->pass.trial, self->checkpoints[first / self->spacing]);
    cc_runner run = runner_at(self, first);
    for (int tick = first; tick <= length; tick++) {
        cc_sim **checkpoint = &self->checkpoints[tick / self->spacing];
        if (tick % self->spacing == 0 && !cc_pass_save(&self->pass, checkpoint))
            return false;
        if (tick < length)
            self->draft[tick] = cc_script_note(&run, self->inputs[tick]);
    }
    self->length = length;
    *work += length - first;
    return true;
}

/* Of a few ticks, the one at which the player was nearest the cell. */
static int tick_near(revision *self, int cell) {
    int best = 0, least = INT32_MAX;
    for (int draws = 4 << cc_dice_below(&self->pass.dice, 4); draws > 0; draws--) {
        int tick = cc_dice_below(&self->pass.dice, self->length);
        int apart = cc_survey_distance(&self->pass.spare, self->draft[tick].cell, cell);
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
    return self->length - cc_dice_below(dice, (self->length >> halvings) + 1);
}

static void go_to_tick(revision *self, int tick, int64_t *work) {
    int first = tick - tick % self->spacing;
    for (int i = 0; i < tick; i++)
        self->inputs[i] = self->draft[i].input;
    cc_tactic_repeat(self->inputs + first, tick - first, self->checkpoints[tick / self->spacing],
                     self->pass.trial);
    *work += tick - first;
}

/* Returns the ticks that it took. */
static int add_tactic(revision *self, int tick, int focus, int64_t *work) {
    if (tick + ADDED_TICKS >= self->limit)
        return 0;
    cc_sim_copy(self->from, self->pass.trial);
    cc_tactic_setup setup = cc_pass_prepare(&self->pass, self->from, self->obstacle, ADDED_TICKS);
    setup.focus = focus;
    return cc_tactic_play(&setup, self->pass.trial, self->inputs + tick, work);
}

/* Appends the draft's steps from `first` to before `end` to `rest`, and returns its length. */
static int append(revision *self, int count, int first, int end) {
    memcpy(self->rest + count, self->draft + first, (end - first) * sizeof *self->rest);
    return count + end - first;
}

/* A tick up to the end, and more often a near one. */
static int tick_after(revision *self, int tick, int doublings) {
    int span = 4 << cc_dice_below(&self->pass.dice, doublings);
    return cc_least(tick + 1 + cc_dice_below(&self->pass.dice, span), self->length);
}

static int swap_parts(revision *self, int tick) {
    int middle = tick_after(self, tick, 8), end = tick_after(self, middle, 6);
    int count = append(self, append(self, 0, middle, end), tick, middle);
    for (int i = 0; i < count; i++)
        self->rest[i].diamonds = 0;
    return append(self, count, end, self->length);
}

/* Takes the diamonds that can be walked to, and then the exit. */
static void finish(revision *self, cc_runner *run) {
    enum { MOST_FAILURES = 2, UNDONE = 3 };
    for (int failures = 0; failures < MOST_FAILURES && cc_carry_on(run);) {
        bool is_open = run->scene->counters[CC_COUNTER_EXIT_OPEN];
        cc_look_round(run, INT32_MAX);
        int target = cc_choose(run, is_open ? cc_is_open_exit : cc_is_diamond, 1 + failures);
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
    if (focus >= 0 || tick == self->length)
        return ADD;
    return CHANGES[cc_dice_below(&self->pass.dice, CC_COUNT_OF(CHANGES))];
}

/* Plays a changed draft in `trial`, and returns its length; 0 if it came to nothing. */
static int try_change(revision *self, int tick, int focus, int64_t *work) {
    change kind = choose_change(self, tick, focus);
    int length = tick;
    go_to_tick(self, tick, work);
    if (kind == ADD || kind == REPLACE) {
        length += add_tactic(self, tick, focus, work);
        if (length == tick)
            return 0;
    }
    int count = kind == SWAP
                    ? swap_parts(self, tick)
                    : append(self, 0, kind == ADD ? tick : tick_after(self, tick, 5), self->length);

    cc_runner run = runner_at(self, length);
    /* One that has run out of time may still be the best yet. */
    bool is_whole =
        cc_script_follow(&run, self->rest, count) || cc_sim_time_left_ms(run.sim) < LAST_MOMENTS_MS;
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
    cc_appraisal appraisal = cc_pass_appraise(pass);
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
    return adopt(self, first, length, work) && !pass->history.failed;
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    revision *self = (revision *)pass;
    int64_t work_before = *work;
    int tick = 0, length = self->length, focus;
    if (self->is_first) {
        cc_tactic_repeat(self->inputs, length, pass->setup.start, pass->trial);
        *work += length;
        self->is_first = false;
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
        (int64_t)pass->setup.width * PATIENCE_PER_WIDTH * (self->length + EXTRA_TICKS);
    return self->idle_work > patience ? CC_PASS_LOST : CC_PASS_RUNNING;
}

static void destroy(cc_pass *pass) {
    revision *self = (revision *)pass;
    for (int i = 0; i < MOST_CHECKPOINTS; i++)
        cc_stock_return(pass->setup.stock, self->checkpoints[i]);
    cc_stock_return(pass->setup.stock, self->from);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_revision_create(const cc_pass_setup *setup, const cc_input *draft, int length) {
    enum { LEAST_TICK_COST = CC_TIME_UNIT / 4 };
    revision *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const cc_scene *scene = cc_sim_scene(setup->start);
    self->pass = (cc_pass){.advance = advance, .destroy = destroy};
    self->tick_cost = LEAST_TICK_COST + cc_pass_tick_cost(setup) / 4;
    self->score = self->best_score = NO_SCORE;
    self->spacing =
        CC_LONGEST_DRAFT / cc_least(cc_pass_position_limit(scene), MOST_CHECKPOINTS) + 1;
    self->limit = cc_least(CC_LONGEST_DRAFT - 1, CC_MAX_REPLAY_TICKS - (int)scene->tick);
    self->is_first = true;
    self->length = length;
    memcpy(self->inputs, draft, length * sizeof *draft);
    cc_pass *pass = &self->pass;
    if (cc_pass_init(pass, setup) && cc_pass_save(pass, &self->checkpoints[0]) &&
        cc_pass_save(pass, &self->from))
        return pass;
    destroy(pass);
    return NULL;
}
