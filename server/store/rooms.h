/* Rooms that are open, or parked for their player. room/journal/journal.h says how they are used.
 */
#pragma once

#include "server/store/database.h"

extern const char ROOMS_MIGRATION[];

enum {
    ROOM_INPUT_ROWS_KEPT = 120,
    PARKED_SECONDS = 24 * 60 * 60,
    PARKED_PER_PLAYER = 8,
    PARKED_LIMIT = 20000,
};

typedef struct {
    const char *id, *state;
    const char *cave; /* NULL keeps the one that is stored */
    /* Of a run that its player could continue; otherwise both NULL. */
    const char *player_id, *summary;
    bool parked;
} room_row;

/* The inputs of all rooms since the row before. Older rows are dropped. */
cc_status rooms_append_inputs(database *db, const char *lines, cc_error *err);
/* The inputs appended so far no longer apply to this room. */
cc_status room_save(database *db, const room_row *row, cc_error *err);
/* Parks a stored run that has no room. */
cc_status room_park(database *db, const char *id, const char *state, cc_error *err);
cc_status room_delete(database *db, const char *id, cc_error *err);

/* Each of these appends to a JSON array. */
/* The rooms that are not parked, as [id, 1 if it could be or else 0]. */
cc_status rooms_list_open(database *db, cJSON *rows, cc_error *err);
/* The ids of some parked rooms whose time is up, or that newer ones have crowded out. */
cc_status rooms_list_expired(database *db, int limit, cJSON *ids, cc_error *err);
/* Each row of inputs as [number, lines], oldest first. Damaged lines are null. */
cc_status rooms_read_inputs(database *db, cJSON *rows, cc_error *err);
/* The summaries of a player's runs, newest first. */
cc_status rooms_list_runs(database *db, const char *player_id, cJSON *items, cc_error *err);

/* Appends its texts, and gives the number of the last row of inputs that they include. */
cc_status room_read(database *db, const char *id, cc_buffer *state, cc_buffer *cave,
                    int64_t *inputs_included, cc_error *err);
/* CC_NOT_FOUND unless the room is parked and, if `player_id` is not NULL, waits for that player. */
cc_status room_check_parked(database *db, const char *id, const char *player_id, cc_error *err);
