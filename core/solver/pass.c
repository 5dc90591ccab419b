#include "core/solver/pass.h"

#include <string.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/solver/sketch.h"

enum { POSITION_BYTES = 96 << 20, MAX_HISTORY_BYTES = 32 << 20 };

/* The history is a tree of these, each followed by its inputs and known by its offset. */
typedef struct {
    int32_t before, bytes;
} link;

/* A plain pass neither dodges nor sketches. */
static bool init_varied(cc_pass *pass) {
    for (int i = 0; i < CC_TRAIL; i++)
        if (!cc_pass_save(pass, &pass->trail[i]))
            return false;
    return cc_sketcher_create(cc_sim_scene(pass->trial), &pass->sketcher);
}

bool cc_pass_init(cc_pass *pass, const cc_pass_setup *setup) {
    const cc_scene *scene = cc_sim_scene(setup->start);
    const cc_survey_rules *rules = &setup->temper.rules;
    pass->setup = *setup;
    pass->dice = (cc_dice){setup->seed};
    pass->furthest = CC_NO_HISTORY;
    pass->cost_of_loss = 0;
    pass->trial = cc_stock_take(setup->stock, setup->start);
    bool is_ready =
        pass->trial && cc_pass_save(pass, &pass->preview) && cc_pass_save(pass, &pass->saved[0]) &&
        cc_pass_save(pass, &pass->saved[1]) && (setup->temper.is_plain || init_varied(pass)) &&
        cc_survey_init(&pass->before, scene, rules) && cc_survey_init(&pass->after, scene, rules) &&
        cc_survey_init(&pass->spare, scene, rules) && cc_survey_init(&pass->router, scene, rules);
    if (is_ready && !setup->temper.is_plain && !cc_pass_appraise(pass, setup->start).is_lost)
        pass->cost_of_loss = cc_ruin(scene);
    return is_ready;
}

void cc_pass_free(cc_pass *pass) {
    cc_stock_return(pass->setup.stock, pass->trial);
    cc_stock_return(pass->setup.stock, pass->preview);
    cc_stock_return(pass->setup.stock, pass->saved[0]);
    cc_stock_return(pass->setup.stock, pass->saved[1]);
    for (int i = 0; i < CC_TRAIL; i++)
        cc_stock_return(pass->setup.stock, pass->trail[i]);
    free(pass->sketcher);
    cc_survey_free(&pass->before);
    cc_survey_free(&pass->after);
    cc_survey_free(&pass->spare);
    cc_survey_free(&pass->router);
    cc_buffer_free(&pass->history);
}

int cc_pass_position_limit(const cc_scene *scene) {
    /* The size of a simulation, roughly. */
    enum { BYTES_PER_CELL = 12, BYTES_PER_LATER_CELL = 19, OTHER_BYTES = 10000 };
    int cell_bytes = scene->details ? BYTES_PER_LATER_CELL : BYTES_PER_CELL;
    return POSITION_BYTES / (scene->width * scene->height * cell_bytes + OTHER_BYTES);
}

int cc_pass_tick_cost(const cc_pass_setup *setup) {
    enum {
        PER_DIAMOND = 50,
        FOR_THE_EXIT = 500,
        EIGHTHS = 8,
        FEWEST_TICKS = 50,
        MOST_NEEDED = 999
    };
    const cc_scene *scene = cc_sim_scene(setup->start);
    int needed = cc_diamonds_needed(scene);
    needed = needed < 0 ? 0 : needed > MOST_NEEDED ? MOST_NEEDED : needed;
    int ticks = FEWEST_TICKS + cc_ticks_of(scene, cc_sim_time_left_ms(setup->start));
    return (needed * PER_DIAMOND + FOR_THE_EXIT) * CC_TIME_UNIT / EIGHTHS * setup->temper.haste /
           ticks;
}

int cc_pass_score(const cc_pass *pass, int value, int tick_cost) {
    return value - (int)((int64_t)cc_sim_scene(pass->trial)->tick * tick_cost / CC_TIME_UNIT);
}

bool cc_pass_save(const cc_pass *pass, cc_sim **place) {
    if (*place)
        cc_sim_copy(*place, pass->trial);
    else
        *place = cc_stock_take(pass->setup.stock, pass->trial);
    return *place;
}

static cc_tactic_setup setup_for(cc_pass *pass, const cc_survey *survey, int limit) {
    return (cc_tactic_setup){.survey = survey,
                             .obstacle = -1,
                             .focus = -1,
                             .limit = limit,
                             .weights = pass->setup.temper.tactics,
                             .is_plain = pass->setup.temper.is_plain,
                             .dodging = pass->setup.temper.dodging,
                             .spare = &pass->spare,
                             .router = &pass->router,
                             .preview = pass->preview,
                             .saved = {pass->saved[0], pass->saved[1]},
                             .trail = pass->trail,
                             .setbacks = pass->setup.setbacks,
                             .dice = &pass->dice};
}

