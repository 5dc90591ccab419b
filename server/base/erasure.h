/* Taking a deleted player's name and id out of what stays. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/player.h"

#define DELETED_NAME "Deleted player"
/* Where there must be an id. It is the same for everyone, and no token has it. */
#define DELETED_ID "0000000000000000"

typedef struct {
    const player *who;
    /* A list of ids that lose only their name: those of an entrant's other seat links. May be NULL.
     */
    const cJSON *aliases;
} erasure;

/* Each says whether it changed anything. */
bool erase_from_player(erasure gone, player *other);
/* At any depth: each object whose `player` is theirs, with its `name`, and their token's hash. */
bool erase_from_json(erasure gone, cJSON *json);
/* The same in the text of JSON. If memory runs out, the buffer has `failed`. */
bool erase_from_json_text(erasure gone, cc_buffer *text);
