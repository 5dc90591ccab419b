/* The writing end of a broadcast: it puts one shot at a time on one feed, labelled by the `shot`
 * document of docs/reference/protocol.md. */
#pragma once

#include <cjson/cJSON.h>

#include "server/director/camera.h"
#include "server/director/projector.h"
#include "server/feed/copier.h"

/* The names of the cc_shot_kinds, and then NULL. */
extern const char *const SHOT_NAMES[];

/* Embed it in its owner. The first five fields are for reading. */
typedef struct {
    feed *out;
    feed *games_out; /* the same, but it stands still while the bracket is up */
    cc_shot shot;
    int64_t since_ms;
    const camera *source; /* of a game; cut away before destroying it */
    scheduler *clock;
    feed_copier *copier, *games_copier;
    projector replay;
    cc_buffer clip;
} mixer;

/* Starts on the bracket. False if out of memory; close it all the same. */
bool mixer_open(mixer *self, scheduler *clock);
void mixer_close(mixer *self);

void mixer_show_bracket(mixer *self);
void mixer_show_game(mixer *self, const camera *source);
/* Copies `clip`. */
void mixer_show_replay(mixer *self, int game, cc_span clip);
bool mixer_replay_is_running(const mixer *self);

cJSON *shot_json(cc_shot shot);
