#include "core/solver/delivery.h"

#include <stdlib.h>

#include "core/solver/travel.h"

enum { MOST_TRIES = 5, MOST_MOVES = 3 * CC_LONGEST_DELIVERY, LONGEST_LEAN = 24, LONGEST_STALL = 4 };

typedef enum { FALL, ROLL, PUSH } move;

static bool is_diggable(const cc_runner *run, int cell) {
    return cc_is_diggable(cc_seen(run, cell));
}

static int floor_of(const cc_delivery *self, const cc_runner *run, int place) {
    return cc_beside(run, self->path[place], CC_SOUTH);
}

static bool falls_from(const cc_delivery *self, int place) {
    return abs(self->path[place + 1] - self->path[place]) > 1;
}

static move move_from(const cc_delivery *self, const cc_runner *run, int place) {
    if (falls_from(self, place))
        return FALL;
    cc_element floor = cc_seen(run, floor_of(self, run, place));
    return cc_is_round(floor) && place + 2 < self->length && falls_from(self, place + 1) ? ROLL
                                                                                         : PUSH;
}

/* Where the boulder stops while the cell at `place` is not empty. */
static int rest_before(const cc_delivery *self, int place) {
    return place > 1 && self->moves[place - 2] == ROLL ? place - 2 : place - 1;
}

/* It is let go by the last push, or by digging a cell after that: most often the first, which is
 * furthest from harm. */
static void choose_last_rest(cc_delivery *self, cc_runner *run) {
    int pushed = -1;
    for (int place = 0; place + 1 < self->length; place++)
        pushed = self->moves[place] == PUSH ? place : pushed;
    self->last_rest = pushed;
    self->plug = -1;
    if (pushed >= 0 && cc_dice_one_in(run->dice, 3))
        return;
    for (int place = pushed + 2; place < self->length; place++) {
        if (!is_diggable(run, self->path[place]))
            continue;
        self->last_rest = rest_before(self, place);
        self->plug = self->path[place];
        if (!cc_dice_one_in(run->dice, 3))
            return;
    }
}

bool cc_delivery_plan(cc_delivery *self, cc_runner *run) {
    for (int place = 0; place + 1 < self->length; place++)
        self->moves[place] = move_from(self, run, place);
    choose_last_rest(self, run);
    self->spared_count = 0;
    for (int place = 0; place + 1 < self->length; place++)
        if (place == 0 || self->moves[place] != FALL)
            self->spared[self->spared_count++] = floor_of(self, run, place);
    if (self->plug >= 0)
        self->spared[self->spared_count++] = self->plug;
    return self->last_rest >= 0;
}

static bool travel(const cc_delivery *self, cc_runner *run, int cell, int short_by) {
    return cc_travel(run, cell, short_by, (cc_spared){self->spared, self->spared_count});
}

static bool go_to(const cc_delivery *self, cc_runner *run, int cell) {
    for (int tries = 0; tries < MOST_TRIES && cc_recover(run); tries++)
        if (cc_here(run) == cell || !travel(self, run, cell, 0))
            break;
    return cc_recover(run) && cc_here(run) == cell;
}

bool cc_delivery_dig(const cc_delivery *self, cc_runner *run, int cell, bool from_beside) {
    for (int tries = 0; tries < MOST_TRIES && cc_recover(run); tries++) {
        if (!is_diggable(run, cell))
            return true;
        if (!travel(self, run, cell, from_beside))
            return false;
        if (from_beside && cc_way_to(run, cell) != CC_WAYS)
            cc_grab(run, cc_way_to(run, cell));
    }
    return false;
}

/* The furthest place on the path that holds something heavy, or -1. */
static int place_of_boulder(const cc_delivery *self, const cc_runner *run) {
    for (int place = self->length - 1; place > 0; place--)
        if (CC_KIND_OF[cc_seen(run, self->path[place])] == CC_KIND_BOULDER)
            return place;
    cc_kind first = CC_KIND_OF[cc_seen(run, self->path[0])];
    return first == CC_KIND_BOULDER || first == CC_KIND_DIAMOND ? 0 : -1;
}

/* The cell of the path that keeps the boulder from falling or rolling on from `place`, or -1. */
static int holder_at(const cc_delivery *self, const cc_runner *run, int place) {
    if (place == self->last_rest)
        return self->plug;
    if (self->moves[place] == PUSH)
        return -1;
    for (int i = place + 1; i <= place + 1 + (self->moves[place] == ROLL); i++)
        if (is_diggable(run, self->path[i]) || self->path[i] == cc_here(run))
            return self->path[i];
    return -1;
}

/* The nearest cell to dig before the boulder leaves `place`: those as far as it will then go. */
static int next_to_dig(const cc_delivery *self, const cc_runner *run, int place) {
    int chosen = -1, least = INT32_MAX;
    int holder = holder_at(self, run, place);
    for (int i = place + 1; i < self->length; i++) {
        int cell = self->path[i];
        int apart = cc_survey_distance(run->survey, cell, cc_here(run));
        if (cell != holder && cell != self->plug && apart < least && is_diggable(run, cell)) {
            least = apart;
            chosen = cell;
        }
        if (i + 1 < self->length && self->moves[i - 1] == FALL && self->moves[i] == PUSH)
            break;
    }
    return chosen;
}

