/* Boulders and diamonds, and the magic wall that they fall through. */
#include "core/rules/cells.h"
#include "core/rules/credit.h"
#include "core/rules/explosion.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

/* Where the object can go: down, or sideways off something round. CC_STILL if nowhere. */
static inline cc_direction way_down(const cc_sim *sim, int cell) {
    cc_contents below = look(sim, cell, CC_DOWN);
    if (below == CC_SPACE)
        return CC_DOWN;
    if (!has_trait(below, CC_ROUND))
        return CC_STILL;
    if (is_empty(sim, cell, CC_LEFT) && is_empty(sim, cell, CC_DOWN_LEFT))
        return CC_LEFT;
    if (is_empty(sim, cell, CC_RIGHT) && is_empty(sim, cell, CC_DOWN_RIGHT))
        return CC_RIGHT;
    return CC_STILL;
}

static void fall(cc_sim *sim, int cell, cc_direction way, cc_element arrives_as) {
    if (is_shared(sim))
        carry_credit(sim, cell, neighbour(sim, cell, way));
    move(sim, cell, way, arrives_as);
}

static void credit_whoever_made_way(cc_sim *sim, int cell, cc_direction way) {
    int gap = neighbour(sim, cell, way);
    inherit_credit(sim, cell, gap);
    if (way != CC_DOWN)
        inherit_credit(sim, cell, neighbour(sim, gap, CC_DOWN));
}

void cc_resting_turn(cc_sim *sim, int cell) {
    cc_direction way = way_down(sim, cell);
    if (way == CC_STILL) {
        /* What it lies on may turn round by losing a mark, and that wakes nobody. */
        if (!(look(sim, cell, CC_DOWN) & CC_MARK))
            bits_remove(sim->awake, cell);
        return;
    }
    if (is_shared(sim))
        credit_whoever_made_way(sim, cell, way);
    bool boulder = sim->cells[cell] == CC_BOULDER;
    fall(sim, cell, way,
         boulder ? sim->settings.boulder_falling_effect : sim->settings.diamond_falling_effect);
}

static void enter_magic_wall(cc_sim *sim, int cell, int wall, bool boulder) {
    if (sim->now.magic_wall == CC_MAGIC_DORMANT)
        sim->now.magic_wall = CC_MAGIC_ACTIVE;
    if (sim->now.magic_wall == CC_MAGIC_ACTIVE && is_empty(sim, wall, CC_DOWN)) {
        int under = neighbour(sim, wall, CC_DOWN);
        uint8_t product = boulder ? sim->settings.magic_boulder_to : sim->settings.magic_diamond_to;
        cc_write_cell(sim, under, product, CC_DOWN);
        carry_credit(sim, cell, under);
    }
    put(sim, cell, CC_SPACE);
    if (sim->settings.magic_breaks_scan && sim->now.amoeba == CC_AMOEBA_AWAKE)
        sim->scan.amoeba_shocked = true;
    cc_emit(sim, CC_EVENT_MILL, CC_NOBODY, wall, 0);
}

static void land(cc_sim *sim, int cell, bool boulder) {
    put(sim, cell,
        boulder ? sim->settings.boulder_bouncing_effect : sim->settings.diamond_bouncing_effect);
    cc_emit(sim, CC_EVENT_LANDING, CC_NOBODY, cell, boulder ? CC_BOULDER : CC_DIAMOND);
}

static void feed_doll(cc_sim *sim, int cell, int doll) {
    put(sim, cell, CC_SPACE);
    cc_collect_diamond(sim, is_shared(sim) ? credit_at(sim, cell) : 0, doll);
}

void cc_falling_turn(cc_sim *sim, int cell) {
    cc_direction way = way_down(sim, cell);
    if (way != CC_STILL) {
        fall(sim, cell, way, sim->cells[cell]);
        return;
    }
    bool boulder = sim->cells[cell] == CC_BOULDER_FALLING;
    int below = neighbour(sim, cell, CC_DOWN);
    cc_contents hit = sim->cells[below];
    if (hit == CC_DOLL && boulder && sim->settings.doll_penalty)
        cc_crush_doll(sim, below, credit_at(sim, cell));
    else if (hit == CC_DOLL && !boulder && sim->settings.doll_collects_diamonds)
        feed_doll(sim, cell, below);
    else if (hit == CC_MAGIC_WALL)
        enter_magic_wall(sim, cell, below, boulder);
    else if (has_trait(hit, CC_CRUSHABLE))
        cc_explode(sim, below, boulder ? CC_DEATH_BOULDER : CC_DEATH_DIAMOND, credit_at(sim, cell));
    else
        land(sim, cell, boulder);
}
