#include "tests/support/random_board.h"

#include <stdlib.h>

#include "core/bot/dice.h"
#include "tests/support/test.h"

enum { LONGEST_SIDE = 24, CELLS = LONGEST_SIDE * LONGEST_SIDE, IDS = 20, EVENTS = 4 };

typedef struct {
    cc_board board;
    cc_dice dice;
    cc_scene scene;
    cc_delta delta;
    uint8_t cells[CELLS];
    cc_change changes[CELLS];
    cc_actor everyone[IDS], actors[IDS];
    bool present[IDS];
    int32_t counters[CC_MAX_COUNTERS];
    cc_event events[EVENTS];
} random_board;

static int32_t any_number(cc_dice *dice) {
    static const int32_t EDGES[] = {0, 0, CC_NOBODY, INT32_MIN, INT32_MAX, 63, 64, -65, 1 << 20};
    if (cc_dice_one_in(dice, 2))
        return EDGES[cc_dice_below(dice, CC_COUNT_OF(EDGES))];
    return cc_dice_below(dice, 600) - 300;
}

static void maybe_change(cc_dice *dice, int32_t *number) {
    if (cc_dice_one_in(dice, 20))
        *number = any_number(dice);
}

static void restart(random_board *self) {
    cc_dice *dice = &self->dice;
    self->scene.tick =
        cc_dice_one_in(dice, 3) ? UINT32_MAX - 5 : (uint32_t)cc_dice_below(dice, 300);
    self->scene.width = 1 + cc_dice_below(dice, LONGEST_SIDE);
    self->scene.height = 1 + cc_dice_below(dice, LONGEST_SIDE);
    self->scene.subcells = 1 + cc_dice_below(dice, 200);
    self->scene.counter_count = cc_dice_below(dice, 3) * CC_MAX_COUNTERS / 2;
    for (int i = 0; i < CELLS; i++)
        self->cells[i] = i && !cc_dice_one_in(dice, 4) ? self->cells[i - 1]
                                                       : cc_dice_below(dice, CC_CELL_VALUES);
}

static void change_cells(random_board *self) {
    int rarity = 1 << cc_dice_below(&self->dice, 11);
    for (int i = 0; i < self->scene.width * self->scene.height; i++) {
        if (!cc_dice_one_in(&self->dice, rarity))
            continue;
        self->cells[i] ^= 1 + cc_dice_below(&self->dice, CC_CELL_VALUES - 1);
        self->changes[self->delta.change_count++] =
            (cc_change){i, cc_dice_below(&self->dice, CC_DIRECTION_COUNT)};
    }
}

static void change_actors(random_board *self) {
    cc_dice *dice = &self->dice;
    bool calm = cc_dice_one_in(dice, 4);
    self->scene.actor_count = 0;
    for (int i = 0; i < IDS; i++) {
        cc_actor *actor = &self->everyone[i];
        actor->id = i * 9 - 20;
        if (!calm && cc_dice_one_in(dice, 2)) {
            self->present[i] ^= cc_dice_one_in(dice, 8);
            actor->x = actor->x % 1000 + cc_dice_below(dice, 17) - 8;
            actor->y = actor->y % 1000 + cc_dice_below(dice, 17) - 8;
            int32_t *fields[] = {&actor->kind, &actor->x, &actor->y, &actor->facing, &actor->pose};
            for (size_t field = 0; field < CC_COUNT_OF(fields); field++)
                maybe_change(dice, fields[field]);
        }
        if (self->present[i])
            self->actors[self->scene.actor_count++] = *actor;
    }
}

static const cc_delta *step(cc_board *board, const cc_input *inputs) {
    (void)inputs;
    random_board *self = (random_board *)board;
    cc_dice *dice = &self->dice;
    self->delta = (cc_delta){.restarted = cc_dice_one_in(dice, 40),
                             .changes = self->changes,
                             .events = self->events,
                             .event_count = cc_dice_below(dice, EVENTS)};
    self->scene.tick++;
    if (self->delta.restarted)
        restart(self);
    else
        change_cells(self);
    change_actors(self);
    maybe_change(dice, &self->scene.next_tick_ms);
    for (int i = 0; i < CC_MAX_COUNTERS; i++)
        maybe_change(dice, &self->counters[i]);
    for (int i = 0; i < EVENTS; i++)
        self->events[i] = (cc_event){any_number(dice), any_number(dice), any_number(dice),
                                     any_number(dice), any_number(dice)};
    return &self->delta;
}

static const cc_scene *scene(const cc_board *board) {
    return &((const random_board *)board)->scene;
}

static void destroy(cc_board *board) {
    free(board);
}

cc_board *random_board_create(uint64_t seed) {
    random_board *self = malloc(sizeof *self);
    assert_non_null(self);
    *self = (random_board){
        .board = {.step = step, .scene = scene, .destroy = destroy},
        .dice = {seed},
        .scene = {.cells = self->cells, .actors = self->actors, .counters = self->counters},
    };
    restart(self);
    return &self->board;
}
