#include "core/solver/schemes.h"

enum { NEARBY_CELLS = 120, ALL_CELLS = INT32_MAX, DEEPEST = 12 };

static bool is_soft(const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) <= CC_KIND_DIAMOND || cell == survey->player;
}

/* Finds a route from where the player now is. */
static void go_on_to(cc_runner *run, int target, int cells_to_search) {
    if (run->ended)
        return;
    cc_look_round(run, cells_to_search);
    if (run->survey->access[target].barrier == 0)
        cc_walk_to(run, target);
    else
        run->ended = true;
}

/* Whether a fly is within two steps of the cell, or something is about to fall on it. */
static bool is_threatened(const cc_runner *run, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_beside(run, cell, way);
        if (cc_is_fly(cc_seen(run, next)))
            return true;
        if (cc_seen(run, next) != CC_SPACE)
            continue;
        for (cc_way onward = 0; onward < CC_WAYS; onward++)
            if (cc_is_fly(cc_seen(run, cc_beside(run, next, onward))))
                return true;
        if (way == CC_NORTH && cc_is_falling(cc_seen(run, cc_beside(run, next, way))))
            return true;
    }
    return false;
}

/* Takes a step, straight on if that is safe, and else any safe way. Returns the way. */
static cc_way step_to_safety(cc_runner *run, cc_way ahead) {
    int turn = cc_roll(run, 2) ? 1 : CC_WAYS - 1;
    const int turns[] = {0, turn, CC_WAYS - turn, 2};
    for (int i = 0; i < CC_WAYS; i++) {
        cc_way way = cc_way_turned(ahead, turns[i]);
        int to = cc_beside(run, cc_here(run), way);
        if (cc_is_walkable(cc_seen(run, to)) && !is_threatened(run, to)) {
            cc_press(run, (cc_input){.direction = cc_way_direction(way)});
            return way;
        }
    }
    if (!cc_step(run, ahead))
        cc_pause(run, 1);
    return ahead;
}

void cc_flee(cc_runner *run, cc_way way, int steps) {
    for (int i = 0; i < steps && !run->ended; i++)
        way = step_to_safety(run, way);
}

void cc_harvest(cc_runner *run, int target) {
    bool grabbing = cc_roll(run, 3) == 0;
    for (int left = 2 + cc_roll(run, 8); left > 0 && target >= 0; left--) {
        if (grabbing && target != run->survey->player) {
            cc_walk_to(run, cc_survey_previous(run->survey, target));
            cc_grab(run, run->survey->access[target].way);
        } else {
            cc_walk_to(run, target);
        }
        if (run->ended || run->scene->counters[CC_COUNTER_EXIT_OPEN])
            return;
        target = cc_look_for(run, CC_KIND_DIAMOND, NEARBY_CELLS / 2);
    }
}

static bool has_wall_grown(const cc_runner *run) {
    for (int i = 0; i < run->delta->change_count; i++) {
        cc_element made = run->scene->cells[run->delta->changes[i].index];
        if (made >= CC_EXPANDING_WALL_H && made <= CC_EXPANDING_WALL)
            return true;
    }
    return false;
}

void cc_let_settle(cc_runner *run) {
    enum { LONGEST_FALL = 8, LONGEST_GROWTH = 20 };
    /* What the last step freed has not begun to move, so it waits at least a tick. */
    for (int ticks = 1; ticks <= LONGEST_GROWTH && cc_carry_on(run); ticks++) {
        cc_pause(run, 1);
        bool falls = ticks < LONGEST_FALL && (cc_scene_has(run->scene, CC_BOULDER_FALLING) ||
                                              cc_scene_has(run->scene, CC_DIAMOND_BIRTH_3));
        if (!falls && !has_wall_grown(run))
            return;
    }
}

void cc_glean(cc_runner *run) {
    if (!cc_carry_on(run))
        return;
    run->aims = false;
    cc_harvest(run, cc_look_for(run, CC_KIND_DIAMOND, NEARBY_CELLS / 2));
}

bool cc_is_over_shaft(const cc_survey *survey, int cell) {
    cc_kind above = cc_survey_kind_beside(survey, cell, CC_NORTH);
    return (above == CC_KIND_BOULDER || above == CC_KIND_DIAMOND) &&
           cc_survey_kind_beside(survey, cell, CC_SOUTH) <= CC_KIND_DIRT;
}

static void ambush(cc_runner *run, int target, bool has_flies) {
    run->careful = true;
    int depth = 0, foot = target;
    for (int wanted = 2 + cc_roll(run, DEEPEST), cell = target, i = 1; i <= wanted; i++) {
        cell = cc_beside(run, cell, CC_SOUTH);
        if (!is_soft(run->survey, cell) || run->survey->access[cell].barrier > 0)
            break;
        if (run->survey->cells[cell] != CC_SPACE) {
            depth = i;
            foot = cell;
        }
    }
    cc_walk_to(run, foot);
    cc_stride(run, CC_NORTH, depth);
    if (!has_flies && cc_roll(run, 2))
        return;
    run->aims = has_flies;
    int steps = 1 + cc_roll(run, 3);
    cc_flee(run, cc_either_side(run), steps);
    cc_pause(run, has_flies ? 1 : cc_roll(run, 2) * (depth + 2));
}

