/* A step runs the miner's real rules in a scratch world that all clones share, and then takes back
 * what it did to the terrain there. */
#include "core/expedition/miner_board.h"

#include <stdlib.h>

#include "core/expedition/report.h"

/* More than a whole dash can smash. */
enum { MAX_SMASHED = 32 };

typedef struct {
    ex_body miner;
    int dash_wait;
    bool dash_asked;
    uint32_t tick;
    int smashed_count;
    uint16_t smashed[MAX_SMASHED];
} miner_state;

typedef struct {
    cc_board board;
    const ex_world *real;
    ex_world *scratch;
    bool owns_scratch;
    miner_state now;
    cc_actor actor;
    cc_scene scene;
} miner_board;

static void report(miner_board *self) {
    self->actor = ex_actor_of(&self->now.miner);
    self->scene = (cc_scene){.tick = self->now.tick,
                             .next_tick_ms = self->real->scene.next_tick_ms,
                             .subcells = CC_EX_SUBCELLS,
                             .actors = &self->actor,
                             .actor_count = 1};
}

static void enter_scratch(const miner_state *now, ex_world *world) {
    world->bodies[0] = now->miner;
    world->body_count = 1;
    world->delta.event_count = 0;
    world->dash_wait = now->dash_wait;
    world->dash_asked = now->dash_asked;
    for (int i = 0; i < now->smashed_count; i++)
        world->cells[now->smashed[i]] = CC_EX_GROUND;
}

static void leave_scratch(miner_state *now, ex_world *world, const ex_world *real) {
    now->miner = world->bodies[0];
    now->dash_wait = world->dash_wait;
    now->dash_asked = world->dash_asked;
    for (int i = 0; i < world->delta.event_count && now->smashed_count < MAX_SMASHED; i++) {
        const cc_event *event = &world->events[i];
        if (event->kind == CC_EX_EVENT_SMASH)
            now->smashed[now->smashed_count++] =
                event->y / CC_EX_SUBCELLS * world->plot.width + event->x / CC_EX_SUBCELLS;
    }
    for (int i = 0; i < now->smashed_count; i++)
        world->cells[now->smashed[i]] = real->cells[now->smashed[i]];
}

static const cc_delta *step(cc_board *board, const cc_input *inputs) {
    static const cc_delta NOTHING_ELSE = {0};
    miner_board *self = (miner_board *)board;
    if (self->real->state <= CC_EX_PLAYING) {
        enter_scratch(&self->now, self->scratch);
        ex_miner_turn(self->scratch,
                      (cc_input){inputs[0].direction, inputs[0].buttons & CC_BUTTON_DASH, 0});
        leave_scratch(&self->now, self->scratch, self->real);
    }
    self->now.tick++;
    report(self);
    return &NOTHING_ELSE;
}

static const cc_scene *scene(const cc_board *board) {
    return &((const miner_board *)board)->scene;
}

static void copy(cc_board *to, const cc_board *from) {
    ((miner_board *)to)->now = ((const miner_board *)from)->now;
    report((miner_board *)to);
}

static cc_board *clone_board(const cc_board *model) {
    miner_board *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = *(const miner_board *)model;
    self->owns_scratch = false;
    report(self);
    return &self->board;
}

static void destroy(cc_board *board) {
    miner_board *self = (miner_board *)board;
    if (self->owns_scratch)
        self->scratch->board.destroy(&self->scratch->board);
    free(self);
}

cc_board *cc_expedition_miner_board(const cc_board *expedition) {
    const ex_world *real = (const ex_world *)expedition;
    miner_board *self = malloc(sizeof *self);
    ex_world *scratch = self ? (ex_world *)expedition->clone(expedition) : NULL;
    if (!scratch) {
        free(self);
        return NULL;
    }
    scratch->throw_wait = 0;
    *self = (miner_board){
        .board = {step, scene, clone_board, copy, destroy},
        .real = real,
        .scratch = scratch,
        .owns_scratch = true,
        .now = {real->bodies[0], real->dash_wait, real->dash_asked, real->scene.tick},
    };
    report(self);
    return &self->board;
}
