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

/* The cells in which something could fall on a fly. Nothing rises, so each row follows from the one
 * above. What comes out of a magic wall may be a boulder. */
static void find_targets(const cc_sketcher *self, cc_plane targets) {
    const cc_planes *planes = &self->planes;
    uint64_t boulders = 0, heavy = 0, falling = 0; /* that could be in the row */
    for (int row = 1; row <= planes->height; row++) {
        uint64_t milled = falling & planes->of_kind[CC_KIND_MAGIC_WALL][row];
        uint64_t lets_by = cc_clear_in(self, row) | planes->slime[row];
        targets[row] = falling & cc_clear_in(self, row);
        falling = (heavy & lets_by) | milled | planes->falling[row];
        boulders = (boulders & lets_by) | milled | planes->of_kind[CC_KIND_BOULDER][row];
        boulders |= pushed_to(self, boulders, row);
        heavy = falling | boulders | planes->of_kind[CC_KIND_DIAMOND][row];
        falling |= rolled_to(self, heavy, row);
        boulders |= rolled_to(self, boulders, row);
        heavy |= falling;
    }
}

/* What there is to make a blast with, on the ground reached so far or else in the pens beyond. */
typedef struct {
    int flies;
    bool has_amoeba;
} means;

static uint64_t sites_among(means has, uint64_t cells, uint64_t targets) {
    return has.flies <= 0 ? 0 : has.has_amoeba ? cells : cells & targets;
}

static void find_means(const cc_sketcher *self, int flies, means *near, means *far) {
    *near = *far = (means){0};
    for (int row = 1; row <= self->planes.height; row++) {
        uint64_t amoeba = self->planes.of_kind[CC_KIND_AMOEBA][row];
        near->flies += cc_count_cells(cc_flies_in(&self->planes, row) & self->touched[row]);
        near->has_amoeba |= (amoeba & self->touched[row]) != 0;
        far->has_amoeba |= amoeba != 0;
    }
    far->flies = flies - near->flies;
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
    if (!self->standing.rows || flies == 0)
        return;
    means near, far;
    find_means(self, flies, &near, &far);
    near.flies -= spent;
    if (near.flies <= 0 && far.flies == 0)
        return;
    cc_plane sites = {0};
    find_targets(self, sites);
    for (int row = 1; row <= self->planes.height; row++)
        sites[row] = sites_among(near, self->reached[row], sites[row]) |
                     sites_among(far, self->vacant[row] & ~self->reached[row], sites[row]);
    open_round(self, sites, opened);
}
