/* Making, copying and hashing simulations. A tick is in tick.c. */
#include "core/rules/sim.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/hash.h"
#include "core/cave/grid.h"
#include "core/rules/cells.h"
#include "core/rules/company.h"
#include "core/rules/credit.h"
#include "core/rules/player.h"
#include "core/rules/report.h"
#include "core/rules/timers.h"

enum { ANIMATION_COST = 2600 };

/* Hands out the next part of sim->memory, or only counts it if there is no `memory` yet. */
static void *carve(uint64_t *memory, size_t *words_used, size_t bytes) {
    void *part = memory && bytes ? memory + *words_used : NULL;
    *words_used += (bytes + sizeof *memory - 1) / sizeof *memory;
    return part;
}

/* The arrays that a copy needs come first, and end where `written` begins. Returns their size. */
static size_t lay_out(cc_sim *sim, uint64_t *memory) {
    size_t used = 0, cells = sim->size, set_bytes = sim->words * sizeof(uint64_t);
    bool regrows = sim->is_later && sim->settings.hammered_walls_reappear;
    sim->rim = carve(memory, &used, set_bytes);
    sim->awake = carve(memory, &used, set_bytes);
    sim->miners = carve(memory, &used, set_bytes);
    sim->cells = carve(memory, &used, cells * sizeof(cc_contents));
    sim->elements = carve(memory, &used, cells);
    sim->look_alikes = carve(memory, &used, sim->is_later ? cells : 0);
    sim->details = carve(memory, &used, sim->is_later ? cells : 0);
    sim->credits = carve(memory, &used, is_shared(sim) ? cells * sizeof(cc_credit) : 0);
    sim->regrowth_ticks = carve(memory, &used, regrows ? cells * sizeof(int32_t) : 0);
    sim->written = carve(memory, &used, set_bytes);
    sim->open_teleporters = carve(memory, &used, sim->is_later ? set_bytes : 0);
    sim->moved = carve(memory, &used, cells);
    sim->changes = carve(memory, &used, cells * sizeof(cc_change));
    sim->events = carve(memory, &used, CC_MAX_EVENTS * sizeof(cc_event));

    sim->scene.cells = sim->is_later ? sim->look_alikes : sim->elements;
    sim->scene.details = sim->details;
    sim->scene.extras = sim->is_later ? sim->extras : NULL;
    sim->scene.extra_count = sim->is_later ? CC_EXTRA_COUNT : 0;
    sim->scene.actors = sim->actors;
    sim->scene.counters = sim->counters;
    sim->delta = (cc_delta){.changes = sim->changes, .events = sim->events};
    return used * sizeof *memory;
}

/* A simulation with the fields of `model` and zeroed arrays. */
static cc_sim *allocate(cc_sim model) {
    cc_sim *sim = calloc(1, sizeof *sim + lay_out(&model, NULL));
    if (sim) {
        *sim = model;
        lay_out(sim, sim->memory);
    }
    return sim;
}

static const cc_delta *step_board(cc_board *board, const cc_input *inputs) {
    return cc_sim_step((cc_sim *)board, inputs);
}

static const cc_scene *board_scene(const cc_board *board) {
    return cc_sim_scene((const cc_sim *)board);
}

static cc_board *clone_board(const cc_board *board) {
    return (cc_board *)cc_sim_clone((const cc_sim *)board);
}

static void copy_board(cc_board *to, const cc_board *from) {
    cc_sim_copy((cc_sim *)to, (const cc_sim *)from);
}

static void destroy_board(cc_board *board) {
    cc_sim_destroy((cc_sim *)board);
}

static void describe(cc_sim *sim, const cc_cave *cave, int level, int players) {
    sim->board = (cc_board){step_board, board_scene, clone_board, copy_board, destroy_board};
    sim->settings = cave->settings;
    sim->level = level - 1;
    sim->player_count = players;
    sim->width = cave->width;
    sim->height = cave->height;
    sim->size = cave->width * cave->height;
    sim->words = sim->size / BITS_PER_WORD + 1;
    sim->scan_begin = cave->settings.scan_border ? 0 : sim->width;
    sim->scan_end = sim->size - sim->scan_begin;
    for (cc_direction way = CC_STILL; way < CC_DIRECTION_COUNT; way++)
        sim->offsets[way] = cc_direction_dy(way) * sim->width + cc_direction_dx(way);
    sim->scene = (cc_scene){
        .width = sim->width,
        .height = sim->height,
        .subcells = 1,
        .actor_count = players,
        .counter_count = CC_COUNTER_PLAYERS + players * CC_PLAYER_COUNTERS,
    };
}

