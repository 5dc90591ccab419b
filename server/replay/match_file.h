/* A finished game as it is stored and downloaded (docs/reference/formats.md). Nothing in this
 * folder shares state between calls, so any of it can run off the loop. */
#pragma once

#include <cjson/cJSON.h>

#include "core/base/buffer.h"
#include "core/match/playback.h"
#include "server/base/player.h"
#include "server/caves/cave_ref.h"

#define MATCH_FILE_FORMAT "cavecast-match"

enum {
    MATCH_FILE_VERSION = 1,
    MATCH_FILE_MAX_BYTES = 32 << 20,
    MATCH_NAME_SIZE = TEXT_SIZE(PLAYER_NAME_LIMIT),
    MATCH_ID_SIZE = 33,
};

/* Who sat in a seat. */
typedef struct {
    int seat; /* its number in the room, which picks the colour */
    char name[MATCH_NAME_SIZE];
    char player[MATCH_ID_SIZE];    /* the public id; may be empty */
    char bot[MATCH_ID_SIZE];       /* empty for a person */
    char miner[PLAYER_MINER_SIZE]; /* empty for the usual one */
} match_entrant;

/* It owns everything, and may be moved by assignment. Zeroed, it is empty. */
typedef struct {
    cc_match_setup setup; /* whose cave is `cave`'s */
    cave_copy cave;
    match_entrant entrants[CC_MAX_PLAYERS];
    cc_moves moves[CC_MAX_PLAYERS];
    bool stands_still_at_end; /* see cc_playback; never stored */

    cc_standing standings[CC_MAX_PLAYERS];
    int32_t duration_ms;
    uint64_t digest;
} match_file;

/* Copies a match that is over. `cave` says where its cave, if any, came from, and `entrants` has
 * one entry per seat. On failure *file is empty, here and in the two readers. */
cc_status match_file_from_match(match_file *file, const cc_match *match, const cave_ref *cave,
                                const match_entrant *entrants, cc_error *err);
void match_file_free(match_file *file);

/* Appends the JSON text. */
cc_status match_file_write(const match_file *file, cc_buffer *out, cc_error *err);
/* These check the form, not the result. CC_UNSUPPORTED means another version. */
cc_status match_file_read(match_file *file, cc_span bytes, cc_error *err);
cc_status match_file_from_json(match_file *file, const cJSON *json, cc_error *err);

/* The recorded inputs, for a match made from `file->setup`. Borrows from `file`. */
cc_playback match_file_playback(const match_file *file);
/* Plays it again. CC_CONFLICT, saying what differs, unless that gives the recorded result. */
cc_status match_file_verify(const match_file *file, cc_error *err);
