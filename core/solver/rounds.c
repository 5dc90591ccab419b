#include "core/solver/rounds.h"

static bool is_free(const cc_runner *run, int cell) {
    return cc_is_vacant(CC_KIND_OF[cc_seen(run, cell)]);
}

/* Lists the cell that it is in at each tick until it is back. Returns how many. */
static int round_of(const cc_runner *run, int fly, uint16_t cells[CC_NEVER]) {
    cc_element element = cc_seen(run, fly);
    int turn = cc_fly_turn(element), count = 0, cell = fly;
    cc_way first = cc_fly_heading(element), way = first;
    do {
        cells[count++] = cell;
        cc_way turned = cc_way_turned(way, turn);
        way = is_free(run, cc_beside(run, cell, turned)) ? turned : way;
        if (is_free(run, cc_beside(run, cell, way)))
            cell = cc_beside(run, cell, way);
        else
            way = cc_way_turned(way, CC_WAYS - turn);
    } while (count < CC_NEVER && (cell != fly || way != first));
    return count;
}

const uint8_t *cc_detours_for(cc_runner *run, const int *flies, int count, uint8_t cost) {
    uint8_t *detours = memset(run->router->ground, cost, run->survey->size);
    uint16_t cells[CC_NEVER];
    for (int i = 0; i < count; i++)
        for (int ticks = round_of(run, flies[i], cells); ticks > 0; ticks--)
            detours[cells[ticks - 1]] = 0;
    return detours;
}

int cc_ticks_until_fly(const cc_runner *run, int cell) {
    enum { SWARM = 8 };
    uint16_t cells[CC_NEVER];
    int least = CC_NEVER, moving = 0;
    for (int fly = 0; fly < run->survey->size; fly++) {
        if (!cc_is_fly(cc_seen(run, fly)))
            continue;
        int count = round_of(run, fly, cells);
        if (count > CC_WAYS && ++moving > SWARM)
            return 0;
        for (int tick = 0; tick < cc_least(count, least); tick++)
            least = cells[tick] == cell ? tick : least;
    }
    return least;
}
