#include "core/solver/islands.h"

#include "core/solver/sketcher.h"

/* All that is solid and joined to the cell, if only by a corner. */
static void find_mass(const cc_sketcher *self, int cell, cc_plane mass) {
    const cc_planes *planes = &self->planes;
    int first = cc_row_of(planes, cell);
    mass[first] = cc_run_through(cc_bit_of(planes, cell), planes->whole_row & ~self->vacant[first]);
    for (uint64_t rows = cc_rows_beside(planes, (uint64_t)1 << first); rows;) {
        int row = cc_take_row(&rows);
        uint64_t near = mass[row - 1] | mass[row + 1];
        uint64_t solid = planes->whole_row & ~self->vacant[row];
        uint64_t fresh = (near | cc_either_side_of(near)) & solid & ~mass[row];
        if (!fresh)
            continue;
        mass[row] |= cc_run_through(fresh, solid);
        rows |= cc_rows_beside(planes, (uint64_t)1 << row);
    }
}

/* The first cell that will stop the fly from turning; -1 if it will only go round on the spot. */
static int wall_followed(const cc_survey *survey, int cell) {
    cc_element fly = survey->cells[cell];
    cc_way way = cc_fly_heading(fly);
    for (int i = 0; i < CC_WAYS; i++) {
        way = cc_way_turned(way, cc_fly_turn(fly));
        cell = cc_survey_next(survey, cell, way);
        if (!cc_is_vacant(cc_survey_kind(survey, cell)))
            return cell;
    }
    return -1;
}

int cc_count_flies_astray(const cc_survey *survey, int wall) {
    const cc_sketcher *self = survey->sketcher;
    const cc_planes *planes = &self->planes;
    if (planes->wraps || survey->flies == 0)
        return 0;
    cc_plane mass = {0};
    find_mass(self, wall < 0 ? 0 : wall, mass);
    int count = 0;
    for (int row = 1; row <= planes->height; row++) {
        uint64_t flies = cc_flies_in(planes, row) & self->reached[row] & ~self->walled_in[row];
        for (; flies; flies &= flies - 1) {
            int followed = wall_followed(survey, cc_cell_at(planes, __builtin_ctzll(flies), row));
            count += followed < 0 || !cc_plane_has(planes, mass, followed);
        }
    }
    return count;
}
