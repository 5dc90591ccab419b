#include "core/solver/mill.h"

#include <string.h>

enum { DEEPEST_ROOM = 3, NO_ROOM_WORK = 3, PUSH_WORK = 3, NEVER = 10000 };

/* How deep the space below a piece of wall is, up to DEEPEST_ROOM. -1 if there can be none. */
static int room_below(const cc_survey *survey, int wall) {
    int depth = 0, cell = cc_survey_next(survey, wall, CC_SOUTH);
    if (cc_survey_kind(survey, cell) >= CC_KIND_WALL)
        return -1;
    for (; depth < DEEPEST_ROOM && survey->cells[cell] != CC_DIRT &&
           survey->cells[cell] != CC_BOULDER && survey->cells[cell] != CC_DIAMOND &&
           cc_survey_kind(survey, cell) < CC_KIND_AMOEBA;
         cell = cc_survey_next(survey, cell, CC_SOUTH))
        depth++;
    bool is_all = depth > 0 && cc_survey_kind(survey, cell) >= CC_KIND_WALL;
    return is_all ? DEEPEST_ROOM : depth;
}

static bool stops_boulders(const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) >= CC_KIND_WALL && survey->cells[cell] != CC_SLIME;
}

/* The work to let a boulder fall from the cell, given that from the cell below. */
static int work_to_drop(const cc_survey *survey, const uint16_t *work, int cell) {
    int below = cell + survey->width;
    if (survey->cells[below] == CC_MAGIC_WALL) {
        /* One that has come to rest on the wall is never milled. */
        int room = survey->cells[cell] == CC_BOULDER ? -1 : room_below(survey, below);
        return room < 0 ? NEVER : DEEPEST_ROOM - room + (room == 0) * NO_ROOM_WORK;
    }
    cc_kind kind = cc_survey_kind(survey, below);
    return work[below] + (kind == CC_KIND_DIRT || kind == CC_KIND_DIAMOND);
}

/* Lowers the work of each cell in a row to that of pushing a boulder on to its neighbour. */
static void allow_pushes(const cc_survey *survey, uint16_t *work, int first, int step) {
    for (int i = 1, cell = first + step; i < survey->width; i++, cell += step) {
        int onward = cell - step;
        int pushed = work[onward] + PUSH_WORK + (survey->cells[onward] != CC_SPACE);
        if (pushed < work[cell] && !stops_boulders(survey, cell) &&
            survey->cells[cell + survey->width] != CC_MAGIC_WALL)
            work[cell] = pushed;
    }
}

void cc_mill_census(cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]) {
    uint16_t *work = survey->flood;
    int width = survey->width, lowest = 0;
    for (int i = 0; i < survey->thing_count; i++)
        if (survey->cells[survey->things[i]] == CC_MAGIC_WALL && survey->things[i] > lowest)
            lowest = survey->things[i];
    lowest -= lowest % width;
    for (int cell = lowest; cell < lowest + width; cell++)
        work[cell] = NEVER;
    memset(boulders, 0, (CC_MOST_MILL_WORK + 1) * sizeof *boulders);
    for (int row = lowest - width; row >= 0; row -= width) {
        for (int cell = row; cell < row + width; cell++)
            work[cell] = stops_boulders(survey, cell) ? NEVER : work_to_drop(survey, work, cell);
        allow_pushes(survey, work, row, 1);
        allow_pushes(survey, work, row + width - 1, -1);
        for (int cell = row; cell < row + width; cell++)
            if (cc_survey_kind(survey, cell) == CC_KIND_BOULDER && work[cell] < NEVER)
                boulders[cc_least(work[cell], CC_MOST_MILL_WORK)]++;
    }
}
