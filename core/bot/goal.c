#include "core/bot/goal.h"

enum { SHAFT_CELLS = 10, NEAR_CELLS = 2 };

static bool is_porous(cc_element element) {
    return element == CC_MAGIC_WALL || element == CC_SLIME;
}

/* The first thing above (-1) or below (1) that is not space, dirt or a player. */
static cc_element end_of_shaft(const cc_scene *scene, int x, int y, int dy, int cells) {
    cc_element element = CC_SPACE;
    for (int i = 1; i <= cells && (element <= CC_DIRT || element == CC_PLAYER); i++)
        element = cc_seen_at(scene, x, y + i * dy);
    return element;
}

static bool is_near(const cc_scene *scene, int x, int y, cc_element prize) {
    for (int dy = -NEAR_CELLS; dy <= NEAR_CELLS; dy++)
        for (int dx = -NEAR_CELLS; dx <= NEAR_CELLS; dx++)
            if (cc_seen_at(scene, x + dx, y + dy) == prize)
                return true;
    return false;
}

static cc_goal reason_to_dig(const cc_scene *scene, int x, int y, cc_quest quest, cc_goal known) {
    cc_element above = cc_seen_at(scene, x, y - 1);
    if (is_porous(end_of_shaft(scene, x, y, -1, 2)))
        return CC_GOAL_CLEAR;
    if (known >= CC_GOAL_DROP)
        return CC_GOAL_NONE;
    if (above == CC_BOULDER) {
        cc_element below = end_of_shaft(scene, x, y, 1, SHAFT_CELLS);
        if (is_porous(below) || CC_KIND_OF[below] == CC_KIND_BUTTERFLY)
            return CC_GOAL_DROP;
    } else if (cc_seen_at(scene, x - 1, y) != CC_BOULDER &&
               cc_seen_at(scene, x + 1, y) != CC_BOULDER) {
        return CC_GOAL_NONE;
    }
    cc_element prize = quest == CC_QUEST_DIAMONDS ? CC_DIAMOND : CC_EXIT_OPEN;
    return known < CC_GOAL_UNEARTH && is_near(scene, x, y, prize) ? CC_GOAL_UNEARTH
                                                                  : CC_GOAL_LOOSEN;
}

cc_goal cc_goal_at(const cc_scene *scene, int x, int y, cc_quest quest, cc_goal known) {
    cc_element element = cc_seen_at(scene, x, y);
    if (quest == CC_QUEST_DIAMONDS ? CC_KIND_OF[element] == CC_KIND_DIAMOND
                                   : element == CC_EXIT_OPEN)
        return CC_GOAL_PRIZE;
    /* An exit may lie behind a door, so keys are wanted on any quest. */
    if (scene->details && element != CC_STEEL && cc_is_useful(scene->details[y * scene->width + x]))
        return quest == CC_QUEST_DIAMONDS ? CC_GOAL_PRIZE : CC_GOAL_FETCH;
    if (element == CC_DIRT && known < CC_GOAL_CLEAR)
        return reason_to_dig(scene, x, y, quest, known);
    return quest == CC_QUEST_HIDDEN_EXIT && element == CC_STEEL ? CC_GOAL_PROBE : CC_GOAL_NONE;
}