static void set_timers_and_players(cc_sim *sim) {
    const cc_cave_settings *settings = &sim->settings;
    cc_progress *now = &sim->now;
    now->cave_ms = cc_cave_seconds_ms(sim, settings->cave_time[sim->level]);
    now->hatching_ms = cc_cave_seconds_ms(sim, settings->hatching_time[sim->level]);
    now->magic_ms = cc_cave_seconds_ms(sim, settings->magic_wall_time[sim->level]);
    for (int which = 0; which < CC_AMOEBAS; which++)
        now->amoebas[which].timer_ms =
            cc_cave_seconds_ms(sim, amoeba_settings(sim, which)->time[sim->level]);
    now->required = settings->diamonds_required[sim->level];
    for (int number = 0; number < sim->player_count; number++)
        now->players[number] = (cc_player){.killer = CC_NOBODY, .hit_credit = CC_NOBODY};
}

static void find_rim(cc_sim *sim) {
    for (int y = 0; y < sim->height; y++)
        for (int x = 0; x < sim->width; x++)
            bits_add_if(sim->rim, y * sim->width + x,
                        x == 0 || y == 0 || x == sim->width - 1 || y == sim->height - 1);
}

static void set_switches(cc_sim *sim) {
    static const cc_direction GRAVITIES[] = {[CC_GRAVITY_DOWN] = CC_DOWN,
                                             [CC_GRAVITY_UP] = CC_UP,
                                             [CC_GRAVITY_LEFT] = CC_LEFT,
                                             [CC_GRAVITY_RIGHT] = CC_RIGHT};
    const cc_cave_settings *settings = &sim->settings;
    sim->now.gravity = GRAVITIES[settings->gravity];
    sim->now.flags = settings->creatures_start_reversed * CC_CREATURES_REVERSED |
                     settings->expanding_wall_swapped * CC_WALLS_SWAPPED |
                     settings->replicators_on * CC_REPLICATORS_ON |
                     settings->belts_on * CC_BELTS_ON |
                     settings->belts_reversed * CC_BELTS_REVERSED |
                     settings->gravity_switch_armed * CC_GRAVITY_SWITCH_ARMED;
    sim->later.biter_delay = settings->biter_delay_ticks;
}

static void mark_late_starters(cc_sim *sim, const cc_cave *cave) {
    for (int cell = 0; cave->marked && cell < sim->size; cell++)
        if (cave->marked[cell] && has_trait(sim->cells[cell], CC_MARKABLE))
            sim->cells[cell] |= CC_MARK;
}

/* Fixed by the starting grid. */
static int animation_cost(const cc_sim *sim) {
    bool fireflies = false, butterflies = false, amoeba = false;
    for (int cell = 0; cell < sim->size; cell++) {
        fireflies |= CC_ELEMENT_RULES[sim->cells[cell]].kind == CC_FIREFLY_LEFT;
        butterflies |= CC_ELEMENT_RULES[sim->cells[cell]].kind == CC_BUTTERFLY_LEFT;
        amoeba |= sim->cells[cell] == CC_AMOEBA;
    }
    return ANIMATION_COST * (fireflies + butterflies + 2 * amoeba);
}

static void take_stock(cc_sim *sim) {
    for (int cell = 0; cell < sim->size; cell++) {
        sim->elements[cell] = unmarked(sim->cells[cell]);
        const cc_element_rule *rule = &CC_ELEMENT_RULES[sim->elements[cell]];
        bits_add_if(sim->miners, cell, rule->traits & CC_MINER);
        sim->now.inboxes += sim->cells[cell] == CC_INBOX;
        if (cell >= sim->scan_begin && cell < sim->scan_end)
            sim->now.grid_cost += rule->cost;
        if (sim->is_later)
            cc_report_look(sim, cell);
    }
    cc_wake_all(sim);
    for (int tick = 0; tick < CC_CHASE_LAG_TICKS; tick++)
        cc_note_trails(sim, tick);
    sim->animation_cost = animation_cost(sim);
    sim->now.frame_ms = cc_frame_time_ms(sim, sim->now.grid_cost);
}

