/* An expedition on bare ground, in which a test places what it needs. */
#pragma once

#include "core/expedition/world.h"
#include "tests/support/test.h"

enum { ARENA_SIDE = 41, ARENA_MIDDLE = 20, AIM_UP = 0, AIM_RIGHT = 64, AIM_LEFT = 192 };

typedef struct {
    ex_world *world;
    ex_body *miner;                  /* starts in the middle, on floor 1 */
    int events[CC_EX_EVENT_WIN + 1]; /* how many of each so far */
} arena;

/* cmocka fixtures; *state is the arena. */
int arena_set_up(void **state);
int arena_tear_down(void **state);
#define arena_test(test) cmocka_unit_test_setup_teardown(test, arena_set_up, arena_tear_down)

/* Starts afresh in the camp. */
void arena_camp(arena *self, uint32_t seed, int coins, int deepest, bool has_won);
/* Begins the next game with this one's savings. */
void arena_back_to_camp(arena *self);
/* Places are in cells from the middle. */
vec arena_place(int x, int y);
void arena_lay(arena *self, int x, int y, cc_ex_terrain terrain);
cc_ex_terrain arena_terrain(const arena *self, int x, int y);
/* A pointer to a body holds until an earlier one is removed. */
ex_body *arena_put(arena *self, cc_ex_kind kind, int x, int y);
/* One that waits where it is. */
ex_body *arena_put_still(arena *self, cc_ex_kind kind, int x, int y);
/* The first of that kind, or NULL. */
ex_body *arena_find(const arena *self, cc_ex_kind kind);
int arena_count(const arena *self, cc_ex_kind kind);
/* Hits `victim` with a boomerang that comes from `angle`, as seen by the victim. */
ex_blow arena_strike(arena *self, ex_body *victim, int angle, int damage);

void arena_run(arena *self, cc_input input, int ticks);
void arena_wait(arena *self, int ticks);
void arena_walk(arena *self, cc_direction direction, int ticks);
void arena_throw(arena *self, int aim);
/* Waits for the next such event, and fails the test after ten seconds. */
void arena_await(arena *self, cc_ex_event event);
/* Puts the miner on the portal or ware with this `variant`, for a tick. */
void arena_touch(arena *self, cc_ex_kind kind, int variant);

#define assert_counter(self, name, value)                                                          \
    assert_int_equal((self)->world->scene.counters[CC_EX_COUNTER_##name], value)
