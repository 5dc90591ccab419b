/* Replicators and conveyors. */
#include "core/rules/credit.h"
#include "core/rules/heading.h"
#include "core/rules/report.h"

static bool runs(const cc_sim *sim, cc_cave_flag power) {
    return has_flag(sim, power) && !has_flag(sim, CC_WEIGHTLESS);
}

void cc_replicator_turn(cc_sim *sim, int cell) {
    cc_direction down = sim->now.gravity;
    if (!runs(sim, CC_REPLICATORS_ON) || sim->later.replicator_wait > 0 ||
        !is_empty(sim, cell, down))
        return;
    cc_contents model = look(sim, cell, opposite(down));
    if (model & CC_MARK || has_trait(model, CC_MINER) || model == CC_SPACE)
        return;
    cc_write_cell(sim, neighbour(sim, cell, down), model, down);
    cc_emit(sim, CC_EVENT_WORK, CC_NOBODY, cell, CC_REPLICATOR);
}

static void carry(cc_sim *sim, int belt, cc_direction side, cc_direction way) {
    int load = neighbour(sim, belt, side);
    unsigned carried = side == (cc_direction)sim->now.gravity ? CC_HANGS : CC_RIDES;
    if (!has_trait(sim->cells[load], carried) || !is_empty(sim, load, way))
        return;
    carry_credit(sim, load, neighbour(sim, load, way));
    cc_move(sim, load, way, sim->cells[load]);
}

void cc_conveyor_turn(cc_sim *sim, int cell) {
    if (!runs(sim, CC_BELTS_ON) || is_across(sim->now.gravity, CC_DOWN))
        return;
    bool leftwards = (sim->cells[cell] == CC_CONVEYOR_LEFT) != has_flag(sim, CC_BELTS_REVERSED);
    carry(sim, cell, CC_UP, leftwards ? CC_LEFT : CC_RIGHT);
    carry(sim, cell, CC_DOWN, leftwards ? CC_RIGHT : CC_LEFT);
}
