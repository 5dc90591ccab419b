/* The working state of a sketch, which sketch.c shares with the files that read it further. */
#pragma once

#include "core/solver/planes.h"

/* Where the sketch is to go on from, at some barrier. */
typedef struct {
    cc_region cells;
    int blasts; /* on the easiest way to them */
} cc_entry;

/* What could come to be in a row. */
typedef struct {
    uint64_t boulders, heavy, falling;
} cc_loads;

struct cc_sketcher {
    cc_planes planes;
    int player_x, player_row;
    cc_plane open, vacant, swarms; /* `open` has no barrier, and is not an exit */
    cc_plane walls;                /* and wedged boulders, if it plans blasts */
    cc_plane unreached, reached, walkable;
    cc_plane touched;   /* what has been reached, or is a step from it */
    cc_plane walled_in; /* what it took a blast to reach */
    cc_plane stuck;     /* boulders that have been met, and that no digging so far would shift */
    cc_region standing; /* those, and walls that have been met, until a blast is found for them */
    cc_region fresh;    /* what the present entry has reached */
    int flies_touched;
    bool has_amoeba, is_amoeba_touched;
    cc_loads loads[CC_PLANE_SIDE];
    uint64_t stale_loads; /* a bit for each row where they may have changed */
    /* By their barriers, of which the last takes all beyond, and by whether they take a blast. */
    cc_entry entries[CC_UNREACHABLE + 1][2];
    int traced, way_in, steps_behind_it; /* the latest trace: its goal, and where it is walked to */
};

/* Empty, or for the player to empty. */
static inline uint64_t cc_clear_in(const cc_sketcher *self, int row) {
    return self->reached[row] | self->vacant[row];
}
