#include "core/solver/runner.h"

#include <stdlib.h>

#include "core/solver/dodge.h"
#include "core/solver/route.h"
#include "core/solver/tunnel.h"

enum { SAVE_TICKS = 4 };

/* Whether something that acts before the player is about to kill him. Nothing can until he hatches,
 * which a plain pass does not know. */
static bool is_cornered(const cc_runner *run) {
    cc_element above = cc_seen(run, cc_beside(run, cc_here(run), CC_NORTH));
    if (run->is_plain)
        return cc_is_falling(above);
    return (cc_is_falling(above) || cc_is_fly(above) ||
            cc_is_fly(cc_seen(run, cc_beside(run, cc_here(run), CC_WEST)))) &&
           !cc_is_unborn(run->scene, 0);
}

static bool is_doomed(const cc_runner *run) {
    cc_cave_state state = cc_sim_state(run->sim);
    return state == CC_CAVE_TIMEOUT || state == CC_CAVE_DEAD || cc_has_died(run->scene) ||
           is_cornered(run);
}

/* Something starts to fall on the tick after the input that frees it. */
static void note_release(cc_runner *run) {
    enum { REACH = 2 };
    const cc_delta *delta = run->delta;
    int width = run->scene->width, found = -1;
    for (int i = 0; i < delta->change_count && found < 0; i++) {
        int cell = (int)delta->changes[i].index;
        if (cc_is_falling(run->scene->cells[cell]) &&
            abs(cell % width - run->scene->actors[0].x) <= REACH + 1 &&
            abs(cell / width - run->scene->actors[0].y) <= REACH)
            found = cell;
    }
    if (found >= 0 && !run->was_falling && run->length > 0 &&
        cc_is_open_to_flies(run->router, run->sim, found))
        run->release = run->length - 1;
    run->was_falling = found >= 0;
}

void cc_save_point(cc_runner *run, int mark) {
    cc_sim *spare = run->saved[0].sim;
    cc_sim_copy(spare, run->sim);
    run->saved[0] = run->saved[1];
    run->saved[1] = (cc_saved_point){spare, run->length, mark};
}

void cc_keep_lives(cc_runner *run, int lives) {
    run->lives = lives;
    run->aims = run->daring = false;
    cc_save_point(run, 0);
    cc_save_point(run, 0);
}

int cc_take_back(cc_runner *run) {
    run->foreseen += run->length - run->saved[0].length;
    run->length = run->saved[0].length;
    run->ended = run->fatal = false;
    cc_sim_copy(run->sim, run->saved[0].sim);
    cc_sim_copy(run->saved[1].sim, run->sim);
    run->saved[1].length = run->length;
    return run->saved[1].mark = run->saved[0].mark;
}

void cc_press(cc_runner *run, cc_input input) {
    if (run->ended)
        return;
    run->delta = cc_sim_step(run->sim, &input);
    if (run->aims)
        note_release(run);
    run->inputs[run->length++] = input;
    bool won = cc_sim_state(run->sim) == CC_CAVE_EXITED;
    run->fatal = !won && is_doomed(run);
    run->ended = won || run->fatal || run->length == run->limit;
    if (run->lives > 0 && !run->ended && run->length >= run->saved[1].length + SAVE_TICKS)
        cc_save_point(run, 0);
}

bool cc_carry_on(cc_runner *run) {
    run->ended = run->fatal || run->length >= run->limit || cc_sim_over(run->sim);
    return !run->ended;
}

void cc_pause(cc_runner *run, int ticks) {
    for (int i = 0; i < ticks; i++)
        cc_press(run, (cc_input){0});
}

void cc_grab(cc_runner *run, int step) {
    cc_press(run, (cc_input){.direction = cc_step_direction(step), .buttons = CC_BUTTON_GRAB});
}

bool cc_looks_unsafe(const cc_runner *run, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (cc_is_fly(cc_seen(run, cc_beside(run, cell, way))))
            return true;
    return cc_is_falling(cc_seen(run, cc_beside(run, cell, CC_NORTH)));
}

/* A boulder gives only one time in four, so a few leans are too often not enough. */
enum { FREE_LEANS = 32 };

static bool is_pushable(const cc_runner *run, int cell, int step) {
    return cc_seen(run, cell) == CC_BOULDER && cc_way_is_level(step) &&
           cc_seen(run, cc_beside(run, cell, step)) == CC_SPACE;
}

