#include "core/solver/tactic.h"

#include <stddef.h>

typedef struct {
    const cc_survey *survey; /* of the position before the tactic */
    cc_dice *dice;
    cc_sim *sim;
    const cc_scene *scene;
    cc_tactic *tactic;
    bool ended, fatal;
} runner;

typedef bool (*cell_test)(const cc_survey *survey, int cell);

static int beside(const runner *run, int cell, cc_way way) {
    return cc_survey_next(run->survey, cell, way);
}

/* What is there now, in classic terms. */
static cc_element seen(const runner *run, int cell) {
    return run->scene->details ? cc_meaning_of(run->scene, cell, cc_sim_elements(run->sim)[cell])
                               : run->scene->cells[cell];
}

static int roll(runner *run, int count) {
    return cc_dice_below(run->dice, count);
}

static cc_way either_side(runner *run) {
    return roll(run, 2) ? CC_EAST : CC_WEST;
}

static bool is_doomed(const runner *run) {
    int above = beside(run, cc_player_cell(run->scene), CC_NORTH);
    cc_cave_state state = cc_sim_state(run->sim);
    return state == CC_CAVE_TIMEOUT || state == CC_CAVE_DEAD ||
           run->scene->actors[0].pose == CC_POSE_DEAD || cc_is_falling(seen(run, above));
}

static void tick(runner *run, cc_input input) {
    if (run->ended)
        return;
    cc_sim_step(run->sim, &input);
    run->tactic->inputs[run->tactic->length++] = input;
    bool won = cc_sim_state(run->sim) == CC_CAVE_EXITED;
    run->fatal = !won && is_doomed(run);
    run->ended = won || run->fatal || run->tactic->length == CC_TACTIC_TICKS;
}

static void pause_for(runner *run, int ticks) {
    for (int i = 0; i < ticks; i++)
        tick(run, (cc_input){0});
}

static void grab(runner *run, cc_way way) {
    tick(run, (cc_input){.direction = cc_way_direction(way), .buttons = CC_BUTTON_GRAB});
}

static bool looks_unsafe(const runner *run, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (cc_is_fly(seen(run, beside(run, cell, way))))
            return true;
    return cc_is_falling(seen(run, beside(run, cell, CC_NORTH)));
}

/* Takes one step, first waiting a little for the way to clear or a boulder to give. */
static bool step(runner *run, cc_way way) {
    enum { PATIENCE = 8 };
    int from = cc_player_cell(run->scene);
    int to = beside(run, from, way);
    for (int i = 0; i < PATIENCE && !run->ended; i++) {
        bool pushing = seen(run, to) == CC_BOULDER && cc_way_is_level(way) &&
                       seen(run, beside(run, to, way)) == CC_SPACE;
        if (pushing || (cc_is_walkable(seen(run, to)) && !looks_unsafe(run, to)))
            tick(run, (cc_input){.direction = cc_way_direction(way)});
        else if (seen(run, to) == CC_BOULDER || CC_KIND_OF[seen(run, to)] >= CC_KIND_AMOEBA)
            return false;
        else
            pause_for(run, 1);
        if (cc_player_cell(run->scene) != from)
            return true;
    }
    return false;
}

static void stride(runner *run, cc_way way, int steps) {
    while (steps > 0 && step(run, way))
        steps--;
}

static int previous(const runner *run, int cell) {
    return beside(run, cell, cc_way_turned(run->survey->access[cell].way, 2));
}

/* Follows the surveyed route. If it does not get there, the tactic is over. */
static void walk_to(runner *run, int target) {
    uint8_t ways[CC_TACTIC_TICKS] = {0};
    int steps = run->survey->access[target].steps;
    for (int i = steps - 1, cell = target; i >= 0; i--, cell = previous(run, cell))
        if (i < CC_TACTIC_TICKS)
            ways[i] = run->survey->access[cell].way;
    for (int i = 0; i < steps && !run->ended; i++)
        if (!step(run, ways[i]))
            run->ended = true;
}

/* A cell within a plain walk that passes the test, near ones more often; -1 if there is none. */
static int choose(runner *run, cell_test wanted, int pickiness) {
    int chosen = -1;
    for (int i = 0; i < run->survey->walkable; i++) {
        if (!wanted(run->survey, run->survey->order[i]))
            continue;
        chosen = run->survey->order[i];
        if (cc_dice_one_in(run->dice, pickiness))
            break;
    }
    return chosen;
}

static cc_kind kind_beside(const cc_survey *survey, int cell, cc_way way) {
    return cc_survey_kind(survey, cc_survey_next(survey, cell, way));
}

static bool is_diamond(const cc_survey *survey, int cell) {
    return cc_survey_kind(survey, cell) == CC_KIND_DIAMOND;
}

