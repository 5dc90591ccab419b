#include "server/room/keys.h"

#include <string.h>

/* A client says `held` 160 ms after a press; the rest is room for its timer and the network. */
enum { HELD_EXPECTED_MS = 175 };

static const struct {
    int dx, dy;
} ARROWS[KEYS_ARROWS] = {
    [KEY_UP] = {0, -1},
    [KEY_DOWN] = {0, 1},
    [KEY_LEFT] = {-1, 0},
    [KEY_RIGHT] = {1, 0},
};

/* The key's state as it is now, or NULL once this press has ended. */
static const key_press *still_down(const key_tracker *keys, const key_press *press) {
    const key_press *latest = &keys->latest[press->key];
    return latest->number == press->number && latest->state != KEY_RELEASED ? latest : NULL;
}

static void press_arrow(key_tracker *keys, key_name key, int64_t now_ms) {
    keys->latest[key] = (key_press){.number = ++keys->presses,
                                    .key = key,
                                    .state = KEY_PRESSED,
                                    .grabs = keys->grab_down,
                                    .pressed_ms = now_ms};
    if (keys->unstepped_count < KEYS_QUEUE_LIMIT)
        keys->unstepped[keys->unstepped_count++] = keys->latest[key];
}

/* Never undone while the arrow is down: letting go of grab first must not walk the player in. */
static void make_arrows_grab(key_tracker *keys) {
    for (int i = 0; i < keys->unstepped_count; i++)
        if (still_down(keys, &keys->unstepped[i]))
            keys->unstepped[i].grabs = true;
    for (int key = 0; key < KEYS_ARROWS; key++)
        keys->latest[key].grabs = true;
}

void keys_change(key_tracker *keys, key_name key, key_state state, int64_t now_ms) {
    if (key == KEY_GIVE_UP) {
        keys->giving_up |= state == KEY_PRESSED;
    } else if (key == KEY_GRAB) {
        keys->grab_down = state != KEY_RELEASED;
        if (keys->grab_down)
            make_arrows_grab(keys);
    } else if (state == KEY_PRESSED) {
        press_arrow(keys, key, now_ms);
    } else if (keys->latest[key].state != KEY_RELEASED) {
        keys->latest[key].state = state;
    }
}

void keys_release_all(key_tracker *keys) {
    for (int key = 0; key < KEYS_ARROWS; key++)
        keys->latest[key].state = KEY_RELEASED;
    keys->grab_down = false;
}

void keys_forget_taps(key_tracker *keys) {
    keys->unstepped_count = 0;
    keys->giving_up = false;
}

static bool is_across(const key_press *a, const key_press *b) {
    return (ARROWS[a->key].dx == 0) != (ARROWS[b->key].dx == 0);
}

/* The newest arrow that is down; with `across`, the newest at a right angle to that one. */
static const key_press *newest_down(const key_tracker *keys, const key_press *across) {
    const key_press *newest = NULL;
    for (const key_press *press = keys->latest; press < keys->latest + KEYS_ARROWS; press++) {
        if (press->state == KEY_RELEASED || (across && !is_across(press, across)))
            continue;
        if (!newest || press->number > newest->number)
            newest = press;
    }
    return newest;
}

static key_press take_unstepped(key_tracker *keys) {
    key_press oldest = keys->unstepped[0];
    keys->unstepped_count--;
    memmove(keys->unstepped, keys->unstepped + 1, (size_t)keys->unstepped_count * sizeof oldest);
    return oldest;
}

/* If the next tick would come before we know whether this is a tap, stepping now would mean
 * either a second step for a tap or a gap in a run. */
static bool is_too_early(const key_tracker *keys, const key_press *press, int64_t next_tick_ms) {
    const key_press *down = still_down(keys, press);
    return down && down->state == KEY_PRESSED && next_tick_ms < down->pressed_ms + HELD_EXPECTED_MS;
}

static bool choose_press(key_tracker *keys, int64_t next_tick_ms, key_press *out) {
    if (keys->unstepped_count > 0) {
        if (is_too_early(keys, &keys->unstepped[0], next_tick_ms))
            return false;
        *out = take_unstepped(keys);
        return true;
    }
    const key_press *newest = newest_down(keys, NULL);
    if (!newest || newest->state != KEY_HELD)
        return false;
    *out = *newest;
    return true;
}

/* The second arrow of a diagonal, whose own first step is spent on it. */
static const key_press *take_partner(key_tracker *keys, const key_press *press) {
    const key_press *partner = still_down(keys, press) ? newest_down(keys, press) : NULL;
    if (partner && keys->unstepped_count > 0 && keys->unstepped[0].number == partner->number)
        take_unstepped(keys);
    return partner;
}

cc_input keys_take_input(key_tracker *keys, int64_t now_ms, int tick_ms, bool diagonals) {
    cc_input input = {.buttons = keys->giving_up ? CC_BUTTON_GIVE_UP : 0};
    keys->giving_up = false;
    key_press press;
    if (!choose_press(keys, now_ms + tick_ms, &press))
        return input;
    int dx = ARROWS[press.key].dx, dy = ARROWS[press.key].dy;
    const key_press *partner = diagonals ? take_partner(keys, &press) : NULL;
    if (partner) {
        dx += ARROWS[partner->key].dx;
        dy += ARROWS[partner->key].dy;
    }
    input.direction = cc_direction_of(dx, dy);
    if (press.grabs)
        input.buttons |= CC_BUTTON_GRAB;
    return input;
}
