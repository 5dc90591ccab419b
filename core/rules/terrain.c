/* What acts without leaving its cell: slime, expanding walls, exits and numbered stages. */
#include "core/rules/cells.h"
#include "core/rules/credit.h"

static bool slime_opens(cc_sim *sim) {
    if (sim->settings.slime_predictable)
        return !(cc_c64_next(&sim->random.c64) & sim->settings.slime_mask[sim->level]);
    return chance(sim, sim->settings.slime_permeability[sim->level]);
}

void cc_slime_turn(cc_sim *sim, int cell) {
    if (!slime_opens(sim) || !is_empty(sim, cell, CC_DOWN))
        return;
    int above = neighbour(sim, cell, CC_UP);
    int below = neighbour(sim, cell, CC_DOWN);
    /* A pair may name a non-classic element, whose number can equal that of a marked one. */
    if (sim->cells[above] & CC_MARK)
        return;
    for (int pair = 0; pair < CC_SLIME_PAIRS; pair++) {
        if (sim->cells[above] == sim->settings.slime_pairs[pair][0]) {
            cc_write_cell(sim, below, sim->settings.slime_pairs[pair][1], CC_DOWN);
            put(sim, above, CC_SPACE);
            inherit_credit(sim, above, below);
            carry_credit(sim, above, below);
            return;
        }
    }
}

static bool expand(cc_sim *sim, int cell, cc_direction side) {
    if (!is_empty(sim, cell, side))
        return false;
    put(sim, neighbour(sim, cell, side), sim->cells[cell]);
    return true;
}

void cc_expanding_turn(cc_sim *sim, int cell) {
    if (sim->cells[cell] == CC_EXPANDING_WALL) {
        for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
            expand(sim, cell, side);
        return;
    }
    bool sideways =
        (sim->cells[cell] == CC_EXPANDING_WALL_H) != sim->settings.expanding_wall_swapped;
    if (!expand(sim, cell, sideways ? CC_LEFT : CC_UP))
        expand(sim, cell, sideways ? CC_RIGHT : CC_DOWN);
}

void cc_exit_turn(cc_sim *sim, int cell) {
    if (sim->now.gate_open)
        put(sim, cell, sim->cells[cell] == CC_EXIT ? CC_EXIT_OPEN : CC_HIDDEN_EXIT_OPEN);
}

static cc_element next_stage(const cc_cave_settings *settings, cc_element stage) {
    switch (stage) {
    case CC_EXPLOSION_3:
        return settings->explosion_3_effect;
    case CC_EXPLOSION_5:
        return settings->explosion_effect;
    case CC_DIAMOND_BIRTH_5:
        return settings->diamond_birth_effect;
    case CC_BOULDER_BIRTH_4:
        return CC_BOULDER;
    case CC_STEEL_BIRTH_4:
        return CC_STEEL;
    default:
        return stage + 1;
    }
}

void cc_stage_turn(cc_sim *sim, int cell) {
    put(sim, cell, next_stage(&sim->settings, sim->cells[cell]));
}