static bool is_open_exit(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_EXIT_OPEN || survey->cells[cell] == CC_HIDDEN_EXIT_OPEN;
}

static bool holds_up_boulder(const cc_survey *survey, int cell) {
    return survey->cells[cell] != CC_SPACE &&
           kind_beside(survey, cell, CC_NORTH) == CC_KIND_BOULDER;
}

static bool can_push(const cc_survey *survey, int cell, cc_way way) {
    int boulder = cc_survey_next(survey, cell, way);
    return survey->cells[boulder] == CC_BOULDER &&
           kind_beside(survey, boulder, way) == CC_KIND_SPACE;
}

static bool is_beside_loose_boulder(const cc_survey *survey, int cell) {
    return can_push(survey, cell, CC_EAST) || can_push(survey, cell, CC_WEST);
}

static bool is_beside_boulder(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_DIRT &&
           (kind_beside(survey, cell, CC_EAST) == CC_KIND_BOULDER ||
            kind_beside(survey, cell, CC_WEST) == CC_KIND_BOULDER);
}

/* Next to a fly, an amoeba, a magic wall, or something that hides a diamond or the exit. */
static bool is_near_action(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        cc_kind kind = cc_survey_kind(survey, next);
        cc_kind beyond = kind_beside(survey, next, way);
        if (kind == CC_KIND_AMOEBA || kind == CC_KIND_MAGIC_WALL || beyond == CC_KIND_FIREFLY ||
            beyond == CC_KIND_BUTTERFLY)
            return true;
        if (survey->access[next].barrier > 0 &&
            (beyond == CC_KIND_DIAMOND || beyond == CC_KIND_EXIT))
            return true;
    }
    return false;
}

static bool is_anywhere(const cc_survey *survey, int cell) {
    return cell != survey->player;
}

static void enter_or_grab(runner *run, int target) {
    if (target == run->survey->player || !cc_dice_one_in(run->dice, 3)) {
        walk_to(run, target);
        return;
    }
    walk_to(run, previous(run, target));
    grab(run, run->survey->access[target].way);
}

/* Leads the boulder down a shaft, or holds it up for a while, and then lets it go. */
static void drop(runner *run, int target) {
    walk_to(run, target);
    if (roll(run, 2))
        stride(run, CC_SOUTH, 1 + roll(run, 8));
    else if (roll(run, 2))
        pause_for(run, roll(run, 12));
    /* Two rolls in one call's arguments would be made in an order that varies by compiler. */
    cc_way aside = either_side(run);
    stride(run, aside, 1 + roll(run, 3));
}

static void push(runner *run, int target) {
    cc_way way = either_side(run);
    if (!can_push(run->survey, target, way))
        way = cc_way_turned(way, 2);
    walk_to(run, target);
    stride(run, way, roll(run, 2) ? 1 : 2 + roll(run, roll(run, 2) ? 3 : 14));
}

static void dig(runner *run, int target) {
    walk_to(run, target);
    for (int legs = 1 + roll(run, 2); legs > 0; legs--) {
        cc_way way = roll(run, CC_WAYS);
        int next = beside(run, cc_player_cell(run->scene), way);
        if (seen(run, next) == CC_DIRT && cc_dice_one_in(run->dice, 5))
            grab(run, way);
        else
            stride(run, way, 1 + roll(run, roll(run, 2) ? 3 : 10));
    }
}

static void linger(runner *run, int target) {
    (void)target;
    pause_for(run, 1 + roll(run, 10));
}

static bool is_item(const cc_survey *survey, int cell) {
    cc_element element = survey->elements[cell];
    return cc_is_useful(element) || element == CC_CLOCK || element == CC_HAMMER ||
           element == CC_BOMB || element == CC_ROCKET_LAUNCHER;
}

/* Something that may answer to being walked into, in a way that the survey does not know. */
static bool is_device(const cc_survey *survey, int cell) {
    cc_element element = survey->elements[cell];
    return (element >= CC_POT && element <= CC_GRAVITY_SWITCH) ||
           (element >= CC_BLADDER && element <= CC_BLADDER_8) || element == CC_MEGA_BOULDER ||
           (element == CC_BOULDER && survey->cells[cell] != CC_BOULDER);
}

static bool is_beside_device(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++)
        if (is_device(survey, cc_survey_next(survey, cell, way)))
            return true;
    return false;
}

static void work_device(runner *run, int target) {
    cc_way way = roll(run, CC_WAYS);
    while (!is_device(run->survey, beside(run, target, way)))
        way = cc_way_turned(way, 1);
    cc_element device = run->survey->elements[beside(run, target, way)];
    walk_to(run, target);
    for (int times = roll(run, 2) ? 1 : 2 + roll(run, 5); times > 0; times--) {
        if (device == CC_BOX)
            grab(run, way);
        tick(run, (cc_input){.direction = cc_way_direction(way)});
    }
    if (device != CC_POT)
        return;
    pause_for(run, roll(run, 4));
    tick(run, (cc_input){.buttons = CC_BUTTON_GRAB});
}

