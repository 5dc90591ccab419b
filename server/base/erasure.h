/* Taking a deleted player's name and id out of what stays, or a renamed player's old name. */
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
    const cJSON *caves; /* "SET/NUMBER/" for each cave that loses its Author. May be NULL. */
    bool renames;       /* the id stays, and the name in `who` replaces the old one */
} erasure;

/* Each says whether it changed anything. */
bool erase_from_player(erasure gone, player *other);
/* At any depth: each object whose `player` is theirs, with its `name`, their token's hash, and the
 * Author in the `bdcff` of their caves. */
bool erase_from_json(erasure gone, cJSON *json);
/* The same in the text of JSON. If memory runs out, the buffer has `failed`. */
bool erase_from_json_text(erasure gone, cc_buffer *text);
