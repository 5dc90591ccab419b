#include "core/bot/bot.h"

#include <stdlib.h>
#include <string.h>

#include "core/bot/dice.h"
#include "core/bot/foresight.h"
#include "core/bot/rehearsal.h"
#include "core/bot/route.h"
#include "core/cave/looks.h"
#include "core/rules/sim.h"

enum {
    NO_CELL = -1,
    LAST_CALL_SECONDS = 25,
    REFUSAL_GRUDGE = 3,
    GRUDGE_HALF_LIFE = 40, /* ticks */
    AIMLESS_TICKS = 30,    /* with nowhere to go, before it gives up the life */
    FRUITLESS_TICKS = 300  /* likewise with no diamond collected, beyond the length of the walk */
};

typedef struct {
    const char *name;
    int horizon;      /* ticks it looks ahead */
    int whim;         /* how far its routes stray from the shortest */
    int pause_one_in; /* chance in a tick of stopping to think; 0 for never */
    int pause_ticks;  /* at most */
} character;

static const character CHARACTERS[CC_BOT_STRENGTH_COUNT] = {
    [CC_BOT_EASY] = {"easy", .horizon = 3, .whim = 5, .pause_one_in = 6, .pause_ticks = 6},
    [CC_BOT_MEDIUM] = {"medium", .horizon = 5, .whim = 2, .pause_one_in = 10, .pause_ticks = 4},
    [CC_BOT_HARD] = {"hard", .horizon = 8, .whim = 1},
};

struct cc_bot {
    const character *character;
    cc_dice dice;
    cc_route *route;
    int width, height;
    uint32_t tick;
    cc_rehearsal rehearsal; /* has a board only during a think that can use one */

    int diamonds; /* the cave's count when last seen */
    int pause, aimless, fruitless, longest_walk;
    int stepped_from; /* the cell it tried to walk out of in the last tick, or NO_CELL */
    bool gleaned;     /* it has found no diamond left to walk to since the exit opened */
};

const char *cc_bot_strength_name(cc_bot_strength strength) {
    return CHARACTERS[strength].name;
}

bool cc_bot_strength_parse(const char *name, cc_bot_strength *out) {
    for (cc_bot_strength strength = 0; strength < CC_BOT_STRENGTH_COUNT; strength++) {
        if (strcmp(name, CHARACTERS[strength].name) == 0) {
            *out = strength;
            return true;
        }
    }
    return false;
}

cc_status cc_bot_create(cc_bot_strength strength, uint32_t seed, cc_bot **out, cc_error *err) {
    *out = malloc(sizeof **out);
    if (!*out)
        return cc_out_of_memory(err);
    **out = (cc_bot){.character = &CHARACTERS[strength], .dice = {seed}};
    return CC_OK;
}

void cc_bot_destroy(cc_bot *bot) {
    if (!bot)
        return;
    cc_route_destroy(bot->route);
    free(bot);
}

/* Each life gets its own taste in routes, so that a mistake is not repeated for ever. */
static void start_life(cc_bot *bot, const cc_scene *scene) {
    cc_route_destroy(bot->route);
    bot->route = cc_route_create(scene->width, scene->height, cc_dice_below(&bot->dice, INT32_MAX),
                                 bot->character->whim);
    bot->width = scene->width;
    bot->height = scene->height;
    bot->pause = bot->aimless = bot->fruitless = bot->longest_walk = 0;
    bot->stepped_from = NO_CELL;
    bot->gleaned = false;
}

static bool is_stuck(cc_bot *bot, const cc_scene *scene) {
    if (scene->counters[CC_COUNTER_DIAMONDS] != bot->diamonds) {
        bot->diamonds = scene->counters[CC_COUNTER_DIAMONDS];
        bot->fruitless = bot->longest_walk = 0;
    }
    /* Grudges fade, as what caused them moves on; but they also mark the steel it has tried. */
    if (scene->tick % GRUDGE_HALF_LIFE == 0 && cc_route_goal(bot->route) != CC_GOAL_PROBE)
        cc_route_relent(bot->route);
    return bot->aimless > AIMLESS_TICKS ||
           ++bot->fruitless > FRUITLESS_TICKS + 3 * bot->longest_walk;
}

