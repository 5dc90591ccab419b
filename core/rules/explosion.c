#include "core/rules/explosion.h"

#include "core/rules/credit.h"
#include "core/rules/heading.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

enum { BLOCK_COST = 1200, FIVE_CELL_COST = 650, CRUSHED_DOLL_COST = 1000 };

typedef enum { BLOCK, UPRIGHT_CROSS, DIAGONAL_CROSS } shape;

typedef struct {
    cc_element product;
    cc_death_cause cause; /* for a player caught in it */
    int credit;
    shape shape;
} blast;

static blast blast_of(const cc_sim *sim, cc_element element, int credit) {
    const cc_cave_settings *settings = &sim->settings;
    uint8_t kind = CC_ELEMENT_RULES[element].kind;
    switch (kind ? kind : element) {
    case CC_FIREFLY_LEFT:
        return (blast){settings->firefly_explodes_to, CC_DEATH_FIREFLY, credit, BLOCK};
    case CC_ALT_FIREFLY_LEFT:
        return (blast){settings->alt_firefly_explodes_to, CC_DEATH_FIREFLY, credit, BLOCK};
    case CC_DRAGONFLY_LEFT:
        return (blast){settings->dragonfly_explodes_to, CC_DEATH_DRAGONFLY, credit, BLOCK};
    case CC_BUTTERFLY_LEFT:
        return (blast){settings->butterfly_explodes_to, CC_DEATH_BUTTERFLY, credit, BLOCK};
    case CC_ALT_BUTTERFLY_LEFT:
        return (blast){settings->alt_butterfly_explodes_to, CC_DEATH_BUTTERFLY, credit, BLOCK};
    case CC_STONEFLY_LEFT:
        return (blast){settings->stonefly_explodes_to, CC_DEATH_STONEFLY, credit, BLOCK};
    case CC_AMOEBA_2:
        return (blast){CC_AMOEBA_2_EXPLOSION_1, CC_DEATH_AMOEBA_2, credit, BLOCK};
    case CC_NITRO:
    case CC_NITRO_FALLING:
    case CC_NITRO_TRIGGERED:
        return (blast){CC_NITRO_EXPLOSION_1, CC_DEATH_NITRO, credit, BLOCK};
    case CC_FALLING_WALL_FALLING:
        return (blast){CC_EXPLOSION_1, CC_DEATH_WALL, credit, BLOCK};
    case CC_LIT_BOMB_7:
        return (blast){CC_BOMB_EXPLOSION_1, CC_DEATH_BOMB, credit, UPRIGHT_CROSS};
    case CC_ROCKET_LEFT:
        return (blast){CC_EXPLOSION_1, CC_DEATH_ROCKET, credit, BLOCK};
    case CC_GHOST:
        return (blast){CC_GHOST_EXPLOSION_1, CC_DEATH_GHOST, credit, DIAGONAL_CROSS};
    default:
        return (blast){CC_EXPLOSION_1, CC_DEATH_EXPLOSION, credit, BLOCK};
    }
}

static void overwrite(cc_sim *sim, int cell, blast how) {
    cc_strike(sim, cell, how.cause, how.credit);
    put(sim, cell, how.product);
    leave_credit(sim, cell, how.credit, CC_BLAST_CREDIT_TICKS);
}

static void blow_away(cc_sim *sim, int cell, blast how) {
    cc_contents victim = sim->cells[cell];
    if (victim == CC_DOLL) {
        if (how.shape != BLOCK && !sim->settings.doll_destructible)
            return;
        sim->now.doomed |= sim->settings.doll_always_kills;
        if (!sim->settings.doll_destructible)
            how.product = CC_TIME_PENALTY;
    }
    if (how.shape == BLOCK && (victim == CC_NITRO || victim == CC_NITRO_FALLING))
        how.product = CC_NITRO_TRIGGERED;
    if (!has_trait(victim, CC_BLAST_PROOF))
        overwrite(sim, cell, how);
}

void cc_explode(cc_sim *sim, int cell, cc_death_cause cause, int credit) {
    blast how = blast_of(sim, sim->cells[cell], credit);
    sim->scan.cost += how.shape == BLOCK ? BLOCK_COST : FIVE_CELL_COST;
    cc_emit(sim, CC_EVENT_EXPLOSION, credit, cell,
            sim->is_later ? sim->looks.classic[how.product] : how.product);
    overwrite(sim, cell, (blast){how.product, cause, credit, how.shape});
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side++)
        if (how.shape == BLOCK || is_straight(side) == (how.shape == UPRIGHT_CROSS))
            blow_away(sim, neighbour(sim, cell, side), how);
}

void cc_crush_doll(cc_sim *sim, int cell, int credit) {
    sim->now.doomed |= sim->settings.doll_always_kills;
    sim->scan.cost += CRUSHED_DOLL_COST;
    cc_emit(sim, CC_EVENT_EXPLOSION, credit, cell, CC_STEEL_BIRTH_1);
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side++)
        overwrite(sim, neighbour(sim, cell, side),
                  (blast){CC_STEEL_BIRTH_1, CC_DEATH_DOLL, credit, BLOCK});
    put(sim, cell, CC_TIME_PENALTY);
}
