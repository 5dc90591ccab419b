#include "core/solver/tactic.h"

#include <stddef.h>

#include "core/solver/aim.h"
#include "core/solver/clearing.h"
#include "core/solver/errands.h"
#include "core/solver/quarry.h"
#include "core/solver/route.h"
#include "core/solver/schemes.h"
#include "core/solver/travel.h"

static bool holds_up_boulder(const cc_survey *survey, int cell) {
    return survey->cells[cell] != CC_SPACE &&
           cc_survey_kind_beside(survey, cell, CC_NORTH) == CC_KIND_BOULDER;
}

static bool can_push(const cc_survey *survey, int cell, cc_way way) {
    int boulder = cc_survey_next(survey, cell, way);
    return survey->cells[boulder] == CC_BOULDER &&
           cc_survey_kind_beside(survey, boulder, way) == CC_KIND_SPACE;
}

static bool is_beside_loose_boulder(const cc_survey *survey, int cell) {
    return can_push(survey, cell, CC_EAST) || can_push(survey, cell, CC_WEST);
}

static bool is_beside_boulder(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_DIRT &&
           (cc_survey_kind_beside(survey, cell, CC_EAST) == CC_KIND_BOULDER ||
            cc_survey_kind_beside(survey, cell, CC_WEST) == CC_KIND_BOULDER);
}