/* In a shared cave, whoever is behind goes on collecting until somebody leaves. */
static bool is_leaving(const cc_bot *bot, const cc_scene *scene, int player) {
    if (!scene->counters[CC_COUNTER_EXIT_OPEN])
        return false;
    bool behind = false;
    for (int other = 0; other < scene->actor_count; other++) {
        if (scene->actors[other].pose == CC_POSE_EXITED)
            return true;
        behind |= scene->actors[other].pose != CC_POSE_RETIRED &&
                  cc_player_counter_of(scene, other, CC_PLAYER_DIAMONDS) >
                      cc_player_counter_of(scene, player, CC_PLAYER_DIAMONDS);
    }
    return !behind || bot->gleaned || scene->counters[CC_COUNTER_CLOCK] < LAST_CALL_SECONDS;
}

static cc_quest quest_of(const cc_bot *bot, const cc_scene *scene, int player) {
    if (!is_leaving(bot, scene, player))
        return CC_QUEST_DIAMONDS;
    size_t size = (size_t)scene->width * scene->height;
    bool in_sight = memchr(scene->cells, CC_EXIT_OPEN, size) || memchr(scene->cells, CC_EXIT, size);
    return in_sight ? CC_QUEST_EXIT : CC_QUEST_HIDDEN_EXIT;
}

static bool is_pausing(cc_bot *bot) {
    const character *self = bot->character;
    if (bot->pause > 0)
        bot->pause--;
    else if (self->pause_one_in && cc_dice_one_in(&bot->dice, self->pause_one_in))
        bot->pause = 1 + cc_dice_below(&bot->dice, self->pause_ticks);
    return bot->pause > 0;
}

static int foresee(cc_bot *bot, const cc_glimpse *now, cc_input input, bool stay_free) {
    int horizon = bot->character->horizon;
    return cc_can_rehearse(&bot->rehearsal)
               ? cc_rehearse(&bot->rehearsal, input, horizon, stay_free)
               : cc_foresee(now, input, horizon, stay_free);
}

static bool is_safe(cc_bot *bot, const cc_glimpse *now, cc_input input) {
    return foresee(bot, now, input, cc_is_free(now)) == bot->character->horizon;
}

/* Stands still if that is safe, and otherwise does whatever lasts longest. */
static cc_input keep_safe(cc_bot *bot, const cc_glimpse *now) {
    int horizon = bot->character->horizon;
    bool stay_free = cc_is_free(now);
    cc_input best = {0};
    int longest = foresee(bot, now, best, stay_free);
    cc_way first = cc_dice_below(&bot->dice, CC_WAYS);
    for (int turn = 0; turn < CC_WAYS && longest < horizon; turn++) {
        cc_way way = cc_way_turned(first, turn);
        if (!cc_is_walkable(now->cells[cc_glimpse_next(now->player, way)]))
            continue;
        cc_input input = {.direction = cc_way_direction(way)};
        int ticks = foresee(bot, now, input, stay_free);
        if (ticks > longest) {
            longest = ticks;
            best = input;
        }
    }
    return best;
}

/* The next step of the plan, or a grab in its place. False if neither can safely be done. */
static bool advance(cc_bot *bot, const cc_glimpse *now, int cell, cc_input *input) {
    cc_way way = cc_route_way(bot->route);
    int next = cc_glimpse_next(now->player, way);
    bool last = cc_route_steps(bot->route) == 1;
    *input = (cc_input){.direction = cc_way_direction(way)};
    if (last && cc_route_goal(bot->route) == CC_GOAL_PROBE) {
        cc_route_resent(bot->route, CC_SHUNNED);
        bot->fruitless = 0;
        return is_safe(bot, now, *input);
    }
    bool open = cc_is_walkable(now->cells[next]) || cc_glimpse_can_push(now, next, way);
    if (open && is_safe(bot, now, *input)) {
        bot->stepped_from = cc_is_walkable(now->cells[next]) ? cell : NO_CELL;
        return true;
    }
    input->buttons = CC_BUTTON_GRAB;
    if (open && last && is_safe(bot, now, *input))
        return true;
    cc_route_resent(bot->route, REFUSAL_GRUDGE);
    return false;
}

