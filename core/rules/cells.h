/* Looking at cells and writing them. Every write in play goes through cc_write_cell, which keeps
 * the books that let a scan skip whatever cannot move. */
#pragma once

#include "core/rules/elements.h"

int cc_wrapped_neighbour(const cc_sim *sim, int cell, cc_direction direction);
/* Marks the element if it can be marked. `moved` is only for drawing. */
void cc_write_cell(cc_sim *sim, int cell, cc_element element, cc_direction moved);

static inline int neighbour(const cc_sim *sim, int cell, cc_direction direction) {
    if (__builtin_expect(bits_has(sim->rim, cell), false))
        return cc_wrapped_neighbour(sim, cell, direction);
    return cell + sim->offsets[direction];
}

static inline cc_contents look(const cc_sim *sim, int cell, cc_direction direction) {
    return sim->cells[neighbour(sim, cell, direction)];
}

static inline bool is_empty(const cc_sim *sim, int cell, cc_direction direction) {
    return look(sim, cell, direction) == CC_SPACE;
}

static inline void put(cc_sim *sim, int cell, cc_element element) {
    cc_write_cell(sim, cell, element, CC_STILL);
}

/* Empties `cell`, and writes `element` into its neighbour. */
static inline void move(cc_sim *sim, int cell, cc_direction direction, cc_element element) {
    cc_write_cell(sim, neighbour(sim, cell, direction), element, direction);
    put(sim, cell, CC_SPACE);
}

/* Notes that the cell must be looked at when the tick ends. */
static inline void note_written(cc_sim *sim, int cell, cc_direction moved) {
    bits_add(sim->written, cell);
    sim->moved[cell] = moved;
}
