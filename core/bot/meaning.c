#include "core/bot/meaning.h"

#include "core/board/input.h"
#include "core/rules/cave_scene.h"

#define OPEN CC_DIRT
#define PASSING CC_EXPLOSION_5 /* in the way for a moment */
#define SOLID CC_WALL
#define FORBIDDEN CC_GRAVESTONE /* like steel, but never tried as a hidden exit */

/* Where an element's look-alike would mislead. */
static const uint8_t MEANINGS[CC_ELEMENT_COUNT] = {
    [CC_KEY_1] = OPEN,
    [CC_KEY_2] = OPEN,
    [CC_KEY_3] = OPEN,
    [CC_RELEASE_KEY] = OPEN,
    [CC_CLOCK] = OPEN,
    [CC_SWEET] = OPEN,
    [CC_HAMMER] = OPEN,
    [CC_BOMB] = OPEN,
    [CC_ROCKET_LAUNCHER] = OPEN,
    [CC_EATABLE_WALL] = OPEN,
    [CC_EATABLE_STEEL] = OPEN,
    [CC_DIRT_BALL_FALLING] = PASSING,
    [CC_LOOSE_DIRT_FALLING] = PASSING,
    [CC_FLYING_BOULDER_FALLING] = PASSING,
    [CC_FLYING_DIAMOND_FALLING] = PASSING,
    [CC_CLOCK_BIRTH_1] = PASSING,
    [CC_CLOCK_BIRTH_2] = PASSING,
    [CC_CLOCK_BIRTH_3] = PASSING,
    [CC_CLOCK_BIRTH_4] = PASSING,
    [CC_BOX] = SOLID,
    [CC_GLUED_DIRT] = SOLID,
    [CC_GLUED_BOULDER] = SOLID,
    [CC_GLUED_DIAMOND] = SOLID,
    [CC_GLUED_PLAYER] = SOLID,
    [CC_MEGA_BOULDER] = SOLID,
    [CC_LAVA] = FORBIDDEN,
    [CC_TRAPPED_DIAMOND] = FORBIDDEN,
};

cc_element cc_meaning_of(const cc_scene *scene, int cell, cc_element element) {
    const int32_t *extras = scene->extras;
    if (MEANINGS[element])
        return MEANINGS[element];
    if (element >= CC_DOOR_1 && element <= CC_DOOR_3)
        return extras[CC_EXTRA_KEYS + element - CC_DOOR_1] > 0 ? OPEN : SOLID;
    if (element == CC_CHASING_BOULDER && !(extras[CC_EXTRA_FLAGS] & CC_SWEET_EATEN))
        return SOLID;
    cc_element look = scene->cells[cell];
    bool falls_down =
        extras[CC_EXTRA_GRAVITY] == CC_DOWN && !(extras[CC_EXTRA_FLAGS] & CC_WEIGHTLESS);
    if (!falls_down && (look == CC_BOULDER_FALLING || look == CC_DIAMOND_FALLING))
        return PASSING;
    /* Routes push only left and right. */
    bool falls_sideways =
        extras[CC_EXTRA_GRAVITY] == CC_LEFT || extras[CC_EXTRA_GRAVITY] == CC_RIGHT;
    return falls_sideways && look == CC_BOULDER ? SOLID : look;
}
