#include <stdlib.h>
#include <string.h>

#include "core/expedition/world.h"

enum {
    MAZE_SIDE = 4,
    FIRST_SIDE = 40,
    SIDE_GROWTH = 2,
    START_RADIUS = 4,
    LAIR_RADIUS = 6,
    SHOP_SETBACK = 27 * CELL / 16, /* any more could put the keeper in the outer wall */
    SHOPLESS_ODDS = 4,
    DEN_REACH = 2,
    PEACE = 12 * CELL, /* from the start to any den */

    BUDGET_PER_FLOOR = 5,
    FIRST_GIANT_FLOOR = 5,
    FIRST_FAINT_FLOOR = 6,
    VARIANT_ODDS = 5,
};

_Static_assert(FIRST_SIDE + (CC_EX_FLOORS - 1) * SIDE_GROWTH <= EX_MAX_SIDE, "floors fit");

/* Patches are walks of `length` steps, each a disc. */
static const struct {
    cc_ex_terrain terrain;
    int cells_per_patch, length, radius;
} PATCHES[] = {
    {CC_EX_SAND, 300, 6, 1},
    {CC_EX_GROWTH, 70, 7, 0},
    {CC_EX_ROCK, 90, 2, 0},
};

void ex_clear_floor(ex_world *world, int floor, int side) {
    world->floor = floor;
    world->dice.state = cc_scramble((uint64_t)world->seed << 8 | (uint64_t)floor);
    world->plot = (cc_plot){world->cells, side, side};
    memset(world->cells, CC_EX_BEDROCK, sizeof world->cells);
    world->surveyed_from = (cc_spot){0};
    world->bodies[0] =
        (ex_body){.kind = CC_EX_MINER, .size = CC_EX_NORMAL, .health = world->bodies[0].health};
    world->body_count = world->next_id = 1;
    world->foes = world->airborne_bits = world->throw_wait = 0;
    world->held = world->owned;
}

static cc_spot near(ex_world *world, cc_spot spot, int reach) {
    int x = spot.x + ex_between(world, -reach, reach);
    int y = spot.y + ex_between(world, -reach, reach);
    int last = world->plot.width - 2;
    return (cc_spot){least(most(x, 1), last), least(most(y, 1), last)};
}

/* Patches are drawn apart and laid only over open ground, so they never change the maze. */
static void scatter_patches(ex_world *world) {
    uint8_t cover[EX_MAX_CELLS] = {0};
    int side = world->plot.width;
    cc_plot plot = {cover, side, side};
    for (size_t i = 0; i < CC_COUNT_OF(PATCHES); i++) {
        for (int count = side * side / PATCHES[i].cells_per_patch; count > 0; count--) {
            cc_spot at = near(world, (cc_spot){side / 2, side / 2}, side / 2 - 1);
            for (int step = 0; step < PATCHES[i].length; step++, at = near(world, at, 1))
                cc_stamp_disc(plot, at, PATCHES[i].radius, PATCHES[i].terrain);
        }
    }
    for (int i = 0; i < side * side; i++)
        if (cover[i] && world->cells[i] == CC_EX_GROUND)
            world->cells[i] = cover[i];
}

int ex_cost(const ex_body *foe) {
    return EX_SPECIES[foe->kind].cost * (foe->size == CC_EX_GIANT ? 2 : 1) + foe->faint;
}

/* Its kind, size and faintness. A plain slime fits any budget, so this ends. */
static ex_body draw_foe(ex_world *world, int budget) {
    for (;;) {
        ex_body foe = {.kind = cc_dice_below(&world->dice, CC_EX_KIND_COUNT), .size = CC_EX_NORMAL};
        const ex_species *species = &EX_SPECIES[foe.kind];
        if (species->cost == 0 || species->first_floor > world->floor)
            continue;
        if (world->floor >= FIRST_GIANT_FLOOR && cc_dice_one_in(&world->dice, VARIANT_ODDS))
            foe.size = CC_EX_GIANT;
        foe.faint = world->floor >= FIRST_FAINT_FLOOR && cc_dice_one_in(&world->dice, VARIANT_ODDS);
        if (ex_cost(&foe) <= budget)
            return foe;
    }
}

