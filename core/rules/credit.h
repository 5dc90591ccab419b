/* Who set a thing falling. A player's credit lies briefly on each cell they empty and each boulder
 * they push. An object that starts to move there takes it along, and leaves it on the cell it came
 * from, so it runs through chains. Only shared caves keep it. */
#pragma once

#include "core/rules/world.h"

enum {
    CC_CREDIT_TICKS = 2,       /* for the next object in a chain to start */
    CC_BLAST_CREDIT_TICKS = 8, /* the same, once an explosion has cleared */
    CC_FUSE_CREDIT_TICKS = 8,  /* for a lit bomb to go off */
};

static inline int credit_at(const cc_sim *sim, int cell) {
    if (!sim->credits || sim->credits[cell].until_tick < sim->now.tick)
        return CC_NOBODY;
    return sim->credits[cell].player;
}

static inline void leave_credit(cc_sim *sim, int cell, int player, int ticks) {
    if (sim->credits)
        sim->credits[cell] = (cc_credit){player, sim->now.tick + ticks};
}

/* The object that went from one cell to the other takes its credit with it. */
static inline void carry_credit(cc_sim *sim, int from, int to) {
    int player = credit_at(sim, from);
    leave_credit(sim, from, player, CC_CREDIT_TICKS);
    leave_credit(sim, to, player, CC_CREDIT_TICKS);
}

/* An object with no credit of its own takes that of the gap which lets it move. */
static inline void inherit_credit(cc_sim *sim, int cell, int gap) {
    if (credit_at(sim, cell) == CC_NOBODY)
        leave_credit(sim, cell, credit_at(sim, gap), CC_CREDIT_TICKS);
}
