#include "core/solver/planes.h"

static void toggle(cc_planes *self, cc_element element, int cell) {
    int row = cc_row_of(self, cell), x = cell % self->width;
    self->of_kind[CC_KIND_OF[element]][row] ^= (uint64_t)1 << x;
    self->round[row] ^= (uint64_t)cc_is_round(element) << x;
    self->slime[row] ^= (uint64_t)(element == CC_SLIME) << x;
    self->falling[row] ^= (uint64_t)cc_is_falling(element) << x;
}

static bool is_on_edge(const cc_planes *self, int cell) {
    int row = cc_row_of(self, cell), x = cell % self->width;
    return x == 0 || x == self->width - 1 || row == 1 || row == self->height;
}

static void fill(cc_planes *self, const cc_survey *survey) {
    self->width = survey->width;
    self->height = survey->size / survey->width;
    self->whole_row = UINT64_MAX >> (CC_PLANE_SIDE - self->width);
    self->slants = survey->rules.slants;
    self->line_shift = survey->rules.line_shift;
    for (int cell = 0; cell < survey->size; cell++) {
        toggle(self, survey->cells[cell], cell);
        self->wraps |= is_on_edge(self, cell) && cc_survey_kind(survey, cell) < CC_KIND_STEEL;
    }
    self->is_filled = true;
}

static void toggle_changes(cc_planes *self, const cc_survey *survey) {
    enum { CHUNK = 8 };
    uint16_t *changed = survey->flood;
    const uint8_t *cells = survey->cells;
    int count = 0;
    for (int first = 0, size = survey->size; first < size; first += CHUNK) {
        if (first + CHUNK <= size && memcmp(self->cells + first, cells + first, CHUNK) == 0)
            continue;
        for (int cell = first; cell < cc_least(first + CHUNK, size); cell++) {
            changed[count] = cell;
            count += self->cells[cell] != cells[cell];
        }
    }
    for (int i = 0; i < count; i++) {
        toggle(self, self->cells[changed[i]], changed[i]);
        toggle(self, cells[changed[i]], changed[i]);
    }
}

void cc_planes_update(cc_planes *self, const cc_survey *survey) {
    (self->is_filled ? toggle_changes : fill)(self, survey);
    memcpy(self->cells, survey->cells, survey->size);
}

void cc_step_over_edges(const cc_planes *self, const cc_plane from, cc_region *to) {
    int last = self->width - 1, height = self->height;
    cc_region_add(to, from[height], 1);
    cc_region_add(to, from[1], height);
    for (int row = 1; row <= height; row++) {
        int onward = !self->line_shift ? row : row == height ? 1 : row + 1;
        cc_region_add(to, from[row] >> last & 1, onward);
        cc_region_add(to, (from[onward] & 1) << last, row);
    }
}

/* Takes the region out of `unreached`, and returns those of its rows that may lead any further.
 * Most do not, and this takes less time than to try them. */
static uint64_t rows_that_lead_on(const cc_region *region, const cc_plane open, cc_plane unreached,
                                  bool slants) {
    uint64_t leading = 0;
    for (uint64_t rows = region->rows; rows;) {
        int row = cc_take_row(&rows);
        uint64_t here = region->cells[row], beside = cc_either_side_of(here);
        unreached[row] &= ~here;
        uint64_t across =
            (open[row - 1] & unreached[row - 1]) | (open[row + 1] & unreached[row + 1]);
        leading |= cc_row_if((beside & open[row] & unreached[row]) | (here & across) | slants, row);
    }
    return leading;
}

static void flood_within_edges(const cc_planes *self, cc_region *region, const cc_plane open,
                               cc_plane unreached) {
    uint64_t *fresh = region->cells;
    for (uint64_t rows = rows_that_lead_on(region, open, unreached, self->slants); rows;) {
        int row = cc_take_row(&rows);
        uint64_t here = cc_run_through(fresh[row], fresh[row] | (open[row] & unreached[row]));
        fresh[row] = here;
        unreached[row] &= ~here;
        if (self->slants)
            here |= cc_either_side_of(here);
        uint64_t up = here & open[row - 1] & unreached[row - 1];
        uint64_t down = here & open[row + 1] & unreached[row + 1];
        fresh[row - 1] |= up;
        fresh[row + 1] |= down;
        rows |= cc_row_if(up, row - 1) | cc_row_if(down, row + 1);
        region->rows |= rows;
    }
}

/* False if that leads nowhere new. */
static bool flood_over_edges(const cc_planes *self, cc_region *fresh, const cc_plane open,
                             const cc_plane unreached) {
    cc_region across = {0};
    uint64_t any = 0;
    cc_step_over_edges(self, fresh->cells, &across);
    while (across.rows) {
        int row = cc_take_row(&across.rows);
        uint64_t cells = across.cells[row] & open[row] & unreached[row];
        cc_region_add(fresh, cells, row);
        any |= cells;
    }
    return any;
}

void cc_flood(const cc_planes *self, cc_region *fresh, const cc_plane open, cc_plane unreached) {
    do
        flood_within_edges(self, fresh, open, unreached);
    while (self->wraps && flood_over_edges(self, fresh, open, unreached));
}
