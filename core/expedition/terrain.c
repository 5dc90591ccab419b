#include <stdlib.h>

#include "core/expedition/world.h"

enum {
    /* Against walls every body is less than a cell wide, so that giants fit wherever the miner
     * does, and wider than a stride, so that none gets its middle into a wall. */
    MIN_GIRTH = 10 * PIXEL,
    MAX_GIRTH = 15 * PIXEL,
    STRIDE = 6 * PIXEL,
    SAND_SPEED_PERCENT = 55,
    SURVEY_RADIUS = 7,
    GROWTH_COIN_ODDS = 8,
    ROCK_COIN_ODDS = 2,
};

static int index_of(const ex_world *world, cc_spot spot) {
    return spot.y * world->plot.width + spot.x;
}

cc_ex_terrain ex_terrain(const ex_world *world, cc_spot spot) {
    return world->cells[index_of(world, spot)] & CC_EX_TERRAIN_MASK;
}

static void write_bits(ex_world *world, cc_spot spot, int mask, int bits) {
    int index = index_of(world, spot);
    if ((world->cells[index] & mask) == bits)
        return;
    world->cells[index] = (world->cells[index] & ~mask) | bits;
    world->changed[index / 64] |= (uint64_t)1 << index % 64;
}

void ex_damage_cell(ex_world *world, cc_spot spot, int damage) {
    cc_ex_terrain terrain = ex_terrain(world, spot);
    if (terrain < CC_EX_GROWTH)
        return;
    bool holds = terrain == CC_EX_ROCK && damage < 2;
    write_bits(world, spot, CC_EX_TERRAIN_MASK, holds ? CC_EX_CRACKED_ROCK : CC_EX_GROUND);
    ex_emit(world, CC_EX_EVENT_SMASH, middle_of(spot), (int)terrain);
    /* The camp grows back with every game, so it must not pay. */
    int odds = terrain == CC_EX_GROWTH ? GROWTH_COIN_ODDS : ROCK_COIN_ODDS;
    if (!holds && world->floor > 0 && cc_dice_one_in(&world->dice, odds))
        ex_drop_coins(world, middle_of(spot), 1);
}

/* Whether the cell stops a body that has run into it. */
static bool resists(ex_world *world, cc_spot spot, ex_gait gait) {
    if (gait == EX_SMASHING)
        ex_damage_cell(world, spot, 2);
    cc_ex_terrain terrain = ex_terrain(world, spot);
    return terrain == CC_EX_BEDROCK || (terrain >= CC_EX_GROWTH && gait != EX_LEAPING);
}

/* Pushes the body out of the cell that lies at `side` from its own. */
static void keep_out(ex_world *world, ex_body *body, cc_spot side, ex_gait gait,
                     ex_contact *contact) {
    int girth = least(most(ex_radius(body), MIN_GIRTH), MAX_GIRTH);
    cc_spot own = spot_under(body->at), cell = {own.x + side.x, own.y + side.y};
    vec middle = middle_of(own);
    vec nearest = {side.x ? middle.x + side.x * CELL / 2 : body->at.x,
                   side.y ? middle.y + side.y * CELL / 2 : body->at.y};
    if (!vec_within(nearest, body->at, girth) || !resists(world, cell, gait))
        return;
    vec normal = vec_between(nearest, body->at);
    if (vec_is_zero(normal))
        normal = (vec){-side.x, -side.y};
    body->at = vec_add(nearest, cc_vec_resize(normal, girth));
    *contact = (ex_contact){true, cell, normal};
}

/* Sides come before the corner, or a body would catch on the joints of a flat wall. */
static void settle(ex_world *world, ex_body *body, ex_gait gait, ex_contact *contact) {
    int x = body->at.x % CELL < CELL / 2 ? -1 : 1, y = body->at.y % CELL < CELL / 2 ? -1 : 1;
    keep_out(world, body, (cc_spot){x, 0}, gait, contact);
    keep_out(world, body, (cc_spot){0, y}, gait, contact);
    keep_out(world, body, (cc_spot){x, y}, gait, contact);
}

ex_contact ex_move(ex_world *world, ex_body *body, vec step, ex_gait gait) {
    ex_contact contact = {0};
    if (gait == EX_WALKING && ex_terrain(world, spot_under(body->at)) == CC_EX_SAND)
        step = vec_scale(step, SAND_SPEED_PERCENT, 100);
    for (int strides = (most(abs(step.x), abs(step.y)) + STRIDE - 1) / STRIDE; strides > 0;
         strides--) {
        vec stride = vec_scale(step, 1, strides);
        step = vec_between(stride, step);
        body->at = vec_add(body->at, stride);
        settle(world, body, gait, &contact);
    }
    return contact;
}

void ex_leave_trail(ex_world *world, vec at, cc_ex_trail trail) {
    write_bits(world, spot_under(at), CC_EX_TRAIL_MASK, (int)trail << CC_EX_TRAIL_SHIFT);
}

void ex_survey(ex_world *world) {
    cc_spot from = spot_under(world->bodies[0].at);
    if (from.x == world->surveyed_from.x && from.y == world->surveyed_from.y)
        return;
    world->surveyed_from = from;
    int right = least(from.x + SURVEY_RADIUS, world->plot.width - 1);
    int bottom = least(from.y + SURVEY_RADIUS, world->plot.height - 1);
    for (int y = most(from.y - SURVEY_RADIUS, 0); y <= bottom; y++)
        for (int x = most(from.x - SURVEY_RADIUS, 0); x <= right; x++)
            if (vec_within((vec){x, y}, (vec){from.x, from.y}, SURVEY_RADIUS + 1))
                write_bits(world, (cc_spot){x, y}, CC_EX_SEEN, CC_EX_SEEN);
}

bool ex_in_sight(const ex_world *world, vec from, vec to) {
    vec line = vec_between(from, to);
    int steps = most(abs(line.x), abs(line.y)) / (CELL / 2);
    for (int i = 1; i < steps; i++)
        if (ex_terrain(world, spot_under(vec_add(from, vec_scale(line, i, steps)))) ==
            CC_EX_BEDROCK)
            return false;
    return true;
}
