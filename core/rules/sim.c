/* Making, copying and hashing simulations. A tick is in tick.c. */
#include "core/rules/sim.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/hash.h"
#include "core/cave/grid.h"
#include "core/rules/company.h"
#include "core/rules/credit.h"
#include "core/rules/elements.h"
#include "core/rules/report.h"
#include "core/rules/timers.h"

enum { ANIMATION_COST = 2600 };

/* Hands out the next part of sim->memory. */
static void *carve(cc_sim *sim, size_t *words_used, size_t bytes) {
    void *part = sim->memory + *words_used;
    *words_used += (bytes + sizeof *sim->memory - 1) / sizeof *sim->memory;
    return part;
}

enum { BIT_SETS = 4, BYTE_GRIDS = 4 };

static size_t memory_bytes(const cc_sim *sim) {
    size_t cell_bytes = sizeof(cc_change) + (is_shared(sim) ? sizeof(cc_credit) : 0);
    return BIT_SETS * sizeof(uint64_t) * sim->words + BYTE_GRIDS * (sim->size + sizeof(uint64_t)) +
           cell_bytes * sim->size + CC_MAX_EVENTS * sizeof(cc_event);
}

/* The arrays that a copy needs come first, and end where `written` begins. */
static void lay_out(cc_sim *sim) {
    size_t used = 0, set_bytes = sim->words * sizeof(uint64_t);
    sim->rim = carve(sim, &used, set_bytes);
    sim->awake = carve(sim, &used, set_bytes);
    sim->miners = carve(sim, &used, set_bytes);
    sim->cells = carve(sim, &used, sim->size * sizeof(cc_contents));
    sim->picture = carve(sim, &used, sim->size);
    sim->credits = is_shared(sim) ? carve(sim, &used, sim->size * sizeof(cc_credit)) : NULL;
    sim->written = carve(sim, &used, set_bytes);
    sim->moved = carve(sim, &used, sim->size);
    sim->changes = carve(sim, &used, sim->size * sizeof(cc_change));
    sim->events = carve(sim, &used, CC_MAX_EVENTS * sizeof(cc_event));

    sim->scene.cells = sim->picture;
    sim->scene.actors = sim->actors;
    sim->scene.counters = sim->counters;
    sim->delta = (cc_delta){.changes = sim->changes, .events = sim->events};
}

/* A simulation with the fields of `model` and zeroed arrays. */
static cc_sim *allocate(const cc_sim *model) {
    cc_sim *sim = calloc(1, sizeof *sim + memory_bytes(model));
    if (sim) {
        *sim = *model;
        lay_out(sim);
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
    now->amoeba_ms = cc_cave_seconds_ms(sim, settings->amoeba_time[sim->level]);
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

static void take_stock(cc_sim *sim) {
    unsigned traits = 0;
    for (int cell = 0; cell < sim->size; cell++) {
        const cc_element_rule *rule = &CC_ELEMENT_RULES[sim->cells[cell]];
        sim->picture[cell] = sim->cells[cell];
        traits |= rule->traits;
        bits_add_if(sim->awake, cell, rule->turn);
        bits_add_if(sim->miners, cell, rule->traits & CC_MINER);
        sim->now.inboxes += sim->cells[cell] == CC_INBOX;
        if (cell >= sim->scan_begin && cell < sim->scan_end)
            sim->now.grid_cost += rule->cost;
    }
    bool amoeba = memchr(sim->picture, CC_AMOEBA, sim->size);
    sim->animation_cost =
        ANIMATION_COST * (!!(traits & CC_FIREFLY) + !!(traits & CC_BUTTERFLY) + 2 * amoeba);
    sim->now.frame_ms = cc_frame_time_ms(sim, sim->now.grid_cost);
}

cc_status cc_sim_create(const cc_cave *cave, int level, uint32_t seed, int players, cc_sim **out,
                        cc_error *err) {
    *out = NULL;
    if (level < 1 || level > CC_LEVELS)
        return cc_fail(err, CC_INVALID, "the level must be from 1 to %d", CC_LEVELS);
    if (players < 1 || players > CC_MAX_PLAYERS)
        return cc_fail(err, CC_LIMIT, "a cave takes 1 to %d players", CC_MAX_PLAYERS);
    cc_sim model = {0};
    describe(&model, cave, level, players);
    set_timers_and_players(&model);
    cc_sim *sim = allocate(&model);
    if (!sim)
        return cc_out_of_memory(err);

    find_rim(sim);
    cc_status status = cc_cave_start(cave, level, seed, sim->picture, &sim->random, err);
    for (int cell = 0; cell < sim->size; cell++)
        sim->cells[cell] = sim->picture[cell];
    if (!status)
        status = company_of(sim)->place(sim, cave, seed, err);
    if (status) {
        cc_sim_destroy(sim);
        return status;
    }
    take_stock(sim);
    cc_report_scene(sim);
    *out = sim;
    return CC_OK;
}

void cc_sim_destroy(cc_sim *sim) {
    free(sim);
}

cc_sim *cc_sim_clone(const cc_sim *sim) {
    cc_sim *clone = allocate(sim);
    if (clone)
        cc_sim_copy(clone, sim);
    return clone;
}

void cc_sim_copy(cc_sim *to, const cc_sim *from) {
    assert(to->size == from->size && to->player_count == from->player_count);
    if (to == from)
        return;
    to->now = from->now;
    to->random = from->random;
    memcpy(to->memory, from->memory, (from->written - from->memory) * sizeof *from->memory);
    cc_report_scene(to);
}

const cc_scene *cc_sim_scene(const cc_sim *sim) {
    return &sim->scene;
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

int32_t cc_sim_lost_ms(const cc_sim *sim) {
    return sim->now.lost_ms;
}

uint64_t cc_sim_hash(const cc_sim *sim) {
    const cc_generators *random = &sim->random;
    size_t bytes = offsetof(cc_progress, players) + sim->player_count * sizeof(cc_player);
    uint64_t hash = cc_hash_numbers(0, (const int32_t *)&sim->now, bytes / sizeof(int32_t));
    hash = cc_hash_bytes(hash, sim->picture, sim->size);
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
