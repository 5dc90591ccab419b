/* A match running in real time: each board ticks at its absolute deadline, and each tick is
 * encoded once into the publisher. */
#pragma once

#include "core/match/match.h"
#include "server/base/lateness.h"
#include "server/feed/publisher.h"

typedef struct game game;

typedef struct {
    /* Fills in the inputs, one per match seat, for the tick of `board` that is due at `due_ms`.
     * Returning false ends the game there. */
    bool (*read_inputs)(void *context, int board, int64_t due_ms, cc_input *inputs);
    /* Ticks were written, or a skip is complete. Flushes them; may destroy the game. A game that
     * is over must be paused or destroyed. */
    void (*advanced)(void *context);
    /* Is told the tick_work just done, and how long it is until the next tick. Returns how much
     * longer that tick must wait. */
    int64_t (*spend)(void *context, int64_t work, int64_t next_in_ms);
    void *context;
    lateness *ticks; /* counts each timed tick; may be NULL */
} game_hooks;

/* Takes over `match`, even on failure, and writes its boards. It does not run until resumed. Each
 * tick lasts `slowdown` times as long as in the match, and the feed gives that length. */
cc_status game_create(cc_match *match, int slowdown, publisher *out, game_hooks hooks,
                      game **created, cc_error *err);
void game_destroy(game *self);

const cc_match *game_match(const game *self);
bool game_is_over(const game *self);
/* Its boards are on their way to their next ticks. */
bool game_is_ticking(const game *self);
bool game_is_skipping(const game *self);
/* The room time of the match's time 0. Pauses, stalls and the tick budget move it. */
int64_t game_started_ms(const game *self);
/* The room time of that board's next tick, and how long that tick is in real time. */
int64_t game_due_ms(const game *self, int board);
int32_t game_tick_ms(const game *self, int board);

/* Writes the boards again. */
void game_set_slowdown(game *self, int slowdown);
void game_resume(game *self);
void game_pause(game *self);
/* Plays up to match time `until_ms` unseen, in slices that hold up no other room. */
void game_skip(game *self, int32_t until_ms);
/* Runs the next tick now instead of at its deadline. Calls no `advanced`. */
void game_force_tick(game *self);