/* Whether a blast in the shaft under this cell would take a wall with it. */
static bool is_over_shaft_by_wall(const cc_survey *survey, int cell) {
    if (!cc_is_over_shaft(survey, cell))
        return false;
    for (int i = 0; i < DEEPEST && is_soft(survey, cell); i++) {
        cell = cc_survey_next(survey, cell, CC_SOUTH);
        if (cc_survey_kind(survey, cell) == CC_KIND_WALL ||
            cc_survey_kind_beside(survey, cell, CC_EAST) == CC_KIND_WALL ||
            cc_survey_kind_beside(survey, cell, CC_WEST) == CC_KIND_WALL)
            return true;
    }
    return false;
}

void cc_ambush(cc_runner *run, int target) {
    bool has_flies = cc_has_flies(run->survey);
    int site = has_flies && run->obstacle >= 0 ? cc_choose(run, is_over_shaft_by_wall, 4) : -1;
    ambush(run, site >= 0 && cc_roll(run, 4) ? site : target, has_flies);
}

static bool can_shove(const cc_survey *survey, int cell, cc_way way) {
    int boulder = cc_survey_next(survey, cell, way), lane = cc_survey_next(survey, boulder, way);
    return survey->cells[boulder] == CC_BOULDER && is_soft(survey, lane) &&
           survey->access[lane].barrier == 0;
}

bool cc_is_behind_boulder(const cc_survey *survey, int cell) {
    return can_shove(survey, cell, CC_EAST) || can_shove(survey, cell, CC_WEST);
}

static void shove(cc_runner *run, int behind, cc_way way, int furthest) {
    int lane = cc_beside(run, cc_beside(run, behind, way), way), length = 0;
    for (int cell = lane; length < furthest && is_soft(run->survey, cell);
         cell = cc_beside(run, cell, way))
        length++;
    run->careful = true;
    if (length > 2) {
        /* Straight to the lane might dig away its floor. */
        cc_walk_to(run, behind);
        go_on_to(run, lane, NEARBY_CELLS);
    } else {
        cc_walk_to(run, lane);
    }
    cc_stride(run, way, length - 1);
    /* Perhaps a shaft at the far end, for the boulder to go down. */
    int end = cc_here(run), depth = cc_roll(run, 3) ? 0 : 1 + cc_roll(run, 5);
    cc_stride(run, CC_SOUTH, depth);
    if (depth > 0)
        go_on_to(run, end, NEARBY_CELLS);
    cc_stride(run, cc_way_turned(way, 2), length - 1);
    go_on_to(run, behind, NEARBY_CELLS);
    cc_stride(run, way, length);
}

void cc_shove(cc_runner *run, int target) {
    cc_way way = cc_either_side(run);
    if (!can_shove(run->survey, target, way))
        way = cc_way_turned(way, 2);
    shove(run, target, way, 1 + cc_roll(run, cc_roll(run, 2) ? 3 : DEEPEST));
}

/* The obstacle, or else a piece of magic wall or a butterfly, near ones more often; or -1. */
static int choose_destination(cc_runner *run) {
    enum { PICKINESS = 6 };
    const cc_survey *survey = run->survey;
    int chosen = run->obstacle;
    if (chosen >= 0 && cc_roll(run, 3))
        return chosen;
    for (int i = 0; i < survey->thing_count; i++) {
        cc_kind kind = cc_survey_kind(survey, survey->things[i]);
        if (kind != CC_KIND_MAGIC_WALL && kind != CC_KIND_BUTTERFLY)
            continue;
        chosen = survey->things[i];
        if (cc_dice_one_in(run->dice, PICKINESS))
            break;
    }
    return chosen;
}

void cc_haul(cc_runner *run, int target) {
    const cc_survey *survey = run->survey;
    int destination = choose_destination(run);
    if (destination < 0)
        return;
    int row = destination / survey->width - 2 - cc_roll(run, DEEPEST);
    cc_way from = cc_either_side(run), way = cc_way_turned(from, 2);
    int column = destination % survey->width + (cc_roll(run, 2) ? 0 : cc_roll(run, 3) - 1);
    for (; row > 0; row--) {
        int cell = row * survey->width + column, length = 0;
        for (; length < survey->width && is_soft(survey, cell); length++)
            cell = cc_beside(run, cell, from);
        target = cc_beside(run, cell, from);
        if (length > 0 && survey->access[target].barrier == 0 && can_shove(survey, target, way)) {
            shove(run, target, way, length);
            return;
        }
    }
}

/* The way from the cell to a fly, or to space next to one; CC_WAYS if there is none. */
static cc_way way_to_flies(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        if (cc_is_fly_kind(cc_survey_kind(survey, next)))
            return way;
        for (cc_way onward = 0; survey->cells[next] == CC_SPACE && onward < CC_WAYS; onward++)
            if (cc_is_fly_kind(cc_survey_kind_beside(survey, next, onward)))
                return way;
    }
    return CC_WAYS;
}

