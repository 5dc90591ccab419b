#include "core/cave/looks.h"

#include <assert.h>

enum {
    IN_STEP = 1 << 0,  /* the look-alike advances with the element: facing, falling or stage */
    DISGUISE = 1 << 1, /* it is shown as its look-alike to every client */
};

typedef struct {
    uint8_t first, last, classic, flags;
} family;

#define ONLY(element) element, element
#define FACING(kind) kind##_LEFT, kind##_DOWN
#define SLOPED(kind) kind##_SLOPED_UP_LEFT, kind##_SLOPED_DOWN_RIGHT
#define FALLS(kind) kind, kind##_FALLING
#define STAGES(kind) kind##_1, kind##_4

/* A look-alike says what matters most: whether to dig it, fetch it, push it or keep away. */
static const family NAMED[] = {
    {SLOPED(CC_DIRT), CC_DIRT, 0},
    {SLOPED(CC_WALL), CC_WALL, 0},
    {SLOPED(CC_STEEL), CC_STEEL, 0},
    {FALLS(CC_DIRT_BALL), CC_DIRT, 0},
    {FALLS(CC_LOOSE_DIRT), CC_DIRT, 0},
    {FALLS(CC_MEGA_BOULDER), CC_BOULDER, IN_STEP},
    {FALLS(CC_FLYING_BOULDER), CC_BOULDER, IN_STEP},
    {FALLS(CC_FLYING_DIAMOND), CC_DIAMOND, IN_STEP},
    {FALLS(CC_NUT), CC_BOULDER, IN_STEP},
    {FALLS(CC_NITRO), CC_BOULDER, IN_STEP},
    {ONLY(CC_CHASING_BOULDER), CC_BOULDER, 0},
    {FACING(CC_ALT_FIREFLY), CC_FIREFLY_LEFT, IN_STEP},
    {FACING(CC_ALT_BUTTERFLY), CC_BUTTERFLY_LEFT, IN_STEP},
    {FACING(CC_STONEFLY), CC_BUTTERFLY_LEFT, IN_STEP},
    {FACING(CC_DRAGONFLY), CC_FIREFLY_LEFT, IN_STEP},
    {FACING(CC_BITER), CC_DOLL, 0},
    {CC_COW_LEFT, CC_COW_ENCLOSED_7, CC_DOLL, 0},
    {ONLY(CC_GHOST), CC_FIREFLY_LEFT, 0},
    {ONLY(CC_AMOEBA_2), CC_AMOEBA, 0},
    {ONLY(CC_ACID), CC_SLIME, 0},
    {ONLY(CC_LAVA), CC_EXPLOSION_3, 0},
    {CC_WATER, CC_WATER_16, CC_SLIME, 0},
    {CC_BLADDER, CC_BLADDER_8, CC_SLIME, 0},
    {ONLY(CC_BLADDER_SPENDER), CC_STEEL, 0},
    {ONLY(CC_REPLICATOR), CC_STEEL, 0},
    {CC_CONVEYOR_LEFT, CC_CONVEYOR_RIGHT, CC_STEEL, 0},
    {CC_KEY_1, CC_KEY_3, CC_DIAMOND, 0},
    {CC_DOOR_1, CC_DOOR_3, CC_GRAVESTONE, 0},
    {ONLY(CC_TRAPPED_DIAMOND), CC_STEEL, 0},
    {ONLY(CC_RELEASE_KEY), CC_DIAMOND, 0},
    {ONLY(CC_CLOCK), CC_DIAMOND, 0},
    {ONLY(CC_SWEET), CC_DIAMOND, 0},
    {ONLY(CC_SKELETON), CC_DIAMOND, 0},
    {ONLY(CC_POT), CC_GRAVESTONE, 0},
    {ONLY(CC_TELEPORTER), CC_GRAVESTONE, 0},
    {ONLY(CC_BOX), CC_BOULDER, 0},
    {ONLY(CC_CREATURE_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_EXPANDING_WALL_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_BITER_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_REPLICATOR_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_CONVEYOR_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_CONVEYOR_DIRECTION_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_GRAVITY_SWITCH), CC_GRAVESTONE, 0},
    {ONLY(CC_HAMMER), CC_DIAMOND, 0},
    {ONLY(CC_BOMB), CC_DIAMOND, 0},
    {ONLY(CC_ROCKET_LAUNCHER), CC_DIAMOND, 0},
};
_Static_assert(CC_COUNT_OF(NAMED) <= CC_MAX_UNUSUAL, "a bit for each");