static cc_input play(cc_bot *bot, const cc_scene *scene, const cc_actor *self) {
    if (is_stuck(bot, scene))
        return (cc_input){.buttons = CC_BUTTON_GIVE_UP};
    cc_glimpse now;
    cc_glimpse_take(&now, scene, self->x, self->y);
    int cell = self->y * scene->width + self->x;
    /* Two players who step into one cell both stay put, so one of them has to give way. */
    bool giving_way = cell == bot->stepped_from && cc_dice_one_in(&bot->dice, 2);
    bot->stepped_from = NO_CELL;
    if (!cc_route_update(bot->route, scene, cell, quest_of(bot, scene, self->id)) || giving_way)
        return keep_safe(bot, &now);
    bot->gleaned |=
        scene->counters[CC_COUNTER_EXIT_OPEN] && cc_route_goal(bot->route) != CC_GOAL_PRIZE;

    int steps = cc_route_steps(bot->route);
    if (steps > bot->longest_walk)
        bot->longest_walk = steps;
    bot->aimless = steps > 0 ? 0 : bot->aimless + 1;
    if (bot->aimless == AIMLESS_TICKS / 2)
        cc_route_reset(bot->route);
    if (steps > 0 && is_pausing(bot) && is_safe(bot, &now, (cc_input){0}))
        return (cc_input){0};
    cc_input input;
    if (steps == 0 || !advance(bot, &now, cell, &input))
        return keep_safe(bot, &now);
    return input;
}

cc_input cc_bot_think(cc_bot *bot, const cc_scene *scene, int player) {
    const cc_actor *self = &scene->actors[player];
    bool same_life = bot->route && scene->tick >= bot->tick && scene->width == bot->width &&
                     scene->height == bot->height;
    bot->tick = scene->tick;
    if (cc_is_unborn(scene, player) || self->pose >= CC_POSE_DEAD) {
        cc_route_destroy(bot->route);
        bot->route = NULL;
        return (cc_input){0};
    }
    if (!same_life)
        start_life(bot, scene);
    return bot->route ? play(bot, scene, self) : (cc_input){0};
}

cc_input cc_bot_think_on(cc_bot *bot, const cc_board *board, int player) {
    const cc_scene *scene = board->scene(board);
    if (scene->details)
        bot->rehearsal = (cc_rehearsal){.board = board, .player = player};
    cc_input input = cc_bot_think(bot, scene, player);
    cc_rehearsal_free(&bot->rehearsal);
    bot->rehearsal = (cc_rehearsal){0};
    return input;
}

const char *cc_bot_warning(const cc_cave *cave) {
#define CANNOT(deed) ("Bots cannot " deed ", so they may not finish this cave.")
    static const char *const WARNINGS[CC_ELEMENT_COUNT] = {
        [CC_NUT] = CANNOT("aim a boulder at a nut"),
        [CC_COW_LEFT] = CANNOT("shut a cow in"),
        [CC_POT] = CANNOT("stir a pot"),
        [CC_TELEPORTER] = CANNOT("use teleporters"),
        [CC_BOX] = CANNOT("push boxes"),
        [CC_CREATURE_SWITCH] = CANNOT("work switches"),
        [CC_EXPANDING_WALL_SWITCH] = CANNOT("work switches"),
        [CC_BITER_SWITCH] = CANNOT("work switches"),
        [CC_REPLICATOR_SWITCH] = CANNOT("work switches"),
        [CC_CONVEYOR_SWITCH] = CANNOT("work switches"),
        [CC_CONVEYOR_DIRECTION_SWITCH] = CANNOT("work switches"),
        [CC_GRAVITY_SWITCH] = CANNOT("work switches"),
        [CC_HAMMER] = CANNOT("use a hammer"),
        [CC_BOMB] = CANNOT("use bombs"),
        [CC_ROCKET_LAUNCHER] = CANNOT("use rockets"),
    };
    uint8_t unusual[CC_MAX_UNUSUAL];
    for (int i = cc_cave_unusual(cave, unusual) - 1; i >= 0; i--)
        if (WARNINGS[unusual[i]])
            return WARNINGS[unusual[i]];
    bool sideways =
        cave->settings.gravity == CC_GRAVITY_LEFT || cave->settings.gravity == CC_GRAVITY_RIGHT;
    return sideways ? CANNOT("push boulders under sideways gravity") : NULL;
}
