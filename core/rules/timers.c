#include "core/rules/timers.h"

/* How long each original machine took over a tick: a base, plus the elements' cost, plus either a
 * delay loop or, where `delay_is_floor`, a wait for at least that delay. */
typedef struct {
    int base_ms;
    int delay_hundredths; /* of a millisecond, per unit of CaveDelay */
    bool delay_is_floor;
    bool pays_for_animation;
} machine;

static const machine MACHINES[][2] = {
    /* A normal cave, then an intermission. */
    [CC_SCHEDULING_BD1] = {{88, 366, false, true}, {60, 366, false, true}},
    [CC_SCHEDULING_BD1_ATARI] = {{74, 320, false, false}, {65, 288, false, false}},
    [CC_SCHEDULING_BD2] = {{60, 2000, true, true}, {60, 2000, true, true}},
    [CC_SCHEDULING_PLCK] = {{65, 2000, true, false}, {65, 2000, true, false}},
    [CC_SCHEDULING_BD2_PLCK_ATARI] = {{40, 2000, true, false}, {40, 2000, true, false}},
    [CC_SCHEDULING_CRDR7] = {{130, 2000, true, false}, {130, 2000, true, false}},
};

int32_t cc_frame_time_ms(const cc_sim *sim, int cost) {
    const cc_cave_settings *settings = &sim->settings;
    if (settings->scheduling == CC_SCHEDULING_MS)
        return settings->frame_time_ms[sim->level];
    const machine *on = &MACHINES[settings->scheduling][settings->intermission];
    int64_t work = on->base_ms + (cost + (on->pays_for_animation ? sim->animation_cost : 0)) / 1000;
    int64_t delay = (int64_t)on->delay_hundredths * settings->cave_delay[sim->level] / 100;
    if (on->delay_is_floor)
        return cc_saturate(work > delay ? work : delay);
    return cc_saturate(work + delay);
}

int32_t cc_cave_seconds_ms(const cc_sim *sim, int32_t seconds) {
    return cc_saturate((int64_t)seconds * (sim->settings.pal_timing ? 1200 : 1000));
}

int32_t cc_cave_clock(const cc_sim *sim) {
    uint32_t second_ms = cc_cave_seconds_ms(sim, 1);
    return (sim->now.cave_ms + second_ms - 1) / second_ms;
}

bool cc_run_timer(const cc_sim *sim, int32_t *timer_ms) {
    *timer_ms = cc_saturate((int64_t)*timer_ms - sim->now.frame_ms);
    return *timer_ms == 0;
}

static bool magic_timer_runs(const cc_sim *sim) {
    const cc_cave_settings *settings = &sim->settings;
    return sim->now.magic_wall == CC_MAGIC_ACTIVE &&
           (sim->now.hatched || !settings->magic_waits_for_hatching) &&
           !(settings->magic_wall_time[sim->level] == 0 && settings->magic_zero_is_infinite);
}

static bool amoeba_timer_runs(const cc_sim *sim) {
    return sim->settings.amoeba_timer_immediately ||
           (sim->now.amoeba == CC_AMOEBA_AWAKE &&
            (sim->now.hatched || !sim->settings.amoeba_waits_for_hatching));
}

static bool hatches_now(cc_sim *sim) {
    if (sim->settings.scheduling == CC_SCHEDULING_MS)
        return sim->now.tick == sim->settings.hatching_delay_ticks[sim->level];
    return sim->now.hatching_ms > 0 && cc_run_timer(sim, &sim->now.hatching_ms);
}

static void hatch(cc_sim *sim) {
    cc_progress *now = &sim->now;
    now->hatched = true;
    if (now->state == CC_CAVE_WAITING)
        now->state = CC_CAVE_PLAYING;
    if (now->required > 0)
        return;
    for (int cell = 0; cell < sim->size; cell++)
        now->required += sim->cells[cell] == CC_DIAMOND || sim->cells[cell] == CC_DIAMOND_FALLING;
}

void cc_run_timers(cc_sim *sim) {
    cc_progress *now = &sim->now;
    if (now->hatched)
        cc_run_timer(sim, &now->cave_ms);
    if (magic_timer_runs(sim) && cc_run_timer(sim, &now->magic_ms))
        now->magic_wall = CC_MAGIC_EXPIRED;
    if (amoeba_timer_runs(sim) && cc_run_timer(sim, &now->amoeba_ms))
        now->amoeba_fast = true;
    if (hatches_now(sim))
        hatch(sim);
}
