/* What acts without leaving its cell: slime, expanding walls, acid, water, and what opens. */
#include "core/rules/credit.h"
#include "core/rules/heading.h"
#include "core/rules/report.h"

enum { NOTHING = -1 };

static bool slime_opens(cc_sim *sim) {
    if (sim->settings.slime_predictable)
        return !(cc_c64_next(&sim->random.c64) & sim->settings.slime_mask[sim->level]);
    return chance(sim, sim->settings.slime_permeability[sim->level]);
}

static int sinks_as(const cc_sim *sim, cc_contents contents) {
    for (int pair = 0; pair < CC_SLIME_PAIRS; pair++)
        if (contents == sim->settings.slime_pairs[pair][0])
            return sim->settings.slime_pairs[pair][1];
    return contents == CC_WAITING_BOULDER || contents == CC_CHASING_BOULDER ? contents : NOTHING;
}

static int rises_as(cc_contents contents) {
    return contents == CC_BLADDER || has_trait(contents, CC_HANGS) ? contents + 1 : NOTHING;
}

static void pass_slime(cc_sim *sim, int cell, cc_direction way, int product) {
    int from = neighbour(sim, cell, opposite(way)), to = neighbour(sim, cell, way);
    cc_write_cell(sim, to, product, way);
    put(sim, from, CC_SPACE);
    inherit_credit(sim, from, to);
    carry_credit(sim, from, to);
}

/* The draw is looked at last, as it cannot be predicted and mostly there is nothing to let by. */
static void seep(cc_sim *sim, int cell, cc_direction down, cc_direction up) {
    bool opens = slime_opens(sim);
    cc_contents above = look(sim, cell, up), below = look(sim, cell, down);
    bool sinks = has_trait(below, CC_EMPTY), rises = sim->is_later && has_trait(above, CC_EMPTY);
    int product = sinks ? sinks_as(sim, above) : rises ? rises_as(below) : NOTHING;
    if (product != NOTHING && opens)
        pass_slime(sim, cell, sinks ? down : up, product);
}

void cc_slime_turn(cc_sim *sim, int cell) {
    cc_direction down = sim->now.gravity, up = opposite(down);
    do
        seep(sim, cell, down, up);
    while (scan_along(sim, &cell, CC_SLIME));
}

static bool fill(cc_sim *sim, int cell, cc_direction side, cc_element element) {
    if (!is_empty(sim, cell, side))
        return false;
    put(sim, neighbour(sim, cell, side), element);
    return true;
}

void cc_expanding_turn(cc_sim *sim, int cell) {
    cc_element wall = sim->cells[cell];
    if (wall == CC_EXPANDING_WALL || wall == CC_EXPANDING_STEEL) {
        for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
            fill(sim, cell, side, wall);
        if (!(traits_around(sim, cell) & CC_EMPTY))
            bits_remove(sim->awake, cell);
        return;
    }
    bool sideways = (wall == CC_EXPANDING_WALL_H || wall == CC_EXPANDING_STEEL_H) !=
                    has_flag(sim, CC_WALLS_SWAPPED);
    if (!fill(sim, cell, sideways ? CC_LEFT : CC_UP, wall) &&
        !fill(sim, cell, sideways ? CC_RIGHT : CC_DOWN, wall))
        bits_remove(sim->awake, cell);
}

void cc_acid_turn(cc_sim *sim, int cell) {
    /* Unlike any other chance, this one includes its bound. */
    if (!chance(sim, sim->settings.acid_probability + 1))
        return;
    put(sim, cell, sim->settings.acid_effect);
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
        if (matches(look(sim, cell, side), sim->settings.acid_eats))
            put(sim, neighbour(sim, cell, side), CC_ACID);
    cc_emit(sim, CC_EVENT_WORK, CC_NOBODY, cell, CC_ACID);
}

void cc_water_turn(cc_sim *sim, int cell) {
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
        if (side != CC_DOWN || !sim->settings.water_stays_up)
            fill(sim, cell, side, CC_WATER_1);
}

void cc_exit_turn(cc_sim *sim, int cell) {
    if (sim->now.gate_open)
        put(sim, cell, sim->cells[cell] == CC_EXIT ? CC_EXIT_OPEN : CC_HIDDEN_EXIT_OPEN);
}

void cc_trapped_diamond_turn(cc_sim *sim, int cell) {
    if (has_flag(sim, CC_RELEASE_KEY_HELD))
        put(sim, cell, CC_DIAMOND);
}
