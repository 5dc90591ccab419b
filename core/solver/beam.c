#include "core/solver/beam.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/solver/novelty.h"
#include "core/solver/shortlist.h"

enum {
    /* The slots that a tactic can span, both ends included. */
    RING = CC_BEAM_TACTIC_TICKS / CC_LONGEST_SLOT + 2,
    TACTICS_EACH = 4,
    PLAIN_TACTICS_EACH = 6,
    CANDIDATES_EACH = 2 * PLAIN_TACTICS_EACH,
    MAX_WIDTH = 256,
};

typedef struct {
    cc_pass pass;
    int width, slot_ticks, tick_cost;
    cc_novelty novelty;
    cc_selector *selector;

    /* Candidates hold only their tactic. Those that win a place are played again from their
     * parent, so a slot's positions are kept until the ring comes round. */
    cc_shortlist lists[RING];
    cc_sim **positions; /* RING rows of `width`, each made when first needed */

    int slot, next; /* the candidate to go on from */
    int best_value, best_slot;
} beam;

int cc_beam_max_width(const cc_scene *scene) {
    int width = cc_pass_position_limit(scene) / RING;
    return width < MAX_WIDTH ? width : MAX_WIDTH;
}

static int32_t history_of(beam *self, const cc_candidate *candidate) {
    return cc_pass_extend(&self->pass, candidate->history, candidate->tactic.inputs,
                          candidate->tactic.length);
}

/* A plain pass's best attempt is its first with the most diamonds. */
static void note_progress(beam *self, const cc_candidate *candidate) {
    cc_pass *pass = &self->pass;
    const cc_scene *scene = cc_sim_scene(pass->trial);
    bool is_best = candidate->appraisal.value > self->best_value || cc_is_unborn(scene, 0);
    bool is_richest = pass->diamonds < scene->counters[CC_COUNTER_DIAMONDS] &&
                      pass->diamonds < scene->counters[CC_COUNTER_REQUIRED];
    if (is_best) {
        self->best_value = candidate->appraisal.value;
        self->best_slot = self->slot;
    }
    if (is_richest) {
        pass->diamonds = scene->counters[CC_COUNTER_DIAMONDS];
        cc_novelty_forget(&self->novelty);
    }
    if (pass->setup.temper.is_plain ? is_richest : is_best)
        pass->furthest = history_of(self, candidate);
}

/* Appraises the position in `trial` and enters it for the slot of its tick. */
static void nominate(beam *self, cc_candidate *candidate) {
    cc_pass *pass = &self->pass;
    const cc_scene *scene = cc_sim_scene(pass->trial);
    int curiosity = pass->setup.temper.curiosity;
    candidate->appraisal = cc_pass_appraise(pass, pass->trial);
    candidate->x = scene->actors[0].x;
    candidate->y = scene->actors[0].y;
    if (!pass->setup.temper.is_plain && candidate->appraisal.value > self->best_value &&
        !cc_pass_can_survive(pass))
        return;
    note_progress(self, candidate);
    if (curiosity > 0)
        candidate->appraisal.value +=
            curiosity * cc_novelty_note(&self->novelty, pass->after.cells) / CC_WHOLLY_NEW;
    candidate->appraisal.value = cc_pass_score(pass, candidate->appraisal.value, self->tick_cost);

    int slot = (int)scene->tick / self->slot_ticks;
    cc_shortlist *list = &self->lists[(slot > self->slot ? slot : self->slot + 1) % RING];
    if (list->count == list->capacity)
        cc_shortlist_cut(list, list->capacity / 2, self->selector);
    list->candidates[list->count++] = *candidate;
}

static bool was_tried(const cc_tactic *tried, int count, const cc_tactic *tactic) {
    for (int i = 0; i < count; i++)
        if (tried[i].length == tactic->length &&
            !memcmp(tried[i].inputs, tactic->inputs, tactic->length * sizeof(cc_input)))
            return true;
    return false;
}

static cc_pass_state run_tactics(beam *self, int position, int32_t history, int obstacle,
                                 int64_t *work) {
    cc_pass *pass = &self->pass;
    cc_tactic tried[PLAIN_TACTICS_EACH];
    int count = pass->setup.temper.is_plain ? PLAIN_TACTICS_EACH : TACTICS_EACH;
    int limit = CC_BEAM_TACTIC_TICKS * self->slot_ticks / CC_LONGEST_SLOT;
    cc_tactic_setup setup = cc_pass_prepare(pass, self->positions[position], obstacle, limit);
    for (int i = 0; i < count; i++) {
        tried[i].length = cc_tactic_play(&setup, pass->trial, tried[i].inputs, work);
        if (tried[i].length == 0 || was_tried(tried, i, &tried[i]))
            continue;
        cc_candidate candidate = {.parent = position, .history = history, .tactic = tried[i]};
        if (cc_sim_state(pass->trial) == CC_CAVE_EXITED) {
            pass->furthest = history_of(self, &candidate);
            return CC_PASS_WON;
        }
        nominate(self, &candidate);
    }
    return CC_PASS_RUNNING;
}

