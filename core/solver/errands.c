#include "core/solver/errands.h"

#include "core/solver/dam.h"
#include "core/solver/delivery.h"
#include "core/solver/goals.h"
#include "core/solver/haulage.h"
#include "core/solver/load.h"
#include "core/solver/mill.h"
#include "core/solver/rounds.h"
#include "core/solver/route.h"
#include "core/solver/tunnel.h"

enum { LONGEST_TUNNEL = 64 };

static int cell_under(const cc_runner *run, const cc_delivery *plan) {
    return cc_beside(run, plan->path[plan->length - 1], CC_SOUTH);
}

static bool make_room(cc_runner *run, const cc_delivery *plan) {
    int cell = cell_under(run, plan);
    bool is_deep = cc_roll(run, 2);
    for (int depth = 1 + is_deep * cc_roll(run, 4); depth > 0; depth--) {
        cell = cc_beside(run, cell, CC_SOUTH);
        if (!cc_delivery_dig(plan, run, cell, false))
            return false;
    }
    return true;
}

void cc_mill_errand(cc_runner *run, int unused) {
    (void)unused;
    const cc_survey *survey = run->survey;
    cc_magic_state magic = run->scene->counters[CC_COUNTER_MAGIC_WALL];
    if (!cc_can_mill(survey, run->scene))
        return;
    cc_haulage *map = cc_load_map(run);
    int chance = 1 << cc_roll(run, 5);
    for (int cell = survey->width; cell < survey->size; cell++)
        if (survey->cells[cell] == CC_MAGIC_WALL)
            cc_haulage_want(map, cell - survey->width,
                            cc_work_to_make_room(survey, cell) + cc_roll(run, chance));
    cc_delivery plan;
    if (!cc_load_choose(run, CC_LOAD_BOULDER, &plan))
        return;
    bool is_room_first = cc_roll(run, 2);
    if ((is_room_first && !make_room(run, &plan)) || !cc_delivery_prepare(&plan, run) ||
        (!is_room_first && !make_room(run, &plan)))
        return;
    cc_load_delivered(run);
    if (magic == CC_MAGIC_DORMANT && cc_roll(run, 2))
        return;
    if (cc_delivery_release(&plan, run))
        cc_pause(run, cc_roll(run, 2) * (plan.length - plan.last_rest));
}

/* On anything in the column over a piece of magic wall, but not on the wall itself. */
static void want_stacked(cc_runner *run, cc_haulage *map, int wall, int chance) {
    const cc_survey *survey = run->survey;
    int width = survey->width;
    for (int up = 1, cell = wall - 2 * width; cell >= width; up++, cell -= width) {
        cc_element floor = survey->cells[cell + width];
        if (CC_KIND_OF[floor] >= CC_KIND_AMOEBA)
            return;
        if (survey->cells[cell] <= CC_DIRT && (floor == CC_DIRT || floor == CC_BOULDER))
            cc_haulage_want_resting(map, width, cell, up / 2 + cc_roll(run, chance));
    }
}

/* For a boulder that is wanted at rest. */
static void set_down(cc_runner *run, cc_load load) {
    cc_delivery plan;
    if (!cc_load_choose(run, load, &plan))
        return;
    plan.spared[plan.spared_count++] = cell_under(run, &plan);
    if (!cc_delivery_prepare(&plan, run) || !cc_delivery_release(&plan, run))
        return;
    cc_load_delivered(run);
    cc_pause(run, plan.length - plan.last_rest - 1);
}

void cc_stack_errand(cc_runner *run, int unused) {
    (void)unused;
    const cc_survey *survey = run->survey;
    if (!cc_can_mill(survey, run->scene) ||
        run->scene->counters[CC_COUNTER_MAGIC_WALL] != CC_MAGIC_DORMANT)
        return;
    cc_haulage *map = cc_load_map(run);
    int chance = 2 << cc_roll(run, 4);
    for (int cell = survey->width; cell < survey->size; cell++)
        if (cc_is_working_mill(survey, cell))
            want_stacked(run, map, cell, chance);
    set_down(run, cc_roll(run, 4) ? CC_LOAD_STRAY : CC_LOAD_BOULDER);
}