static bool is_on_path(const cc_delivery *self, int cell) {
    for (int place = 0; place < self->length; place++)
        if (self->path[place] == cell)
            return true;
    return false;
}

static bool can_stand(const cc_runner *run, int cell) {
    return cell == cc_here(run) || cc_is_walkable(cc_seen(run, cell));
}

/* Sideways or up, the given side first. CC_WAYS if there is no such cell next to this one. */
static cc_way way_to_post(const cc_delivery *self, const cc_runner *run, int cell, cc_way side,
                          bool on_path) {
    const cc_way ways[] = {side, cc_way_turned(side, 2), CC_NORTH};
    for (size_t i = 0; i < CC_COUNT_OF(ways); i++) {
        int post = cc_beside(run, cell, ways[i]);
        if (is_on_path(self, post) == on_path && post != self->path[0] && can_stand(run, post))
            return ways[i];
    }
    return CC_WAYS;
}

/* Empties the cell from the one that way: by a grab, or else by going in and stepping out. */
static bool empty_from(const cc_delivery *self, cc_runner *run, int cell, cc_way way) {
    if (cc_here(run) == cell || (cc_dice_one_in(run->dice, 4) && go_to(self, run, cell)))
        return cc_step(run, way);
    if (!go_to(self, run, cc_beside(run, cell, way)))
        return false;
    cc_grab(run, cc_way_turned(way, 2));
    return true;
}

/* For a cell in a shaft. He runs down ahead of the boulder as far as the first way aside. */
static bool pull_from_below(const cc_delivery *self, cc_runner *run, int cell, cc_way side) {
    if (cc_here(run) != cell && !empty_from(self, run, cell, CC_SOUTH))
        return false;
    for (int left = self->length; left > 0; left--) {
        cc_way way = way_to_post(self, run, cc_here(run), side, false);
        if (way != CC_WAYS)
            return cc_step(run, way);
        if (!cc_step(run, CC_SOUTH))
            break;
    }
    return false;
}

/* Empties the cell and is left off the path. At the mouth of a shaft he must first stand on it. */
static bool pull_out(const cc_delivery *self, cc_runner *run, int cell) {
    cc_way side = cc_either_side(run);
    for (int i = 0; i < 2; i++, side = cc_way_turned(side, 2)) {
        cc_way way = way_to_post(self, run, cell, side, false);
        if (way != CC_WAYS && empty_from(self, run, cell, way))
            return true;
    }
    cc_way way = way_to_post(self, run, cell, side, true);
    if (way == CC_WAYS || !empty_from(self, run, cell, way))
        return pull_from_below(self, run, cell, side);
    way = way_to_post(self, run, cc_here(run), side, false);
    return way != CC_WAYS && cc_step(run, way);
}

static bool push(const cc_delivery *self, cc_runner *run, int place) {
    int cell = self->path[place];
    cc_way way = self->path[place + 1] > cell ? CC_EAST : CC_WEST;
    if (!go_to(self, run, cc_beside(run, cell, cc_way_turned(way, 2))))
        return false;
    /* If he took its place he would hold up the next, which may be wanted down. */
    if (cc_seen(run, cc_beside(run, cell, CC_NORTH)) == CC_BOULDER && cc_roll(run, 2)) {
        cc_nudge(run, way);
        return run->fatal || cc_seen(run, cell) != CC_BOULDER ||
               cc_seen(run, self->path[place + 1]) != CC_SPACE;
    }
    for (int i = 0; i < LONGEST_LEAN && cc_seen(run, cell) == CC_BOULDER && !run->ended; i++)
        cc_press(run, (cc_input){.direction = cc_way_direction(way)});
    return run->fatal || cc_seen(run, cell) != CC_BOULDER;
}

static bool move_on(const cc_delivery *self, cc_runner *run, int place) {
    if (self->moves[place] == PUSH)
        return push(self, run, place);
    int holder = holder_at(self, run, place);
    if (holder >= 0)
        return pull_out(self, run, holder);
    for (int i = 0; i < LONGEST_STALL && place_of_boulder(self, run) == place; i++)
        cc_pause(run, 1);
    return place_of_boulder(self, run) != place;
}

bool cc_delivery_prepare(const cc_delivery *self, cc_runner *run) {
    for (int moves = 0; moves < MOST_MOVES && cc_recover(run); moves++) {
        int place = place_of_boulder(self, run);
        if (place < 0 || place > self->last_rest)
            return false;
        int cell = next_to_dig(self, run, place);
        if (cc_is_falling(cc_seen(run, self->path[place])))
            cc_pause(run, 1);
        else if (cell < 0 && place == self->last_rest)
            return true;
        else if (cell < 0 ? !move_on(self, run, place)
                          : !cc_delivery_dig(self, run, cell, cell == self->path[place + 1]))
            return false;
    }
    return false;
}

bool cc_delivery_release(const cc_delivery *self, cc_runner *run) {
    return cc_recover(run) && place_of_boulder(self, run) == self->last_rest &&
           move_on(self, run, self->last_rest);
}
