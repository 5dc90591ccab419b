#include "core/rules/cells.h"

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

static inline void wake(cc_sim *sim, int cell, cc_direction direction) {
    int sleeper = neighbour(sim, cell, direction);
    bits_add_if(sim->awake, sleeper, has_trait(sim->cells[sleeper], CC_RESTING));
}

/* A resting object can start to move only when a cell beside or below it empties, or the one
 * straight below it becomes round. */
static void wake_those_resting_on(cc_sim *sim, int cell, cc_element element) {
    if (element == CC_SPACE) {
        wake(sim, cell, CC_UP_LEFT);
        wake(sim, cell, CC_UP);
        wake(sim, cell, CC_UP_RIGHT);
        wake(sim, cell, CC_LEFT);
        wake(sim, cell, CC_RIGHT);
    } else if (has_trait(element, CC_ROUND)) {
        wake(sim, cell, CC_UP);
    }
}

void cc_write_cell(cc_sim *sim, int cell, cc_element element, cc_direction moved) {
    const cc_element_rule *rule = &CC_ELEMENT_RULES[element];
    cc_contents contents = rule->traits & CC_MARKABLE ? element | CC_MARK : element;

    /* The tick was charged in advance for the grid as it stood, sleepers included. */
    if (cell >= sim->scan.next_cell && cell < sim->scan_end)
        sim->scan.cost += CC_ELEMENT_RULES[contents].cost - CC_ELEMENT_RULES[sim->cells[cell]].cost;

    note_written(sim, cell, moved);
    sim->cells[cell] = contents;
    bits_remove(sim->awake, cell);
    bits_add_if(sim->awake, cell, rule->turn);
    wake_those_resting_on(sim, cell, element);
}
