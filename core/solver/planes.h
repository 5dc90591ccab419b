/* A grid as sets of cells, with a word for each row, so that a row takes one operation. */
#pragma once

#include "core/solver/survey.h"

enum { CC_PLANE_SIDE = 64 };

/* Bit x of a word. Rows count from 1, and there is an empty one above and below. */
typedef uint64_t cc_plane[CC_PLANE_SIDE];

/* Some cells, and a bit for each row that has any. */
typedef struct {
    cc_plane cells;
    uint64_t rows;
} cc_region;

typedef struct {
    int width, height;
    uint64_t whole_row;
    bool wraps, line_shift; /* the first if an edge is not all steel */
    bool slants;            /* as in cc_survey_rules */
    cc_plane of_kind[CC_KIND_COUNT];
    cc_plane round, slime, falling;
    uint8_t cells[CC_PLANE_SIDE * CC_PLANE_SIDE]; /* that they show */
    bool is_filled;
} cc_planes;

static inline bool cc_planes_fit(const cc_scene *scene) {
    return scene->width <= CC_PLANE_SIDE && scene->height + 2 <= CC_PLANE_SIDE;
}

/* Makes them show the survey's cells. They start zeroed. It takes the less time the fewer have
 * changed. */
void cc_planes_update(cc_planes *self, const cc_survey *survey);

/* Adds the cells that are a step from those of `from`, over an edge of the cave. */
void cc_step_over_edges(const cc_planes *self, const cc_plane from, cc_region *to);

/* Adds to `fresh` all that it leads to through the cells of `open` that are `unreached`, and takes
 * it all out of `unreached`. */
void cc_flood(const cc_planes *self, cc_region *fresh, const cc_plane open, cc_plane unreached);

static inline int cc_row_of(const cc_planes *self, int cell) {
    return cell / self->width + 1;
}

static inline uint64_t cc_bit_of(const cc_planes *self, int cell) {
    return (uint64_t)1 << cell % self->width;
}

static inline int cc_cell_at(const cc_planes *self, int x, int row) {
    return (row - 1) * self->width + x;
}

static inline bool cc_plane_has(const cc_planes *self, const cc_plane cells, int cell) {
    return cells[cc_row_of(self, cell)] & cc_bit_of(self, cell);
}

static inline void cc_plane_clear(const cc_planes *self, cc_plane cells) {
    memset(cells, 0, (self->height + 2) * sizeof *cells);
}

static inline uint64_t cc_flies_in(const cc_planes *self, int row) {
    return self->of_kind[CC_KIND_FIREFLY][row] | self->of_kind[CC_KIND_BUTTERFLY][row];
}

static inline int cc_count_cells(uint64_t cells) {
    return cells ? __builtin_popcountll(cells) : 0;
}

static inline int cc_take_row(uint64_t *rows) {
    int row = __builtin_ctzll(*rows);
    *rows &= *rows - 1;
    return row;
}

static inline uint64_t cc_row_if(uint64_t cells, int row) {
    return (uint64_t)(cells != 0) << row;
}

static inline void cc_region_add(cc_region *to, uint64_t cells, int row) {
    to->cells[row] |= cells;
    to->rows |= cc_row_if(cells, row);
}

static inline void cc_region_clear(cc_region *self) {
    while (self->rows)
        self->cells[cc_take_row(&self->rows)] = 0;
}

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

/* Those above and below these, but for the two that are always empty. */
static inline uint64_t cc_rows_beside(const cc_planes *self, uint64_t rows) {
    return cc_either_side_of(rows) & (UINT64_MAX >> (CC_PLANE_SIDE - self->height)) << 1;
}

/* The cells of a row that are a step from any of these, but for over an edge. */
static inline uint64_t cc_next_to(const cc_plane cells, int row) {
    return cells[row - 1] | cc_either_side_of(cells[row]) | cells[row + 1];
}

/* Likewise a slant from any, if the player can take those. */
static inline uint64_t cc_aslant_of(const cc_planes *self, const cc_plane cells, int row) {
    return self->slants ? cc_either_side_of(cells[row - 1] | cells[row + 1]) : 0;
}
