#include "tests/support/soup_cave.h"

#include <stdlib.h>

#include "core/bot/dice.h"
#include "core/cave/bdcff/keys.h"
#include "core/cave/grid.h"
#include "tests/support/test.h"

enum { WIDTH = 18, HEIGHT = 14 };

static void vary_flags_and_elements(cc_cave *cave, cc_dice *dice) {
    for (const cc_key *key = CC_CAVE_KEYS; key->name; key++) {
        for (const cc_key_field *field = key->fields; field->type; field++) {
            uint8_t *value = (uint8_t *)cave + field->offset;
            if (field->type == CC_VALUE_FLAG && cc_dice_one_in(dice, 3))
                *value = !*value;
            if (field->type == CC_VALUE_ELEMENT && cc_dice_one_in(dice, 10))
                *value = cc_dice_below(dice, CC_ELEMENT_COUNT);
        }
    }
}

cc_cave soup_cave(uint64_t seed) {
    static const uint8_t COMMON[] = {CC_SPACE, CC_SPACE,   CC_SPACE,   CC_SPACE,   CC_DIRT,
                                     CC_DIRT,  CC_BOULDER, CC_BOULDER, CC_DIAMOND, CC_WALL};
    static const uint8_t NEAR_START[] = {CC_GRAVITY_SWITCH, CC_POT, CC_HAMMER, CC_BOMB};
    cc_dice dice = {seed};
    cc_cave cave;
    assert_ok(cc_cave_init(&cave, NULL));
    vary_flags_and_elements(&cave, &dice);
    cc_cave_settings *settings = &cave.settings;
    settings->gravity = cc_dice_below(&dice, 4);
    settings->gravity_change_time = 1;
    settings->skeletons_for_pot = 0;
    settings->reappear_ticks = 9;
    settings->reversal_time = cc_dice_below(&dice, 3);
    for (int level = 0; level < CC_LEVELS; level++)
        settings->hatching_delay_ticks[level] = 1;
    cave.width = WIDTH;
    cave.height = HEIGHT;
    cave.window = (cc_rect){0, 0, WIDTH - 1, HEIGHT - 1};
    cave.map = malloc((size_t)WIDTH * HEIGHT);
    assert_non_null(cave.map);
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
        cave.map[cell] = cc_dice_one_in(&dice, 5)
                             ? cc_dice_below(&dice, CC_ELEMENT_COUNT)
                             : COMMON[cc_dice_below(&dice, CC_COUNT_OF(COMMON))];
    int start = WIDTH * HEIGHT / 2 + WIDTH / 2;
    const int beside[] = {start - 1, start + 1, start - WIDTH, start + WIDTH};
    cave.map[start] = CC_INBOX;
    for (size_t i = 0; i < CC_COUNT_OF(beside); i++)
        cave.map[beside[(i + seed) % CC_COUNT_OF(beside)]] = NEAR_START[i];
    assert_ok(cc_cave_assess(&cave, NULL));
    return cave;
}