bool cc_is_lid_on_flies(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_DIRT && way_to_flies(survey, cell) != CC_WAYS;
}

static bool is_near_amoeba(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (cc_survey_kind_beside(survey, cell, way) == CC_KIND_AMOEBA)
            return true;
    return false;
}

static bool is_any(const cc_survey *survey, int cell) {
    (void)survey, (void)cell;
    return true;
}

void cc_release(cc_runner *run, int target) {
    int start = -1;
    if (run->survey->census[CC_KIND_AMOEBA] > 0 && cc_roll(run, 2))
        start = cc_choose(run, is_near_amoeba, 4);
    else if (run->focus >= 0)
        start = cc_choose(run, is_any, 1);
    if (start >= 0) {
        cc_walk_to(run, start);
        cc_look_round(run, ALL_CELLS);
        run->focus = -1;
        target = cc_choose(run, cc_is_lid_on_flies, 3);
    }
    if (target < 0 || target == run->survey->player)
        return;
    cc_way way = run->survey->access[target].way;
    cc_walk_to(run, cc_survey_previous(run->survey, target));
    cc_grab(run, way);
    int steps = 2 + cc_roll(run, 8);
    cc_flee(run, cc_way_turned(way, 1 + cc_roll(run, 3)), steps);
}

void cc_lure(cc_runner *run, int target) {
    run->careful = true;
    if (target == run->survey->player)
        return;
    cc_way way = run->survey->access[target].way;
    cc_walk_to(run, cc_survey_previous(run->survey, target));
    if (run->ended)
        return;
    cc_look_round(run, ALL_CELLS);
    run->focus = cc_roll(run, 3) ? run->obstacle : -1;
    int site = run->obstacle >= 0 ? cc_choose(run, is_over_shaft_by_wall, 3) : -1;
    if (site < 0)
        site = cc_choose(run, cc_is_over_shaft, 4);
    cc_grab(run, way);
    if (site >= 0)
        ambush(run, site, true);
}

bool cc_is_under_load(const cc_survey *survey, int cell) {
    cc_kind above = cc_survey_kind_beside(survey, cell, CC_NORTH);
    if (survey->cells[cell] != CC_DIRT)
        return false;
    if (above == CC_KIND_BOULDER || above == CC_KIND_MAGIC_WALL)
        return true;
    return cc_survey_kind_beside(survey, cell, CC_SOUTH) == CC_KIND_MAGIC_WALL;
}

void cc_sweep(cc_runner *run, int target) {
    cc_walk_to(run, target);
    cc_way way = cc_either_side(run);
    for (int rows = 1 + cc_roll(run, 2); rows > 0; rows--) {
        cc_stride(run, way, 3 + cc_roll(run, 36));
        if (rows > 1)
            cc_step(run, cc_roll(run, 2) ? CC_NORTH : CC_SOUTH);
        way = cc_way_turned(way, 2);
    }
}

/* A narrow place, where standing might shut an amoeba in. */
bool cc_is_neck(const cc_survey *survey, int cell) {
    bool across = !is_soft(survey, cc_survey_next(survey, cell, CC_EAST)) &&
                  !is_soft(survey, cc_survey_next(survey, cell, CC_WEST));
    bool along = !is_soft(survey, cc_survey_next(survey, cell, CC_NORTH)) &&
                 !is_soft(survey, cc_survey_next(survey, cell, CC_SOUTH));
    return survey->census[CC_KIND_AMOEBA] > 0 && (across || along);
}

static void stand_by(cc_runner *run, int ticks) {
    for (cc_way way = cc_roll(run, CC_WAYS); ticks > 0 && !run->ended; ticks--) {
        if (is_threatened(run, cc_here(run)))
            way = step_to_safety(run, way);
        else
            cc_pause(run, 1);
    }
}

void cc_wait_out(cc_runner *run, int target) {
    cc_walk_to(run, target);
    stand_by(run, 8 << cc_roll(run, 3));
}

/* An amoeba takes long to grow, and slime to let a heap through. */
bool cc_is_worth_a_wait(const cc_survey *survey, int cell) {
    return survey->census[CC_KIND_AMOEBA] > 0 ||
           (cell == survey->player && cc_survey_has(survey, CC_SLIME));
}

/* Until it has turned, but with a little time left to round the tactic off. */
static void wait_for_amoeba(cc_runner *run) {
    enum { GLANCE_TICKS = 4 };
    do
        stand_by(run, GLANCE_TICKS);
    while (!run->ended && cc_scene_has(run->scene, CC_AMOEBA) &&
           run->length + 2 * GLANCE_TICKS < run->limit);
}

void cc_wait_long(cc_runner *run, int target) {
    enum { LONGEST = 160 };
    bool is_confined = cc_has_confined_amoeba(run->survey);
    cc_walk_to(run, target);
    if (is_confined && cc_roll(run, 2))
        wait_for_amoeba(run);
    else
        stand_by(run, LONGEST >> cc_roll(run, 3));
}
