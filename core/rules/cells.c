#include "core/rules/cells.h"

#include <assert.h>

#include "core/rules/heading.h"
#include "core/rules/teleporters.h"

static int wrap(int value, int size) {
    return (value % size + size) % size;
}

int cc_wrapped_neighbour(const cc_sim *sim, int cell, cc_direction direction) {
    if (sim->settings.line_shift)
        return wrap(cell + sim->offsets[direction], sim->size);
    int x = wrap(cell % sim->width + cc_direction_dx(direction), sim->width);
    int y = wrap(cell / sim->width + cc_direction_dy(direction), sim->height);
    return y * sim->width + x;
}

/* A resting object can start to move only when a cell beside or below it empties, or the one
 * straight below it gains a slope. "Below" goes by gravity. A wall can expand only when a cell next
 * to it empties. */
static void wake_those_held_by(cc_sim *sim, int cell, unsigned traits) {
    static const int TURNS[] = {1, CLOCKWISE, ANTICLOCKWISE, ANTICLOCKWISE + 1};
    cc_direction up = opposite(sim->now.gravity);
    wake(sim, neighbour(sim, cell, up), CC_RESTING);
    if (!(traits & CC_EMPTY))
        return;
    for (size_t i = 0; i < CC_COUNT_OF(TURNS); i++)
        wake(sim, neighbour(sim, cell, cc_direction_turned(up, TURNS[i])), CC_RESTING);
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
        wake(sim, neighbour(sim, cell, side), CC_EXPANDS);
}

void cc_wake_all(cc_sim *sim) {
    for (int cell = 0; cell < sim->size; cell++)
        bits_add_if(sim->awake, cell, CC_ELEMENT_RULES[unmarked(sim->cells[cell])].turn);
}

static inline __attribute__((always_inline)) void
write_cell(cc_sim *sim, int cell, cc_element element, cc_direction moved) {
    assert(element < CC_ELEMENT_COUNT);
    if (sim->cells[cell] == CC_LAVA)
        return;
    const cc_element_rule *rule = &CC_ELEMENT_RULES[element];
    cc_contents contents = rule->traits & CC_MARKABLE ? element | CC_MARK : element;

    /* The tick was charged in advance for the grid as it stood, sleepers included. */
    if (cell >= sim->scan.next_cell && cell < sim->scan_end)
        sim->scan.cost += CC_ELEMENT_RULES[contents].cost - CC_ELEMENT_RULES[sim->cells[cell]].cost;

    note_written(sim, cell, moved);
    sim->cells[cell] = contents;
    bits_remove(sim->awake, cell);
    bits_add_if(sim->awake, cell, rule->turn);
    if (sim->scan.teleport_way != CC_STILL)
        cc_update_teleporters(sim, cell);
    if (rule->traits & CC_EMPTY && sim->now.gravity == CC_DOWN && !bits_has(sim->rim, cell))
        wake_around(sim, cell);
    else if (rule->traits & (CC_EMPTY | CC_ROUND))
        wake_those_held_by(sim, cell, rule->traits);
}

void cc_write_cell(cc_sim *sim, int cell, cc_element element, cc_direction moved) {
    write_cell(sim, cell, element, moved);
}

/* Most writes are these, and the second costs little once it is known to be of space. */
void cc_move(cc_sim *sim, int cell, cc_direction direction, cc_element element) {
    write_cell(sim, neighbour(sim, cell, direction), element, direction);
    write_cell(sim, cell, CC_SPACE, CC_STILL);
}
