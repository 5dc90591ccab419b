/* Fireflies, butterflies and the amoeba. */
#include "core/rules/cells.h"
#include "core/rules/explosion.h"

enum { SIDES = 4, TURN_RIGHT = 1, TURN_LEFT = SIDES - 1 };

/* In the order of a fly's four elements. */
static const cc_direction FACINGS[SIDES] = {CC_LEFT, CC_UP, CC_RIGHT, CC_DOWN};

static inline unsigned traits_around(const cc_sim *sim, int cell) {
    unsigned traits = 0;
    for (int side = 0; side < SIDES; side++)
        traits |= CC_ELEMENT_RULES[look(sim, cell, FACINGS[side])].traits;
    return traits;
}

static void set_off(cc_sim *sim, int cell) {
    for (int side = 0; side < SIDES; side++)
        sim->now.doomed |= look(sim, cell, FACINGS[side]) == CC_DOLL;
    cc_explode(sim, cell, CC_DEATH_NONE, CC_NOBODY);
}

void cc_fly_turn(cc_sim *sim, int cell) {
    if (traits_around(sim, cell) & CC_SETS_OFF_FLIES) {
        set_off(sim, cell);
        return;
    }
    bool firefly = has_trait(sim->cells[cell], CC_FIREFLY);
    cc_element kind = firefly ? CC_FIREFLY_LEFT : CC_BUTTERFLY_LEFT;
    unsigned ahead = sim->cells[cell] - kind;
    unsigned preferred = (ahead + (firefly ? TURN_LEFT : TURN_RIGHT)) % SIDES;
    unsigned other = (ahead + (firefly ? TURN_RIGHT : TURN_LEFT)) % SIDES;
    if (is_empty(sim, cell, FACINGS[preferred]))
        move(sim, cell, FACINGS[preferred], kind + preferred);
    else if (is_empty(sim, cell, FACINGS[ahead]))
        move(sim, cell, FACINGS[ahead], kind + ahead);
    else
        put(sim, cell, kind + other);
}

static void maybe_grow(cc_sim *sim, int cell) {
    static const cc_direction DRAWN[SIDES] = {CC_UP, CC_DOWN, CC_LEFT, CC_RIGHT};
    const cc_cave_settings *settings = &sim->settings;
    if (!chance(sim,
                sim->now.amoeba_fast ? settings->amoeba_fast_growth : settings->amoeba_slow_growth))
        return;
    int target = neighbour(sim, cell, DRAWN[cc_twister_below(&sim->random.main, SIDES)]);
    if (has_trait(sim->cells[target], CC_AMOEBA_FOOD))
        put(sim, target, CC_AMOEBA);
}

static void live(cc_sim *sim, int cell) {
    sim->scan.amoeba_count++;
    if (!sim->scan.amoeba_has_room && traits_around(sim, cell) & CC_AMOEBA_FOOD) {
        sim->scan.amoeba_has_room = true;
        sim->now.amoeba = CC_AMOEBA_AWAKE;
    }
    if (sim->now.amoeba == CC_AMOEBA_AWAKE)
        maybe_grow(sim, cell);
}

void cc_amoeba_turn(cc_sim *sim, int cell) {
    bool shocked = sim->scan.amoeba_shocked && !sim->scan.amoeba_has_room;
    if (shocked || sim->now.amoeba == CC_AMOEBA_ENCLOSED)
        put(sim, cell, sim->settings.amoeba_enclosed_effect);
    else if (sim->now.amoeba == CC_AMOEBA_TOO_BIG)
        put(sim, cell, sim->settings.amoeba_too_big_effect);
    else
        live(sim, cell);
}
