/* Turns a player's key changes into one input a tick, by the rules under "Keys" in
 * docs/reference/protocol.md. Zero-initialise it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/board/input.h"

typedef enum { KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_GRAB, KEY_GIVE_UP } key_name;
typedef enum { KEY_RELEASED, KEY_PRESSED, KEY_HELD } key_state;

enum { KEYS_ARROWS = KEY_GRAB, KEYS_QUEUE_LIMIT = 8 };

/* One stay of an arrow key in the down position. */
typedef struct {
    uint32_t number; /* rises with every press */
    uint8_t key, state;
    bool grabs;
    int64_t pressed_ms;
} key_press;

typedef struct {
    key_press latest[KEYS_ARROWS];
    key_press unstepped[KEYS_QUEUE_LIMIT]; /* oldest first */
    int unstepped_count;
    uint32_t presses;
    bool grab_down, giving_up;
} key_tracker;

void keys_change(key_tracker *keys, key_name key, key_state state, int64_t now_ms);
/* Lets go of everything. Taps already made still count. */
void keys_release_all(key_tracker *keys);
/* Forgets taps that have not moved yet; held keys stay held. */
void keys_forget_taps(key_tracker *keys);
/* The input for the tick at `now_ms`. The tick after it is expected `tick_ms` later. */
cc_input keys_take_input(key_tracker *keys, int64_t now_ms, int tick_ms, bool diagonals);
