#include "core/solver/atlas.h"

#include <stdlib.h>

#include "core/cave/limits.h"
#include "core/solver/attempts.h"
#include "core/solver/records.h"

enum {
    MAX_POSITIONS = 4096,
    TACTICS_EACH = 5,
    PATIENCE_PER_WIDTH = 10000, /* ticks of work */
    WORK_OF_SURVEY = 8,         /* roughly, in ticks */
    TRY_SLOTS = 1 << 12,
    AREA_SIDE = 4,
    AREAS_ALONG = CC_MAX_SIDE / AREA_SIDE,
    REAL_GAIN = 30,
    DIVE_TRIES = 3,
    LOG_UNIT = 16,
    MOST_NAMES = UINT32_MAX / MAX_POSITIONS,
    NOBODY = -1,
};

typedef struct {
    cc_sim *sim; /* made when first needed */
    int32_t history;
    uint32_t name; /* as records know it; its place is the remainder by MAX_POSITIONS */
    int32_t obstacle, score, tries;
    int32_t records;       /* how many it holds; with none, its place is free */
    uint16_t area;         /* that the player is in, as a slot of `tries_in` */
    uint16_t stage, phase; /* slots of `tries_of` */
} position;

typedef struct {
    cc_pass pass;
    int tick_cost;
    int32_t first_score, best_score, best_value;
    int64_t idle_work;
    cc_records records;
    int32_t tries_of[TRY_SLOTS];
    int32_t tries_in[AREAS_ALONG * AREAS_ALONG];

    int count, capacity, free_count;
    position positions[MAX_POSITIONS];
    uint16_t free_places[MAX_POSITIONS];
    uint32_t names_given;
    int in_hand;            /* the position that tactics are being played from */
    int diving, dive_tries; /* a fresh gain is followed up at once */

    int guide_count, guides_read, first_tick;
    const cc_buffer *guides[CC_MOST_GUIDES];
} atlas;

/* Roughly, to base 2, in LOG_UNITs. */
static int log_of(int32_t count) {
    int whole = 31 - __builtin_clz(++count);
    return LOG_UNIT * whole + (int)(((int64_t)count * LOG_UNIT >> whole) - LOG_UNIT);
}

static int priority(const atlas *self, int index) {
    enum { LEAST_SPAN = 500, DOUBLINGS = 5 }; /* of tries, from the first position to the best */
    const position *each = &self->positions[index];
    int64_t span = self->best_score - self->first_score + LEAST_SPAN;
    int behind = (int)((int64_t)(self->best_score - each->score) * LOG_UNIT * DOUBLINGS / span);
    return -behind - log_of(each->tries) - log_of(self->tries_of[each->stage]) -
           log_of(self->tries_in[each->area]) / 2 - 3 * log_of(self->tries_of[each->phase]);
}

static int choose(atlas *self) {
    enum { DRAWS = 16 };
    int chosen = NOBODY;
    for (int i = 0; i < DRAWS || chosen == NOBODY; i++) {
        int drawn = cc_dice_below(&self->pass.dice, self->count);
        if (self->positions[drawn].records > 0 &&
            (chosen == NOBODY || priority(self, drawn) > priority(self, chosen)))
            chosen = drawn;
    }
    return chosen;
}

static void let_go(atlas *self, position *held) {
    if (--held->records == 0)
        self->free_places[self->free_count++] = held - self->positions;
}

static int free_place(atlas *self) {
    enum { DRAWS = 8 };
    if (self->free_count > 0)
        return self->free_places[--self->free_count];
    if (self->count < self->capacity)
        return self->count++;
    int worst = NOBODY;
    for (int i = 0; i < DRAWS || worst == NOBODY; i++) {
        int drawn = cc_dice_below(&self->pass.dice, self->count);
        if (drawn != self->in_hand &&
            (worst == NOBODY || priority(self, drawn) < priority(self, worst)))
            worst = drawn;
    }
    return worst;
}

