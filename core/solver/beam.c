#include "core/solver/beam.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "core/solver/novelty.h"
#include "core/solver/shortlist.h"

enum {
    SLOT_TICKS = 6,
    RING = CC_TACTIC_TICKS / SLOT_TICKS + 2, /* slots that a tactic can span, both ends included */
    TACTICS_EACH = 6,
    CANDIDATES_EACH = 2 * TACTICS_EACH,
    TICK_COST = 2,
    IDLE_SLOTS = 80, /* without a better position, after which the pass is given up */
    NO_HISTORY = -1,

    MAX_WIDTH = 512,
    POSITION_BYTES = 96 << 20, /* for all the simulations of a pass */
    MAX_HISTORY_BYTES = 32 << 20,
};

typedef struct {
    int32_t before;
    cc_tactic tactic;
} history_entry;

struct cc_beam {
    const cc_sim *start;
    cc_survey before, after; /* a tactic */
    cc_dice dice;
    int width;
    cc_temper temper;
    cc_novelty novelty;
    cc_selector *selector;
    cc_sim *trial;

    /* Candidates hold only their tactic. Those that win a place are played again from their
     * parent, so a slot's positions are kept until the ring comes round. */
    cc_shortlist lists[RING];
    cc_sim **positions; /* RING rows of `width`, each made when first needed */
    cc_buffer history;  /* of history_entry */

    int slot, next; /* the candidate to go on from */
    int best_value, best_slot;
    int diamonds;
    history_entry furthest; /* the win, or else the first position with that many diamonds */
};

int cc_beam_max_width(const cc_scene *scene) {
    enum {
        BYTES_PER_CELL = 12,
        BYTES_PER_LATER_CELL = 19,
        OTHER_BYTES = 10000
    }; /* of a simulation, roughly */
    int cell_bytes = scene->details ? BYTES_PER_LATER_CELL : BYTES_PER_CELL;
    int width = POSITION_BYTES / RING / (scene->width * scene->height * cell_bytes + OTHER_BYTES);
    return width < MAX_WIDTH ? width : MAX_WIDTH;
}

cc_beam *cc_beam_create(const cc_sim *start, bool line_shift, int width, const cc_temper *temper,
                        uint64_t seed) {
    cc_beam *beam = malloc(sizeof *beam);
    if (!beam)
        return NULL;
    *beam = (cc_beam){
        .start = start, .dice = {seed}, .width = width, .temper = *temper, .best_value = INT32_MIN};
    int capacity = width * CANDIDATES_EACH;
    beam->selector = cc_selector_create(capacity, temper->variety);
    beam->trial = cc_sim_clone(start);
    beam->positions = calloc(RING * (size_t)width, sizeof *beam->positions);
    const cc_scene *scene = cc_sim_scene(start);
    bool ready = beam->selector && beam->trial && beam->positions &&
                 cc_novelty_init(&beam->novelty, scene->width * scene->height) &&
                 cc_survey_init(&beam->before, scene->width, scene->height, line_shift) &&
                 cc_survey_init(&beam->after, scene->width, scene->height, line_shift);
    for (int i = 0; i < RING; i++) {
        beam->lists[i] = (cc_shortlist){calloc(capacity, sizeof(cc_candidate)), 0, capacity};
        ready = ready && beam->lists[i].candidates;
    }
    if (!ready) {
        cc_beam_destroy(beam);
        return NULL;
    }
    beam->slot = (int)scene->tick / SLOT_TICKS;
    cc_shortlist *first = &beam->lists[beam->slot % RING];
    first->candidates[first->count++].history = NO_HISTORY;
    return beam;
}

void cc_beam_destroy(cc_beam *beam) {
    if (!beam)
        return;
    for (int i = 0; beam->positions && i < RING * beam->width; i++)
        cc_sim_destroy(beam->positions[i]);
    for (int i = 0; i < RING; i++)
        free(beam->lists[i].candidates);
    free(beam->positions);
    cc_novelty_free(&beam->novelty);
    cc_survey_free(&beam->before);
    cc_survey_free(&beam->after);
    cc_sim_destroy(beam->trial);
    cc_selector_destroy(beam->selector);
    cc_buffer_free(&beam->history);
    free(beam);
}

