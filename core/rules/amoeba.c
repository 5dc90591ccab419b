/* The two amoebas. All the cells of each share one state. */
#include "core/rules/amoeba.h"

#include "core/rules/cells.h"
#include "core/rules/explosion.h"

static void try_to_grow(cc_sim *sim, int cell) {
    int target = neighbour(sim, cell, random_side(sim));
    if (has_trait(sim->cells[target], CC_AMOEBA_FOOD))
        put(sim, target, sim->cells[cell]);
}

/* The first amoeba goes on along its row. Each cell of the second might explode instead. */
static void live(cc_sim *sim, int cell, int which) {
    const cc_amoeba_settings *settings = amoeba_settings(sim, which);
    int32_t growth = sim->now.amoebas[which].fast ? settings->fast_growth : settings->slow_growth;
    do {
        sim->scan.amoebas[which].count++;
        if (!sim->scan.amoebas[which].has_room && traits_around(sim, cell) & CC_AMOEBA_FOOD) {
            sim->scan.amoebas[which].has_room = true;
            sim->now.amoebas[which].state = CC_AMOEBA_AWAKE;
        }
        if (sim->now.amoebas[which].state == CC_AMOEBA_AWAKE && chance(sim, growth))
            try_to_grow(sim, cell);
    } while (which == 0 && scan_along(sim, &cell, CC_AMOEBA));
}

void cc_amoeba_turn(cc_sim *sim, int cell) {
    int which = sim->cells[cell] == CC_AMOEBA_2;
    cc_amoeba_state state = sim->now.amoebas[which].state;
    bool shocked = sim->scan.amoebas[which].shocked && !sim->scan.amoebas[which].has_room;
    if (which && sim->settings.amoeba_2_explodes && is_beside(sim, cell, CC_AMOEBA)) {
        sim->scan.amoebas[which].count++;
        cc_explode(sim, cell, CC_DEATH_NONE, CC_NOBODY);
    } else if (shocked || state == CC_AMOEBA_ENCLOSED) {
        put(sim, cell, amoeba_settings(sim, which)->enclosed_effect);
    } else if (state == CC_AMOEBA_TOO_BIG) {
        put(sim, cell, amoeba_settings(sim, which)->too_big_effect);
    } else {
        live(sim, cell, which);
    }
}

void cc_judge_amoebas(cc_sim *sim) {
    for (int which = 0; which < CC_AMOEBAS; which++) {
        int32_t *state = &sim->now.amoebas[which].state;
        if (*state == CC_AMOEBA_AWAKE) {
            if (!sim->scan.amoebas[which].has_room)
                *state = CC_AMOEBA_ENCLOSED;
            else if (sim->scan.amoebas[which].count >=
                     amoeba_settings(sim, which)->threshold[sim->level])
                *state = CC_AMOEBA_TOO_BIG;
        }
        if (sim->settings.magic_converts_amoeba && sim->now.magic_wall == CC_MAGIC_ACTIVE)
            *state = CC_AMOEBA_ENCLOSED;
    }
}
