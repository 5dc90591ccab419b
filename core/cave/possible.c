#include "core/cave/possible.h"

#include <stddef.h>
#include <string.h>

/* If any element from `first` to `last` can appear, and `with` too, then so can the product. */
typedef struct {
    uint8_t first, last;
    uint8_t product;  /* unless there is a setting */
    uint16_t setting; /* the offset of the one that names the product, or 0 */
    uint8_t with;     /* CC_SPACE for no such condition */
} change;

#define ONLY(element) element, element
#define FACING(kind) kind##_LEFT, kind##_DOWN
#define BY(field) .setting = offsetof(cc_cave_settings, field)

/* The rows for classic elements decide which caves are classic, and so their keys. */
static const change CHANGES[] = {
    {ONLY(CC_BOULDER), BY(boulder_falling_effect)},
    {CC_BOULDER, CC_BOULDER_FALLING, BY(boulder_bouncing_effect)},
    {ONLY(CC_DIAMOND), BY(diamond_falling_effect)},
    {ONLY(CC_DIAMOND_FALLING), BY(diamond_bouncing_effect)},
    {ONLY(CC_BOULDER_FALLING), BY(magic_boulder_to), CC_MAGIC_WALL},
    {ONLY(CC_DIAMOND_FALLING), BY(magic_diamond_to), CC_MAGIC_WALL},
    {FACING(CC_FIREFLY), BY(firefly_explodes_to)},
    {FACING(CC_BUTTERFLY), BY(butterfly_explodes_to)},
    {ONLY(CC_EXPLOSION_3), BY(explosion_3_effect)},
    {ONLY(CC_EXPLOSION_5), BY(explosion_effect)},
    {ONLY(CC_DIAMOND_BIRTH_5), BY(diamond_birth_effect)},
    {ONLY(CC_BOULDER_BIRTH_4), .product = CC_BOULDER},
    {ONLY(CC_STEEL_BIRTH_4), .product = CC_STEEL},
    {ONLY(CC_PLAYER), .product = CC_EXPLOSION_1},
    {ONLY(CC_PLAYER), BY(snap_effect)},
    {ONLY(CC_AMOEBA), BY(amoeba.too_big_effect)},
    {ONLY(CC_AMOEBA), BY(amoeba.enclosed_effect)},

    {CC_MEGA_BOULDER, CC_MEGA_BOULDER_FALLING, BY(magic_mega_boulder_to), CC_MAGIC_WALL},
    {CC_FLYING_BOULDER, CC_FLYING_BOULDER_FALLING, BY(magic_flying_boulder_to), CC_MAGIC_WALL},
    {CC_FLYING_DIAMOND, CC_FLYING_DIAMOND_FALLING, BY(magic_flying_diamond_to), CC_MAGIC_WALL},
    {CC_NUT, CC_NUT_FALLING, BY(magic_nut_to), CC_MAGIC_WALL},
    {CC_NUT, CC_NUT_FALLING, BY(nut_cracks_to)},
    {CC_NITRO, CC_NITRO_FALLING, BY(magic_nitro_to), CC_MAGIC_WALL},
    {CC_NITRO, CC_NITRO_TRIGGERED, .product = CC_NITRO_EXPLOSION_1},
    {ONLY(CC_WAITING_BOULDER), .product = CC_CHASING_BOULDER},
    {CC_FALLING_WALL, CC_FALLING_WALL_FALLING, .product = CC_EXPLOSION_1},
    {FACING(CC_ALT_FIREFLY), BY(alt_firefly_explodes_to)},
    {FACING(CC_ALT_BUTTERFLY), BY(alt_butterfly_explodes_to)},
    {FACING(CC_STONEFLY), BY(stonefly_explodes_to)},
    {FACING(CC_DRAGONFLY), BY(dragonfly_explodes_to)},
    {CC_COW_LEFT, CC_COW_ENCLOSED_7, .product = CC_SKELETON},
    {ONLY(CC_GHOST), .product = CC_GHOST_EXPLOSION_1},
    {ONLY(CC_AMOEBA_2), BY(amoeba_2.too_big_effect)},
    {ONLY(CC_AMOEBA_2), BY(amoeba_2.enclosed_effect)},
    {ONLY(CC_AMOEBA_2), .product = CC_AMOEBA_2_EXPLOSION_1, .with = CC_AMOEBA},
    {ONLY(CC_ACID), BY(acid_effect)},
    {ONLY(CC_BLADDER_SPENDER), .product = CC_BLADDER},
    {ONLY(CC_BLADDER_SPENDER), .product = CC_STEEL_BIRTH_1},
    {ONLY(CC_TRAPPED_DIAMOND), .product = CC_DIAMOND},
    {ONLY(CC_CLOCK), .product = CC_DIRT},
    {ONLY(CC_WALLED_DIAMOND), .product = CC_DIAMOND},
    {ONLY(CC_WALLED_KEY_1), .product = CC_KEY_1},
    {ONLY(CC_WALLED_KEY_2), .product = CC_KEY_2},
    {ONLY(CC_WALLED_KEY_3), .product = CC_KEY_3},
    {CC_BOMB, CC_LIT_BOMB_7, .product = CC_BOMB_EXPLOSION_1},
    {CC_ROCKET_LAUNCHER, CC_ROCKET_DOWN, .product = CC_EXPLOSION_1},
    {ONLY(CC_PLAYER_WITH_BOMB), .product = CC_BOMB},
    {ONLY(CC_PLAYER_WITH_LAUNCHER), .product = CC_ROCKET_LAUNCHER},
    {CC_PLAYER_WITH_BOMB, CC_PLAYER_HAMMERING_RIGHT, .product = CC_PLAYER},
    {ONLY(CC_GLUED_PLAYER), .product = CC_EXPLOSION_1},
    {CC_NUT_CRACK_1, CC_NUT_CRACK_4, .product = CC_DIAMOND},
    {CC_CLOCK_BIRTH_1, CC_CLOCK_BIRTH_4, .product = CC_CLOCK},
    {CC_BOMB_EXPLOSION_1, CC_BOMB_EXPLOSION_4, BY(bomb_explosion_effect)},
    {CC_NITRO_EXPLOSION_1, CC_NITRO_EXPLOSION_4, BY(nitro_explosion_effect)},
    {CC_AMOEBA_2_EXPLOSION_1, CC_AMOEBA_2_EXPLOSION_4, BY(amoeba_2_explosion_effect)},
};