void cc_dam_errand(cc_runner *run, int unused) {
    (void)unused;
    const cc_survey *survey = run->survey;
    if (!survey->rules.dam || !cc_has_open_amoeba(survey))
        return;
    cc_gaps gaps = cc_dam_gaps(survey->rules.dam, survey);
    run->foreseen += CC_WORK_OF_SURVEY;
    cc_haulage *map = cc_load_map(run);
    int chance = 2 << cc_roll(run, 5);
    int shift = cc_roll(run, 3) ? -1 : cc_roll(run, CC_AROUND);
    /* A cell beside a gap often does as well. */
    for (int i = 0; i < cc_gaps_listed(&gaps); i++) {
        int cell = shift < 0 ? gaps.cells[i] : cc_survey_around(survey, gaps.cells[i], shift);
        if (cell + survey->width < survey->size && cc_amoeba_can_take(survey, cell) &&
            !cc_is_vacant(cc_survey_kind_beside(survey, cell, CC_SOUTH)))
            cc_haulage_want_resting(map, survey->width, cell, cc_roll(run, chance));
    }
    set_down(run, CC_LOAD_BOULDER);
}

/* A fly that the survey's origin has a way to, near ones more often; or -1. */
static int choose_fly(cc_runner *run, const cc_survey *survey, bool butterfly_only, int pickiness) {
    int chosen = -1;
    for (int i = 0; i < survey->thing_count; i++) {
        int cell = survey->things[i];
        cc_kind kind = cc_survey_kind(survey, cell);
        if (!(butterfly_only ? kind == CC_KIND_BUTTERFLY : cc_is_fly_kind(kind)) ||
            survey->access[cc_survey_previous(survey, cell)].barrier > 0)
            continue;
        chosen = cell;
        if (cc_dice_one_in(run->dice, pickiness))
            break;
    }
    return chosen;
}

/* Most often one that uses what is already dug, and lets no other fly out. */
static const cc_survey *way_to_fly(cc_runner *run, const cc_delivery *plan, int site, int fly) {
    if (cc_dice_one_in(run->dice, 4))
        return run->spare;
    bool is_found = cc_route_tidily(run->router, run->sim, cc_roll(run, CC_WAYS), site, fly,
                                    run->digging, (cc_spared){plan->spared, plan->spared_count});
    return is_found ? run->router : run->spare;
}

/* Digs from the site to a fly, and opens the last cell from a step away. */
static bool let_fly_in(cc_runner *run, const cc_delivery *plan, int site, bool butterfly_only) {
    cc_look_from(run, site);
    int count = 0, tunnel[LONGEST_TUNNEL], cell = choose_fly(run, run->spare, butterfly_only, 2);
    if (cell < 0)
        return false;
    const cc_survey *way = way_to_fly(run, plan, site, cell);
    for (; cell != site && count < LONGEST_TUNNEL; cell = cc_survey_previous(way, cell))
        if (cc_is_diggable(cc_seen(run, cell)) && cell != plan->plug)
            tunnel[count++] = cell;
    while (count-- > 0)
        if (!cc_delivery_dig(plan, run, tunnel[count], count == 0))
            return false;
    return true;
}

static void strike(cc_runner *run, const cc_delivery *plan, bool butterfly_only) {
    int site = cell_under(run, plan);
    /* A way that is dug in a loop leaves an island, which a fly may go round for ever. */
    run->careful = run->dodges = true;
    run->digging = CC_MOST_DIGGING;
    if (!cc_delivery_prepare(plan, run))
        return;
    if (!cc_delivery_dig(plan, run, site, cc_roll(run, 2)))
        return;
    bool is_open = cc_is_open_to_flies(run->router, run->sim, site);
    if ((!is_open || cc_roll(run, 2)) && !let_fly_in(run, plan, site, butterfly_only))
        return;
    if (!cc_delivery_release(plan, run))
        return;
    run->release = run->length - 1;
    run->site = site;
}

static bool can_be_site(const cc_survey *survey, int cell) {
    cc_kind kind = cc_survey_kind(survey, cell);
    if (cc_is_beside_doll(survey, cell))
        return false;
    if (kind == CC_KIND_DIRT)
        return survey->access[cell].barrier == 0;
    return kind == CC_KIND_SPACE || cc_is_fly_kind(kind);
}

