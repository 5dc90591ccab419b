/* Looking at cells and writing them. Every write in play goes through cc_write_cell or cc_move,
 * which keep the books that let a scan skip whatever cannot move. */
#pragma once

#include "core/rules/elements.h"

int cc_wrapped_neighbour(const cc_sim *sim, int cell, cc_direction direction);
/* Gives every cell that could use one a turn, when what let them sleep no longer holds. */
void cc_wake_all(cc_sim *sim);
/* Marks the element if it can be marked. Lava swallows it. `moved` is only for drawing. */
void cc_write_cell(cc_sim *sim, int cell, cc_element element, cc_direction moved);
/* Empties `cell`, and writes `element` into its neighbour. */
void cc_move(cc_sim *sim, int cell, cc_direction direction, cc_element element);

static inline int neighbour(const cc_sim *sim, int cell, cc_direction direction) {
    if (__builtin_expect(bits_has(sim->rim, cell), false))
        return cc_wrapped_neighbour(sim, cell, direction);
    return cell + sim->offsets[direction];
}

static inline cc_contents look(const cc_sim *sim, int cell, cc_direction direction) {
    return sim->cells[neighbour(sim, cell, direction)];
}

static inline bool is_empty(const cc_sim *sim, int cell, cc_direction direction) {
    return has_trait(look(sim, cell, direction), CC_EMPTY);
}

/* The traits of the four neighbours together. */
static inline unsigned traits_around(const cc_sim *sim, int cell) {
    unsigned traits = 0;
#pragma GCC unroll 4
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
        traits |= CC_ELEMENT_RULES[look(sim, cell, side)].traits;
    return traits;
}

static inline bool is_beside(const cc_sim *sim, int cell, cc_element element) {
    for (cc_direction side = CC_UP; side < CC_DIRECTION_COUNT; side += 2)
        if (look(sim, cell, side) == element)
            return true;
    return false;
}

static inline void put(cc_sim *sim, int cell, cc_element element) {
    cc_write_cell(sim, cell, element, CC_STILL);
}

/* Notes that the cell must be looked at when the tick ends. */
static inline void note_written(cc_sim *sim, int cell, cc_direction moved) {
    bits_add(sim->written, cell);
    sim->moved[cell] = moved;
}
