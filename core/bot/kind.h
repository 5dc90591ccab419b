/* Elements grouped by what they mean to someone planning a route. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/board/input.h"
#include "core/board/scene.h"
#include "core/bot/meaning.h"
#include "core/rules/cave_scene.h"

typedef enum {
    CC_KIND_SPACE,
    CC_KIND_DIRT,
    CC_KIND_DIAMOND,
    CC_KIND_BOULDER,
    CC_KIND_FIREFLY,
    CC_KIND_BUTTERFLY,
    CC_KIND_BLAST, /* will soon be space */
    CC_KIND_PLAYER,
    CC_KIND_AMOEBA,
    CC_KIND_WALL, /* stays until it is blown up */
    CC_KIND_MAGIC_WALL,
    CC_KIND_STEEL,
    CC_KIND_EXIT,
    CC_KIND_COUNT,
} cc_kind;

extern const uint8_t CC_KIND_OF[CC_CLASSIC_COUNT];

/* The four straight directions, clockwise. */
typedef enum { CC_NORTH, CC_EAST, CC_SOUTH, CC_WEST, CC_WAYS } cc_way;

static inline cc_direction cc_way_direction(cc_way way) {
    return (cc_direction)(CC_UP + 2 * way);
}

static inline cc_way cc_way_turned(cc_way way, int quarters) {
    return (cc_way)((way + quarters) % CC_WAYS);
}

static inline bool cc_way_is_level(cc_way way) {
    return way == CC_EAST || way == CC_WEST;
}

static inline bool cc_is_fly(uint8_t element) {
    return element >= CC_FIREFLY_LEFT && element <= CC_BUTTERFLY_DOWN;
}

static inline bool cc_is_falling(uint8_t element) {
    return element == CC_BOULDER_FALLING || element == CC_DIAMOND_FALLING;
}

/* Whether a player can walk into it. */
static inline bool cc_is_walkable(uint8_t element) {
    return element == CC_SPACE || element == CC_DIRT || element == CC_DIAMOND ||
           element == CC_EXIT_OPEN || element == CC_HIDDEN_EXIT_OPEN;
}

/* The pose changes only with the player's first turn, which is a tick too late to use that turn. */
static inline bool cc_is_unborn(const cc_scene *scene, int player) {
    const cc_actor *actor = &scene->actors[player];
    return actor->pose == CC_POSE_UNBORN &&
           scene->cells[actor->y * scene->width + actor->x] != CC_PLAYER;
}

/* What a person sees at x, y. The scene gives away hidden exits and brittle steel, but they are
 * drawn as steel, so that is what a bot gets. So is anything beyond the edge. */
static inline cc_element cc_seen_at(const cc_scene *scene, int x, int y) {
    if (x < 0 || y < 0 || x >= scene->width || y >= scene->height)
        return CC_STEEL;
    int cell = y * scene->width + x;
    cc_element element =
        scene->details ? cc_meaning_of(scene, cell, scene->details[cell]) : scene->cells[cell];
    bool disguised =
        element == CC_HIDDEN_EXIT || element == CC_HIDDEN_EXIT_OPEN || element == CC_BRITTLE_STEEL;
    return disguised ? CC_STEEL : element;
}
