#include "core/rules/explosion.h"

#include "core/rules/cells.h"
#include "core/rules/credit.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

enum { EXPLOSION_COST = 1200, CRUSHED_DOLL_COST = 1000 };

typedef struct {
    cc_element product;
    cc_death_cause cause; /* for a player caught in it */
    int credit;
} blast;

static blast blast_of(const cc_sim *sim, cc_contents element, int credit) {
    if (has_trait(element, CC_FIREFLY))
        return (blast){sim->settings.firefly_explodes_to, CC_DEATH_FIREFLY, credit};
    if (has_trait(element, CC_BUTTERFLY))
        return (blast){sim->settings.butterfly_explodes_to, CC_DEATH_BUTTERFLY, credit};
    return (blast){CC_EXPLOSION_1, CC_DEATH_EXPLOSION, credit};
}

static void overwrite(cc_sim *sim, int cell, blast how) {
    cc_strike(sim, cell, how.cause, how.credit);
    put(sim, cell, how.product);
    leave_credit(sim, cell, how.credit, CC_BLAST_CREDIT_TICKS);
}

static void blow_away(cc_sim *sim, int cell, blast how) {
    if (sim->cells[cell] == CC_DOLL) {
        sim->now.doomed |= sim->settings.doll_always_kills;
        if (!sim->settings.doll_destructible)
            how.product = CC_TIME_PENALTY;
    }
    if (!has_trait(sim->cells[cell], CC_BLAST_PROOF))
        overwrite(sim, cell, how);
}

void cc_explode(cc_sim *sim, int cell, cc_death_cause cause, int credit) {
    blast how = blast_of(sim, sim->cells[cell], credit);
    sim->scan.cost += EXPLOSION_COST;
    cc_emit(sim, CC_EVENT_EXPLOSION, credit, cell, how.product);
    overwrite(sim, cell, (blast){how.product, cause, credit});
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side++)
        blow_away(sim, neighbour(sim, cell, side), how);
}

void cc_crush_doll(cc_sim *sim, int cell, int credit) {
    sim->now.doomed |= sim->settings.doll_always_kills;
    sim->scan.cost += CRUSHED_DOLL_COST;
    cc_emit(sim, CC_EVENT_EXPLOSION, credit, cell, CC_STEEL_BIRTH_1);
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side++)
        overwrite(sim, neighbour(sim, cell, side),
                  (blast){CC_STEEL_BIRTH_1, CC_DEATH_DOLL, credit});
    put(sim, cell, CC_TIME_PENALTY);
}
