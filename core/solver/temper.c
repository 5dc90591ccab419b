#include "core/solver/temper.h"

#include "core/solver/findings.h"

#include <stddef.h>

#include "core/base/status.h"

cc_temper cc_plain_temper(const cc_cave_settings *settings, const cc_scene *scene, int pass) {
    static const int WALL_WORTHS[] = {-20, 0, 0, 20};
    cc_dice dice = {pass};
    cc_temper temper = {
        .is_plain = true,
        .rules = {.line_shift = settings->line_shift,
                  .max_barrier = 15,
                  .amoeba_limit = 200,
                  .enclosed_pays = true},
        .variety = 200,
        .barrier_cost = 4,
        .lure = 1,
        .gap_cost = 8,
        .mill_weight = 1,
        .exit_cost = 20,
        .hazard = 1,
        .slot_ticks = 6,
    };
    cc_tactic_weights(scene, NULL, temper.tactics);
    if (pass == 0)
        return temper;
    temper.variety = 100 << cc_dice_below(&dice, 4);
    temper.curiosity = cc_dice_one_in(&dice, 4) ? 0 : 50 << cc_dice_below(&dice, 4);
    temper.barrier_cost = 4 << cc_dice_below(&dice, 4);
    temper.lure = cc_dice_below(&dice, 4);
    temper.gap_cost = 2 << cc_dice_below(&dice, 5);
    temper.wall_worth = WALL_WORTHS[cc_dice_below(&dice, CC_COUNT_OF(WALL_WORTHS))];
    temper.mill_weight = 1 + cc_dice_below(&dice, 3);
    temper.prepare_ticks = 16 << cc_dice_below(&dice, 5);
    temper.prepare_ticks += cc_dice_below(&dice, temper.prepare_ticks);
    return temper;
}

static bool pays(uint8_t element) {
    return element < CC_CLASSIC_COUNT &&
           (CC_KIND_OF[element] == CC_KIND_DIAMOND || CC_KIND_OF[element] == CC_KIND_BUTTERFLY);
}

cc_temper cc_neutral_temper(const cc_cave_settings *settings, int level, const cc_scene *scene) {
    cc_temper temper = cc_plain_temper(settings, scene, 0);
    temper.is_plain = false;
    temper.rules = (cc_survey_rules){
        .line_shift = settings->line_shift,
        .slants = settings->diagonal_movement,
        .max_barrier = CC_MAX_BARRIER,
        .swarm_barrier = 3,
        .stuck_barrier = 14,
        .flyless_barrier = scene->details ? 0 : 20,
        .plans_blasts = !scene->details, /* as later caves have other means */
        .amoeba_limit = settings->amoeba.threshold[level - 1],
        .enclosed_pays = pays(settings->amoeba.enclosed_effect),
        .overgrown_pays = pays(settings->amoeba.too_big_effect),
        .milling_pays = settings->magic_converts_amoeba,
    };
    temper.barrier_cost = 8;
    temper.gap_cost = 2;
    temper.dam_cost = 8;
    temper.exit_cost = 60;
    temper.greed = 50;
    temper.yield = 7;
    temper.dread = 1500;
    temper.fly_worth = 10;
    temper.frugality = 300;
    temper.bait = 7;
    temper.mill_weight = 5;
    temper.mill_pace = 6;
    temper.rules.amoeba_passes = temper.rules.enclosed_pays;
    return temper;
}

#define WEIGHT(name, ...)                                                                          \
    {                                                                                              \
        offsetof(cc_temper, name), CC_COUNT_OF(((const int[]){__VA_ARGS__})), {                    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* A value that is listed twice is drawn twice as often. */
static const struct {
    size_t offset;
    int count, choices[7];
} WEIGHTS[] = {
    WEIGHT(variety, 100, 200, 400, 800),
    WEIGHT(curiosity, 5, 25, 25, 50, 100, 200, 400),
    WEIGHT(barrier_cost, 3, 6, 12, 24),
    WEIGHT(rules.stuck_barrier, 3, 5, 8, CC_STUCK_FOR_GOOD, CC_STUCK_FOR_GOOD),
    WEIGHT(thrift, 0, 100, 300, 800, 800),
    WEIGHT(rut_cost, 75, 150, 300, 600),
    WEIGHT(dread, 0, 1000, 5000),
    WEIGHT(yield, 6, 8, 9, 9),
    WEIGHT(lure, 1, 1, 2, 2, 3, 3),
    WEIGHT(gap_cost, 0, 0, 2, 8, 24),
    WEIGHT(dam_cost, 4, 8, 16),
    WEIGHT(slot_ticks, 6, 18, 24, CC_LONGEST_SLOT, CC_LONGEST_SLOT),
    WEIGHT(hazard, 1, 3, 5),
    WEIGHT(dodging, 0, 2, 4),
    WEIGHT(wall_worth, -20, -5, 0, 0, 0, 5, 10),
    WEIGHT(mill_weight, 3, 3, 6, 6, 12),
    WEIGHT(mill_pace, 3, 8, 16, 32, 64),
    WEIGHT(exit_cost, 20, 60, 150, 400, 400),
    WEIGHT(surplus, 0, 1, 2, 4),
    WEIGHT(fly_worth, -40, 0, 0, 30, 80, 200),
    WEIGHT(frugality, 0, 100, 300, 1000),
    WEIGHT(bait, 0, 3, 3, 8, 16),
    WEIGHT(feed, 0, 2, 6),
    WEIGHT(growth, 0, 0, 3, 10),
    WEIGHT(dirt_worth, 0, 0, 0, 0, 0, 1),
    WEIGHT(height_worth, 0, 0, 0, 2, 8),
    WEIGHT(greed, 0, 0, 0, 20, 50),
    WEIGHT(patience, 1, 1, 2, 4),
    WEIGHT(haste, 0, 1, 1, 2, 4, 8),
    WEIGHT(restlessness, 4, 8, 8, 16, 16, 24),
    WEIGHT(tolerance, 10, 40, 120, 250, 400),
};

cc_temper cc_drawn_temper(const cc_temper *neutral, const cc_temper *model, const cc_scene *scene,
                          cc_dice *dice) {
    cc_temper temper = model ? *model : *neutral;
    temper.only_prepares = false;
    temper.prepare_ticks = 0;
    temper.rules.dam = NULL;
    temper.ripening = CC_RIPE - CC_IN_CLOSED_AMOEBA;
    /* Not always, as a fly cannot follow a tunnel that slants. */
    temper.rules.slants = neutral->rules.slants && !cc_dice_one_in(dice, 3);
    if (!model || cc_dice_one_in(dice, 3)) {
        cc_tactic_weights(scene, dice, temper.tactics);
        temper.rules.amoeba_plugs = !cc_dice_one_in(dice, 3);
        temper.rules.amoeba_passes = cc_dice_one_in(dice, 2);
    }
    for (size_t i = 0; i < CC_COUNT_OF(WEIGHTS); i++)
        if (!model || cc_dice_one_in(dice, 4))
            *(int *)((char *)&temper + WEIGHTS[i].offset) =
                WEIGHTS[i].choices[cc_dice_below(dice, WEIGHTS[i].count)];
    return temper;
}