/* Next to a fly, an amoeba, a magic wall, or something that hides a diamond or the exit. */
static bool is_near_action(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        cc_kind kind = cc_survey_kind(survey, next);
        cc_kind beyond = cc_survey_kind_beside(survey, next, way);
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

static void enter_or_grab(cc_runner *run, int target) {
    if (target == run->survey->player || !cc_dice_one_in(run->dice, 3)) {
        cc_walk_to(run, target);
        return;
    }
    cc_walk_to(run, cc_survey_previous(run->survey, target));
    cc_grab(run, run->survey->access[target].way);
}

/* Leads the boulder down a shaft, or holds it up for a while, and then lets it go. */
static void drop(cc_runner *run, int target) {
    cc_walk_to(run, target);
    if (cc_roll(run, 2))
        cc_stride(run, CC_SOUTH, 1 + cc_roll(run, 8));
    else if (cc_roll(run, 2))
        cc_pause(run, cc_roll(run, 12));
    /* Two rolls in one call's arguments would be made in an order that varies by compiler. */
    cc_way aside = cc_either_side(run);
    cc_stride(run, aside, 1 + cc_roll(run, 3));
}

static void push(cc_runner *run, int target) {
    cc_way way = cc_either_side(run);
    if (!can_push(run->survey, target, way))
        way = cc_way_turned(way, 2);
    cc_walk_to(run, target);
    if (!run->is_plain && cc_dice_one_in(run->dice, 3)) {
        cc_stride(run, way, cc_roll(run, 2) ? 0 : cc_roll(run, 6));
        cc_nudge(run, way);
        return;
    }
    cc_stride(run, way, cc_roll(run, 2) ? 1 : 2 + cc_roll(run, cc_roll(run, 2) ? 3 : 14));
}

static void dig(cc_runner *run, int target) {
    cc_walk_to(run, target);
    for (int legs = 1 + cc_roll(run, 2); legs > 0; legs--) {
        cc_way way = cc_roll(run, CC_WAYS);
        int next = cc_beside(run, cc_here(run), way);
        if (cc_seen(run, next) == CC_DIRT && cc_dice_one_in(run->dice, 5))
            cc_grab(run, way);
        else
            cc_stride(run, way, 1 + cc_roll(run, cc_roll(run, 2) ? 3 : 10));
    }
}

static void linger(cc_runner *run, int target) {
    (void)target;
    cc_pause(run, 1 + cc_roll(run, 10));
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

static void work_device(cc_runner *run, int target) {
    cc_way way = cc_roll(run, CC_WAYS);
    while (!is_device(run->survey, cc_beside(run, target, way)))
        way = cc_way_turned(way, 1);
    cc_element device = run->survey->elements[cc_beside(run, target, way)];
    cc_walk_to(run, target);
    for (int times = cc_roll(run, 2) ? 1 : 2 + cc_roll(run, 5); times > 0; times--) {
        if (device == CC_BOX)
            cc_grab(run, way);
        cc_press(run, (cc_input){.direction = cc_way_direction(way)});
    }
    if (device != CC_POT)
        return;
    cc_pause(run, cc_roll(run, 4));
    cc_press(run, (cc_input){.buttons = CC_BUTTON_GRAB});
}

/* Whether a tool could be used from this cell on a wall or the like. */
static bool is_near_work(const cc_survey *survey, int cell) {
    for (cc_way way = 0; way < CC_WAYS; way++) {
        int next = cc_survey_next(survey, cell, way);
        if (cc_survey_kind(survey, next) > CC_KIND_DIRT && next != survey->player)
            continue;
        for (cc_way onward = 0; onward < CC_WAYS; onward++) {
            cc_kind kind = cc_survey_kind_beside(survey, next, onward);
            if (kind == CC_KIND_WALL || kind == CC_KIND_BUTTERFLY || kind == CC_KIND_BOULDER)
                return true;
        }
    }
    return false;
}

static bool has_tool(const cc_runner *run) {
    return run->survey->elements[run->survey->player] != CC_PLAYER ||
           run->scene->extras[CC_EXTRA_FLAGS] & CC_HAMMER_HELD;
}

/* Clears a cell for a rocket or the hammer if need be, uses the tool, and waits at a distance. */
static void use_tool(cc_runner *run, int target) {
    if (!has_tool(run))
        return;
    cc_walk_to(run, target);
    cc_way way = cc_roll(run, CC_WAYS), back = cc_way_turned(way, 2);
    if (cc_seen(run, cc_beside(run, target, way)) == CC_DIRT && cc_step(run, way))
        cc_step(run, back);
    cc_grab(run, way);
    cc_stride(run, back, cc_roll(run, 3));
    cc_pause(run, 6 + cc_roll(run, 8));
}

/* For what no other tactic foresees. */
static void try_anything(cc_runner *run, int target) {
    (void)target;
    for (int ticks = 1 + cc_roll(run, 4); ticks > 0; ticks--) {
        cc_input input = {.direction = cc_roll(run, CC_DIRECTION_COUNT)};
        input.buttons = cc_dice_one_in(run->dice, 3) ? CC_BUTTON_GRAB : 0;
        cc_press(run, input);
    }
}

static bool is_loose_dirt(const cc_survey *survey, int cell) {
    return survey->cells[cell] == CC_DIRT;
}

static void dig_near(cc_runner *run, int target) {
    enter_or_grab(run, target);
    for (int legs = cc_roll(run, 4); legs > 0; legs--) {
        cc_way way = cc_roll(run, CC_WAYS);
        if (cc_dice_one_in(run->dice, 3))
            cc_grab(run, way);
        else
            cc_step(run, way);
    }
}

/* Some rows are only for later caves, and the last are errands. */
enum { FIRST_LATER = 11, LATER_ONLY = 3, FIRST_ERRAND = 27 };
enum { SHORTEST_ERRAND = 100 }; /* in ticks */

static const struct {
    int plain_weight, weight;
    cc_cell_test wanted; /* NULL for where the player stands */
    int pickiness;       /* about how many nearer candidates it passes over */
    void (*play)(cc_runner *run, int target);
} TACTICS[CC_TACTIC_KINDS] = {
    {8, 4, cc_is_open_exit, 1, cc_walk_to},
    {7, 14, cc_is_diamond, 2, enter_or_grab},
    {2, 2, cc_is_diamond, 8, enter_or_grab},
    {2, 2, holds_up_boulder, 4, enter_or_grab},
    {3, 1, holds_up_boulder, 6, drop},
    {3, 6, is_beside_loose_boulder, 2, push},
    {1, 1, is_beside_boulder, 4, enter_or_grab},
    {3, 1, is_near_action, 8, dig},
    {1, 1, is_anywhere, 100, cc_walk_to},
    {5, 4, NULL, 0, dig},
    {2, 1, NULL, 0, linger},

    {6, 6, is_item, 2, cc_walk_to},
    {6, 6, is_beside_device, 3, work_device},
    {8, 8, is_near_work, 20, use_tool},
    {2, 2, NULL, 0, try_anything},

    {0, 8, cc_is_diamond, 2, cc_harvest},
    {0, 1, cc_is_over_shaft, 6, cc_ambush},
    {0, 2, cc_is_behind_boulder, 5, cc_shove},
    {0, 2, cc_is_lid_on_flies, 6, cc_release},
    {0, 2, cc_is_lid_on_flies, 4, cc_lure},
    {0, 1, cc_is_under_load, 10, cc_sweep},
    {0, 1, NULL, 0, cc_wait_out},
    {0, 1, cc_is_neck, 12, cc_wait_long},
    {0, 2, cc_is_worth_a_wait, 1, cc_wait_long},
    {0, 3, NULL, 0, cc_haul},
    {0, 2, is_loose_dirt, 6, dig_near},
    {0, 10, cc_is_diamond, 2, cc_gather},

    {0, 8, NULL, 0, cc_mill_errand},
    {0, 6, NULL, 0, cc_hunt_errand},
    {0, 19, NULL, 0, cc_blast_errand},
    {0, 8, NULL, 0, cc_clear_errand},
    {0, 20, NULL, 0, cc_dam_errand},
    {0, 14, NULL, 0, cc_quarry_errand},
    {0, 12, NULL, 0, cc_stack_errand},
    {0, 12, NULL, 0, cc_pit_errand},
};

void cc_tactic_weights(const cc_scene *scene, cc_dice *dice, uint8_t weights[CC_TACTIC_KINDS]) {
    for (int i = 0; i < CC_TACTIC_KINDS; i++) {
        bool is_later = dice ? i >= FIRST_LATER && i < FIRST_LATER + LATER_ONLY : i >= FIRST_LATER;
        int weight = dice ? TACTICS[i].weight << cc_dice_below(dice, 3) : TACTICS[i].plain_weight;
        weights[i] = scene->details || !is_later ? weight : 0;
    }
}

/* It ends because lingering always takes a tick, and always has some weight. */
static void play_any(cc_runner *run, cc_tactic_setup *setup) {
    int total = 0;
    for (int i = 0; i < CC_TACTIC_KINDS; i++)
        total += setup->weights[i];
    while (run->length == 0) {
        int i = 0;
        for (int left = cc_roll(run, total); left >= setup->weights[i]; i++)
            left -= setup->weights[i];
        if (setup->barren & 1ULL << i || (i >= FIRST_ERRAND && setup->limit < SHORTEST_ERRAND))
            continue;
        run->survey = setup->survey;
        int target = TACTICS[i].wanted ? cc_choose(run, TACTICS[i].wanted, TACTICS[i].pickiness)
                                       : run->survey->player;
        run->ended = false;
        if (target >= 0)
            TACTICS[i].play(run, target);
        if (target < 0 || (i >= FIRST_ERRAND && run->length == 0))
            setup->barren |= 1ULL << i;
    }
}

/* Among fewer flies, dodging takes longer than it saves. */
static bool is_swarming(const cc_survey *survey) {
    enum { SWARM = 8 };
    return survey->census[CC_KIND_FIREFLY] + survey->census[CC_KIND_BUTTERFLY] >= SWARM;
}

cc_runner cc_tactic_runner(const cc_tactic_setup *setup, cc_sim *sim, cc_input *inputs) {
    cc_runner run = {.survey = setup->survey,
                     .spare = setup->spare,
                     .router = setup->router,
                     .preview = setup->preview,
                     .trail = setup->trail,
                     .setbacks = setup->setbacks,
                     .dice = setup->dice,
                     .sim = sim,
                     .scene = cc_sim_scene(sim),
                     .start = setup->start,
                     .inputs = inputs,
                     .limit = setup->limit,
                     .obstacle = setup->obstacle,
                     .focus = -1,
                     .is_plain = setup->is_plain,
                     .release = -1,
                     .site = -1,
                     .saved = {{setup->saved[0]}, {setup->saved[1]}}};
    run.careful = !setup->is_plain && !cc_dice_one_in(run.dice, 3);
    if (run.careful && cc_dice_one_in(run.dice, 2))
        run.digging = 1 + cc_roll(&run, CC_MOST_DIGGING);
    run.dodges =
        setup->dodging > 0 && is_swarming(setup->survey) && cc_roll(&run, 4) < setup->dodging;
    return run;
}

int cc_tactic_play(cc_tactic_setup *setup, cc_sim *sim, cc_input *inputs, int64_t *work) {
    cc_sim_copy(sim, setup->start);
    cc_runner run = cc_tactic_runner(setup, sim, inputs);
    if (!setup->is_plain) {
        run.daring = cc_dice_one_in(run.dice, 6);
        run.focus =
            setup->focus < 0 && cc_dice_one_in(run.dice, 3) ? setup->obstacle : setup->focus;
        run.aims = cc_has_flies(setup->survey) && cc_dice_one_in(run.dice, 3);
    }
    while (cc_is_unborn(run.scene, 0) && !run.ended)
        cc_pause(&run, 1);
    play_any(&run, setup);
    cc_aim(&run);
    if (!setup->is_plain) {
        cc_let_settle(&run);
        if (cc_dice_one_in(run.dice, 3))
            cc_glean(&run);
    }
    *work += run.length + run.foreseen;
    if (!run.fatal)
        return run.length;
    int undone = 2 + cc_roll(&run, 3);
    int length = run.length > undone ? run.length - undone : 0;
    cc_tactic_repeat(inputs, length, setup->start, sim);
    *work += length;
    return length;
}

void cc_await_hatching(cc_sim *sim) {
    enum { LONGEST_HATCHING = 400 };
    for (int i = 0; i < LONGEST_HATCHING && cc_is_unborn(cc_sim_scene(sim), 0); i++)
        cc_sim_step(sim, &(cc_input){0});
}

void cc_tactic_repeat(const cc_input *inputs, int length, const cc_sim *start, cc_sim *sim) {
    cc_sim_copy(sim, start);
    for (int i = 0; i < length; i++)
        cc_sim_step(sim, &inputs[i]);
}
