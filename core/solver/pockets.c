#include "core/solver/pockets.h"

#include "core/solver/findings.h"
#include "core/solver/sketcher.h"

enum { MOST_POCKETS = 16 };

typedef struct {
    int diamonds; /* that it could give */
    int depth;    /* in blasts */
    bool has_exit;
} pocket;

static uint64_t sources_in(const cc_planes *planes, int row) {
    return planes->of_kind[CC_KIND_DIAMOND][row] | planes->of_kind[CC_KIND_BUTTERFLY][row] |
           planes->of_kind[CC_KIND_AMOEBA][row];
}

/* An amoeba may come to fill it. */
static pocket measure(const cc_planes *planes, const cc_region *region) {
    const cc_plane *of_kind = planes->of_kind;
    pocket found = {0};
    int room = 0;
    uint64_t amoeba = 0;
    for (uint64_t rows = region->rows; rows;) {
        int row = cc_take_row(&rows);
        uint64_t cells = region->cells[row];
        found.diamonds += cc_count_cells(cells & of_kind[CC_KIND_DIAMOND][row]) +
                          CC_BLAST_CELLS * cc_count_cells(cells & of_kind[CC_KIND_BUTTERFLY][row]);
        found.has_exit |= (cells & cc_next_to(of_kind[CC_KIND_EXIT], row)) != 0;
        amoeba |= cells & of_kind[CC_KIND_AMOEBA][row];
        room += cc_count_cells(cells);
    }
    found.diamonds = amoeba ? room : found.diamonds;
    return found;
}

static int depth_of(const cc_survey *survey, int cell) {
    const cc_sketcher *self = survey->sketcher;
    return cc_plane_has(&self->planes, self->walled_in, cell)
               ? self->entries[survey->access[cell].barrier][true].blasts
               : 0;
}

/* What can be had without a blast. */
static int diamonds_outside(cc_sketcher *self) {
    for (int row = 1; row <= self->planes.height; row++)
        cc_region_add(&self->fresh, self->reached[row] & ~self->walled_in[row], row);
    int diamonds = measure(&self->planes, &self->fresh).diamonds;
    cc_region_clear(&self->fresh);
    return diamonds;
}

/* Returns how many. */
static int list_pockets(const cc_survey *survey, pocket pockets[MOST_POCKETS]) {
    cc_sketcher *self = survey->sketcher;
    const cc_planes *planes = &self->planes;
    cc_plane left = {0};
    for (int row = 1; row <= planes->height; row++)
        left[row] = self->walled_in[row] &
                    (self->open[row] | self->swarms[row] | planes->of_kind[CC_KIND_AMOEBA][row]);
    int count = 0;
    for (int row = 1; row <= planes->height; row++) {
        while (count < MOST_POCKETS && left[row] & sources_in(planes, row)) {
            int x = __builtin_ctzll(left[row] & sources_in(planes, row));
            cc_region_add(&self->fresh, (uint64_t)1 << x, row);
            cc_flood(planes, &self->fresh, left, left);
            pockets[count] = measure(planes, &self->fresh);
            pockets[count++].depth = depth_of(survey, cc_cell_at(planes, x, row));
            cc_region_clear(&self->fresh);
        }
    }
    return count;
}

/* One on the way out costs nothing more. */
static bool is_better(const pocket *a, const pocket *b) {
    return a->has_exit != b->has_exit ? a->has_exit
                                      : a->diamonds * b->depth > b->diamonds * a->depth;
}

static pocket take_best(pocket *pockets, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = is_better(&pockets[i], &pockets[best]) ? i : best;
    pocket taken = pockets[best];
    pockets[best] = pockets[count - 1];
    return taken;
}

/* Each pocket takes a blast of its own, and they may share the rest of the way. */
int cc_blasts_needed(cc_survey *survey, int diamonds, int exit) {
    if (!survey->sketcher || !survey->rules.plans_blasts)
        return 0;
    int deepest = exit < 0 ? 0 : depth_of(survey, exit), opened = deepest > 0;
    if (diamonds > 0)
        diamonds -= diamonds_outside(survey->sketcher);
    pocket pockets[MOST_POCKETS];
    for (int count = diamonds > 0 ? list_pockets(survey, pockets) : 0; diamonds > 0 && count > 0;) {
        pocket taken = take_best(pockets, count--);
        diamonds -= taken.diamonds;
        opened += !taken.has_exit || opened == 0;
        deepest = taken.depth > deepest ? taken.depth : deepest;
    }
    return opened > 0 ? opened + deepest - 1 : 0;
}

int cc_count_weapons(const cc_survey *survey) {
    const cc_sketcher *self = survey->sketcher;
    const uint64_t *boulders = self->planes.of_kind[CC_KIND_BOULDER];
    int count = 0;
    for (int row = 1; row <= self->planes.height - CC_ROWS_BELOW_WEAPON; row++)
        count += cc_count_cells(boulders[row] & self->reached[row] & ~self->walls[row] &
                                ~self->stuck[row]);
    return count;
}