/* Appraises the position in `trial` and enters it for the slot of its tick. */
static void nominate(cc_beam *beam, cc_candidate *candidate) {
    const cc_scene *scene = cc_sim_scene(beam->trial);
    cc_survey_take(&beam->after, beam->trial, CC_NORTH);
    candidate->appraisal = cc_appraise(&beam->after, scene, &beam->temper);
    candidate->x = scene->actors[0].x;
    candidate->y = scene->actors[0].y;
    if (candidate->appraisal.value > beam->best_value || cc_is_unborn(scene, 0)) {
        beam->best_value = candidate->appraisal.value;
        beam->best_slot = beam->slot;
    }
    if (beam->diamonds < scene->counters[CC_COUNTER_DIAMONDS] &&
        beam->diamonds < scene->counters[CC_COUNTER_REQUIRED]) {
        beam->diamonds = scene->counters[CC_COUNTER_DIAMONDS];
        beam->furthest = (history_entry){candidate->history, candidate->tactic};
        cc_novelty_forget(&beam->novelty);
    }
    if (beam->temper.curiosity > 0)
        candidate->appraisal.value += beam->temper.curiosity *
                                      cc_novelty_note(&beam->novelty, beam->after.cells) /
                                      CC_WHOLLY_NEW;
    candidate->appraisal.value -= (int32_t)scene->tick * TICK_COST;

    int slot = (int)scene->tick / SLOT_TICKS;
    cc_shortlist *list = &beam->lists[(slot > beam->slot ? slot : beam->slot + 1) % RING];
    if (list->count == list->capacity)
        cc_shortlist_cut(list, list->capacity / 2, beam->selector);
    list->candidates[list->count++] = *candidate;
}

static bool was_tried(const cc_tactic *tried, int count, const cc_tactic *tactic) {
    for (int i = 0; i < count; i++)
        if (tried[i].length == tactic->length &&
            !memcmp(tried[i].inputs, tactic->inputs, tactic->length * sizeof(cc_input)))
            return true;
    return false;
}

static cc_beam_state run_tactics(cc_beam *beam, int position, int history, int64_t *work) {
    const cc_sim *from = beam->positions[position];
    cc_tactic tried[TACTICS_EACH];
    cc_survey_take(&beam->before, from, cc_dice_below(&beam->dice, CC_WAYS));
    for (int i = 0; i < TACTICS_EACH; i++) {
        *work += cc_tactic_play(from, &beam->before, &beam->dice, beam->trial, &tried[i]);
        if (tried[i].length == 0 || was_tried(tried, i, &tried[i]))
            continue;
        if (cc_sim_state(beam->trial) == CC_CAVE_EXITED) {
            beam->furthest = (history_entry){history, tried[i]};
            return CC_BEAM_WON;
        }
        nominate(beam, &(cc_candidate){.parent = position, .history = history, .tactic = tried[i]});
    }
    return CC_BEAM_RUNNING;
}

/* Moves on to the next slot that has candidates. False if the pass is over. */
static bool next_slot(cc_beam *beam) {
    beam->lists[beam->slot % RING].count = 0;
    beam->next = 0;
    for (int i = 1; i < RING; i++) {
        cc_shortlist *list = &beam->lists[++beam->slot % RING];
        if (list->count == 0)
            continue;
        cc_shortlist_cut(list, beam->width, beam->selector);
        return beam->slot - beam->best_slot < IDLE_SLOTS &&
               beam->history.size < MAX_HISTORY_BYTES &&
               (beam->slot + RING) * SLOT_TICKS < CC_MAX_REPLAY_TICKS;
    }
    return false;
}

cc_beam_state cc_beam_advance(cc_beam *beam, int64_t *work) {
    if (beam->next == beam->lists[beam->slot % RING].count && !next_slot(beam))
        return CC_BEAM_LOST;
    int position = beam->slot % RING * beam->width + beam->next;
    const cc_candidate *chosen = &beam->lists[beam->slot % RING].candidates[beam->next++];
    if (!beam->positions[position])
        beam->positions[position] = cc_sim_clone(beam->start);
    int history = (int)(beam->history.size / sizeof(history_entry));
    history_entry entry = {chosen->history, chosen->tactic};
    cc_buffer_append(&beam->history, &entry, sizeof entry);
    if (!beam->positions[position] || beam->history.failed)
        return CC_BEAM_NO_MEMORY;

    if (chosen->history != NO_HISTORY)
        cc_tactic_repeat(&chosen->tactic, beam->positions[chosen->parent],
                         beam->positions[position]);
    *work += chosen->tactic.length;
    return run_tactics(beam, position, history, work);
}

int cc_beam_diamonds(const cc_beam *beam) {
    return beam->diamonds;
}

int cc_beam_required(const cc_beam *beam) {
    return cc_sim_scene(beam->trial)->counters[CC_COUNTER_REQUIRED];
}

void cc_beam_replay(const cc_beam *beam, cc_buffer *inputs) {
    const history_entry *history = (const history_entry *)beam->history.bytes;
    const history_entry *last = &beam->furthest;
    size_t size = 0;
    for (const history_entry *at = last; at->tactic.length > 0; at = &history[at->before])
        size += at->tactic.length * sizeof(cc_input);
    if (!cc_buffer_reserve(inputs, size))
        return;
    inputs->size += size;
    uint8_t *end = inputs->bytes + inputs->size;
    for (const history_entry *at = last; at->tactic.length > 0; at = &history[at->before]) {
        end -= at->tactic.length * sizeof(cc_input);
        memcpy(end, at->tactic.inputs, at->tactic.length * sizeof(cc_input));
    }
}
