#include "tests/support/arena.h"

#include <stdlib.h>
#include <string.h>

enum { PATIENCE_TICKS = 10 * EX_SECOND, FOR_EVER = 1000000 };

static void begin_game(arena *self, uint32_t seed, const int32_t saved[CC_EX_SAVED_COUNT]) {
    if (self->world)
        self->world->board.destroy(&self->world->board);
    cc_board *board;
    assert_ok(cc_expedition_create(seed, saved, false, &board, NULL));
    *self = (arena){.world = (ex_world *)board, .miner = ((ex_world *)board)->bodies};
}

void arena_camp(arena *self, uint32_t seed, int coins, int deepest, bool has_won) {
    begin_game(self, seed, (int32_t[CC_EX_SAVED_COUNT]){coins, deepest, has_won});
}

void arena_back_to_camp(arena *self) {
    int32_t saved[CC_EX_SAVED_COUNT];
    memcpy(saved, self->world->saved, sizeof saved);
    begin_game(self, self->world->seed + 1, saved);
}

int arena_set_up(void **state) {
    arena *self = *state = calloc(1, sizeof *self);
    if (!self)
        return -1;
    arena_camp(self, 1, 0, 1, false);
    ex_clear_floor(self->world, 1, ARENA_SIDE);
    cc_stamp_disc(self->world->plot, (cc_spot){0}, 2 * ARENA_SIDE, CC_EX_GROUND);
    self->miner->at = arena_place(0, 0);
    return 0;
}

int arena_tear_down(void **state) {
    arena *self = *state;
    self->world->board.destroy(&self->world->board);
    free(self);
    return 0;
}

vec arena_place(int x, int y) {
    return middle_of((cc_spot){ARENA_MIDDLE + x, ARENA_MIDDLE + y});
}

void arena_lay(arena *self, int x, int y, cc_ex_terrain terrain) {
    cc_stamp_disc(self->world->plot, spot_under(arena_place(x, y)), 0, terrain);
}

cc_ex_terrain arena_terrain(const arena *self, int x, int y) {
    return ex_terrain(self->world, spot_under(arena_place(x, y)));
}

ex_body *arena_put(arena *self, cc_ex_kind kind, int x, int y) {
    ex_body *body = ex_spawn(self->world, kind, arena_place(x, y));
    body->variant = kind == CC_EX_COIN;
    return body;
}

ex_body *arena_put_still(arena *self, cc_ex_kind kind, int x, int y) {
    ex_body *body = arena_put(self, kind, x, y);
    ex_begin(body, CC_EX_DAZED, FOR_EVER);
    return body;
}

ex_body *arena_find(const arena *self, cc_ex_kind kind) {
    for (int i = 0; i < self->world->body_count; i++)
        if (self->world->bodies[i].kind == kind && !self->world->bodies[i].gone)
            return &self->world->bodies[i];
    return NULL;
}

int arena_count(const arena *self, cc_ex_kind kind) {
    int count = 0;
    for (int i = 0; i < self->world->body_count; i++)
        count += self->world->bodies[i].kind == kind && !self->world->bodies[i].gone;
    return count;
}

ex_blow arena_strike(arena *self, ex_body *victim, int angle, int damage) {
    ex_body boomerang = {.kind = CC_EX_BOOMERANG,
                         .at = vec_add(victim->at, cc_vec_polar(angle, ex_radius(victim))),
                         .velocity = cc_vec_polar(angle, -CELL / 2)};
    return ex_strike(self->world, &boomerang, victim, damage);
}

void arena_run(arena *self, cc_input input, int ticks) {
    while (ticks-- > 0) {
        const cc_delta *delta = self->world->board.step(&self->world->board, &input);
        for (int i = 0; i < delta->event_count; i++)
            self->events[delta->events[i].kind]++;
    }
}

void arena_wait(arena *self, int ticks) {
    arena_run(self, (cc_input){0}, ticks);
}

void arena_walk(arena *self, cc_direction direction, int ticks) {
    arena_run(self, (cc_input){.direction = direction}, ticks);
}

void arena_throw(arena *self, int aim) {
    arena_run(self, (cc_input){.buttons = CC_BUTTON_GRAB, .aim = aim}, 1);
}

void arena_await(arena *self, cc_ex_event event) {
    int before = self->events[event];
    for (int ticks = 0; ticks < PATIENCE_TICKS && self->events[event] == before; ticks++)
        arena_wait(self, 1);
    assert_true(self->events[event] > before);
}

void arena_touch(arena *self, cc_ex_kind kind, int variant) {
    for (int i = 0; i < self->world->body_count; i++) {
        if (self->world->bodies[i].kind == kind && self->world->bodies[i].variant == variant) {
            self->miner->at = self->world->bodies[i].at;
            arena_wait(self, 1);
            return;
        }
    }
    fail_msg("there is no such portal or ware");
}
