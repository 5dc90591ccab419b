/* The length of a tick, and the timers that it runs down. */
#pragma once

#include "core/rules/world.h"

static inline int32_t cc_saturate(int64_t value) {
    return value > INT32_MAX ? INT32_MAX : value < 0 ? 0 : value;
}

/* Cave seconds as real milliseconds. */
int32_t cc_cave_seconds_ms(const cc_sim *sim, int32_t seconds);
/* The other way, rounded up. */
int32_t cc_cave_seconds(const cc_sim *sim, int32_t ms);
/* The cave timer in cave seconds. */
int32_t cc_cave_clock(const cc_sim *sim);
int32_t cc_frame_time_ms(const cc_sim *sim, int cost);
/* Runs a timer for this tick's frame time. True if it is then at 0. */
bool cc_run_timer(const cc_sim *sim, int32_t *timer_ms);
/* Runs every timer of the cave, with their consequences. */
void cc_run_timers(cc_sim *sim);