cc_tactic_setup cc_pass_prepare(cc_pass *pass, const cc_sim *from, int obstacle, int limit) {
    cc_survey_take(&pass->before, from, cc_dice_below(&pass->dice, CC_WAYS));
    cc_tactic_setup setup = setup_for(pass, &pass->before, limit);
    pass->unseen = 0;
    setup.start = from;
    setup.obstacle = obstacle;
    return setup;
}

cc_runner cc_pass_runner(cc_pass *pass, cc_input *inputs, int length, int limit) {
    cc_tactic_setup setup = setup_for(pass, &pass->spare, limit);
    cc_runner run = cc_tactic_runner(&setup, pass->trial, inputs);
    run.length = length;
    return run;
}

void cc_pass_note_diamonds(cc_pass *pass) {
    int diamonds = cc_sim_scene(pass->trial)->counters[CC_COUNTER_DIAMONDS];
    pass->diamonds = diamonds > pass->diamonds ? diamonds : pass->diamonds;
}

bool cc_pass_has_seen(cc_pass *pass) {
    enum { SPAN = 16 };
    const cc_scene *scene = cc_sim_scene(pass->trial);
    uint64_t hash = cc_hash_word(scene->tick / SPAN, scene->counters[CC_COUNTER_DIAMONDS]);
    hash = cc_hash_bytes(hash, cc_sim_elements(pass->trial), pass->after.size);
    uint32_t *slot = &pass->seen[(hash >> 32) % CC_SEEN_SLOTS];
    uint32_t mark = (uint32_t)hash / SPAN * SPAN + scene->tick % SPAN;
    if (*slot / SPAN == mark / SPAN && *slot <= mark)
        return true;
    *slot = mark;
    pass->unseen++;
    return false;
}

int cc_pass_staleness(const cc_pass *pass) {
    static const int BY_UNSEEN[] = {40, 6, 2, 1};
    return pass->unseen < (int)CC_COUNT_OF(BY_UNSEEN) ? BY_UNSEEN[pass->unseen] : 0;
}

bool cc_pass_can_survive(cc_pass *pass) {
    enum { TICKS = 5, MOVES = CC_WAYS + 1, MOST_TRIES = 60 };
    int tried[TICKS + 1] = {0}, depth = 0;
    for (int tries = 0; tries < MOST_TRIES && depth >= 0 && depth < TICKS; tries++) {
        cc_sim *sim = pass->trail[depth];
        int move = tried[depth]++;
        cc_sim_copy(sim, depth > 0 ? pass->trail[depth - 1] : pass->trial);
        cc_sim_step(sim, &(cc_input){.direction = move ? cc_way_direction(move - 1) : CC_STILL});
        if (!cc_has_died(cc_sim_scene(sim)))
            tried[++depth] = 0;
        while (depth >= 0 && tried[depth] == MOVES)
            depth--;
    }
    return depth == TICKS;
}

cc_appraisal cc_pass_appraise(cc_pass *pass, const cc_sim *sim) {
    cc_survey_sketch(&pass->after, sim, pass->sketcher);
    cc_appraisal appraisal = cc_appraise(&pass->after, cc_sim_scene(sim), &pass->setup.temper);
    appraisal.value -= appraisal.is_lost * pass->cost_of_loss;
    return appraisal;
}

int32_t cc_pass_extend(cc_pass *pass, int32_t before, const cc_input *inputs, int length) {
    int32_t history = (int32_t)pass->history.size;
    link added = {before, length * (int32_t)sizeof *inputs};
    cc_buffer_append(&pass->history, &added, sizeof added);
    cc_buffer_append(&pass->history, inputs, added.bytes);
    return history;
}

bool cc_pass_is_history_full(const cc_pass *pass) {
    return pass->history.size >= MAX_HISTORY_BYTES;
}

static link link_at(const cc_pass *pass, int32_t history) {
    link found;
    memcpy(&found, pass->history.bytes + history, sizeof found);
    return found;
}

void cc_pass_replay(const cc_pass *pass, cc_buffer *inputs) {
    size_t size = 0;
    for (int32_t at = pass->furthest; at != CC_NO_HISTORY; at = link_at(pass, at).before)
        size += link_at(pass, at).bytes;
    if (size == 0 || !cc_buffer_reserve(inputs, size))
        return;
    inputs->size += size;
    uint8_t *end = inputs->bytes + inputs->size;
    for (int32_t at = pass->furthest; at != CC_NO_HISTORY; at = link_at(pass, at).before) {
        end -= link_at(pass, at).bytes;
        memcpy(end, pass->history.bytes + at + sizeof(link), link_at(pass, at).bytes);
    }
}
