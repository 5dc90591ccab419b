/* Everything that falls and rolls, and the magic wall that it falls through. */
#include "core/rules/credit.h"
#include "core/rules/explosion.h"
#include "core/rules/heading.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

enum {
    STONE = 1 << 0,   /* crushes dolls and cracks nuts */
    GEM = 1 << 1,     /* feeds dolls */
    CRUSHES = 1 << 2, /* whatever is crushable */
    RISES = 1 << 3,
};

#define MILLS_TO(field) offsetof(cc_cave_settings, field)

/* By falling form, which follows the resting one. */
static const struct {
    uint8_t habits;
    uint16_t magic_product; /* the offset of its setting; 0 if it stops on a magic wall */
} FALLERS[CC_ELEMENT_COUNT] = {
    [CC_BOULDER_FALLING] = {STONE | CRUSHES, MILLS_TO(magic_boulder_to)},
    [CC_MEGA_BOULDER_FALLING] = {STONE | CRUSHES, MILLS_TO(magic_mega_boulder_to)},
    [CC_FLYING_BOULDER_FALLING] = {STONE | CRUSHES | RISES, MILLS_TO(magic_flying_boulder_to)},
    [CC_DIAMOND_FALLING] = {GEM | CRUSHES, MILLS_TO(magic_diamond_to)},
    [CC_FLYING_DIAMOND_FALLING] = {GEM | CRUSHES | RISES, MILLS_TO(magic_flying_diamond_to)},
    [CC_NUT_FALLING] = {CRUSHES, MILLS_TO(magic_nut_to)},
    [CC_NITRO_FALLING] = {0, MILLS_TO(magic_nitro_to)},
};

static inline cc_direction heading_of(const cc_sim *sim, cc_element falling) {
    return FALLERS[falling].habits & RISES ? opposite(sim->now.gravity)
                                           : (cc_direction)sim->now.gravity;
}

static inline void fall(cc_sim *sim, int cell, cc_direction way, cc_element arrives_as) {
    if (is_shared(sim))
        carry_credit(sim, cell, neighbour(sim, cell, way));
    /* A cave's effects can make it arrive as anything, and move_self is not for all elements. */
    if (FALLERS[arrives_as].habits)
        move_self(sim, cell, way, arrives_as);
    else
        cc_move(sim, cell, way, arrives_as);
}

static void start_to_fall(cc_sim *sim, int cell, cc_direction heading, cc_direction way) {
    if (is_shared(sim)) {
        int gap = neighbour(sim, cell, way);
        inherit_credit(sim, cell, gap);
        if (way != heading)
            inherit_credit(sim, cell, neighbour(sim, gap, heading));
    }
    cc_element resting = sim->cells[cell];
    fall(sim, cell, way,
         resting == CC_BOULDER   ? sim->settings.boulder_falling_effect
         : resting == CC_DIAMOND ? sim->settings.diamond_falling_effect
                                 : resting + 1);
}

static inline __attribute__((always_inline)) void rest(cc_sim *sim, int cell,
                                                       cc_direction heading) {
    cc_contents ahead = look(sim, cell, heading);
    cc_direction way =
        has_trait(ahead, CC_EMPTY) ? heading : way_to_roll(sim, cell, heading, ahead);
    if (way != CC_STILL)
        start_to_fall(sim, cell, heading, way);
    /* What it lies on may turn round by losing a mark, and that wakes nobody. */
    else if (has_trait(sim->cells[cell], CC_RESTING) && !(ahead & CC_MARK))
        bits_remove(sim->awake, cell);
}

void cc_resting_turn(cc_sim *sim, int cell) {
    if (has_flag(sim, CC_WEIGHTLESS))
        return;
    cc_direction heading = heading_of(sim, sim->cells[cell] + 1);
    /* The usual case is apart so that its directions are constants. */
    if (heading == CC_DOWN)
        rest(sim, cell, CC_DOWN);
    else
        rest(sim, cell, heading);
}

