#include "core/generator/features.h"

#include <string.h>

#include "core/base/status.h"
#include "core/cave/element_names.h"

enum { STENCIL_ROWS = 5 };

typedef struct {
    int from_difficulty, cost, weight;
    const char *rows[STENCIL_ROWS]; /* map characters; a hyphen leaves the cell alone */
} feature;

/* clang-format off */
static const feature FEATURES[] = {
    /* A lode. */
    {1, 0, 2, {"--.d.--",
               "-.ddd.-",
               ".ddddd.",
               "-.....-"}},
    /* A slanting vein. */
    {1, 0, 2, {"---.dd.",
               "--.dd.-",
               "-.dd.--",
               ".dd.---",
               "-..----"}},
    /* A silo to tap from below. */
    {1, 1, 5, {"-wrrrw-",
               "-wdddw-",
               "-wdddw-",
               "--w.w--",
               "--. .--"}},
    /* A stair with a boulder waiting at the top. */
    {2, 1, 5, {".r.----",
               ".d .---",
               "-.d .--",
               "--.d d.",
               "---...-"}},
    /* A hoard, with a butterfly walled in beside it. */
    {3, 2, 5, {"--.r.--",
               ".d...d.",
               ".dw wd.",
               ".dwcwd.",
               "-.www.-"}},
    /* A crown. */
    {1, 0, 2, {"d.d.d",
               ".d.d.",
               "-...-"}},
    /* Diamonds under a lid of boulders. */
    {1, 1, 5, {".rrr.",
               ".ddd.",
               "-...-"}},
    /* An arch to reach into. */
    {1, 1, 5, {"-.r.-",
               ".rdr.",
               "rdddr",
               "....."}},
    /* A heap that slides when it is touched. */
    {1, 1, 4, {"-.r.-",
               ".drd.",
               ".rdr.",
               ".d.d.",
               "-...-"}},
    /* A niche with a boulder to push aside. */
    {1, 1, 3, {"-. r.-",
               "-wwdww",
               "-wdddw",
               "--www-"}},
    /* A firefly on its rounds. */
    {2, 2, 8, {"-.....-",
               ".Q    .",
               ". ddd .",
               ". ... .",
               ".     ."}},
    /* A firefly asleep in the lode. */
    {2, 2, 5, {"-.d.-",
               ".ddd.",
               "d.Q.d",
               "-...-"}},
    /* Diamonds that drip through slime. */
    {3, 2, 4, {"-wdddw-",
               "-wsssw-",
               "-.   .-",
               "-.   .-",
               "--...--"}},
    /* A butterfly, and a boulder to drop on it. */
    {3, 2, 8, {"--.r.--",
               "-d...d-",
               "-.. ..-",
               ".c    .",
               "-.....-"}},
    /* A mill that turns boulders into diamonds. */
    {4, 2, 6, {".rrr.",
               ".....",
               "wMMMw",
               ".   .",
               "-...-"}},
    /* A wall that closes behind you. */
    {4, 3, 6, {"-.....-",
               "x.ddd.x",
               "-..d..-",
               "--...--"}},
    /* Two fireflies round one prize. */
    {4, 3, 7, {"-.....-",
               ".Q    .",
               ". ddd .",
               ". ... .",
               ".    O."}},
    /* An amoeba with a way out. */
    {5, 4, 7, {"-.d.d.-",
               "-ww.ww-",
               "-w.a.w-",
               "--www--"}},
};
/* clang-format on */

/* Cheap features are rare while there is much left to spend, and repeats are rarer still. */
static int weight_of(const cc_feature_pool *pool, size_t index) {
    const feature *one = &FEATURES[index];
    if (one->from_difficulty > pool->difficulty || one->cost > pool->budget)
        return 0;
    if (pool->used >> index & 1)
        return 1;
    return one->weight * (4 + one->cost * pool->budget / 2);
}

static const feature *buy(cc_feature_pool *pool, cc_dice *dice) {
    int total = 0;
    for (size_t i = 0; i < CC_COUNT_OF(FEATURES); i++)
        total += weight_of(pool, i);
    size_t chosen = 0;
    for (int roll = cc_dice_below(dice, total); (roll -= weight_of(pool, chosen)) >= 0;)
        chosen++;
    pool->used |= 1U << chosen;
    pool->budget -= FEATURES[chosen].cost;
    return &FEATURES[chosen];
}

void cc_stamp_feature(cc_feature_pool *pool, cc_plot plot, cc_spot centre, cc_dice *dice) {
    const feature *chosen = buy(pool, dice);
    int facing = cc_dice_one_in(dice, 2) ? 1 : -1;
    int width = (int)strlen(chosen->rows[0]), height = 1;
    while (height < STENCIL_ROWS && chosen->rows[height])
        height++;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            cc_spot at = {centre.x + facing * (x - width / 2), centre.y - height / 2 + y};
            if (chosen->rows[y][x] != '-')
                cc_stamp_disc(plot, at, 0, (uint8_t)cc_element_from_map_char(chosen->rows[y][x]));
        }
    }
}
