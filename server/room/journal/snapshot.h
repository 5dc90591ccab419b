/* A room at one moment, owning all it needs, so that it can cross to the store's thread and back.
 * A game is kept as its setup and inputs, and rebuilt by playing them again. */
#pragma once

#include "server/room/internal.h"

typedef struct {
    const room_mode *mode;
    room_state state; /* with `phase_ends_ms` as the time left */
    void *mode_state;
    int64_t room_ms;
    int present_seats;   /* a bit for each player who was connected */
    game_script *played; /* NULL if the boards were only a preview */

    /* These change seldom and may be large, so they are left out if they are stored already. */
    bool has_cave_and_script;
    cave_copy cave;
    game_script *script;

    /* From snapshot_replay. */
    cc_match *match;
    cc_playback playback;
} room_snapshot;

/* Free *out after a failure too, here and in snapshot_read. */
cc_status snapshot_take(const room *from, bool with_cave_and_script, room_snapshot *out,
                        cc_error *err);
void snapshot_free(room_snapshot *self);

/* These three may run on any thread.
 *
 * A checkpoint (the table `rooms`) is JSON with "version": 1: the mode's name, the fields listed in
 * stored_state.c and in the mode's file, and the game's setup and inputs. A missing field reads as
 * zero. `room_caves` has the cave as BDCFF and any recording that is played against, so that a room
 * survives a change of the cave files. `room_inputs` has the last 120 writes, just under a second
 * apart, as lines of ROOM SEAT MOVES; a playing room gets a new checkpoint every 60. */
cc_status snapshot_write(const room_snapshot *self, cc_buffer *state, cc_buffer *cave,
                         cc_error *err);
cc_status snapshot_read(room_snapshot *out, cc_span state, cc_span cave, cc_error *err);
/* Plays the game again, as far as its inputs go. The CPU time is taken off *allowed_us, unless that
 * is NULL, and CC_LIMIT means that it ran out. */
cc_status snapshot_replay(room_snapshot *self, int64_t *allowed_us, cc_error *err);

/* Makes a room that waits for its players, out of a replayed snapshot, which it empties. */
cc_status snapshot_restore(room_snapshot *self, const room_host *host, room **out, cc_error *err);
