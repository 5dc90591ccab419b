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

static inline void wake(cc_sim *sim, int sleeper, unsigned traits) {
    bits_add_if(sim->awake, sleeper, has_trait(sim->cells[sleeper], traits));
}

/* Wakes what a cell that has emptied was holding, away from the rim and under the usual gravity.
 * Most writes that wake anything are these. */
static inline void wake_around(cc_sim *sim, int cell) {
    int above = cell - sim->width;
    const struct {
        int cell;
        unsigned traits;
    } sleepers[] = {
        {above - 1, CC_RESTING},
        {above, CC_RESTING | CC_EXPANDS},
        {above + 1, CC_RESTING},
        {cell - 1, CC_RESTING | CC_EXPANDS},
        {cell + 1, CC_RESTING | CC_EXPANDS},
        {cell + sim->width, CC_EXPANDS},
    };
    /* Often there are none, and looking costs less than writing to the set. */
    unsigned found = 0;
    for (size_t i = 0; i < CC_COUNT_OF(sleepers); i++)
        found |= CC_ELEMENT_RULES[sim->cells[sleepers[i].cell]].traits & sleepers[i].traits;
    if (!found)
        return;
    for (size_t i = 0; i < CC_COUNT_OF(sleepers); i++)
        wake(sim, sleepers[i].cell, sleepers[i].traits);
}

/* cc_move for a creature or a falling thing, in its own turn and into space. As it arrives marked
 * and leaves a cell that the scan has passed, the tick's cost stays as it is. */
static inline void move_self(cc_sim *sim, int cell, cc_direction direction, cc_element element) {
    if (sim->is_later || bits_has(sim->rim, cell)) {
        cc_move(sim, cell, direction, element);
        return;
    }
    int target = cell + sim->offsets[direction];
    sim->cells[target] = element | CC_MARK;
    sim->cells[cell] = CC_SPACE;
    bits_add(sim->awake, target);
    bits_remove(sim->awake, cell);
    wake_around(sim, cell);
    note_written(sim, target, direction);
    note_written(sim, cell, CC_STILL);
}

/* For what lies in long rows, never sleeps, and has just left its own cell as it was: moves the
 * scan on to the next cell if that holds the same, so that one call takes all of their turns. */
static inline bool scan_along(cc_sim *sim, int *cell, cc_element same) {
    if (++*cell == sim->scan_end || sim->cells[*cell] != same)
        return false;
    sim->scan.next_cell = *cell + 1;
    return true;
}
