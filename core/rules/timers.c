#include "core/rules/timers.h"

#include "core/rules/cells.h"
#include "core/rules/report.h"

enum { REGROWTH_COST = 60000 };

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
    if (settings->scheduling == CC_SCHEDULING_CRDR7 && settings->hammered_walls_reappear)
        cost += REGROWTH_COST;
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

int32_t cc_cave_seconds(const cc_sim *sim, int32_t ms) {
    uint32_t second_ms = cc_cave_seconds_ms(sim, 1);
    return (ms + second_ms - 1) / second_ms;
}

int32_t cc_cave_clock(const cc_sim *sim) {
    return cc_cave_seconds(sim, cc_saturate(sim->now.cave_ms));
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

static bool amoeba_timer_runs(const cc_sim *sim, const cc_amoeba *amoeba) {
    return sim->settings.amoeba_timer_immediately ||
           (amoeba->state == CC_AMOEBA_AWAKE &&
            (sim->now.hatched || !sim->settings.amoeba_waits_for_hatching));
}

static bool hatches_now(cc_sim *sim) {
    if (sim->settings.scheduling == CC_SCHEDULING_MS)
        return sim->now.tick == sim->settings.hatching_delay_ticks[sim->level];
    return sim->now.hatching_ms > 0 && cc_run_timer(sim, &sim->now.hatching_ms);
}

static int diamonds_in(const cc_sim *sim, cc_element element) {
    if (element == CC_SKELETON)
        return sim->settings.skeleton_diamonds;
    return element == CC_DIAMOND || element == CC_DIAMOND_FALLING || element == CC_FLYING_DIAMOND ||
           element == CC_FLYING_DIAMOND_FALLING;
}

static void hatch(cc_sim *sim) {
    cc_progress *now = &sim->now;
    now->hatched = true;
    if (now->state == CC_CAVE_WAITING)
        now->state = CC_CAVE_PLAYING;
    if (sim->is_later && sim->settings.reversal_time != 0) {
        sim->later.reversal_ms = cc_cave_seconds_ms(sim, sim->settings.reversal_time);
        if (sim->settings.creatures_reverse_at_hatching)
            now->flags ^= CC_CREATURES_REVERSED;
    }
    if (now->required > 0)
        return;
    for (int cell = 0; cell < sim->size; cell++)
        now->required += diamonds_in(sim, sim->cells[cell]);
}

static void run_later_timers(cc_sim *sim) {
    cc_later_progress *later = &sim->later;
    if (later->gravity_ms > 0 && cc_run_timer(sim, &later->gravity_ms)) {
        sim->now.gravity = later->next_gravity;
        cc_wake_all(sim);
        cc_emit(sim, CC_EVENT_GRAVITY, CC_NOBODY, 0, sim->now.gravity);
    }
    if (later->reversal_ms > 0 && cc_run_timer(sim, &later->reversal_ms)) {
        sim->now.flags ^= CC_CREATURES_REVERSED;
        later->reversal_ms = cc_cave_seconds_ms(sim, sim->settings.reversal_time);
    }
    later->biter_wait = later->biter_wait ? later->biter_wait - 1 : later->biter_delay;
    later->replicator_wait =
        later->replicator_wait ? later->replicator_wait - 1 : sim->settings.replicator_delay_ticks;
}

void cc_run_timers(cc_sim *sim) {
    cc_progress *now = &sim->now;
    if (now->hatched)
        cc_run_timer(sim, &now->cave_ms);
    if (magic_timer_runs(sim) && cc_run_timer(sim, &now->magic_ms))
        now->magic_wall = CC_MAGIC_EXPIRED;
    for (cc_amoeba *amoeba = now->amoebas; amoeba < now->amoebas + CC_AMOEBAS; amoeba++)
        if (amoeba_timer_runs(sim, amoeba) && cc_run_timer(sim, &amoeba->timer_ms))
            amoeba->fast = true;
    if (sim->is_later)
        run_later_timers(sim);
    if (hatches_now(sim))
        hatch(sim);
}
