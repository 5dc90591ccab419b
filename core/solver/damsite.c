#include "core/solver/damsite.h"

#include <string.h>

#include "core/solver/buckets.h"
#include "core/solver/findings.h"
#include "core/solver/haulage.h"
#include "core/solver/mill.h"
#include "core/solver/tactic.h"

enum { TRIES = 40, WORK_PER_GAP = 8, NO_SUPPLY = 40, WORK_PER_MISSING = 4, MOST_WORK = 400 };

/* How many cells a dam is to enclose. */
typedef struct {
    int wanted; /* with some to spare */
    int least;  /* with fewer, the quota cannot be had */
} extent;

/* Roughly, the work of bringing the nearest boulder to each cell. */
static void find_supply(const cc_survey *survey, uint16_t *work) {
    enum { OF_PUSH = 3 };
    for (int cell = 0; cell < survey->size; cell++) {
        int from_above = cell < survey->width ? NO_SUPPLY : work[cell - survey->width] + 1;
        int from_west = cell == 0 ? NO_SUPPLY : work[cell - 1] + OF_PUSH;
        work[cell] = survey->cells[cell] == CC_BOULDER ? 0 : NO_SUPPLY;
        if (cc_amoeba_can_take(survey, cell))
            work[cell] = cc_least(NO_SUPPLY, cc_least(from_above, from_west));
        if ((cell + 1) % survey->width != 0)
            continue;
        for (int back = cell - 1; back > cell - survey->width; back--)
            if (cc_amoeba_can_take(survey, back))
                work[back] = cc_least(work[back], work[back + 1] + OF_PUSH);
    }
}

static bool is_neck(const cc_survey *survey, int cell, cc_way way) {
    for (int turn = 1; turn < CC_WAYS; turn += 2) {
        int side = cc_survey_next(survey, cell, cc_way_turned(way, turn));
        if (cc_amoeba_can_take(survey, side) &&
            cc_amoeba_can_take(survey, cc_survey_next(survey, side, way)) &&
            cc_amoeba_can_take(survey, cc_survey_next(survey, side, cc_way_turned(way, 2))))
            return false;
    }
    return true;
}

/* Lets the amoeba spread, faster some ways than others and slowly through necks. The first cells
 * that it takes are inside, and the next are the band. */
static void draw_zones(uint8_t *zones, cc_survey *survey, int wanted, cc_dice dice) {
    int costs[CC_WAYS], limit = survey->rules.amoeba_limit;
    for (cc_way way = 0; way < CC_WAYS; way++)
        costs[way] = 1 << cc_dice_below(&dice, 4);
    int of_neck = 4 << cc_dice_below(&dice, 4);
    int inside = wanted / 4 + cc_dice_below(&dice, wanted);
    int within = limit * 3 / 4 + cc_dice_below(&dice, limit * 3 / 2);
    cc_buckets queue = cc_buckets_empty(survey->waiting);
    memset(zones, CC_DAM_OUTSIDE, survey->size);
    for (int cell = 0; cell < survey->size; cell++)
        if (survey->cells[cell] == CC_AMOEBA)
            cc_buckets_add(&queue, cell, 0);
    for (int taken = 0, from; taken < within && (from = cc_buckets_take(&queue)) >= 0; taken++) {
        zones[from] = taken < inside ? CC_DAM_INSIDE : CC_DAM_BAND;
        for (cc_way way = 0; way < CC_WAYS; way++) {
            int cell = cc_survey_next(survey, from, way);
            if (zones[cell] != CC_DAM_OUTSIDE || survey->cells[cell] == CC_AMOEBA)
                continue;
            if (cc_amoeba_can_take(survey, cell))
                cc_buckets_add(&queue, cell,
                               costs[way] + of_neck * (is_neck(survey, cell, way) &&
                                                       survey->cells[from] != CC_AMOEBA));
            zones[cell] = CC_DAM_BAND;
        }
    }
}

static int work_to_close(cc_dam *dam, const cc_survey *survey, const uint16_t *supply,
                         extent room) {
    enum { TOO_SMALL = 40, PER_LACKING = 8 };
    cc_gaps gaps = cc_dam_gaps(dam, survey);
    if (gaps.count == CC_MOST_GAPS || gaps.room >= survey->rules.amoeba_limit)
        return MOST_WORK;
    int work = WORK_PER_MISSING * (room.wanted - cc_least(room.wanted, gaps.room));
    if (gaps.room < room.least)
        work += TOO_SMALL + PER_LACKING * (room.least - gaps.room);
    for (int i = 0; i < gaps.count; i++)
        work += WORK_PER_GAP + supply[gaps.cells[i]];
    return gaps.room < room.wanted / 2 ? MOST_WORK : work;
}

