#include "core/solver/obstacles.h"

#include "core/solver/haulage.h"
#include "core/solver/islands.h"
#include "core/solver/pockets.h"
#include "core/solver/sketch.h"
#include "core/solver/trace.h"
#include "core/solver/tunnel.h"

static int if_barred(const cc_survey *survey, int cell, int own_barrier) {
    return cell >= 0 && survey->access[cell].barrier > own_barrier ? cell : -1;
}

/* What is needed and cannot be walked to, or -1. */
static int barred_goal(const cc_survey *survey, const cc_findings *found, const cc_temper *temper) {
    enum { EXIT_FIRST_COST = 100 };
    int exit = if_barred(survey, found->nearest[CC_KIND_EXIT], 0);
    if (found->needed <= found->diamonds[0] || (exit >= 0 && temper->exit_cost > EXIT_FIRST_COST))
        return exit;
    if (found->barred_diamond >= 0)
        return found->barred_diamond;
    if (found->barred_butterfly >= 0)
        return found->barred_butterfly;
    int amoeba = if_barred(survey, found->nearest[CC_KIND_AMOEBA], cc_amoeba_barrier(survey));
    return amoeba >= 0 ? amoeba : exit;
}

cc_obstacles cc_obstacles_of(cc_survey *survey, const cc_findings *found, const cc_temper *temper) {
    int to_be_milled = found->can_mill ? survey->census[CC_KIND_BOULDER] / 2 : 0;
    cc_obstacles met = {
        -1, -1,
        cc_blasts_needed(survey, found->needed - to_be_milled, found->nearest[CC_KIND_EXIT])};
    int cell = barred_goal(survey, found, temper);
    if (cell < 0)
        return met;
    cc_survey_trace(survey, cell);
    for (; survey->access[cell].barrier > 0; cell = cc_survey_previous(survey, cell)) {
        met.first = cell;
        if (cc_needs_blast(survey, cell))
            met.wall = cell;
    }
    return met;
}

static int height_of_heap(const cc_survey *survey, int cell) {
    int height = 0;
    for (; cell >= 0 && cc_survey_kind(survey, cell) == CC_KIND_BOULDER; cell -= survey->width)
        height++;
    return height;
}

int cc_overburden(cc_survey *survey, int cell) {
    int boulders = 0;
    cc_survey_trace(survey, cell);
    for (; survey->access[cell].barrier > 0; cell = cc_survey_previous(survey, cell))
        boulders += height_of_heap(survey, cell);
    return boulders;
}

/* How far along the row the nearest boulder is, with no wall in between; `limit` if it is further.
 */
static int distance_to_boulder(const cc_survey *survey, int cell, cc_way way, int limit) {
    for (int along = 0; along < limit; along++, cell = cc_survey_next(survey, cell, way)) {
        cc_kind kind = cc_survey_kind(survey, cell);
        if (kind == CC_KIND_BOULDER)
            return along;
        if (kind >= CC_KIND_WALL)
            break;
    }
    return limit;
}

/* Roughly, how far the best placed boulder is from falling on a cell. */
static int work_to_load(const cc_survey *survey, int cell) {
    enum { WIDEST = 24, HIGHEST = 16, NEAR = 4 };
    int least = WIDEST + NEAR;
    cell = cc_survey_next(survey, cell, CC_NORTH);
    for (int up = 2; up <= HIGHEST && least > up / 4; up++) {
        cell = cc_survey_next(survey, cell, CC_NORTH);
        if (cc_survey_kind(survey, cell) >= CC_KIND_WALL)
            break;
        int along = cc_least(distance_to_boulder(survey, cell, CC_EAST, least),
                             distance_to_boulder(survey, cell, CC_WEST, least));
        least = cc_least(least, along + cc_least(along, NEAR) + up / 4);
    }
    return least;
}

