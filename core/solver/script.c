#include "core/solver/script.h"

enum { SAVE_TICKS = 6, MOST_DEATHS = 5, MOST_BEHIND = 5, NEARBY_CELLS = 24 };

static bool is_straight(cc_input input) {
    return input.direction % 2 == CC_UP % 2;
}

static cc_way way_of(cc_input input) {
    return (input.direction - CC_UP) / 2;
}

static int target_of(const cc_runner *run, const cc_script_step *step) {
    return cc_beside(run, step->cell, way_of(step->input));
}

static int diamonds_in_hand(const cc_runner *run) {
    int diamonds = run->scene->counters[CC_COUNTER_DIAMONDS];
    int required = run->scene->counters[CC_COUNTER_REQUIRED];
    return diamonds < required ? diamonds : required;
}

cc_script_step cc_script_note(cc_runner *run, cc_input input) {
    cc_script_step step = {input, CC_STEP_OTHER, .tick = run->scene->tick, .cell = cc_here(run),
                           .diamonds = (int16_t)diamonds_in_hand(run)};
    if (input.buttons || !is_straight(input)) {
        step.kind = input.direction || input.buttons ? CC_STEP_OTHER : CC_STEP_WAITS;
        if (is_straight(input) && cc_is_walkable(cc_seen(run, target_of(run, &step))) &&
            !run->scene->details)
            step.kind = CC_STEP_GRABS;
        cc_press(run, input);
        return step;
    }
    int target = target_of(run, &step);
    cc_element ahead = cc_seen(run, target);
    bool holds_boulder = cc_seen(run, cc_beside(run, step.cell, CC_NORTH)) == CC_BOULDER;
    step.is_daring = cc_looks_unsafe(run, target);
    cc_press(run, input);
    if (cc_here(run) != target)
        step.kind = ahead == CC_BOULDER ? CC_STEP_LEANS : CC_STEP_OTHER;
    else if (cc_is_diggable(ahead))
        step.kind = CC_STEP_DIGS;
    else if (ahead == CC_SPACE)
        step.kind = holds_boulder ? CC_STEP_SHIFTS : CC_STEP_WALKS;
    else if (ahead == CC_BOULDER)
        step.kind = CC_STEP_SHIFTS;
    return step;
}

static bool has_boulder_to_shift(const cc_runner *run, const cc_script_step *step) {
    return cc_seen(run, target_of(run, step)) == CC_BOULDER ||
           cc_seen(run, cc_beside(run, step->cell, CC_NORTH)) == CC_BOULDER;
}

/* Where the player must be to go on with the step; -1 if it is not worth a walk. */
static int goal_of(const cc_runner *run, const cc_script_step *step) {
    if (step->kind == CC_STEP_SHIFTS)
        return has_boulder_to_shift(run, step) ? step->cell : -1;
    if (step->kind == CC_STEP_OTHER)
        return step->cell;
    if (step->kind != CC_STEP_DIGS && step->kind != CC_STEP_GRABS)
        return -1;
    if (!cc_is_diggable(cc_seen(run, target_of(run, step))))
        return -1;
    return step->kind == CC_STEP_GRABS ? step->cell : target_of(run, step);
}

/* Walks to the first of the steps from `next` on that it can, and returns which that is. */
static int rejoin(cc_runner *run, const cc_script_step *steps, int next, int count) {
    bool is_surveyed = false;
    for (; next < count; next++) {
        int goal = goal_of(run, &steps[next]);
        if (goal < 0)
            continue;
        if (!is_surveyed)
            cc_survey_route(run->spare, run->sim, cc_roll(run, CC_WAYS), goal);
        is_surveyed = true;
        run->survey = run->spare;
        if (run->survey->access[goal].barrier > 0)
            continue;
        run->daring = false;
        cc_walk_to(run, goal);
        return next + (cc_here(run) != steps[next].cell);
    }
    return count;
}

/* A wait was often for a fly, which comes on the same tick as before. So it is cut short or drawn
 * out to end when it did. False if the step is to be left out. */
static bool keep_time(cc_runner *run, const cc_script_step *step, bool follows_wait) {
    enum { LONGEST_WAIT = 40 };
    int early = (int)step->tick - (int)run->scene->tick;
    if (follows_wait && early <= LONGEST_WAIT)
        cc_pause(run, early);
    return step->kind != CC_STEP_WAITS || early >= 0;
}

static void take(cc_runner *run, const cc_script_step *steps, int next, bool keeps_time) {
    const cc_script_step *step = &steps[next];
    if (keeps_time && !keep_time(run, step, next > 0 && step[-1].kind == CC_STEP_WAITS))
        return;
    run->daring = step->is_daring;
    if (step->kind == CC_STEP_WAITS || step->kind == CC_STEP_OTHER || step->kind == CC_STEP_GRABS)
        cc_press(run, step->input);
    else if (step->kind != CC_STEP_LEANS)
        cc_step(run, way_of(step->input));
}

/* Diamonds that have fallen differently are seldom far from where they were. */
static void catch_up(cc_runner *run) {
    int target = cc_look_for(run, CC_KIND_DIAMOND, NEARBY_CELLS);
    if (target >= 0)
        cc_walk_to(run, target);
}

bool cc_script_follow(cc_runner *run, const cc_script_step *steps, int count) {
    bool keeps_time = cc_roll(run, 2);
    cc_keep_lives(run, 0);
    for (int next = 0, deaths = 0, was_behind = 0; next < count || run->fatal;) {
        if (run->fatal) {
            bool is_late = cc_sim_state(run->sim) == CC_CAVE_TIMEOUT;
            next = cc_take_back(run);
            if (is_late || ++deaths > MOST_DEATHS)
                return false;
            cc_pause(run, 1 + cc_roll(run, SAVE_TICKS));
            continue;
        }
        if (!cc_carry_on(run))
            break;
        if (run->length >= run->saved[1].length + SAVE_TICKS)
            cc_save_point(run, next);
        int behind = steps[next].diamonds - diamonds_in_hand(run);
        if (behind > MOST_BEHIND)
            return false;
        if (behind > was_behind)
            catch_up(run);
        else if (cc_here(run) == steps[next].cell)
            take(run, steps, next++, keeps_time);
        else
            next = rejoin(run, steps, next, count);
        was_behind = behind;
    }
    return true;
}