/* One that is hardly better than those it displaces takes over some of their tries. */
static void take_records(atlas *self, position *taker) {
    taker->tries = INT32_MAX;
    for (int i = 0; i < taker->records; i++) {
        cc_record *each = self->records.beaten[i];
        position *holder = &self->positions[each->holder % MAX_POSITIONS];
        bool is_held = each->holder > 0 && holder->name == each->holder;
        bool is_gain = !is_held || taker->score > each->score + REAL_GAIN;
        taker->tries = cc_least(taker->tries, is_gain ? 0 : holder->tries / 2);
        if (is_held)
            let_go(self, holder);
        *each = (cc_record){taker->score, taker->name};
    }
}

static void note_progress(atlas *self, int index, int value) {
    cc_pass *pass = &self->pass;
    const position *kept = &self->positions[index];
    if (kept->score > self->positions[self->diving].score + REAL_GAIN * 2 / 3) {
        self->diving = index;
        self->dive_tries = DIVE_TRIES;
    }
    self->best_score = kept->score > self->best_score ? kept->score : self->best_score;
    if (kept->history != CC_NO_HISTORY && value > self->best_value) {
        self->idle_work = value > self->best_value + REAL_GAIN ? 0 : self->idle_work;
        self->best_value = value;
        pass->furthest = kept->history;
    }
    cc_pass_note_diamonds(pass);
}

/* Looks at the position in `trial`, which the inputs lead to after `history`, and keeps it if it
 * sets a record. */
static cc_pass_state consider(atlas *self, int32_t history, const cc_input *inputs, int length) {
    enum { HALF = TRY_SLOTS / 2 };
    cc_pass *pass = &self->pass;
    const cc_scene *scene = cc_sim_scene(pass->trial);
    if (cc_sim_state(pass->trial) == CC_CAVE_EXITED) {
        pass->furthest = cc_pass_extend(pass, history, inputs, length);
        return CC_PASS_WON;
    }
    if (cc_pass_has_seen(pass) ||
        (length > 0 && scene->tick >= CC_MAX_REPLAY_TICKS - CC_LONGEST_TACTIC))
        return CC_PASS_RUNNING;
    self->idle_work += WORK_OF_SURVEY;
    cc_appraisal appraisal = cc_pass_appraise(pass, pass->trial);
    int score = cc_pass_score(pass, appraisal.value, self->tick_cost);
    int beaten = cc_records_compare(&self->records, &pass->after, scene, appraisal.phase, score);
    if (beaten == 0 ||
        (length > 0 && appraisal.value > self->best_value && !cc_pass_can_survive(pass)))
        return CC_PASS_RUNNING;
    if (length > 0)
        history = cc_pass_extend(pass, history, inputs, length);
    int index = free_place(self);
    position *kept = &self->positions[index];
    *kept = (position){.sim = kept->sim,
                       .history = history,
                       .name = (self->names_given++ % MOST_NAMES + 1) * MAX_POSITIONS + index,
                       .obstacle = appraisal.obstacle,
                       .score = score,
                       .area = scene->actors[0].y / AREA_SIDE * AREAS_ALONG +
                               scene->actors[0].x / AREA_SIDE,
                       .records = beaten,
                       .stage = appraisal.stage % HALF,
                       .phase = HALF + appraisal.phase % HALF};
    take_records(self, kept);
    note_progress(self, index, appraisal.value);
    return cc_pass_save(pass, &kept->sim) ? CC_PASS_RUNNING : CC_PASS_NO_MEMORY;
}