/* Each element in these runs becomes the one numbered after it. */
static const struct {
    cc_element first, last;
} SUCCESSIONS[] = {
    {CC_INBOX, CC_PLAYER_BIRTH_3},
    {CC_EXIT, CC_EXIT},
    {CC_HIDDEN_EXIT, CC_HIDDEN_EXIT},
    {CC_EXPLOSION_1, CC_EXPLOSION_2},
    {CC_EXPLOSION_4, CC_EXPLOSION_4},
    {CC_DIAMOND_BIRTH_1, CC_DIAMOND_BIRTH_4},
    {CC_BOULDER_BIRTH_1, CC_BOULDER_BIRTH_3},
    {CC_STEEL_BIRTH_1, CC_STEEL_BIRTH_3},
};

const uint8_t CC_GHOST_LEAVINGS[CC_GHOST_LEAVING_COUNT] = {
    CC_SPACE,    CC_SPACE,   CC_DIRT,    CC_DIRT,  CC_CLOCK,
    CC_CLOCK,    CC_EXIT,    CC_BOMB,    CC_BOMB,  CC_PLAYER,
    CC_GHOST,    CC_BLADDER, CC_DIAMOND, CC_SWEET, CC_WAITING_BOULDER,
    CC_BITER_UP,
};

bool cc_set_has_any(const cc_element_set *set, cc_element first, cc_element last) {
    return memchr(set->has + first, true, last - first + 1);
}

static void follow_once(const cc_cave_settings *settings, cc_element_set *set) {
    bool *has = set->has;
    for (size_t i = 0; i < CC_COUNT_OF(SUCCESSIONS); i++)
        for (cc_element stage = SUCCESSIONS[i].first; stage <= SUCCESSIONS[i].last; stage++)
            has[stage + 1] |= has[stage];
    for (const change *row = CHANGES; row < CHANGES + CC_COUNT_OF(CHANGES); row++)
        if (cc_set_has_any(set, row->first, row->last) && (row->with == CC_SPACE || has[row->with]))
            has[row->setting ? ((const uint8_t *)settings)[row->setting] : row->product] = true;
    for (int pair = 0; pair < CC_SLIME_PAIRS; pair++)
        has[settings->slime_pairs[pair][1]] |= has[CC_SLIME] && has[settings->slime_pairs[pair][0]];
    has[CC_CLOCK_BIRTH_1] |=
        cc_set_has_any(set, CC_BLADDER, CC_BLADDER_8) && has[settings->bladder_converter];
    if (cc_set_has_any(set, CC_GHOST_EXPLOSION_1, CC_GHOST_EXPLOSION_4))
        for (int i = 0; i < CC_GHOST_LEAVING_COUNT; i++)
            has[CC_GHOST_LEAVINGS[i]] = true;
}

void cc_possible_follow(const cc_cave *cave, cc_element_set *set) {
    cc_element_set before;
    do {
        before = *set;
        follow_once(&cave->settings, set);
    } while (memcmp(&before, set, sizeof before) != 0);
}

cc_element_set cc_possible_elements(const cc_cave *cave, const uint8_t *cells) {
    cc_element_set set = {0};
    for (int at = 0; at < cave->width * cave->height; at++)
        set.has[cells[at]] = true;
    cc_possible_follow(cave, &set);
    return set;
}

bool cc_possible_is_classic(const cc_cave *cave, const cc_element_set *possible) {
    const cc_cave_settings *settings = &cave->settings;
    bool flies_reverse = cc_set_has_any(possible, CC_FIREFLY_LEFT, CC_BUTTERFLY_DOWN) &&
                         (settings->creatures_start_reversed || settings->reversal_time != 0);
    bool slowed = settings->hammered_walls_reappear && settings->scheduling == CC_SCHEDULING_CRDR7;
    return !cc_set_has_any(possible, (cc_element)CC_CLASSIC_COUNT, CC_ELEMENT_COUNT - 1) &&
           !flies_reverse && !slowed && settings->gravity == CC_GRAVITY_DOWN && !cave->marked;
}

cc_status cc_possible_check(const cc_cave *cave, const cc_element_set *possible, cc_error *err) {
    /* The first by name, so that the reason does not depend on how the file is laid out. */
    const char *first = NULL;
    for (int i = 0; i < cave->foreign_count; i++) {
        const char *name = cave->foreign[i].text;
        if (possible->has[CC_FIRST_FOREIGN + i] && (!first || strcmp(name, first) < 0))
            first = name;
    }
    return first ? cc_fail(err, CC_UNSUPPORTED, "unsupported element %s", first) : CC_OK;
}
