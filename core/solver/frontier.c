#include "core/solver/frontier.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"

enum {
    MAX_POSITIONS = 1024,
    TACTICS_EACH = 6,
    PATIENCE_PER_WIDTH = 2200, /* ticks of work */
    SIGHTING_SLOTS = 1 << 17,
    TRY_SLOTS = 1 << 12,
    WORK_OF_SURVEYS = 50, /* roughly, in ticks, for one position */
    DOOMED_COST = 400,
    FULL_TRUST = 256,
    HALF_TRUST_WORK = 2500,
};

typedef struct {
    int32_t score;         /* its value, less the cost of its time */
    int32_t freshness;     /* its novelty, less the cost of its tries */
    uint16_t stage, phase; /* slots of `fatigue` */
} rating;

typedef struct {
    cc_sim *sim; /* made when first needed */
    int32_t history, obstacle;
} position;

/* Something in a cell, at one stage of the cave. Collisions lose only a little variety. */
typedef struct {
    int32_t best_score;
    int32_t count;
} sighting;

typedef struct {
    cc_pass pass;
    int tick_cost;
    int trust; /* in scores, up to FULL_TRUST. It wanes while they lead nowhere */
    int count, capacity;
    rating ratings[MAX_POSITIONS];
    position positions[MAX_POSITIONS];
    int32_t best_value;
    int64_t idle_work;
    int32_t tries[TRY_SLOTS], fatigue[TRY_SLOTS], members[TRY_SLOTS];
    sighting sightings[SIGHTING_SLOTS];
} frontier;

static int priority(const frontier *self, int index) {
    rating rated = self->ratings[index];
    return (int)((int64_t)rated.score * self->trust / FULL_TRUST) + rated.freshness -
           self->fatigue[rated.stage] - self->fatigue[rated.phase];
}

static int most_promising(const frontier *self) {
    int best = 0, best_priority = INT32_MIN;
    for (int i = 0; i < self->count; i++) {
        int each = priority(self, i);
        if (each >= best_priority) {
            best = i;
            best_priority = each;
        }
    }
    return best;
}

/* A position counts for less where many are like it, so that a worse stage keeps a few until its
 * turn comes. */
static int worth_keeping(const frontier *self, int index) {
    enum { PER_OF_STAGE = 4, FULL_CROWD = 256 };
    rating rated = self->ratings[index];
    int crowd = PER_OF_STAGE * self->members[rated.stage] + self->members[rated.phase];
    return priority(self, index) - self->pass.setup.temper.variety * crowd / FULL_CROWD;
}

/* The worst of a few, so that early positions last for a while. */
static int place_for_another(frontier *self, int parent) {
    enum { DRAWS = 6 };
    if (self->count < self->capacity)
        return self->count++;
    int worst = -1;
    for (int i = 0; i < DRAWS || worst < 0; i++) {
        int drawn = cc_dice_below(&self->pass.dice, self->count);
        if (drawn != parent &&
            (worst < 0 || worth_keeping(self, drawn) < worth_keeping(self, worst)))
            worst = drawn;
    }
    self->members[self->ratings[worst].stage]--;
    self->members[self->ratings[worst].phase]--;
    return worst;
}

/* Fatigue grows as the square root of the tries. */
static void tire(frontier *self, int slot, int step) {
    int root = self->fatigue[slot] / step;
    if (++self->tries[slot] >= (root + 1) * (root + 1))
        self->fatigue[slot] += step;
}

typedef struct {
    int rarest;       /* the fewest sightings of anything that the tactic changed */
    bool is_a_record; /* something was never before seen there with so high a score */
} news;

static void note(frontier *self, uint32_t stage, uint32_t fact, int score, news *found) {
    uint64_t hash = cc_scramble((uint64_t)stage << 32 | fact);
    sighting *seen = &self->sightings[hash % SIGHTING_SLOTS];
    if (seen->count == 0 || score > seen->best_score) {
        seen->best_score = score;
        found->is_a_record = true;
    }
    found->rarest = seen->count < found->rarest ? seen->count : found->rarest;
    seen->count++;
}

static news note_changes(frontier *self, uint32_t stage, int score) {
    const cc_survey *before = &self->pass.before, *after = &self->pass.after;
    news found = {.rarest = UINT16_MAX};
    enum { CHUNK = 8, EPOCH_TICKS = 64 };
    for (int first = 0; first < after->size; first += CHUNK) {
        int end = first + CHUNK;
        if (end > after->size)
            end = after->size;
        else if (memcmp(before->cells + first, after->cells + first, CHUNK) == 0)
            continue;
        for (int cell = first; cell < end; cell++)
            if (cc_survey_kind(before, cell) != cc_survey_kind(after, cell))
                note(self, stage, cell * CC_KIND_COUNT + cc_survey_kind(after, cell), score,
                     &found);
    }
    /* An amoeba may do nothing for long, so with one it is news to have lasted until later. */
    if (after->census[CC_KIND_AMOEBA] > 0)
        note(self, stage, ~(cc_sim_scene(self->pass.trial)->tick / EPOCH_TICKS), score, &found);
    return found;
}