/* Plays a guide, to keep positions along it. */
static cc_pass_state read_guide(atlas *self, const cc_buffer *guide, int64_t *work) {
    enum { FEWEST_TICKS = 8, MOST_LOOKS = 512 };
    cc_pass *pass = &self->pass;
    int ticks = cc_ticks_in(guide), stride = FEWEST_TICKS + ticks / MOST_LOOKS;
    int32_t history = CC_NO_HISTORY;
    cc_pass_state state = CC_PASS_RUNNING;
    cc_sim_copy(pass->trial, pass->setup.start);
    for (int first = self->first_tick; first < ticks && state == CC_PASS_RUNNING; first += stride) {
        const cc_input *inputs = (const cc_input *)guide->bytes + first;
        int length = cc_least(stride, ticks - first);
        for (int i = 0; i < length; i++)
            cc_sim_step(pass->trial, &inputs[i]);
        state = consider(self, history, inputs, length);
        history = cc_pass_extend(pass, history, inputs, length);
        *work += length + WORK_OF_SURVEY;
    }
    return state;
}

static cc_pass_state try_tactics(atlas *self, const position *start, int64_t *work) {
    cc_pass *pass = &self->pass;
    cc_tactic_setup setup = cc_pass_prepare(pass, start->sim, start->obstacle, CC_LONGEST_TACTIC);
    cc_pass_state state = CC_PASS_RUNNING;
    for (int i = 0; i < TACTICS_EACH && state == CC_PASS_RUNNING; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        int length = cc_tactic_play(&setup, pass->trial, inputs, work);
        if (length > 0)
            state = consider(self, start->history, inputs, length);
    }
    return state;
}

static cc_pass_state explore(atlas *self, int64_t *work) {
    if (self->dive_tries-- <= 0 || self->positions[self->diving].records == 0)
        self->diving = choose(self);
    self->in_hand = self->diving;
    position *start = &self->positions[self->in_hand];
    start->tries++;
    self->tries_of[start->stage]++;
    self->tries_in[start->area]++;
    self->tries_of[start->phase]++;
    start->records++; /* so that it keeps its place meanwhile */
    int64_t work_before = *work;
    cc_pass_state state = try_tactics(self, start, work);
    start->tries += cc_pass_staleness(&self->pass);
    if (self->pass.unseen == 0)
        self->dive_tries = 0;
    let_go(self, start);
    self->idle_work += *work - work_before + WORK_OF_SURVEY;
    return state;
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    atlas *self = (atlas *)pass;
    cc_pass_state state = self->guides_read < self->guide_count
                              ? read_guide(self, self->guides[self->guides_read++], work)
                              : explore(self, work);
    if (pass->history.failed)
        return CC_PASS_NO_MEMORY;
    bool is_stuck = self->idle_work > (int64_t)pass->setup.width * PATIENCE_PER_WIDTH ||
                    cc_pass_is_history_full(pass);
    return state == CC_PASS_RUNNING && is_stuck ? CC_PASS_LOST : state;
}

static void destroy(cc_pass *pass) {
    atlas *self = (atlas *)pass;
    for (int i = 0; i < self->count; i++)
        cc_stock_return(pass->setup.stock, self->positions[i].sim);
    cc_records_free(&self->records);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_atlas_create(const cc_pass_setup *setup, const cc_buffer *const *guides, int count,
                         int first_tick) {
    enum { LEAST_TICK_COST = CC_TIME_UNIT / 16 };
    atlas *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    const cc_scene *scene = cc_sim_scene(setup->start);
    self->pass.advance = advance;
    self->pass.destroy = destroy;
    self->capacity = cc_least(cc_pass_position_limit(scene), MAX_POSITIONS);
    self->tick_cost = cc_pass_tick_cost(setup) + LEAST_TICK_COST;
    for (; self->guide_count < count; self->guide_count++)
        self->guides[self->guide_count] = guides[self->guide_count];
    self->first_tick = first_tick;
    self->best_value = self->best_score = INT32_MIN / 2;
    if (cc_records_init(&self->records, scene->width * scene->height) &&
        cc_pass_init(&self->pass, setup) &&
        consider(self, CC_NO_HISTORY, NULL, 0) == CC_PASS_RUNNING) {
        self->first_score = self->best_score;
        return &self->pass;
    }
    destroy(&self->pass);
    return NULL;
}
