#include "core/rules/teleporters.h"

#include "core/rules/heading.h"

static void check(cc_sim *sim, int cell) {
    bits_remove(sim->open_teleporters, cell);
    if (sim->cells[cell] == CC_TELEPORTER && is_empty(sim, cell, sim->scan.teleport_way))
        bits_add(sim->open_teleporters, cell);
}

void cc_update_teleporters(cc_sim *sim, int cell) {
    check(sim, cell);
    check(sim, neighbour(sim, cell, opposite(sim->scan.teleport_way)));
}

int cc_next_teleporter(cc_sim *sim, int cell, cc_direction way) {
    if (sim->scan.teleport_way != way) {
        sim->scan.teleport_way = way;
        for (int each = 0; each < sim->size; each++)
            check(sim, each);
    }
    int next = bits_next(sim->open_teleporters, cell, sim->size);
    if (next < sim->size)
        return next;
    next = bits_next(sim->open_teleporters, 0, cell);
    return next < cell ? next : -1;
}