static bool keep(frontier *self, int index, rating rated, int32_t history, int obstacle) {
    position *kept = &self->positions[index];
    kept->history = history;
    kept->obstacle = obstacle;
    self->ratings[index] = rated;
    self->members[rated.stage]++;
    self->members[rated.phase]++;
    return cc_pass_save(&self->pass, &kept->sim) && !self->pass.history.failed;
}

/* Keeps the position in `trial` if there is something new in it. False if out of memory. */
static bool consider(frontier *self, int parent, const cc_input *inputs, int length) {
    enum { HALF_NEW_SIGHTINGS = 4, KEPT_ANYWAY = 16 };
    cc_pass *pass = &self->pass;
    const cc_scene *scene = cc_sim_scene(pass->trial);
    if (cc_pass_has_seen(pass))
        return true;
    cc_appraisal appraisal = cc_pass_appraise(pass, pass->trial);
    int score = cc_pass_score(pass, appraisal.value, self->tick_cost);
    if (appraisal.value > self->best_value && !cc_pass_can_survive(pass))
        return true;
    news found = note_changes(self, appraisal.stage, score);
    bool is_best = appraisal.value > self->best_value || cc_is_unborn(scene, 0);
    if (scene->tick >= CC_MAX_REPLAY_TICKS - CC_LONGEST_TACTIC ||
        (!is_best && !found.is_a_record && !cc_dice_one_in(&pass->dice, KEPT_ANYWAY)))
        return true;

    int32_t history = cc_pass_extend(pass, self->positions[parent].history, inputs, length);
    if (is_best) {
        self->best_value = appraisal.value;
        self->idle_work = 0;
        pass->furthest = history;
    }
    cc_pass_note_diamonds(pass);
    int freshness =
        pass->setup.temper.curiosity * HALF_NEW_SIGHTINGS / (HALF_NEW_SIGHTINGS + found.rarest);
    enum { HALF = TRY_SLOTS / 2 };
    rating rated = {score, freshness, appraisal.stage % HALF, HALF + appraisal.phase % HALF};
    return keep(self, place_for_another(self, parent), rated, history, appraisal.obstacle);
}

static cc_pass_state advance(cc_pass *pass, int64_t *work) {
    frontier *self = (frontier *)pass;
    self->trust = (int)(FULL_TRUST * HALF_TRUST_WORK / (HALF_TRUST_WORK + self->idle_work));
    int chosen = most_promising(self), restlessness = pass->setup.temper.restlessness;
    const position *from = &self->positions[chosen];
    rating *rated = &self->ratings[chosen];
    tire(self, rated->stage, restlessness);
    tire(self, rated->phase, restlessness / 2);
    rated->freshness -= 2 * restlessness;

    cc_tactic_setup setup = cc_pass_prepare(pass, from->sim, from->obstacle, CC_LONGEST_TACTIC);
    int64_t work_before = *work;
    int dead_ends = 0;
    for (int i = 0; i < TACTICS_EACH; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        int length = cc_tactic_play(&setup, pass->trial, inputs, work);
        dead_ends += length == 0;
        if (length > 0 && cc_sim_state(pass->trial) == CC_CAVE_EXITED) {
            pass->furthest = cc_pass_extend(pass, from->history, inputs, length);
            return pass->history.failed ? CC_PASS_NO_MEMORY : CC_PASS_WON;
        }
        if (length > 0 && !consider(self, chosen, inputs, length))
            return CC_PASS_NO_MEMORY;
    }
    rated->freshness -= cc_pass_staleness(pass) * restlessness;
    if (dead_ends == TACTICS_EACH)
        rated->freshness -= DOOMED_COST;
    self->idle_work += *work - work_before + WORK_OF_SURVEYS;
    bool stuck = self->idle_work >
                 (int64_t)pass->setup.width * pass->setup.temper.patience * PATIENCE_PER_WIDTH;
    return stuck || cc_pass_is_history_full(pass) ? CC_PASS_LOST : CC_PASS_RUNNING;
}

static void destroy(cc_pass *pass) {
    frontier *self = (frontier *)pass;
    for (int i = 0; i < self->count; i++)
        cc_stock_return(pass->setup.stock, self->positions[i].sim);
    cc_pass_free(pass);
    free(self);
}

cc_pass *cc_frontier_create(const cc_pass_setup *setup) {
    frontier *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    int limit = cc_pass_position_limit(cc_sim_scene(setup->start));
    self->pass = (cc_pass){.advance = advance, .destroy = destroy};
    self->capacity = cc_least(limit, MAX_POSITIONS);
    self->tick_cost = cc_pass_tick_cost(setup);
    self->count = 1;
    if (cc_pass_init(&self->pass, setup)) {
        cc_appraisal first = cc_pass_appraise(&self->pass, self->pass.trial);
        rating rated = {.score = cc_pass_score(&self->pass, first.value, self->tick_cost),
                        .phase = TRY_SLOTS - 1};
        self->best_value = INT32_MIN;
        if (keep(self, 0, rated, CC_NO_HISTORY, first.obstacle))
            return &self->pass;
    }
    destroy(&self->pass);
    return NULL;
}