/* The slots without a better position after which the pass is given up. */
static int patience_of(const beam *self) {
    enum { IDLE_TICKS = 180, FEWEST_SLOTS = 8, PLAIN_SLOTS = 80 };
    int slots = self->pass.setup.temper.is_plain ? PLAIN_SLOTS : IDLE_TICKS / self->slot_ticks;
    return slots > FEWEST_SLOTS ? slots : FEWEST_SLOTS;
}

/* Moves on to the next slot that has candidates. False if the pass is over. */
static bool next_slot(beam *self) {
    self->lists[self->slot % RING].count = 0;
    self->next = 0;
    for (int i = 1; i < RING; i++) {
        cc_shortlist *list = &self->lists[++self->slot % RING];
        if (list->count == 0)
            continue;
        cc_shortlist_cut(list, self->width, self->selector);
        return self->slot - self->best_slot < patience_of(self) &&
               !cc_pass_is_history_full(&self->pass) &&
               (self->slot + RING) * self->slot_ticks < CC_MAX_REPLAY_TICKS;
    }
    return false;
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    beam *self = (beam *)pass;
    if (self->next == self->lists[self->slot % RING].count && !next_slot(self))
        return CC_PASS_LOST;
    int position = self->slot % RING * self->width + self->next;
    const cc_candidate *chosen = &self->lists[self->slot % RING].candidates[self->next++];
    const cc_tactic *tactic = &chosen->tactic;
    if (!self->positions[position])
        self->positions[position] = cc_stock_take(pass->setup.stock, pass->setup.start);
    if (!self->positions[position])
        return CC_PASS_NO_MEMORY;

    if (tactic->length > 0)
        cc_tactic_repeat(tactic->inputs, tactic->length, self->positions[chosen->parent],
                         self->positions[position]);
    *work += tactic->length;
    cc_pass_state state =
        run_tactics(self, position, history_of(self, chosen), chosen->appraisal.obstacle, work);
    return pass->history.failed ? CC_PASS_NO_MEMORY : state;
}

static void destroy(cc_pass *pass) {
    beam *self = (beam *)pass;
    for (int i = 0; self->positions && i < RING * self->width; i++)
        cc_stock_return(pass->setup.stock, self->positions[i]);
    for (int i = 0; i < RING; i++)
        free(self->lists[i].candidates);
    free(self->positions);
    cc_novelty_free(&self->novelty);
    cc_selector_destroy(self->selector);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_beam_create(const cc_pass_setup *setup) {
    enum { PLAIN_TICK_COST = 2 * CC_TIME_UNIT, LEAST_TICK_COST = CC_TIME_UNIT / 4 };
    beam *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (beam){.pass = {.advance = advance, .destroy = destroy},
                   .width = setup->width,
                   .slot_ticks = setup->temper.slot_ticks,
                   .tick_cost = setup->temper.is_plain ? PLAIN_TICK_COST
                                                       : LEAST_TICK_COST + cc_pass_tick_cost(setup),
                   .best_value = INT32_MIN};
    int capacity = self->width * CANDIDATES_EACH;
    self->selector = cc_selector_create(capacity, setup->temper.variety);
    self->positions = calloc(RING * (size_t)self->width, sizeof *self->positions);
    const cc_scene *scene = cc_sim_scene(setup->start);
    bool ready = self->selector && self->positions && cc_pass_init(&self->pass, setup) &&
                 cc_novelty_init(&self->novelty, scene->width * scene->height);
    for (int i = 0; i < RING; i++) {
        self->lists[i] = (cc_shortlist){calloc(capacity, sizeof(cc_candidate)), 0, capacity};
        ready = ready && self->lists[i].candidates;
    }
    if (!ready) {
        destroy(&self->pass);
        return NULL;
    }
    self->slot = (int)scene->tick / self->slot_ticks;
    cc_shortlist *first = &self->lists[self->slot % RING];
    first->candidates[first->count++] =
        (cc_candidate){.history = CC_NO_HISTORY, .appraisal.obstacle = -1};
    return &self->pass;
}
