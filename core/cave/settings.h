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
} cc_scheduling;

/* A random byte picks the last element whose limit is above it. */
typedef struct {
    uint8_t elements[CC_FILL_PAIRS];
    uint8_t limits[CC_FILL_PAIRS];
} cc_random_fill;

typedef enum { CC_GRAVITY_DOWN, CC_GRAVITY_UP, CC_GRAVITY_LEFT, CC_GRAVITY_RIGHT } cc_gravity;

typedef struct {
    int32_t time[CC_LEVELS];
    int32_t threshold[CC_LEVELS]; /* cells */
    int32_t slow_growth, fast_growth;
    uint8_t too_big_effect;  /* AMOEBABOULDEReffect */
    uint8_t enclosed_effect; /* AMOEBADIAMONDeffect */
} cc_amoeba_settings;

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
    int32_t push_probability_sweet; /* once a sweet is eaten */
    uint8_t firefly_explodes_to, butterfly_explodes_to;

    uint8_t boulder_falling_effect, boulder_bouncing_effect;
    uint8_t diamond_falling_effect, diamond_bouncing_effect;
    uint8_t explosion_effect, explosion_3_effect, diamond_birth_effect;

    cc_amoeba_settings amoeba;
    bool amoeba_timer_immediately, amoeba_waits_for_hatching; /* for both amoebas */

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

    /* The rest is for the later elements. */
    int32_t gravity; /* a cc_gravity */
    bool gravity_affects_all, gravity_switch_armed;
    int32_t gravity_change_time;
    int32_t skeletons_for_pot, skeleton_diamonds;

    bool sweet_pushes_mega_boulders;
    uint8_t nut_cracks_to;
    uint8_t magic_mega_boulder_to, magic_nitro_to, magic_nut_to;
    uint8_t magic_flying_boulder_to, magic_flying_diamond_to;

    uint8_t alt_firefly_explodes_to, alt_butterfly_explodes_to;
    uint8_t stonefly_explodes_to, dragonfly_explodes_to;
    bool creatures_start_reversed, creatures_reverse_at_hatching;
    int32_t reversal_time; /* between reversals; 0 for none */
    int32_t biter_delay_ticks;
    uint8_t biter_eats;

    cc_amoeba_settings amoeba_2;
    bool amoeba_2_explodes; /* beside the first amoeba */
    uint8_t acid_eats, acid_effect;
    int32_t acid_probability;
    bool water_stays_up;       /* WaterProperties.doesnotflowdown */
    uint8_t bladder_converter; /* turns a bladder into a clock */

    bool replicators_on, belts_on, belts_reversed;
    int32_t replicator_delay_ticks;

    int32_t clock_bonus_time[CC_LEVELS];
    int32_t max_cave_time;
    int32_t hammer_ticks;
    bool hammered_walls_reappear;
    int32_t reappear_ticks;
    bool launcher_is_infinite;
    uint8_t bomb_explosion_effect, nitro_explosion_effect, amoeba_2_explosion_effect;
} cc_cave_settings;
