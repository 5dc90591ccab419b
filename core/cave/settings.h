/* The settings of a cave that affect play, with their BDCFF keys. Arrays of CC_LEVELS are indexed
 * by level - 1, `uint8_t` fields are elements, probabilities are millionths, and times are cave
 * seconds unless their name says otherwise. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CC_LEVELS = 5, CC_CERTAIN = 1000000, CC_FILL_PAIRS = 4, CC_SLIME_PAIRS = 3 };

typedef enum {
    CC_SCHEDULING_MS,
    CC_SCHEDULING_BD1,
    CC_SCHEDULING_BD1_ATARI,
    CC_SCHEDULING_BD2,
    CC_SCHEDULING_PLCK,
    CC_SCHEDULING_BD2_PLCK_ATARI,
    CC_SCHEDULING_CRDR7,
    CC_SCHEDULING_COUNT,
} cc_scheduling;

/* A random byte picks the last element whose limit is above it. */
typedef struct {
    uint8_t elements[CC_FILL_PAIRS];
    uint8_t limits[CC_FILL_PAIRS];
} cc_random_fill;

typedef struct {
    bool intermission;
    int32_t diamonds_required[CC_LEVELS];
    int32_t diamond_value, extra_diamond_value; /* before and after the exit opens */
    int32_t cave_time[CC_LEVELS];
    int32_t time_value[CC_LEVELS];

    bool pal_timing;
    int32_t scheduling; /* a cc_scheduling */
    int32_t frame_time_ms[CC_LEVELS];
    int32_t cave_delay[CC_LEVELS];
    int32_t hatching_delay_ticks[CC_LEVELS];
    int32_t hatching_time[CC_LEVELS];

    int32_t rand_seed[CC_LEVELS];
    uint8_t initial_fill, initial_border;
    cc_random_fill random_fill;
    bool line_shift, object_wraparound, scan_border; /* BorderProperties */

    bool diagonal_movement, active_guy_is_first, short_explosions;
    uint8_t snap_effect;
    int32_t push_probability;
    int32_t push_probability_sweet; /* never used by a classic cave */
    uint8_t firefly_explodes_to, butterfly_explodes_to;

    uint8_t boulder_falling_effect, boulder_bouncing_effect;
    uint8_t diamond_falling_effect, diamond_bouncing_effect;
    uint8_t explosion_effect, explosion_3_effect, diamond_birth_effect;

    int32_t amoeba_time[CC_LEVELS];
    int32_t amoeba_threshold[CC_LEVELS]; /* cells */
    int32_t amoeba_slow_growth, amoeba_fast_growth;
    bool amoeba_timer_immediately, amoeba_waits_for_hatching;
    uint8_t amoeba_too_big_effect;  /* AMOEBABOULDEReffect */
    uint8_t amoeba_enclosed_effect; /* AMOEBADIAMONDeffect */

    int32_t magic_wall_time[CC_LEVELS];
    uint8_t magic_diamond_to, magic_boulder_to;
    bool magic_converts_amoeba, magic_zero_is_infinite, magic_waits_for_hatching, magic_breaks_scan;

    bool slime_predictable;
    int32_t slime_mask[CC_LEVELS]; /* SlimePermeabilityC64 */
    int32_t slime_permeability[CC_LEVELS];
    int32_t slime_seed[CC_LEVELS];          /* cc_cave_start applies it */
    uint8_t slime_pairs[CC_SLIME_PAIRS][2]; /* the element above, and what it comes out as */

    bool expanding_wall_swapped; /* ExpandingWallDirection.changed */

    bool doll_destructible, doll_collects_diamonds, doll_penalty, doll_always_kills;
    int32_t penalty_time[CC_LEVELS];

    /* These only decide whether the cave is classic. */
    int32_t gravity; /* 0 is down */
    bool flies_start_backwards, hammered_walls_reappear;
    int32_t fly_reversal_time;
} cc_cave_settings;
