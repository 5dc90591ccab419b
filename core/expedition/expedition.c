#include <stdlib.h>
#include <string.h>

#include "core/expedition/report.h"

/* Those that appear during the tick act in it too, so a throw leaves the hand at once. */
static void move_bodies(ex_world *world, cc_input input) {
    ex_miner_turn(world, input);
    for (int i = 1; i < world->body_count; i++) {
        ex_body *body = &world->bodies[i];
        if (body->gone)
            continue;
        ex_pass_time(body);
        EX_SPECIES[body->kind].act(world, body);
    }
}

static void sweep(ex_world *world) {
    int kept = 0;
    for (int i = 0; i < world->body_count; i++)
        if (!world->bodies[i].gone && kept++ != i)
            world->bodies[kept - 1] = world->bodies[i];
    world->body_count = kept;
}

static void descend(ex_world *world) {
    ex_build_floor(world, world->next_floor);
    world->next_floor = EX_NOWHERE;
    world->arrived_ticks = world->run_ticks;
    world->delta.restarted = true;
    world->delta.event_count = 0;
    ex_emit(world, CC_EX_EVENT_ARRIVE, world->bodies[0].at, world->floor);
}

static const cc_delta *step(cc_board *board, const cc_input *inputs) {
    ex_world *world = (ex_world *)board;
    world->delta = (cc_delta){.changes = world->changes, .events = world->events};
    world->scene.tick++;
    if (world->state <= CC_EX_PLAYING) {
        world->run_ticks += world->floor > 0;
        move_bodies(world, inputs[0]);
        sweep(world);
        if (world->next_floor != EX_NOWHERE)
            descend(world);
        ex_survey(world);
    }
    ex_report(world);
    return &world->delta;
}

static const cc_scene *scene(const cc_board *board) {
    return &((const ex_world *)board)->scene;
}

/* The state lies before `scene`. Most of `bodies` is unused. */
static void copy(cc_board *board, const cc_board *model) {
    ex_world *to = (ex_world *)board;
    const ex_world *from = (const ex_world *)model;
    size_t rest = offsetof(ex_world, body_count);
    memcpy(to, from, offsetof(ex_world, bodies) + from->body_count * sizeof(ex_body));
    memcpy((char *)to + rest, (const char *)from + rest, offsetof(ex_world, scene) - rest);
    to->plot.cells = to->cells;
    to->scene.tick = from->scene.tick;
    ex_report(to);
}

static cc_board *clone_board(const cc_board *model) {
    ex_world *world = calloc(1, sizeof *world);
    if (world)
        copy(&world->board, model);
    return (cc_board *)world;
}

static void destroy(cc_board *board) {
    free(board);
}

cc_status cc_expedition_create(uint32_t seed, const int32_t saved[CC_EX_SAVED_COUNT],
                               bool shops_wait, cc_board **out, cc_error *err) {
    ex_world *world = calloc(1, sizeof *world);
    *out = (cc_board *)world;
    if (!world)
        return cc_out_of_memory(err);
    world->board = (cc_board){step, scene, clone_board, copy, destroy};
    world->seed = seed;
    world->shops_wait = shops_wait;
    world->state = CC_EX_PLAYING;
    world->next_floor = EX_NOWHERE;
    memcpy(world->saved, saved, sizeof world->saved);
    ex_reset_kit(world);
    ex_build_camp(world);
    ex_survey(world);
    ex_report(world);
    return CC_OK;
}