/* Whether a tool could be used from this cell on a wall or the like. */
static bool is_near_work(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        if (cc_survey_kind(survey, next) > CC_KIND_DIRT && next != survey->player)
            continue;
        for (cc_way onward = 0; onward < CC_WAYS; onward++) {
            cc_kind kind = kind_beside(survey, next, onward);
            if (kind == CC_KIND_WALL || kind == CC_KIND_BUTTERFLY || kind == CC_KIND_BOULDER)
                return true;
        }
    }
    return false;
}

static bool has_tool(const runner *run) {
    return run->survey->elements[run->survey->player] != CC_PLAYER ||
           run->scene->extras[CC_EXTRA_FLAGS] & CC_HAMMER_HELD;
}

/* Clears a cell for a rocket or the hammer if need be, uses the tool, and waits at a distance. */
static void use_tool(runner *run, int target) {
    if (!has_tool(run))
        return;
    walk_to(run, target);
    cc_way way = roll(run, CC_WAYS), back = cc_way_turned(way, 2);
    if (seen(run, beside(run, target, way)) == CC_DIRT && step(run, way))
        step(run, back);
    grab(run, way);
    stride(run, back, roll(run, 3));
    pause_for(run, 6 + roll(run, 8));
}

/* For what no other tactic foresees. */
static void try_anything(runner *run, int target) {
    (void)target;
    for (int ticks = 1 + roll(run, 4); ticks > 0; ticks--) {
        cc_input input = {.direction = roll(run, CC_DIRECTION_COUNT)};
        input.buttons = cc_dice_one_in(run->dice, 3) ? CC_BUTTON_GRAB : 0;
        tick(run, input);
    }
}

/* The last rows are left out in a classic cave, so that a seed goes on generating the same cave. */
enum { LATER_TACTICS = 4 };

static const struct {
    int weight;
    cell_test wanted; /* NULL for where the player stands */
    int pickiness;    /* about how many nearer candidates it passes over */
    void (*play)(runner *run, int target);
} TACTICS[] = {
    {8, is_open_exit, 1, walk_to},
    {7, is_diamond, 2, enter_or_grab},
    {2, is_diamond, 8, enter_or_grab},
    {2, holds_up_boulder, 4, enter_or_grab},
    {3, holds_up_boulder, 6, drop},
    {3, is_beside_loose_boulder, 2, push},
    {1, is_beside_boulder, 4, enter_or_grab},
    {3, is_near_action, 8, dig},
    {1, is_anywhere, 100, walk_to},
    {5, NULL, 0, dig},
    {2, NULL, 0, linger},

    {6, is_item, 2, walk_to},
    {6, is_beside_device, 3, work_device},
    {8, is_near_work, 20, use_tool},
    {2, NULL, 0, try_anything},
};

static void play_any(runner *run) {
    int total = 0;
    for (size_t i = 0; i < CC_COUNT_OF(TACTICS) - (run->scene->details ? 0 : LATER_TACTICS); i++)
        total += TACTICS[i].weight;
    unsigned pointless = 0;
    while (run->tactic->length == 0) {
        size_t i = 0;
        for (int left = roll(run, total); left >= TACTICS[i].weight; i++)
            left -= TACTICS[i].weight;
        if (pointless & 1U << i)
            continue;
        int target = TACTICS[i].wanted ? choose(run, TACTICS[i].wanted, TACTICS[i].pickiness)
                                       : run->survey->player;
        run->ended = false;
        if (target >= 0)
            TACTICS[i].play(run, target);
        else
            pointless |= 1U << i;
    }
}

int cc_tactic_play(const cc_sim *start, const cc_survey *survey, cc_dice *dice, cc_sim *sim,
                   cc_tactic *out) {
    cc_sim_copy(sim, start);
    out->length = 0;
    runner run = {survey, dice, sim, cc_sim_scene(sim), out, false, false};
    while (cc_is_unborn(run.scene, 0) && !run.ended)
        pause_for(&run, 1);
    play_any(&run);
    int ticks = out->length;
    if (!run.fatal)
        return ticks;
    int undone = 2 + roll(&run, 3);
    out->length = ticks > undone ? ticks - undone : 0;
    cc_tactic_repeat(out, start, sim);
    return ticks + out->length;
}

void cc_tactic_repeat(const cc_tactic *tactic, const cc_sim *start, cc_sim *sim) {
    cc_sim_copy(sim, start);
    for (int i = 0; i < tactic->length; i++)
        cc_sim_step(sim, &tactic->inputs[i]);
}
