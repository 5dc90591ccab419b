/* Replays from cave files and uploads. Each is stored as an unranked solo match of a recording, so
 * it is watched and raced as any other, and has a row here that says where it came from. */
#pragma once

#include "server/replay/import.h"
#include "server/store/queries.h"

extern const char IMPORTED_REPLAYS_MIGRATION[];

/* SQL about the row `m` of matches: whether it was imported, and that as JSON or NULL. */
#define MATCH_IS_IMPORTED "EXISTS (SELECT 1 FROM imported_replays WHERE match_id = m.id)"
#define MATCH_IMPORTED_JSON                                                                        \
    "json((SELECT json_object(" IMPORTED_FIELDS ") FROM imported_replays i WHERE match_id = "      \
    "m.id))"
#define IMPORTED_FIELDS                                                                            \
    "'date', i.date, 'comment', i.comment, 'uploaded', json(iif(i.uploaded, 'true', 'false')),"    \
    " 'uploaded_by', iif(i.uploader_id IS NULL, NULL, json_object('player', i.uploader_id,"        \
    "   'name', (SELECT name FROM players WHERE id = i.uploader_id)))"

enum { UPLOADS_PER_CAVE = 20 }; /* for each player */

/* `uploader_id` is NULL for a replay from the host's files. *match_id is 0 if the run was there
 * already. CC_LIMIT past UPLOADS_PER_CAVE. */
cc_status imported_replay_save(database *db, const imported_replay *replay, const char *uploader_id,
                               int64_t *match_id, cc_error *err);
/* CC_NOT_FOUND unless this player uploaded it. */
cc_status imported_replay_withdraw(database *db, int64_t match_id, const char *uploader_id,
                                   cc_error *err);
json_query query_imported_replays; /* key, level (0: all), offset, limit, player_id */

/* A stamp names one state of one set's file, whose replays have all been imported. */
cc_status imported_stamp_save(database *db, const char *set_id, const char *stamp, cc_error *err);
/* An object of stamps by set id. The caller frees *out. */
cc_status imported_stamps_read(database *db, cJSON **out, cc_error *err);
