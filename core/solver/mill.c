#include "core/solver/mill.h"

#include "core/solver/haulage.h"

enum { DEEPEST_ROOM = 3, NO_ROOM_WORK = 3, PER_BARRIER = 2 };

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

bool cc_falls_to_mill(const cc_survey *survey, int cell) {
    do
        cell += survey->width;
    while (cell < survey->size &&
           (cc_is_vacant(cc_survey_kind(survey, cell)) || cc_is_falling(survey->cells[cell])));
    return cell < survey->size && survey->cells[cell] == CC_MAGIC_WALL;
}

static void fill_if_vacant(cc_survey *survey, int cell, int *count) {
    if (survey->flooded[cell] || !cc_is_vacant(cc_survey_kind(survey, cell)))
        return;
    survey->flooded[cell] = true;
    survey->flood[(*count)++] = cell;
}

/* A heap spreads by a cell to each side with every row. */
int cc_mill_capacity(cc_survey *survey) {
    int count = 0;
    for (int i = 0; i < survey->thing_count; i++) {
        int wall = survey->things[i];
        if (survey->cells[wall] == CC_MAGIC_WALL && !cc_falls_to_mill(survey, wall))
            fill_if_vacant(survey, cc_survey_next(survey, wall, CC_SOUTH), &count);
    }
    for (int i = 0; i < count; i++) {
        int below = cc_survey_next(survey, survey->flood[i], CC_SOUTH);
        if (!cc_is_vacant(cc_survey_kind(survey, below)))
            continue;
        fill_if_vacant(survey, below, &count);
        fill_if_vacant(survey, cc_survey_next(survey, below, CC_EAST), &count);
        fill_if_vacant(survey, cc_survey_next(survey, below, CC_WEST), &count);
    }
    for (int i = 0; i < count; i++)
        survey->flooded[survey->flood[i]] = false;
    return count;
}

int cc_work_to_make_room(const cc_survey *survey, int wall) {
    int room = room_below(survey, wall);
    /* One that has come to rest on the wall is never milled. */
    if (room < 0 || survey->cells[cc_survey_next(survey, wall, CC_NORTH)] == CC_BOULDER)
        return CC_NO_HAULAGE;
    int barrier = survey->access[cc_survey_next(survey, wall, CC_SOUTH)].barrier;
    /* A second wall would turn the diamond back. */
    if (room > 0 && cc_falls_to_mill(survey, wall))
        return CC_NO_HAULAGE;
    return DEEPEST_ROOM - room + (room == 0) * NO_ROOM_WORK + PER_BARRIER * barrier;
}

bool cc_is_working_mill(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_MAGIC_WALL &&
           cc_work_to_make_room(survey, cell) < CC_NO_HAULAGE;
}

bool cc_is_over_mill(const cc_survey *survey, int cell) {
    while (cell + survey->width < survey->size && cc_survey_kind(survey, cell) < CC_KIND_AMOEBA)
        cell += survey->width;
    return cc_is_working_mill(survey, cell);
}

void cc_mill_census(cc_survey *survey, int boulders[CC_MOST_MILL_WORK + 1]) {
    cc_haulage *map = &survey->haulage;
    cc_haulage_clear(map, survey->size);
    for (int cell = survey->width; cell < survey->size; cell++)
        if (survey->cells[cell] == CC_MAGIC_WALL)
            cc_haulage_want(map, cell - survey->width, cc_work_to_make_room(survey, cell));
    cc_haulage_spread(map, survey, false);
    cc_haulage_census(map, survey, boulders, CC_MOST_MILL_WORK);
}
