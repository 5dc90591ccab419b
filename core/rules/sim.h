/* One cave being played. Cave, level, seed and inputs decide every tick. */
#pragma once

#include "core/base/status.h"
#include "core/board/board.h"
#include "core/rules/cave_scene.h"

typedef struct cc_cave cc_cave;
typedef struct cc_sim cc_sim;

/* `level` is 1 to 5. One player gets the classic rules; 2 to CC_MAX_PLAYERS share the cave and
 * respawn (docs/reference/rules.md). Copies what it needs from `cave`. On failure *out is NULL. */
cc_status cc_sim_create(const cc_cave *cave, int level, uint32_t seed, int players, cc_sim **out,
                        cc_error *err);
void cc_sim_destroy(cc_sim *sim);

/* A new simulation in the same state; NULL if out of memory. */
cc_sim *cc_sim_clone(const cc_sim *sim);
/* Puts `to` in the state of `from` without allocating. Both must be of one cave, level, seed and
 * number of players. */
void cc_sim_copy(cc_sim *to, const cc_sim *from);

/* One input per player. Allocates nothing and cannot fail; the result is borrowed until the next
 * step. Once the state is exited or timeout, a step changes nothing. */
const cc_delta *cc_sim_step(cc_sim *sim, const cc_input *inputs);
/* Borrowed, and kept current by steps and copies. Its `next_tick_ms` is the frame time. */
const cc_scene *cc_sim_scene(const cc_sim *sim);
/* Likewise: the true element in each cell, disguised or not. It is not for players to see. */
const uint8_t *cc_sim_elements(const cc_sim *sim);

cc_cave_state cc_sim_state(const cc_sim *sim);
/* The state is exited or timeout. */
bool cc_sim_over(const cc_sim *sim);
/* The cave timer, in real milliseconds. */
int32_t cc_sim_time_left_ms(const cc_sim *sim);
/* For how much longer a magic wall can mill, once started. */
int32_t cc_sim_magic_left_ms(const cc_sim *sim);
/* How long there has been nobody to play with, or 0. The classic state takes 16 ticks to say so. */
int32_t cc_sim_lost_ms(const cc_sim *sim);
/* Covers everything that decides later ticks, and is the same on every machine. */
uint64_t cc_sim_hash(const cc_sim *sim);

/* The simulation as a board. Destroying either destroys both, and they share an address. */
cc_board *cc_sim_board(cc_sim *sim);

static inline int32_t cc_player_counter_of(const cc_scene *scene, int number,
                                           cc_player_counter counter) {
    return scene->counters[CC_COUNTER_PLAYERS + number * CC_PLAYER_COUNTERS + counter];
}
