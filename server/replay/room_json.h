/* The `room` document of docs/reference/protocol.md, for a live room and for a replay's feed alike.
 */
#pragma once

#include <cjson/cJSON.h>

#include "core/match/match.h"
#include "server/caves/cave_ref.h"

/* For any of the numbers below that the document gives as null. */
#define ROOM_JSON_NULL INT64_MIN

/* All of it is borrowed. */
typedef struct {
    const char *id, *mode, *game, *phase;
    int64_t phase_ends_ms, started_ms, owner;
    bool paused, chat;
    int round, level, capacity;
    const cave_ref *cave; /* NULL in a game without caves */
} room_description;

typedef struct {
    int number;
    const char *name, *player, *bot, *miner; /* the last three may be NULL or empty */
    bool ready, connected;
    const cc_place *place; /* NULL if they do not play in the game shown */
} seat_description;

/* With no seats, and with `match` and `run` null. The caller frees it. */
cJSON *room_json(const room_description *room);
cJSON *room_json_seat(const seat_description *seat);
void room_json_add_seat(cJSON *room, const seat_description *seat);
