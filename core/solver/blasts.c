#include "core/solver/blasts.h"

static uint64_t fixtures_in(const cc_sketcher *self, int row) {
    const cc_plane *of_kind = self->planes.of_kind;
    return self->walls[row] | of_kind[CC_KIND_STEEL][row] | of_kind[CC_KIND_EXIT][row];
}

/* Two side by side hold each other, as only one can be pushed at a time. */
void cc_find_wedged(cc_sketcher *self) {
    const cc_planes *planes = &self->planes;
    for (int row = planes->height; row > 0; row--) {
        uint64_t beside = fixtures_in(self, row), below = fixtures_in(self, row + 1);
        uint64_t rolls = planes->round[row + 1] & cc_either_side_of(~beside & ~below);
        uint64_t floors = below & ~planes->slime[row + 1] & ~rolls;
        uint64_t stays = planes->of_kind[CC_KIND_BOULDER][row] & floors;
        self->walls[row] |= stays & cc_either_side_of(beside | stays);
    }
}

/* Where pushes along a row take the boulders. One that has no floor goes no further. */
static uint64_t pushed_to(const cc_sketcher *self, uint64_t boulders, int row) {
    uint64_t floors = ~self->vacant[row + 1], clear = cc_clear_in(self, row);
    uint64_t resting = boulders & floors, behind = self->reached[row];
    uint64_t started = clear & ((resting & behind << 1) << 1 | (resting & behind >> 1) >> 1);
    if (!started)
        return 0;
    return started | (cc_either_side_of(cc_run_through(started, clear & floors)) & clear);
}

static uint64_t rolled_to(const cc_sketcher *self, uint64_t heavy, int row) {
    return cc_either_side_of(heavy & self->planes.round[row + 1]) & cc_clear_in(self, row) &
           cc_clear_in(self, row + 1);
}

/* Nothing rises, so each row follows from the one above. What comes out of a magic wall may be a
 * boulder. */
static cc_loads loads_in(const cc_sketcher *self, int row) {
    const cc_planes *planes = &self->planes;
    cc_loads above = self->loads[row - 1];
    uint64_t milled = above.falling & planes->of_kind[CC_KIND_MAGIC_WALL][row];
    uint64_t lets_by = cc_clear_in(self, row) | planes->slime[row];
    uint64_t falling = (above.heavy & lets_by) | milled | planes->falling[row];
    uint64_t boulders = (above.boulders & lets_by) | milled | planes->of_kind[CC_KIND_BOULDER][row];
    boulders |= pushed_to(self, boulders, row);
    uint64_t heavy = falling | boulders | planes->of_kind[CC_KIND_DIAMOND][row];
    falling |= rolled_to(self, heavy, row);
    return (cc_loads){boulders | rolled_to(self, boulders, row), heavy | falling, falling};
}

/* All the cave's rows above the last of these, of which there must be one. Row 0 is a margin. */
static uint64_t rows_above_last(uint64_t rows) {
    uint64_t above = UINT64_MAX >> 1 >> __builtin_clzll(rows);
    return above & ~(uint64_t)1;
}

/* Brings the loads up to date in the given rows, which run from the top. */
static void update_loads(cc_sketcher *self, uint64_t rows) {
    for (uint64_t due; (due = self->stale_loads & rows);) {
        int row = __builtin_ctzll(due);
        cc_loads now = loads_in(self, row), *kept = &self->loads[row];
        self->stale_loads ^= (uint64_t)1 << row;
        self->stale_loads |= cc_row_if((now.boulders ^ kept->boulders) | (now.heavy ^ kept->heavy) |
                                           (now.falling ^ kept->falling),
                                       row + 1);
        *kept = now;
    }
}

/* What there is to make a blast with, on the ground reached so far or else in the pens beyond. */
typedef struct {
    int flies;
    bool has_amoeba;
} means;

/* Without an amoeba, something must be able to fall there. */
static uint64_t sites_among(means has, uint64_t cells, uint64_t falling_above) {
    return has.flies <= 0 ? 0 : has.has_amoeba ? cells : cells & falling_above;
}

static void open_round(cc_sketcher *self, const cc_plane sites, cc_region *opened) {
    cc_region *standing = &self->standing;
    for (uint64_t rows = standing->rows; rows;) {
        int row = cc_take_row(&rows);
        uint64_t columns = sites[row - 1] | sites[row] | sites[row + 1];
        uint64_t blasted = standing->cells[row] & (columns | cc_either_side_of(columns));
        cc_region_add(opened, blasted, row);
        standing->cells[row] &= ~blasted;
        standing->rows ^= cc_row_if(!standing->cells[row], row);
    }
}

void cc_find_blasts(cc_sketcher *self, int flies, int spent, cc_region *opened) {
    means near = {self->flies_touched - spent, self->is_amoeba_touched};
    means far = {flies - self->flies_touched, self->has_amoeba};
    if (!self->standing.rows || (near.flies <= 0 && far.flies == 0))
        return;
    uint64_t rows = self->standing.rows | cc_rows_beside(&self->planes, self->standing.rows);
    update_loads(self, rows_above_last(rows));
    cc_plane sites;
    sites[0] = sites[self->planes.height + 1] = 0;
    while (rows) {
        int row = cc_take_row(&rows);
        uint64_t falling = self->loads[row - 1].falling;
        sites[row] = sites_among(near, self->reached[row], falling) |
                     sites_among(far, self->vacant[row] & ~self->reached[row], falling);
    }
    open_round(self, sites, opened);
}
