/* Bladders gather strength for eight stages and then rise a cell. */
#include "core/rules/heading.h"
#include "core/rules/report.h"

static bool is_converted(const cc_sim *sim, int cell, cc_direction up) {
    uint8_t converter = sim->settings.bladder_converter;
    return matches(look(sim, cell, up), converter) ||
           matches(look(sim, cell, cc_direction_turned(up, CLOCKWISE)), converter) ||
           matches(look(sim, cell, cc_direction_turned(up, ANTICLOCKWISE)), converter);
}

static void strain(cc_sim *sim, int cell, cc_direction way, cc_element arrives_as) {
    if (sim->cells[cell] == CC_BLADDER_8)
        cc_move(sim, cell, way, arrives_as);
    else
        put(sim, cell, sim->cells[cell] + 1);
}

static bool try_slide(cc_sim *sim, int cell, cc_direction up, int turn) {
    cc_direction side = cc_direction_turned(up, turn);
    if (!has_trait(look(sim, cell, up), slope_towards(side)) ||
        !is_clear_beside(sim, cell, up, turn))
        return false;
    strain(sim, cell, side, CC_BLADDER_8);
    return true;
}

void cc_bladder_turn(cc_sim *sim, int cell) {
    cc_direction up = opposite(lesser_gravity(sim));
    cc_contents above = look(sim, cell, up);
    if (is_converted(sim, cell, up)) {
        put(sim, cell, CC_CLOCK_BIRTH_1);
        cc_emit(sim, CC_EVENT_WORK, CC_NOBODY, cell, CC_BLADDER);
    } else if (has_trait(above, CC_EMPTY)) {
        strain(sim, cell, up, CC_BLADDER_1);
    } else if (!has_trait(above, CC_BRICK) || !has_trait(above, slope_towards(up))) {
        put(sim, cell, CC_BLADDER_1);
    } else if (!try_slide(sim, cell, up, ANTICLOCKWISE)) {
        try_slide(sim, cell, up, CLOCKWISE);
    }
}

void cc_spender_turn(cc_sim *sim, int cell) {
    cc_direction up = opposite(lesser_gravity(sim));
    if (!is_empty(sim, cell, up))
        return;
    cc_write_cell(sim, neighbour(sim, cell, up), CC_BLADDER, up);
    put(sim, cell, CC_STEEL_BIRTH_1);
    cc_emit(sim, CC_EVENT_WORK, CC_NOBODY, cell, CC_BLADDER_SPENDER);
}
