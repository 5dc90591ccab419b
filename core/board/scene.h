/* What anyone may see of a board, in terms that fit every game. The meaning of the numbers is the
 * game's; for caves it is in core/rules/cave_scene.h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    CC_MAX_PLAYERS = 8,
    CC_MAX_SIDE = 256,   /* cells along either side of a board */
    CC_CELL_VALUES = 64, /* a scene's cell holds a value below this, as the wire needs */
    CC_MAX_ACTORS = 512,
    CC_MAX_COUNTERS = 64,
    CC_MAX_EXTRAS = 32,
    CC_MAX_EVENTS = 256, /* in one tick; a game leaves out cosmetic ones to stay within it */
    CC_NOBODY = -1,
};

/* A player, or anything else with a name or a position between cells. */
typedef struct {
    int32_t id; /* a player's is their number on the board, from 0 */
    int32_t kind;
    int32_t x, y; /* in cells times the scene's `subcells` */
    int32_t facing, pose;
} cc_actor;

typedef struct {
    uint32_t tick;
    int32_t next_tick_ms; /* how long until the tick after this one */
    int width, height;
    int subcells;           /* position units to a cell */
    const uint8_t *cells;   /* row by row */
    const cc_actor *actors; /* in order of id */
    int actor_count;
    const int32_t *counters;
    int counter_count;

    /* For a game that has more to say than the above can hold; otherwise NULL and 0. The rest of
     * the scene makes sense without them, since released clients skip them and digests omit them.
     */
    const uint8_t *details; /* what each cell is, exactly; `cells` then holds a look-alike */
    const int32_t *extras;  /* further counters. Only with `details` */
    int extra_count;
} cc_scene;

typedef struct {
    uint32_t index;
    uint8_t moved; /* the cc_direction in which the new content travelled; CC_STILL if it did not */
} cc_change;

typedef struct {
    int32_t kind;
    int32_t player; /* or CC_NOBODY */
    int32_t x, y;   /* in the units of actors */
    int32_t value;
} cc_event;

/* What one tick did. The new values are in the scene. */
typedef struct {
    bool restarted;           /* the scene was replaced as a whole, and `changes` is empty */
    const cc_change *changes; /* the cells whose value or detail changed, in order of index */
    int change_count;
    const cc_event *events;
    int event_count;
} cc_delta;
