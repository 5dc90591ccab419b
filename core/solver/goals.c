#include "core/solver/goals.h"

static int worth_of_reaching(const cc_survey *survey, int cell) {
    enum { OF_GROUND = 1, OF_DIAMOND = 20, OF_MILL = 20, OF_BUTTERFLY = 60, OF_EXIT = 200 };
    cc_kind kind = cc_survey_kind(survey, cell);
    if (kind == CC_KIND_DIAMOND)
        return OF_DIAMOND;
    if (kind == CC_KIND_BUTTERFLY || kind == CC_KIND_EXIT)
        return kind == CC_KIND_EXIT ? OF_EXIT : OF_BUTTERFLY;
    if (kind > CC_KIND_DIRT)
        return kind == CC_KIND_AMOEBA || kind == CC_KIND_FIREFLY ? OF_GROUND * 5 : 0;
    bool is_by_mill = cc_survey_kind_beside(survey, cell, CC_NORTH) == CC_KIND_MAGIC_WALL ||
                      cc_survey_kind_beside(survey, cell, CC_SOUTH) == CC_KIND_MAGIC_WALL;
    return is_by_mill ? OF_MILL : OF_GROUND;
}

/* The easiest exit, if even that is behind a barrier; or -1. */
static int barred_exit(const cc_survey *survey) {
    for (int i = 0; i < survey->thing_count; i++)
        if (cc_survey_kind(survey, survey->things[i]) == CC_KIND_EXIT)
            return survey->access[survey->things[i]].barrier > 0 ? survey->things[i] : -1;
    return -1;
}

static bool is_quota_in_reach(const cc_survey *survey, const cc_scene *scene) {
    int needed = cc_diamonds_needed(scene);
    for (int i = 0; i < survey->walkable && needed > 0; i++)
        needed -= cc_is_diamond(survey, survey->order[i]);
    return needed <= 0;
}

static int choose_by_worth(const cc_survey *survey, cc_dice *dice, int halving) {
    enum { MOST_HALVINGS = 6 };
    int chosen = -1, total = 0;
    for (int i = survey->walkable; i < survey->reached; i++) {
        int cell = survey->order[i], worth = worth_of_reaching(survey, cell);
        if (worth == 0 || survey->access[cc_survey_previous(survey, cell)].barrier == 0)
            continue;
        worth <<= MOST_HALVINGS - cc_least(survey->access[cell].barrier / halving, MOST_HALVINGS);
        if (cc_dice_below(dice, total += worth) < worth)
            chosen = cell;
    }
    return chosen;
}

int cc_choose_goal(const cc_survey *survey, const cc_scene *scene, cc_dice *dice, int halving) {
    int exit = barred_exit(survey);
    if (exit >= 0 && cc_dice_below(dice, 4) < (is_quota_in_reach(survey, scene) ? 3 : 1))
        return exit;
    return choose_by_worth(survey, dice, halving);
}

int cc_first_barrier(const cc_survey *survey, int goal) {
    int first = -1;
    for (; goal >= 0 && survey->access[goal].barrier > 0; goal = cc_survey_previous(survey, goal))
        first = goal;
    return first;
}