/* `model` has its generators as drawing `grid` left them. */
static cc_status start(cc_sim *model, const cc_cave *cave, const uint8_t *grid, uint32_t seed,
                       cc_sim **out, cc_error *err) {
    /* This seed may draw what the cave's assessment did not. */
    cc_element_set possible = cc_possible_elements(cave, grid);
    model->is_later = !cave->classic || !cc_possible_is_classic(cave, &possible);
    model->looks = cc_cave_looks(cave);
    set_timers_and_players(model);
    set_switches(model);
    cc_sim *sim = allocate(*model);
    if (!sim)
        return cc_out_of_memory(err);
    find_rim(sim);
    for (int cell = 0; cell < sim->size; cell++)
        sim->cells[cell] = grid[cell];
    cc_status status = company_of(sim)->place(sim, cave, seed, err);
    if (status) {
        cc_sim_destroy(sim);
        return status;
    }
    mark_late_starters(sim, cave);
    take_stock(sim);
    cc_report_scene(sim);
    *out = sim;
    return CC_OK;
}

cc_status cc_sim_create(const cc_cave *cave, int level, uint32_t seed, int players, cc_sim **out,
                        cc_error *err) {
    *out = NULL;
    if (players < 1 || players > CC_MAX_PLAYERS)
        return cc_fail(err, CC_LIMIT, "a cave takes 1 to %d players", CC_MAX_PLAYERS);
    cc_sim model = {0};
    describe(&model, cave, level, players);
    uint8_t *grid = malloc(model.size);
    cc_status status =
        grid ? cc_cave_start(cave, level, seed, grid, &model.random, err) : cc_out_of_memory(err);
    if (!status)
        status = start(&model, cave, grid, seed, out, err);
    free(grid);
    return status;
}

void cc_sim_destroy(cc_sim *sim) {
    free(sim);
}

cc_sim *cc_sim_clone(const cc_sim *sim) {
    cc_sim *clone = allocate(*sim);
    if (clone)
        cc_sim_copy(clone, sim);
    return clone;
}

void cc_sim_copy(cc_sim *to, const cc_sim *from) {
    assert(to->size == from->size && to->player_count == from->player_count);
    if (to == from)
        return;
    to->now = from->now;
    if (from->is_later)
        to->later = from->later;
    to->random = from->random;
    memcpy(to->memory, from->memory, (from->written - from->memory) * sizeof *from->memory);
    cc_report_scene(to);
}

const cc_scene *cc_sim_scene(const cc_sim *sim) {
    return &sim->scene;
}

const uint8_t *cc_sim_elements(const cc_sim *sim) {
    return sim->elements;
}

cc_cave_state cc_sim_state(const cc_sim *sim) {
    return sim->now.state;
}

bool cc_sim_over(const cc_sim *sim) {
    return sim->now.state == CC_CAVE_EXITED || sim->now.state == CC_CAVE_TIMEOUT;
}

int32_t cc_sim_time_left_ms(const cc_sim *sim) {
    return sim->now.cave_ms;
}

int32_t cc_sim_magic_left_ms(const cc_sim *sim) {
    bool is_endless =
        sim->settings.magic_wall_time[sim->level] == 0 && sim->settings.magic_zero_is_infinite;
    return is_endless || sim->now.magic_ms > sim->now.cave_ms ? sim->now.cave_ms
                                                              : sim->now.magic_ms;
}

int32_t cc_sim_lost_ms(const cc_sim *sim) {
    return sim->now.lost_ms;
}

uint64_t cc_sim_hash(const cc_sim *sim) {
    const cc_generators *random = &sim->random;
    size_t bytes = offsetof(cc_progress, players) + sim->player_count * sizeof(cc_player);
    uint64_t hash = cc_hash_numbers(0, (const int32_t *)&sim->now, bytes / sizeof(int32_t));
    hash = cc_hash_bytes(hash, sim->elements, sim->size);
    if (sim->is_later)
        hash = cc_hash_numbers(hash, (const int32_t *)&sim->later,
                               sizeof sim->later / sizeof(int32_t));
    if (sim->regrowth_ticks)
        hash = cc_hash_numbers(hash, sim->regrowth_ticks, sim->size);
    /* All 624 words follow from the seed and the number of draws, so a sample tells them apart. */
    hash = cc_hash_word(hash, (uint64_t)random->main.words[0] << 32 | random->main.words[1]);
    hash = cc_hash_word(hash, random->main.next << 16 | random->c64.high << 8 | random->c64.low);
    for (int cell = 0; sim->credits && cell < sim->size; cell++)
        if (credit_at(sim, cell) != CC_NOBODY)
            hash = cc_hash_numbers(
                hash, (int32_t[]){cell, credit_at(sim, cell), sim->credits[cell].until_tick}, 3);
    return hash;
}

cc_board *cc_sim_board(cc_sim *sim) {
    return &sim->board;
}