/* False if no zones are worth trying. */
static bool draw_best_zones(cc_dam *dam, cc_survey *survey, extent room, cc_dice *dice) {
    uint16_t *supply = survey->flood;
    find_supply(survey, supply);
    int least = MOST_WORK;
    cc_dice best = {0};
    for (int i = 0; i < TRIES; i++) {
        cc_dice each = {cc_scramble(cc_dice_below(dice, INT32_MAX))};
        draw_zones(cc_dam_zones(dam), survey, room.wanted, each);
        int work = work_to_close(dam, survey, supply, room);
        if (work < least) {
            least = work;
            best = each;
        }
    }
    draw_zones(cc_dam_zones(dam), survey, room.wanted, best);
    return least < MOST_WORK;
}

/* With some to spare, and counting on only half of the diamonds that lie about. 0 if there is no
 * open amoeba that would pay, or no need of one. */
static int cells_wanted(const cc_survey *survey, const cc_scene *scene, cc_dice *dice) {
    enum { EIGHTHS = 8 };
    int limit = survey->rules.amoeba_limit;
    int needed = cc_diamonds_needed(scene) - survey->census[CC_KIND_DIAMOND] / 2;
    if (needed <= 0 || !survey->rules.enclosed_pays || !cc_has_open_amoeba(survey))
        return 0;
    int most = limit * (EIGHTHS - 1) / EIGHTHS;
    needed = cc_least(needed, most);
    return 1 + cc_least(needed + needed * cc_dice_below(dice, 4) / EIGHTHS, most);
}

/* 0 if that cannot be told, or if no dam would do. */
static int cells_needed(const cc_survey *survey, const cc_scene *scene) {
    int needed = cc_diamonds_needed(scene) - survey->census[CC_KIND_DIAMOND] -
                 CC_BLAST_CELLS * survey->census[CC_KIND_BUTTERFLY];
    return needed >= survey->rules.amoeba_limit || cc_can_mill(survey, scene) ? 0 : needed;
}

/* In place of the oldest. NULL if out of memory. */
static cc_dam *keep_draft(cc_dams *self, int size) {
    cc_dam **dam = &self->kept[self->next];
    *dam = *dam ? *dam : cc_dam_create(size);
    if (!*dam)
        return NULL;
    memcpy(cc_dam_zones(*dam), cc_dam_zones(self->draft), size);
    self->next = (self->next + 1) % CC_KEPT_DAMS;
    return self->latest = *dam;
}

cc_dam *cc_dams_site(cc_dams *self, cc_survey *survey, cc_sim *sim, cc_dice *dice, int64_t *work) {
    enum { CELLS_PER_TICK = 20 };
    const cc_scene *scene = cc_sim_scene(sim);
    cc_await_hatching(sim);
    cc_survey_take(survey, sim, CC_NORTH);
    extent room = {cells_wanted(survey, scene, dice), cells_needed(survey, scene)};
    if (room.wanted == 0)
        return NULL;
    *work += TRIES * survey->size / CELLS_PER_TICK;
    self->draft = self->draft ? self->draft : cc_dam_create(survey->size);
    if (!self->draft || !draw_best_zones(self->draft, survey, room, dice))
        return NULL;
    return keep_draft(self, survey->size);
}

int cc_work_to_fill(cc_survey *survey, const cc_gaps *gaps) {
    enum { FURTHEST = 63, WITHOUT_BOULDER = 128 };
    int left = cc_gaps_listed(gaps), boulders[FURTHEST + 1], sum = 0;
    if (left == 0)
        return 0;
    cc_haulage *map = &survey->haulage;
    cc_haulage_clear(map, survey->size);
    for (int i = 0; i < left; i++)
        if (gaps->cells[i] + survey->width < survey->size)
            cc_haulage_want_resting(map, survey->width, gaps->cells[i], 0);
    cc_haulage_spread(map, survey, false);
    cc_haulage_census(map, survey, boulders, FURTHEST);
    for (int work = 0; work <= FURTHEST; work++)
        sum += cc_claim(&left, boulders[work], work);
    return sum + left * WITHOUT_BOULDER;
}

void cc_dams_free(cc_dams *self) {
    cc_dam_destroy(self->draft);
    for (int i = 0; i < CC_KEPT_DAMS; i++)
        cc_dam_destroy(self->kept[i]);
}