/* These need no introduction, or must not have one. */
static const family UNNAMED[] = {
    {ONLY(CC_DIRT_2), CC_DIRT, 0},
    {ONLY(CC_NITRO_TRIGGERED), CC_EXPLOSION_1, 0},
    {CC_HAMMER_ACTIVE_LEFT, CC_HAMMER_ACTIVE_RIGHT, CC_GRAVESTONE, 0},
    {CC_LIT_BOMB_1, CC_LIT_BOMB_7, CC_EXPLOSION_1, 0},
    {FACING(CC_ROCKET), CC_FIREFLY_LEFT, IN_STEP},
    {CC_PLAYER_WITH_BOMB, CC_PLAYER_HAMMERING_RIGHT, CC_PLAYER, 0},
    {STAGES(CC_NUT_CRACK), CC_DIAMOND_BIRTH_2, IN_STEP},
    {STAGES(CC_CLOCK_BIRTH), CC_DIAMOND_BIRTH_2, IN_STEP},
    {STAGES(CC_BOMB_EXPLOSION), CC_EXPLOSION_2, IN_STEP},
    {STAGES(CC_GHOST_EXPLOSION), CC_EXPLOSION_2, IN_STEP},
    {STAGES(CC_NITRO_EXPLOSION), CC_EXPLOSION_2, IN_STEP},
    {STAGES(CC_AMOEBA_2_EXPLOSION), CC_EXPLOSION_2, IN_STEP},
    {ONLY(CC_GLUED_DIRT), CC_DIRT, DISGUISE},
    {ONLY(CC_GLUED_BOULDER), CC_BOULDER, DISGUISE},
    {ONLY(CC_GLUED_DIAMOND), CC_DIAMOND, DISGUISE},
    {ONLY(CC_GLUED_PLAYER), CC_PLAYER, DISGUISE},
    {ONLY(CC_WAITING_BOULDER), CC_BOULDER, DISGUISE},
    {CC_FLAT_WALL, CC_WALLED_KEY_3, CC_WALL, DISGUISE},
    {CC_EATABLE_STEEL, CC_UNKNOWN, CC_STEEL, DISGUISE},
};

static void add_families(cc_looks *looks, const family *rows, size_t count) {
    for (const family *row = rows; row < rows + count; row++) {
        for (int element = row->first; element <= row->last; element++) {
            looks->classic[element] =
                row->classic + (row->flags & IN_STEP ? element - row->first : 0);
            if (row->flags & DISGUISE)
                looks->shown[element] = row->classic;
        }
    }
}

cc_looks cc_cave_looks(const cc_cave *cave) {
    cc_looks looks;
    for (int element = 0; element < CC_ELEMENT_COUNT; element++)
        looks.shown[element] = looks.classic[element] = element;
    add_families(&looks, NAMED, CC_COUNT_OF(NAMED));
    add_families(&looks, UNNAMED, CC_COUNT_OF(UNNAMED));
    if (cave->amoeba_2_looks_like < CC_ELEMENT_COUNT) {
        looks.shown[CC_AMOEBA_2] = looks.shown[cave->amoeba_2_looks_like];
        looks.classic[CC_AMOEBA_2] = looks.classic[cave->amoeba_2_looks_like];
    }
    return looks;
}

cc_element cc_cave_look(const cc_cave *cave, cc_element element, int known) {
    assert(element == CC_DIRT || element == CC_EXPANDING_WALL);
    uint8_t look = element == CC_DIRT ? cave->dirt_looks_like : cave->expanding_wall_looks_like;
    if (look >= known)
        return element == CC_DIRT ? CC_DIRT : CC_WALL;
    return look < CC_CLASSIC_COUNT ? look : cc_cave_looks(cave).shown[look];
}

uint64_t cc_unusual_families(const cc_element_set *possible) {
    uint64_t families = 0;
    for (size_t i = 0; i < CC_COUNT_OF(NAMED); i++)
        families |= (uint64_t)cc_set_has_any(possible, NAMED[i].first, NAMED[i].last) << i;
    return families;
}

int cc_cave_unusual(const cc_cave *cave, uint8_t out[CC_MAX_UNUSUAL]) {
    int count = 0;
    for (size_t i = 0; i < CC_COUNT_OF(NAMED); i++) {
        bool disguised = NAMED[i].first == CC_AMOEBA_2 && cave->amoeba_2_looks_like != CC_AMOEBA_2;
        if (cave->unusual >> i & 1 && !disguised)
            out[count++] = NAMED[i].first;
    }
    return count;
}