/* The cells of a blast there that would give no diamond, or take one. */
static int waste_at(const cc_survey *survey, int cell) {
    int waste = 0;
    for (int i = 0; i < CC_AROUND; i++) {
        cc_kind kind = cc_survey_kind(survey, cc_survey_around(survey, cell, i));
        waste += kind == CC_KIND_DIAMOND || kind >= CC_KIND_MAGIC_WALL;
    }
    return waste;
}

void cc_hunt_errand(cc_runner *run, int unused) {
    (void)unused;
    enum { PER_WASTE = 3 };
    const cc_survey *survey = run->survey, *from_fly = run->spare;
    int fly = survey->census[CC_KIND_BUTTERFLY] > 0 ? choose_fly(run, survey, true, 4) : -1;
    if (fly < 0)
        return;
    cc_look_from(run, fly);
    cc_haulage *map = cc_load_map(run);
    int chance = 2 << cc_roll(run, 4), steps_per_work = 1 << cc_roll(run, 3);
    const uint8_t *detours = cc_detours_for(run, &fly, 1, 4 << cc_roll(run, 3));
    for (int i = 0; i < from_fly->walkable; i++) {
        int cell = from_fly->order[i];
        if (cell >= survey->width && can_be_site(survey, cell))
            cc_haulage_want(map, cell - survey->width,
                            from_fly->access[cell].steps / steps_per_work + detours[cell] +
                                PER_WASTE * waste_at(survey, cell) + cc_roll(run, chance));
    }
    cc_delivery plan;
    if (cc_load_choose(run, CC_LOAD_WEAPON, &plan))
        strike(run, &plan, true);
}

/* Whether it is the first barrier on one of the easiest ways to the origin of `from_goal`. */
static bool is_in_the_way(const cc_survey *survey, const cc_survey *from_goal, int cell) {
    cc_kind kind = cc_survey_kind(survey, cell);
    return (kind == CC_KIND_WALL || kind == CC_KIND_MAGIC_WALL || kind == CC_KIND_BOULDER) &&
           from_goal->access[cell].barrier <= from_goal->access[survey->player].barrier;
}

/* For the nearest few flies within a plain walk. */
static const uint8_t *detours_for_any(cc_runner *run) {
    enum { MOST_FLIES = 6, LEAST_COST = 16 };
    const cc_survey *survey = run->survey;
    int flies[MOST_FLIES], count = 0;
    for (int i = 0; i < survey->thing_count && count < MOST_FLIES; i++)
        if (cc_is_fly(survey->cells[survey->things[i]]) &&
            survey->access[survey->things[i]].barrier == 0)
            flies[count++] = survey->things[i];
    return cc_detours_for(run, flies, count, LEAST_COST << cc_roll(run, 3));
}

void cc_blast_errand(cc_runner *run, int unused) {
    (void)unused;
    const cc_survey *survey = run->survey;
    bool has_fly = cc_has_flies(survey) && choose_fly(run, survey, false, 1) >= 0;
    int goal = has_fly ? cc_choose_goal(survey, run->scene, run->dice, CC_UNREACHABLE) : -1;
    if (goal < 0)
        return;
    cc_look_from(run, goal);
    cc_haulage *map = cc_load_map(run);
    int chance = 4 << cc_roll(run, 4);
    const uint8_t *detours = detours_for_any(run);
    for (int i = 0; i < survey->thing_count; i++) {
        int wall = survey->things[i];
        for (int k = 0; k < CC_AROUND && is_in_the_way(survey, run->spare, wall); k++) {
            int site = cc_survey_around(survey, wall, k);
            if (site >= survey->width &&
                survey->access[site].barrier <= survey->rules.swarm_barrier &&
                can_be_site(survey, site))
                cc_haulage_want(map, site - survey->width, detours[site] + cc_roll(run, chance));
        }
    }
    cc_delivery plan;
    if (cc_load_choose(run, CC_LOAD_WEAPON, &plan))
        strike(run, &plan, false);
}
