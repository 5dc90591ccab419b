#include "core/solver/clearing.h"

#include "core/solver/delivery.h"
#include "core/solver/goals.h"
#include "core/solver/travel.h"

enum { LIVES = 4, DEEPEST = 3, LONGEST_SETTLING = 6, MOST_BOULDERS = 4 };

static bool can_empty(const cc_survey *survey, int cell) {
    return cc_is_vacant(cc_survey_kind(survey, cell)) ||
           (cc_is_diggable(survey->cells[cell]) && survey->access[cell].barrier == 0);
}

static bool can_push(const cc_survey *survey, int boulder, cc_way way) {
    int behind = cc_survey_next(survey, boulder, cc_way_turned(way, 2));
    return survey->access[behind].barrier == 0 &&
           can_empty(survey, cc_survey_next(survey, boulder, way));
}

static bool can_roll(const cc_survey *survey, int boulder, cc_way way) {
    int beside = cc_survey_next(survey, boulder, way);
    return cc_is_round(survey->cells[cc_survey_next(survey, boulder, CC_SOUTH)]) &&
           can_empty(survey, beside) && can_empty(survey, cc_survey_next(survey, beside, CC_SOUTH));
}

/* How often to choose that way for it to go. A push along the player's own way is the simplest. */
static int weight_of(const cc_survey *survey, int boulder, cc_way way) {
    if (way == CC_SOUTH)
        return 2 * can_empty(survey, cc_survey_next(survey, boulder, way));
    if (can_roll(survey, boulder, way))
        return 2;
    return can_push(survey, boulder, way) * (way == survey->access[boulder].way ? 3 : 2);
}

/* One cell aside or down, and perhaps on down a shaft. False if it has no way to go. */
static bool plan_removal(cc_runner *run, int boulder, cc_delivery *plan) {
    const cc_survey *survey = run->survey;
    int chosen = -1, total = 0;
    for (cc_way way = CC_EAST; way < CC_WAYS; way++) {
        int weight = weight_of(survey, boulder, way);
        if (weight > 0 && cc_roll(run, total += weight) < weight)
            chosen = (int)way;
    }
    if (chosen < 0)
        return false;
    int cell = cc_survey_next(survey, boulder, chosen);
    int depth = cc_roll(run, 2) ? cc_roll(run, DEEPEST) : 0;
    depth += chosen != CC_SOUTH && can_roll(survey, boulder, chosen);
    plan->path[0] = boulder;
    for (plan->length = 1; depth >= 0 && can_empty(survey, cell); depth--) {
        plan->path[plan->length++] = cell;
        cell = cc_survey_next(survey, cell, CC_SOUTH);
    }
    return cc_delivery_plan(plan, run);
}

static bool is_unsettled(const cc_runner *run, int cell) {
    for (int i = 0; i < CC_AROUND; i++)
        if (cc_is_falling(cc_seen(run, cc_survey_around(run->survey, cell, i))))
            return true;
    return cc_is_falling(cc_seen(run, cell));
}

static bool remove_boulder(cc_runner *run, int boulder) {
    cc_delivery plan;
    if (boulder < 0 || run->survey->cells[boulder] != CC_BOULDER ||
        !plan_removal(run, boulder, &plan))
        return false;
    if (run->length == 0)
        cc_keep_lives(run, LIVES);
    if (!cc_delivery_prepare(&plan, run) || !cc_delivery_release(&plan, run))
        return false;
    if (cc_seen(run, boulder) == CC_BOULDER)
        cc_pause(run, 1);
    for (int i = 0; i < LONGEST_SETTLING && is_unsettled(run, boulder); i++)
        cc_pause(run, 1);
    return cc_recover(run);
}

void cc_clear_errand(cc_runner *run, int unused) {
    (void)unused;
    int goal = cc_choose_goal(run->survey, run->scene, run->dice, CC_BOULDER_BARRIER);
    if (goal < 0)
        return;
    for (int left = 1 + cc_roll(run, MOST_BOULDERS); left > 0; left--) {
        if (!remove_boulder(run, cc_first_barrier(run->survey, goal)))
            return;
        cc_look_from(run, cc_here(run));
        run->survey = run->spare;
        if (run->survey->access[goal].barrier == CC_UNREACHABLE)
            return;
        if (run->survey->access[goal].barrier > 0)
            continue;
        if (cc_is_diamond(run->survey, goal) || cc_is_open_exit(run->survey, goal))
            cc_walk_to(run, goal);
        return;
    }
}
