#include "core/solver/mill.h"

#include <string.h>

enum { DEEPEST_ROOM = 4, NO_ROOM_WORK = 4, FULL_ROOM_WORK = 2, HIGHEST = 20 };

/* How many diamonds can come out below a piece of wall. They roll off each other, so that is more
 * than the depth. -1 if none ever can. */
static int room_below(const cc_survey *survey, int wall) {
    int depth = 0, cell = cc_survey_next(survey, wall, CC_SOUTH);
    if (cc_survey_kind(survey, cell) >= CC_KIND_WALL)
        return -1;
    for (; depth < DEEPEST_ROOM && survey->cells[cell] != CC_DIRT &&
           survey->cells[cell] != CC_BOULDER && survey->cells[cell] != CC_DIAMOND &&
           cc_survey_kind(survey, cell) < CC_KIND_AMOEBA;
         cell = cc_survey_next(survey, cell, CC_SOUTH))
        depth++;
    return depth < DEEPEST_ROOM ? depth + depth / 2 : HIGHEST;
}

/* Returns how many boulders it counted. */
static int count_column(const cc_survey *survey, int wall, int *boulders) {
    int room = room_below(survey, wall), counted = 0;
    int work = room == 0 ? NO_ROOM_WORK : 0;
    for (int i = 0, cell = wall; room >= 0 && i < HIGHEST; i++) {
        cell = cc_survey_next(survey, cell, CC_NORTH);
        cc_kind kind = cc_survey_kind(survey, cell);
        if (kind >= CC_KIND_WALL)
            break;
        work += kind == CC_KIND_DIRT;
        if (kind != CC_KIND_BOULDER)
            continue;
        work += counted++ >= room ? FULL_ROOM_WORK : 0;
        boulders[work < CC_MOST_MILL_WORK ? work : CC_MOST_MILL_WORK - 1]++;
    }
    return counted;
}

void cc_mill_census(const cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]) {
    memset(boulders, 0, (CC_MOST_MILL_WORK + 1) * sizeof *boulders);
    int lowest_wall = 0, elsewhere = 0;
    for (int i = 0; i < survey->thing_count; i++) {
        int cell = survey->things[i];
        if (survey->cells[cell] != CC_MAGIC_WALL)
            continue;
        elsewhere -= count_column(survey, cell, boulders);
        lowest_wall = cell > lowest_wall ? cell : lowest_wall;
    }
    int row_above = lowest_wall - lowest_wall % survey->width;
    for (int i = 0; i < survey->thing_count; i++)
        elsewhere += (survey->things[i] < row_above) &
                     (cc_survey_kind(survey, survey->things[i]) == CC_KIND_BOULDER);
    boulders[CC_MOST_MILL_WORK] = elsewhere > 0 ? elsewhere : 0;
}
