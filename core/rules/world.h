/* The inside of a simulation, for the files of this folder only. */
#pragma once

#include <stddef.h>

#include "core/cave/element.h"
#include "core/cave/looks.h"
#include "core/cave/random.h"
#include "core/cave/settings.h"
#include "core/rules/bits.h"
#include "core/rules/sim.h"

/* Added to a cell whose element has acted in this tick. A marked cell equals no element, so other
 * elements do not recognise it. No mark outlives its tick. */
enum { CC_MARK = 1 << 8 };

/* What a cell holds within a tick: a cc_element, with or without CC_MARK. */
typedef uint16_t cc_contents;

typedef enum {
    CC_AMOEBA_ASLEEP,
    CC_AMOEBA_AWAKE,
    CC_AMOEBA_TOO_BIG,
    CC_AMOEBA_ENCLOSED,
} cc_amoeba_state;

enum { CC_AMOEBAS = 2, CC_CHASE_LAG_TICKS = 16 };

typedef struct {
    int32_t state; /* a cc_amoeba_state */
    int32_t timer_ms, fast;
} cc_amoeba;

typedef struct {
    int32_t cell;
    int32_t pose, facing;
    int32_t score, diamonds;
    int32_t death_cause, killer; /* of the latest death */
    int32_t hit_by, hit_credit;  /* what last struck their cell, and who set it off */
    /* In a shared cave: */
    int32_t home;       /* the start to which they return */
    int32_t on_grid;    /* `cell` holds their inbox, their birth or them */
    int32_t respawn_ms; /* counts down while they are off the grid */
} cc_player;

/* What changes from tick to tick, besides cells and generators. Every field is an int32_t, so that
 * it can be hashed as an array. */
typedef struct {
    int32_t tick, frame_ms;
    int32_t state;
    int32_t cave_ms, hatching_ms, magic_ms;
    int32_t hatched, doomed;
    int32_t diamonds, required, gate_open;
    int32_t magic_wall;
    cc_amoeba amoebas[CC_AMOEBAS];
    int32_t active_cell;
    int32_t ticks_unseen, lost_ms;
    int32_t grid_cost; /* of every scanned cell together */
    int32_t inboxes;
    int32_t gravity; /* a cc_direction */
    int32_t flags;   /* of cc_cave_flag */
    cc_player players[CC_MAX_PLAYERS];
} cc_progress;

/* The same, for what only a later cave has. */
typedef struct {
    int32_t keys[CC_KEY_KINDS], skeletons;
    int32_t next_gravity, gravity_ms, reversal_ms;
    int32_t biter_delay, biter_wait, replicator_wait, hammer_wait; /* ticks */
    int32_t last_regrowth_tick;
    /* Where each player was as each of the latest ticks ended, or -1; indexed modulo the lag. */
    int32_t trails[CC_MAX_PLAYERS][CC_CHASE_LAG_TICKS];
} cc_later_progress;

/* What lasts for one tick. */
typedef struct {
    cc_input input;    /* of the only player */
    int next_cell;     /* the first that the scan has not reached */
    int cost;          /* in microseconds of the original machine */
    int diamond_value; /* as the tick began */
    int inboxes_met;
    struct {
        int count;
        bool has_room, shocked;
    } amoebas[CC_AMOEBAS];
    cc_direction teleport_way; /* for which `open_teleporters` holds; CC_STILL until it is needed */
    unsigned switches_touched; /* a bit for each kind */
    bool player_seen, doom_counts;
} cc_scan;

/* Who disturbed a cell, and the last tick in which that still counts. */
typedef struct {
    int32_t player, until_tick;
} cc_credit;

struct cc_sim {
    cc_board board;

    cc_cave_settings settings;
    int level;     /* from 0, to index the settings */
    bool is_later; /* a later element or setting can come into play */
    int player_count;
    int first_player; /* in a shared cave, who has the first start */
    int width, height, size, words;
    int scan_begin, scan_end; /* the cells that get turns */
    int offsets[CC_DIRECTION_COUNT];
    int animation_cost;
    uint64_t *rim; /* the cells whose neighbours may wrap */

    cc_progress now;
    cc_later_progress later;
    cc_generators random;
    cc_contents *cells;
    uint8_t *elements;       /* the cells as the last tick left them */
    uint64_t *awake;         /* the cells whose turn may do something */
    uint64_t *miners;        /* the cells that held a player or a birth when the last tick ended */
    cc_credit *credits;      /* one per cell; NULL unless the cave is shared */
    int32_t *regrowth_ticks; /* when each hammered wall returns; NULL unless they do */

    cc_scan scan;
    uint64_t *open_teleporters; /* see teleporters.h */
    uint64_t *written;          /* the cells written in this tick */
    uint8_t *moved;             /* for those only: the cc_direction of the last write */

    /* A classic cave's scene shows `elements` itself, and has no use for the next four. */
    cc_looks looks;
    uint8_t *look_alikes, *details;
    int32_t extras[CC_EXTRA_COUNT];
    cc_scene scene;
    cc_actor actors[CC_MAX_PLAYERS];
    int32_t counters[CC_COUNTER_PLAYERS + CC_MAX_PLAYERS * CC_PLAYER_COUNTERS];
    cc_delta delta;
    cc_change *changes;
    cc_event *events;

    uint64_t memory[]; /* all of the arrays above */
};

static inline bool is_shared(const cc_sim *sim) {
    return sim->player_count > 1;
}

static inline bool has_flag(const cc_sim *sim, cc_cave_flag flag) {
    return sim->now.flags & flag;
}

static inline const cc_amoeba_settings *amoeba_settings(const cc_sim *sim, int which) {
    return which == 0 ? &sim->settings.amoeba : &sim->settings.amoeba_2;
}

/* The element that the setting at this offset names. */
static inline uint8_t setting_at(const cc_sim *sim, size_t offset) {
    return ((const uint8_t *)&sim->settings)[offset];
}

static inline bool chance(cc_sim *sim, int32_t millionths) {
    return (int32_t)cc_twister_below(&sim->random.main, CC_CERTAIN) < millionths;
}

static inline cc_direction random_side(cc_sim *sim) {
    static const cc_direction SIDES[] = {CC_UP, CC_DOWN, CC_LEFT, CC_RIGHT};
    return SIDES[cc_twister_below(&sim->random.main, CC_COUNT_OF(SIDES))];
}