static bool is_site(const cc_survey *survey, int cell, int wall) {
    cc_kind kind = cc_survey_kind(survey, cell);
    return cell >= survey->width && (kind <= CC_KIND_DIAMOND || cc_is_vacant(kind)) &&
           survey->access[cell].barrier < survey->access[wall].barrier;
}

/* The same along its true way, to a cell on the near side of a wall. That is worth the time for a
 * wall, which stays where it is, but not for a butterfly. */
static int work_to_haul(cc_survey *survey, int wall) {
    enum { MOST_WORK = 200, PER_CELL = 3 };
    cc_haulage *map = &survey->haulage;
    cc_haulage_clear(map, survey->size);
    for (int i = 0; i < CC_AROUND; i++) {
        int site = cc_survey_around(survey, wall, i);
        if (is_site(survey, site, wall))
            cc_haulage_want(map, site - survey->width, 0);
    }
    cc_haulage_spread(map, survey, false);
    int least = MOST_WORK;
    for (int cell = 0; cell < map->lowest; cell++) {
        cc_kind kind = cc_survey_kind(survey, cell);
        if (map->work[cell] < least &&
            (kind == CC_KIND_BOULDER ||
             (kind == CC_KIND_DIAMOND && cc_haulage_falls(map, survey->width, cell))))
            least = map->work[cell];
    }
    return least / PER_CELL;
}

static int work_to_blast(cc_survey *survey, int wall) {
    enum { LONGEST = 24, WITHOUT_FLIES = 96 };
    return work_to_haul(survey, wall) + (cc_has_flies(survey)
                                             ? cc_least(cc_tunnel_to_wall(survey, wall), LONGEST)
                                             : WITHOUT_FLIES);
}

/* For as many butterflies as the quota still calls for. Without an amoeba, one needs a boulder. */
static int work_to_feed(cc_survey *survey, const cc_findings *found) {
    enum { MOST = 8 };
    int wanted = (found->needed - found->diamonds[0] + CC_BLAST_CELLS - 1) / CC_BLAST_CELLS;
    int count = cc_least(cc_least(survey->census[CC_KIND_BUTTERFLY], wanted), MOST);
    if (count <= 0)
        return 0;
    if (survey->census[CC_KIND_AMOEBA] > 0)
        return cc_tunnels_to_amoeba(survey, count);
    return count * CC_LONGEST_TUNNEL + work_to_load(survey, found->nearest[CC_KIND_BUTTERFLY]);
}

enum { FIFTHS = 5 };

/* In fifths. The first two to spare count for a little. */
static int lack_of(int count, int blasts) {
    enum { SPARE = 2 };
    return (FIFTHS - 1) * (blasts - cc_least(count, blasts)) + SPARE -
           cc_least(count - blasts, SPARE);
}

/* A blast that opens what is needed leaves this as it was, and one that is wasted adds to it. A fly
 * that is astray counts for half. */
static int lack_of_means(cc_survey *survey, int blasts, int wall) {
    int flies = survey->census[CC_KIND_FIREFLY] + survey->census[CC_KIND_BUTTERFLY];
    int at_hand = flies - cc_count_flies_astray(survey, wall);
    return (lack_of(flies, blasts) + lack_of(at_hand, blasts)) / 2 +
           lack_of(cc_count_weapons(survey), blasts);
}

int cc_fly_setup(cc_survey *survey, const cc_findings *found, const cc_temper *temper,
                 cc_obstacles met) {
    enum { MOST_WORTH_SPARING = 12 };
    int flies = survey->census[CC_KIND_FIREFLY];
    if (temper->fly_worth > 0)
        flies = cc_least(flies, MOST_WORTH_SPARING);
    int value = flies * temper->fly_worth;
    if (met.wall >= 0 && temper->bait > 0)
        value -= temper->bait * work_to_blast(survey, met.wall);
    if (met.blasts > 0 && temper->frugality > 0)
        value -= temper->frugality * lack_of_means(survey, met.blasts, met.wall) / FIFTHS;
    if (temper->feed > 0)
        value -= temper->feed * work_to_feed(survey, found);
    return value;
}