bool cc_step(cc_runner *run, int step) {
    enum { PATIENCE = 8 };
    int from = cc_here(run);
    int to = cc_survey_step(run->survey, from, step);
    int free_leans = run->is_plain ? 0 : FREE_LEANS;
    for (int patience = PATIENCE; patience > 0 && !run->ended;) {
        cc_element ahead = cc_seen(run, to);
        bool pushing = is_pushable(run, to, step);
        if (pushing || (cc_is_walkable(ahead) && (run->daring || !cc_looks_unsafe(run, to))))
            cc_press(run, (cc_input){.direction = cc_step_direction(step)});
        else if (ahead == CC_BOULDER || CC_KIND_OF[ahead] >= CC_KIND_AMOEBA)
            return false;
        else
            cc_pause(run, 1);
        if (cc_here(run) != from)
            return true;
        if (pushing && free_leans > 0)
            free_leans--;
        else
            patience--;
    }
    return false;
}

void cc_stride(cc_runner *run, cc_way way, int steps) {
    while (steps > 0 && cc_step(run, way))
        steps--;
}

void cc_nudge(cc_runner *run, cc_way way) {
    int cell = cc_beside(run, cc_here(run), way);
    for (int i = 0; i < FREE_LEANS && is_pushable(run, cell, way); i++)
        cc_grab(run, way);
}

static bool disturbs(const cc_runner *run, int target) {
    const cc_survey *survey = run->survey;
    for (int cell = target; survey->access[cell].steps > 1;) {
        cell = cc_survey_previous(survey, cell);
        if (cc_survey_kind_beside(survey, cell, CC_NORTH) == CC_KIND_BOULDER ||
            (survey->cells[cell] == CC_DIRT &&
             (run->digging > 0 || cc_is_beside_doll(survey, cell) ||
              cc_holds_back_wall(survey, cell))))
            return true;
    }
    return false;
}

void cc_walk_to(cc_runner *run, int target) {
    const cc_survey *route = run->survey;
    if (run->careful && !run->ended && disturbs(run, target) &&
        cc_route_tidily(run->router, run->sim, cc_roll(run, CC_WAYS), cc_here(run), target,
                        run->digging, (cc_spared){0}))
        route = run->router;
    cc_follow(run, route, target);
}

void cc_follow(cc_runner *run, const cc_survey *route, int target) {
    uint8_t ways[CC_LONGEST_TACTIC] = {0};
    int steps = route->access[target].steps;
    bool slants = false;
    for (int i = steps - 1, cell = target; i >= 0; i--, cell = cc_survey_previous(route, cell)) {
        slants |= route->access[cell].way >= CC_SLANT;
        if (i < CC_LONGEST_TACTIC)
            ways[i] = route->access[cell].way;
    }
    if (run->dodges && !slants && steps <= CC_LONGEST_TACTIC) {
        cc_dodge_along(run, ways, steps);
        return;
    }
    for (int i = 0; i < steps && !run->ended; i++)
        if (i == CC_LONGEST_TACTIC || !cc_step(run, ways[i]))
            run->ended = true;
}

void cc_look_round(cc_runner *run, int count) {
    cc_survey_glance(run->spare, run->sim, cc_roll(run, CC_WAYS), count);
    run->survey = run->spare;
}

int cc_look_for(cc_runner *run, cc_kind kind, int count) {
    run->survey = run->spare;
    return cc_survey_seek(run->spare, run->sim, cc_roll(run, CC_WAYS), count, kind);
}

void cc_look_from(cc_runner *run, int cell) {
    cc_survey_take_from(run->spare, run->sim, cc_roll(run, CC_WAYS), cell);
    run->foreseen += CC_WORK_OF_SURVEY;
}

/* Every cell of a small square round the focus is as likely as the next. */
static int choose_near_focus(cc_runner *run, cc_cell_test wanted) {
    const cc_survey *survey = run->survey;
    int radius = 2 + cc_roll(run, 5), chosen = -1, found = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int cell = run->focus + dy * survey->width + dx;
            if (cell >= 0 && cell < survey->size && survey->access[cell].barrier == 0 &&
                wanted(survey, cell) && cc_dice_one_in(run->dice, ++found))
                chosen = cell;
        }
    }
    return chosen;
}

int cc_choose(cc_runner *run, cc_cell_test wanted, int pickiness) {
    int chosen = run->focus >= 0 ? choose_near_focus(run, wanted) : -1;
    if (chosen >= 0)
        return chosen;
    for (int i = 0; i < run->survey->walkable; i++) {
        if (!wanted(run->survey, run->survey->order[i]))
            continue;
        chosen = run->survey->order[i];
        if (cc_dice_one_in(run->dice, pickiness))
            break;
    }
    return chosen;
}
