/* The hammer at work, and the walls that grow back after it. */
#include "core/rules/hammer.h"

#include "core/rules/cells.h"
#include "core/rules/player.h"
#include "core/rules/report.h"

static cc_element walled_in(cc_element wall) {
    if (wall >= CC_WALLED_KEY_1 && wall <= CC_WALLED_KEY_3)
        return CC_KEY_1 + (wall - CC_WALLED_KEY_1);
    return wall == CC_WALLED_DIAMOND ? CC_DIAMOND : CC_SPACE;
}

void cc_hammer_turn(cc_sim *sim, int cell) {
    if (sim->later.hammer_wait > 0)
        return;
    put(sim, cell, CC_SPACE);
    int wall = neighbour(sim, cell, CC_DOWN);
    if (!has_trait(sim->cells[wall], CC_BREAKABLE))
        return;
    put(sim, wall, walled_in(sim->cells[wall]));
    cc_emit(sim, CC_EVENT_BREAK, CC_NOBODY, wall, CC_WALL);
    if (sim->regrowth_ticks)
        sim->later.last_regrowth_tick = sim->regrowth_ticks[wall] =
            sim->now.tick + sim->settings.reappear_ticks;
}

void cc_run_hammer(cc_sim *sim) {
    if (sim->later.hammer_wait > 0)
        sim->later.hammer_wait--;
    if (sim->now.tick > sim->later.last_regrowth_tick)
        return;
    for (int cell = 0; cell < sim->size; cell++) {
        if (sim->regrowth_ticks[cell] != sim->now.tick)
            continue;
        cc_strike(sim, cell, CC_DEATH_WALL, CC_NOBODY);
        put(sim, cell, CC_WALL);
        cc_emit(sim, CC_EVENT_THUD, CC_NOBODY, cell, CC_WALL);
    }
}
