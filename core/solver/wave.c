#include "core/solver/wave.h"

#include <stdlib.h>

#include "core/cave/limits.h"

enum {
    PLACES_PER_WIDTH = 96,
    PATIENCE_PER_WIDTH = 30000, /* ticks of work */
    WORK_OF_STEP = 2,           /* roughly, in ticks, with its copies */
    NOWHERE = -1,
};

typedef struct {
    cc_sim *sim;     /* made when first needed */
    int32_t history; /* up to the tick before */
    cc_input input;  /* of the last tick */
    int diamonds, dug;
} place;

/* The positions of one tick. */
typedef struct {
    place *places;
    int count;
} crest;

typedef struct {
    cc_pass pass;
    int capacity;
    crest now, next;
    int done;      /* places of `now` */
    int *place_of; /* each cell in `next`, or NOWHERE */
    int *news_at;  /* how many diamonds would be news in each cell */
    int most_diamonds, best_value;
    int64_t idle_work;
} wave;

static int cell_of(const cc_sim *sim) {
    return cc_player_cell(cc_sim_scene(sim));
}

/* Digging lets flies out and boulders down, so it is best left undone. */
static bool is_better(wave *self, const place *a, const place *b) {
    if (a->diamonds != b->diamonds)
        return a->diamonds > b->diamonds;
    return a->dug != b->dug ? a->dug < b->dug : cc_dice_one_in(&self->pass.dice, 2);
}

/* In `next`, for a position with the player in that cell; NULL if it is not good enough. */
static place *place_for(wave *self, const place *made, int cell) {
    int index = self->place_of[cell];
    if (index != NOWHERE)
        return is_better(self, made, &self->next.places[index]) ? &self->next.places[index] : NULL;
    if (self->next.count < self->capacity) {
        index = self->next.count++;
    } else {
        index = cc_dice_below(&self->pass.dice, self->capacity);
        if (made->diamonds < self->next.places[index].diamonds)
            return NULL;
        self->place_of[cell_of(self->next.places[index].sim)] = NOWHERE;
    }
    self->place_of[cell] = index;
    return &self->next.places[index];
}

/* Appraising is slow, so it is only for the first to bring the most diamonds to a cell. */
static void note_progress(wave *self, const place *made, int cell) {
    cc_pass *pass = &self->pass;
    if (made->diamonds < self->most_diamonds || made->diamonds < self->news_at[cell])
        return;
    self->most_diamonds = made->diamonds;
    self->news_at[cell] = made->diamonds + 1;
    self->idle_work = 0;
    cc_pass_note_diamonds(pass);
    int value = cc_pass_appraise(pass, pass->trial).value;
    if (value > self->best_value && cc_pass_can_survive(pass)) {
        self->best_value = value;
        pass->furthest = cc_pass_extend(pass, made->history, &made->input, 1);
    }
}

/* `history` is the whole of that of `from`. */
static cc_pass_state try_step(wave *self, const place *from, int32_t history, cc_direction step) {
    cc_pass *pass = &self->pass;
    const cc_scene *scene = cc_sim_scene(pass->trial);
    place made = {.history = history, .input = {.direction = step}};
    cc_tactic_repeat(&made.input, 1, from->sim, pass->trial);
    if (cc_sim_state(pass->trial) == CC_CAVE_EXITED) {
        pass->furthest = cc_pass_extend(pass, history, &made.input, 1);
        return CC_PASS_WON;
    }
    if (cc_has_died(scene) || cc_sim_over(pass->trial))
        return CC_PASS_RUNNING;
    int cell = cell_of(pass->trial);
    made.diamonds =
        cc_least(scene->counters[CC_COUNTER_DIAMONDS], scene->counters[CC_COUNTER_REQUIRED]);
    made.dug = from->dug + (cc_sim_scene(from->sim)->cells[cell] == CC_DIRT);
    place *kept = place_for(self, &made, cell);
    if (!kept)
        return CC_PASS_RUNNING;
    made.sim = kept->sim;
    *kept = made;
    note_progress(self, kept, cell);
    return cc_pass_save(pass, &kept->sim) ? CC_PASS_RUNNING : CC_PASS_NO_MEMORY;
}

/* False if the pass is over. */
static bool next_tick(wave *self) {
    crest spent = self->now;
    self->now = self->next;
    self->next = (crest){spent.places, 0};
    self->done = 0;
    for (int i = 0; i < self->now.count; i++)
        self->place_of[cell_of(self->now.places[i].sim)] = NOWHERE;
    return self->now.count > 0 && !cc_pass_is_history_full(&self->pass) &&
           cc_sim_scene(self->now.places->sim)->tick < CC_MAX_REPLAY_TICKS - CC_LONGEST_TACTIC &&
           self->idle_work < (int64_t)self->pass.setup.width * PATIENCE_PER_WIDTH;
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    wave *self = (wave *)pass;
    if (self->done == self->now.count && !next_tick(self))
        return CC_PASS_LOST;
    const place *from = &self->now.places[self->done++];
    bool is_start = cc_sim_scene(from->sim)->tick == cc_sim_scene(pass->setup.start)->tick;
    int32_t history =
        is_start ? CC_NO_HISTORY : cc_pass_extend(pass, from->history, &from->input, 1);
    int steps = cc_step_count(&pass->after);
    cc_pass_state state = try_step(self, from, history, CC_STILL);
    for (int step = 0; step < steps && state == CC_PASS_RUNNING; step++)
        state = try_step(self, from, history, cc_step_direction(step));
    *work += (steps + 1) * WORK_OF_STEP;
    self->idle_work += (steps + 1) * WORK_OF_STEP;
    return pass->history.failed ? CC_PASS_NO_MEMORY : state;
}

static void free_crest(wave *self, crest *spent) {
    for (int i = 0; spent->places && i < self->capacity; i++)
        cc_stock_return(self->pass.setup.stock, spent->places[i].sim);
    free(spent->places);
}

static void destroy(cc_pass *pass) {
    wave *self = (wave *)pass;
    free_crest(self, &self->now);
    free_crest(self, &self->next);
    free(self->place_of);
    free(self->news_at);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_wave_create(const cc_pass_setup *setup) {
    wave *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    const cc_scene *scene = cc_sim_scene(setup->start);
    int size = scene->width * scene->height;
    int capacity = cc_least(setup->width * PLACES_PER_WIDTH, cc_pass_position_limit(scene) / 2);
    *self = (wave){.pass = {.advance = advance, .destroy = destroy},
                   .capacity = capacity,
                   .now = {calloc(capacity, sizeof(place)), 1},
                   .next = {calloc(capacity, sizeof(place)), 0},
                   .place_of = calloc(size, sizeof *self->place_of),
                   .news_at = calloc(size, sizeof *self->news_at),
                   .best_value = INT32_MIN};
    if (!cc_pass_init(&self->pass, setup) || !self->now.places || !self->next.places ||
        !self->place_of || !self->news_at || !cc_pass_save(&self->pass, &self->now.places->sim)) {
        destroy(&self->pass);
        return NULL;
    }
    for (int cell = 0; cell < size; cell++)
        self->place_of[cell] = NOWHERE;
    return &self->pass;
}
