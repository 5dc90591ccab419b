/* A grid as sets of cells, with a word for each row, so that a row takes one operation. */
#pragma once

#include "core/solver/survey.h"

enum { CC_PLANE_SIDE = 64 };

/* Bit x of word y. */
typedef uint64_t cc_plane[CC_PLANE_SIDE];

/* Starts zeroed. */
typedef struct {
    cc_plane of_kind[CC_KIND_COUNT];
    cc_plane round, slime;
    uint8_t cells[CC_PLANE_SIDE * CC_PLANE_SIDE]; /* that they show */
    bool is_filled;
} cc_planes;

/* Whether the cave is small enough, and has no way round its edges. */
bool cc_planes_fit(const cc_scene *scene);
/* Makes them show the survey's cells. It takes the less time the fewer have changed. */
void cc_planes_update(cc_planes *self, const cc_survey *survey);

/* The cells of `open` that are joined to `from` along their row. */
static inline uint64_t cc_run_through(uint64_t from, uint64_t open) {
    from &= open;
    from |= ((open + from) ^ open) & open; /* a carry runs east */
#pragma GCC unroll 6
    for (int span = 1; span < CC_PLANE_SIDE; span *= 2) {
        from |= from >> span & open;
        open &= open >> span;
    }
    return from;
}

static inline uint64_t cc_either_side_of(uint64_t cells) {
    return cells << 1 | cells >> 1;
}