/* On early floors foes keep to the nearer chambers, so that a floor is not a long search. */
static cc_spot pick_den(ex_world *world, const cc_layout *layout, const int *steps) {
    for (int tries = 0;; tries++) {
        int node = cc_dice_below(&world->dice, layout->count);
        cc_spot den = layout->nodes[node].at;
        if (steps[node] <= 4 + world->floor + tries / layout->count &&
            !vec_within(middle_of(den), world->bodies[0].at, PEACE))
            return den;
    }
}

/* Foes come in packs, which grow with depth. A den is in a chamber, so all round it is open. */
static void populate(ex_world *world, const cc_layout *layout, const int *steps) {
    for (int budget = BUDGET_PER_FLOOR * world->floor; budget > 0;) {
        cc_spot den = pick_den(world, layout, steps);
        for (int pack = ex_between(world, 1, 2) + world->floor / 2; pack > 0 && budget > 0;
             pack--) {
            ex_body drawn = draw_foe(world, budget);
            cc_spot spot = near(world, den, DEN_REACH);
            cc_stamp_disc(world->plot, spot, 0, CC_EX_GROUND);
            ex_body *foe = ex_spawn(world, drawn.kind, middle_of(spot));
            ex_resize(foe, drawn.size);
            foe->faint = drawn.faint;
            budget -= ex_cost(foe);
        }
    }
}

/* Fills in the passages from `start` to each node, and gives the farthest. */
static int measure_from(const cc_layout *layout, int start, int *steps) {
    memset(steps, -1, (size_t)layout->count * sizeof *steps);
    for (int node = start, count = 0; steps[node] < 0; node = layout->nodes[node].parent)
        steps[node] = count++;
    int farthest = 0;
    for (int node = 1; node < layout->count; node++) {
        if (steps[node] < 0)
            steps[node] = steps[layout->nodes[node].parent] + 1;
        if (steps[node] > steps[farthest])
            farthest = node;
    }
    return farthest;
}

/* The start is a dead end, and its shop stands out of the way to the exit. */
static void place_start_items(ex_world *world, const cc_layout *layout, int start) {
    cc_spot at = layout->nodes[start].at, exit = layout->nodes[layout->nodes[start].parent].at;
    cc_stamp_disc(world->plot, at, START_RADIUS, CC_EX_GROUND);
    world->bodies[0].at = middle_of(at);
    int side = at.y - exit.y > abs(at.x - exit.x) ? 1 : -1;
    if (world->floor == CC_EX_FLOORS || !cc_dice_one_in(&world->dice, SHOPLESS_ODDS))
        ex_open_shop(world, vec_add(middle_of(at), (vec){0, side * SHOP_SETBACK}), side);
}

void ex_build_floor(ex_world *world, int floor) {
    ex_clear_floor(world, floor, FIRST_SIDE + (floor - 1) * SIDE_GROWTH);
    cc_layout layout;
    cc_layout_dig(&layout, MAZE_SIDE, MAZE_SIDE, &world->dice);
    cc_layout_spread(&layout, world->plot, 1, &world->dice);
    cc_chambers chambers = {
        .passage_radius = 1, .min_radius = 3, .max_radius = 4 + floor / 6, .value = CC_EX_GROUND};
    cc_layout_stamp(&layout, world->plot, chambers, &world->dice);
    scatter_patches(world);

    int start = cc_layout_farthest(&layout), steps[MAZE_SIDE * MAZE_SIDE];
    cc_spot lair = layout.nodes[measure_from(&layout, start, steps)].at;
    place_start_items(world, &layout, start);
    if (floor == CC_EX_FLOORS) {
        cc_stamp_disc(world->plot, lair, LAIR_RADIUS, CC_EX_GROUND);
        ex_spawn(world, CC_EX_THIEF, middle_of(lair))->looting = true;
    }
    populate(world, &layout, steps);
    world->saved[CC_EX_SAVED_DEEPEST] = most(world->saved[CC_EX_SAVED_DEEPEST], floor);
}
