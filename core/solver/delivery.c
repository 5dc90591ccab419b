#include "core/solver/delivery.h"

#include <stdlib.h>

#include "core/solver/travel.h"

enum { MOST_TRIES = 5, MOST_MOVES = 3 * CC_LONGEST_DELIVERY, LONGEST_LEAN = 24 };

static int here(const cc_runner *run) {
    return cc_player_cell(run->scene);
}

static bool is_diggable(const cc_runner *run, int cell) {
    return cc_seen(run, cell) == CC_DIRT || cc_seen(run, cell) == CC_DIAMOND;
}

static bool falls_from(const cc_delivery *self, int place) {
    return abs(self->path[place + 1] - self->path[place]) > 1;
}

void cc_delivery_plan(cc_delivery *self, cc_runner *run) {
    self->top = self->floor_count = 0;
    for (int place = 0; place + 1 < self->length; place++)
        if (!falls_from(self, place))
            self->top = place + 1;
    int under_top = self->path[self->top + 1];
    bool is_plugged = is_diggable(run, under_top) && (self->top == 0 || cc_roll(run, 3));
    self->plug = is_plugged ? under_top : -1;
    for (int place = 0; place < self->top + is_plugged; place++)
        if (place == 0 || place == self->top || !falls_from(self, place))
            self->floors[self->floor_count++] = cc_beside(run, self->path[place], CC_SOUTH);
}

/* The floors that the boulder has yet to pass, or is on. */
static cc_spared spared_by(const cc_delivery *self) {
    return (cc_spared){self->floors, self->floor_count};
}

static bool go_to(const cc_delivery *self, cc_runner *run, int cell) {
    for (int tries = 0; tries < MOST_TRIES && cc_recover(run); tries++)
        if (here(run) == cell || !cc_travel(run, cell, 0, spared_by(self)))
            break;
    return cc_recover(run) && here(run) == cell;
}

bool cc_delivery_dig(const cc_delivery *self, cc_runner *run, int cell, bool from_beside) {
    for (int tries = 0; tries < MOST_TRIES && cc_recover(run); tries++) {
        if (!is_diggable(run, cell))
            return true;
        if (!cc_travel(run, cell, from_beside, spared_by(self)))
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

/* The next cell to dig before the boulder leaves `place`: those as far as it will then go. */
static int next_to_dig(const cc_delivery *self, const cc_runner *run, int place) {
    int width = run->scene->width, chosen = -1, least = INT32_MAX;
    for (int i = place + 1; i < self->length; i++) {
        int cell = self->path[i];
        int apart = abs(cell % width - here(run) % width) + abs(cell / width - here(run) / width);
        bool holds_it = cell == self->plug || (i == place + 1 && falls_from(self, place));
        if (!holds_it && apart < least && is_diggable(run, cell)) {
            least = apart;
            chosen = cell;
        }
        if (i + 1 < self->length && falls_from(self, i - 1) && !falls_from(self, i))
            break;
    }
    return chosen;
}

static bool pull_from_under(const cc_delivery *self, cc_runner *run, int cell) {
    cc_way side = cc_either_side(run);
    if (here(run) == cell)
        return cc_step(run, side) || cc_step(run, cc_way_turned(side, 2));
    for (int i = 0; i < 2; i++, side = cc_way_turned(side, 2)) {
        int post = cc_beside(run, cell, side);
        if (CC_KIND_OF[cc_seen(run, post)] != CC_KIND_PLAYER && !cc_is_walkable(cc_seen(run, post)))
            continue;
        if (go_to(self, run, post)) {
            cc_grab(run, cc_way_turned(side, 2));
            return true;
        }
    }
    return false;
}

static bool push(const cc_delivery *self, cc_runner *run, int place) {
    int cell = self->path[place];
    cc_way way = self->path[place + 1] > cell ? CC_EAST : CC_WEST;
    if (!go_to(self, run, cc_beside(run, cell, cc_way_turned(way, 2))))
        return false;
    for (int i = 0; i < LONGEST_LEAN && cc_seen(run, cell) == CC_BOULDER && !run->ended; i++)
        cc_press(run, (cc_input){.direction = cc_way_direction(way)});
    return run->fatal || cc_seen(run, cell) != CC_BOULDER;
}

static bool move_on(const cc_delivery *self, cc_runner *run, int place) {
    int next = self->path[place + 1];
    if (!falls_from(self, place))
        return push(self, run, place);
    if (is_diggable(run, next) || next == here(run))
        return pull_from_under(self, run, next);
    cc_pause(run, 1);
    return true;
}

static int last_rest(const cc_delivery *self) {
    return self->plug >= 0 || self->top == 0 ? self->top : self->top - 1;
}

bool cc_delivery_prepare(const cc_delivery *self, cc_runner *run) {
    for (int moves = 0; moves < MOST_MOVES && cc_recover(run); moves++) {
        int place = place_of_boulder(self, run);
        if (place < 0 || place > last_rest(self))
            return false;
        int cell = next_to_dig(self, run, place);
        if (cc_is_falling(cc_seen(run, self->path[place])))
            cc_pause(run, 1);
        else if (cell < 0 && place == last_rest(self))
            return true;
        else if (cell < 0 ? !move_on(self, run, place)
                          : !cc_delivery_dig(self, run, cell, cell == self->path[place + 1]))
            return false;
    }
    return false;
}

bool cc_delivery_release(const cc_delivery *self, cc_runner *run) {
    return cc_recover(run) && place_of_boulder(self, run) == last_rest(self) &&
           move_on(self, run, last_rest(self));
}