static void enter_magic_wall(cc_sim *sim, int cell, cc_direction heading) {
    int wall = neighbour(sim, cell, heading);
    if (sim->now.magic_wall == CC_MAGIC_DORMANT)
        sim->now.magic_wall = CC_MAGIC_ACTIVE;
    if (sim->now.magic_wall == CC_MAGIC_ACTIVE && is_empty(sim, wall, heading)) {
        int beyond = neighbour(sim, wall, heading);
        uint8_t product = setting_at(sim, FALLERS[sim->cells[cell]].magic_product);
        cc_write_cell(sim, beyond, product, heading);
        carry_credit(sim, cell, beyond);
    }
    put(sim, cell, CC_SPACE);
    if (sim->settings.magic_breaks_scan && sim->now.amoebas[0].state == CC_AMOEBA_AWAKE)
        sim->scan.amoebas[0].shocked = true;
    cc_emit(sim, CC_EVENT_MILL, CC_NOBODY, wall, 0);
}

static void land(cc_sim *sim, int cell) {
    cc_element resting = sim->cells[cell] - 1;
    put(sim, cell,
        resting == CC_BOULDER   ? sim->settings.boulder_bouncing_effect
        : resting == CC_DIAMOND ? sim->settings.diamond_bouncing_effect
                                : resting);
    bool classic = resting == CC_BOULDER || resting == CC_DIAMOND;
    cc_emit(sim, classic ? CC_EVENT_LANDING : CC_EVENT_THUD, CC_NOBODY, cell, resting);
}

static void feed_doll(cc_sim *sim, int cell, int doll) {
    put(sim, cell, CC_SPACE);
    cc_collect_diamond(sim, is_shared(sim) ? credit_at(sim, cell) : 0, doll);
}

static void crack_nut(cc_sim *sim, int cell, int nut) {
    land(sim, cell);
    put(sim, nut, sim->settings.nut_cracks_to);
    cc_emit(sim, CC_EVENT_BREAK, CC_NOBODY, nut, CC_NUT);
}

static cc_death_cause death_under(cc_element falling) {
    switch (falling) {
    case CC_DIAMOND_FALLING:
        return CC_DEATH_DIAMOND;
    case CC_MEGA_BOULDER_FALLING:
        return CC_DEATH_MEGA_BOULDER;
    case CC_FLYING_BOULDER_FALLING:
        return CC_DEATH_FLYING_BOULDER;
    case CC_FLYING_DIAMOND_FALLING:
        return CC_DEATH_FLYING_DIAMOND;
    case CC_NUT_FALLING:
        return CC_DEATH_NUT;
    default:
        return CC_DEATH_BOULDER;
    }
}

static void strike(cc_sim *sim, int cell, cc_direction heading, int target) {
    cc_element self = sim->cells[cell];
    cc_contents hit = sim->cells[target];
    unsigned habits = FALLERS[self].habits;
    cc_direction way;
    if (hit == CC_DOLL && habits & STONE && sim->settings.doll_penalty)
        cc_crush_doll(sim, target, credit_at(sim, cell));
    else if (hit == CC_DOLL && habits & GEM && sim->settings.doll_collects_diamonds)
        feed_doll(sim, cell, target);
    else if ((hit == CC_NUT || hit == CC_NUT_FALLING) && habits & STONE)
        crack_nut(sim, cell, target);
    else if (hit == CC_MAGIC_WALL && FALLERS[self].magic_product)
        enter_magic_wall(sim, cell, heading);
    else if (has_trait(hit, CC_CRUSHABLE) && habits & CRUSHES)
        cc_explode(sim, target, death_under(self), credit_at(sim, cell));
    else if ((way = way_to_roll(sim, cell, heading, hit)) != CC_STILL)
        fall(sim, cell, way, self);
    else
        land(sim, cell);
}

void cc_falling_turn(cc_sim *sim, int cell) {
    if (has_flag(sim, CC_WEIGHTLESS))
        return;
    cc_direction heading = heading_of(sim, sim->cells[cell]);
    int ahead = neighbour(sim, cell, heading);
    if (has_trait(sim->cells[ahead], CC_EMPTY))
        fall(sim, cell, heading, sim->cells[cell]);
    else
        strike(sim, cell, heading, ahead);
}

void cc_falling_nitro_turn(cc_sim *sim, int cell) {
    if (has_flag(sim, CC_WEIGHTLESS))
        return;
    cc_contents ahead = look(sim, cell, sim->now.gravity);
    if (has_trait(ahead, CC_EMPTY))
        fall(sim, cell, sim->now.gravity, CC_NITRO_FALLING);
    else if (ahead == CC_MAGIC_WALL)
        enter_magic_wall(sim, cell, sim->now.gravity);
    else if (has_trait(ahead, CC_SOIL))
        land(sim, cell);
    else
        cc_explode(sim, cell, CC_DEATH_NONE, credit_at(sim, cell));
}
