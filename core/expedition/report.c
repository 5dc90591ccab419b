#include "core/expedition/report.h"

#include <string.h>

/* A facing that changes costs bytes on the wire, and 32 of them are enough to draw. */
enum { FACING_STEP = CC_EX_TURN / 32 };

cc_actor ex_actor_of(const ex_body *body) {
    cc_actor actor = {body->id,           (int32_t)body->kind, body->at.x / PIXEL,
                      body->at.y / PIXEL, body->variant,       body->number};
    if (body->kind == CC_EX_WARE || body->kind == CC_EX_PORTAL)
        return actor;
    if (body->kind != CC_EX_COIN)
        actor.facing = (body->facing + FACING_STEP / 2) & (CC_EX_TURN - FACING_STEP);
    actor.pose = (int)body->action | (body->flash > 0 ? CC_EX_FLASH : 0) |
                 body->height << CC_EX_HEIGHT_SHIFT | (int)body->size << CC_EX_SIZE_SHIFT |
                 (body->faint ? CC_EX_FAINT : 0) | (body->looting ? CC_EX_LOOTING : 0);
    return actor;
}

static int boss_health(const ex_world *world) {
    for (int i = 0; world->floor == CC_EX_FLOORS && i < world->body_count; i++)
        if (world->bodies[i].kind == CC_EX_THIEF)
            return world->bodies[i].health;
    return 0;
}

static void report_counters(ex_world *world) {
    int boss = boss_health(world);
    const int32_t counters[CC_EX_COUNTER_COUNT] = {
        [CC_EX_COUNTER_STATE] = (int32_t)world->state,
        [CC_EX_COUNTER_FLOOR] = world->floor,
        [CC_EX_COUNTER_HEALTH] = world->bodies[0].health,
        [CC_EX_COUNTER_MAX_HEALTH] = world->max_health,
        [CC_EX_COUNTER_COINS] = *ex_purse(world),
        [CC_EX_COUNTER_FOES] = world->foes,
        [CC_EX_COUNTER_HELD] = world->held.light,
        [CC_EX_COUNTER_HELD_HEAVY] = world->held.heavy,
        [CC_EX_COUNTER_OWNED] = world->owned.light,
        [CC_EX_COUNTER_OWNED_HEAVY] = world->owned.heavy,
        [CC_EX_COUNTER_DASH] = world->dash_wait,
        [CC_EX_COUNTER_BOSS_HEALTH] = boss,
        [CC_EX_COUNTER_BOSS_MAX_HEALTH] = boss ? EX_SPECIES[CC_EX_THIEF].health : 0,
        [CC_EX_COUNTER_SPEEDRUN] = world->speedrun,
        [CC_EX_COUNTER_RUN_TICKS] = world->run_ticks,
        [CC_EX_COUNTER_KILLS] = world->kills,
        [CC_EX_COUNTER_KILLER] = (int32_t)world->killer,
        [CC_EX_COUNTER_ARRIVED_TICKS] = world->arrived_ticks,
    };
    memcpy(world->counters, counters, sizeof counters);
    memcpy(&world->counters[CC_EX_COUNTER_SAVED_COINS], world->saved, sizeof world->saved);
}

static void report_changes(ex_world *world) {
    int count = 0;
    for (uint32_t word = 0; word < CC_COUNT_OF(world->changed); word++) {
        for (uint64_t bits = world->changed[word]; bits; bits &= bits - 1)
            world->changes[count++] = (cc_change){.index = word * 64 + __builtin_ctzll(bits)};
        world->changed[word] = 0;
    }
    world->delta.change_count = world->delta.restarted ? 0 : count;
}

static int32_t time_of_tick_ms(int64_t tick) {
    return (int32_t)(tick * 1000 / CC_EX_TICKS_PER_SECOND);
}

void ex_report(ex_world *world) {
    for (int i = 0; i < world->body_count; i++)
        world->actors[i] = ex_actor_of(&world->bodies[i]);
    report_counters(world);
    report_changes(world);
    uint32_t tick = world->scene.tick;
    world->scene = (cc_scene){.tick = tick,
                              .next_tick_ms = time_of_tick_ms(tick + 1) - time_of_tick_ms(tick),
                              .width = world->plot.width,
                              .height = world->plot.height,
                              .subcells = CC_EX_SUBCELLS,
                              .cells = world->cells,
                              .actors = world->actors,
                              .actor_count = world->body_count,
                              .counters = world->counters,
                              .counter_count = CC_EX_COUNTER_COUNT};
}
