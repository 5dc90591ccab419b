/* Makes one broadcast out of games that run side by side. */
#pragma once

#include <cjson/cJSON.h>

#include "core/base/status.h"
#include "server/director/camera.h"

typedef struct director director;

enum {
    DIRECTOR_CAMERA_LIMIT = 1024, /* games open or still in the delay; any more are not filmed */
    DIRECTOR_REPLAY_LIMIT = 8,
    DIRECTOR_CUE_LIMIT = 64,
};

/* A caster's order. A game is held until it is over, a replay until it has run, and the bracket
 * until the next cue. One for something that the audience cannot see yet, or any more, is void. */
typedef struct {
    bool automatic; /* hands back to the director; `shot` is unused */
    cc_shot shot;
} director_cue;

/* NULL if out of memory. */
director *director_create(scheduler *clock);
void director_destroy(director *self);
feed *director_feed(const director *self);
/* The same without the bracket, during which it keeps its last picture. */
feed *director_games_feed(const director *self);
/* How long ago it last showed a game that was counting down or being played; INT64_MAX if never. */
int64_t director_idle_ms(const director *self);

void director_add_game(director *self, camera_setup setup);
/* Call it before the game's delayed feed closes. */
void director_remove_game(director *self, int game);

/* Carries out `cue` after `wait_ms`, in place of any that would have come later. */
cc_status director_give_cue(director *self, director_cue cue, int wait_ms, cc_error *err);
/* Shows `clip` now and to its end, as a replay of `game`. It is copied. Waiting cues stand. */
void director_show_clip(director *self, int game, cc_span clip);
/* For casters: the shot, the cues that wait, and the replays. The caller frees it. */
cJSON *director_json(const director *self);
