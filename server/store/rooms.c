#include "server/store/rooms.h"

#include "core/base/hash.h"
#include "server/base/text.h"

/* A room is rebuilt from its texts without further checks, so each has a checksum. */
const char ROOMS_MIGRATION[] =
    "CREATE TABLE rooms (id TEXT PRIMARY KEY, inputs_included INTEGER NOT NULL, player_id TEXT,"
    "  saved_at INTEGER NOT NULL, expires_at INTEGER, summary TEXT, checksum INTEGER NOT NULL,"
    "  state TEXT NOT NULL);"
    "CREATE INDEX rooms_by_player ON rooms (player_id, saved_at) WHERE player_id IS NOT NULL;"
    "CREATE INDEX rooms_by_expiry ON rooms (expires_at) WHERE expires_at IS NOT NULL;"
    "CREATE TABLE room_caves (id TEXT PRIMARY KEY, checksum INTEGER NOT NULL, cave TEXT NOT NULL);"
    "CREATE TABLE room_inputs (number INTEGER PRIMARY KEY, checksum INTEGER NOT NULL,"
    "  lines TEXT NOT NULL);";

static int64_t checksum_of(const char *text) {
    cc_span bytes = text_span(text);
    return (int64_t)cc_hash_bytes(1, bytes.bytes, bytes.size);
}

/* Short enough to be read back through JSON. */
static uint32_t inputs_checksum_of(const char *lines) {
    return (uint32_t)checksum_of(lines);
}

cc_status rooms_append_inputs(database *db, const char *lines, cc_error *err) {
    cc_status status = db_run(db, "INSERT INTO room_inputs (checksum, lines) VALUES (?1, ?2)",
                              DB_ARGS(DB_INT(inputs_checksum_of(lines)), DB_TEXT(lines)), err);
    return status ? status
                  : db_run(db, "DELETE FROM room_inputs WHERE number <= last_insert_rowid() - ?1",
                           DB_ARGS(DB_INT(ROOM_INPUT_ROWS_KEPT)), err);
}

static cc_status expire_oldest_of(database *db, const char *player_id, cc_error *err) {
    return db_run(db,
                  "UPDATE rooms SET expires_at = 0 WHERE id IN (SELECT id FROM rooms"
                  "  WHERE player_id = ?1 AND expires_at > 0 ORDER BY saved_at DESC"
                  "  LIMIT -1 OFFSET ?2)",
                  DB_ARGS(DB_TEXT(player_id), DB_INT(PARKED_PER_PLAYER)), err);
}

cc_status room_save(database *db, const room_row *row, cc_error *err) {
    cc_status status = db_run(
        db,
        "REPLACE INTO rooms VALUES (?1, (SELECT ifnull(max(number), 0) FROM room_inputs), ?2,"
        "  unixepoch(), iif(?3, unixepoch() + ?4, NULL), ?5, ?6, ?7)",
        DB_ARGS(DB_TEXT(row->id), DB_TEXT(row->player_id), DB_INT(row->parked),
                DB_INT(PARKED_SECONDS), DB_TEXT(row->summary), DB_INT(checksum_of(row->state)),
                DB_TEXT(row->state)),
        err);
    if (!status && row->cave)
        status = db_run(
            db, "REPLACE INTO room_caves VALUES (?1, ?2, ?3)",
            DB_ARGS(DB_TEXT(row->id), DB_INT(checksum_of(row->cave)), DB_TEXT(row->cave)), err);
    return !status && row->parked ? expire_oldest_of(db, row->player_id, err) : status;
}

cc_status room_park(database *db, const char *id, const char *state, cc_error *err) {
    return db_run(
        db,
        "UPDATE rooms SET expires_at = unixepoch() + ?2, checksum = ?3, state = ?4"
        " WHERE id = ?1",
        DB_ARGS(DB_TEXT(id), DB_INT(PARKED_SECONDS), DB_INT(checksum_of(state)), DB_TEXT(state)),
        err);
}

cc_status room_delete(database *db, const char *id, cc_error *err) {
    cc_status status = db_run(db, "DELETE FROM rooms WHERE id = ?1", DB_ARGS(DB_TEXT(id)), err);
    return status ? status
                  : db_run(db, "DELETE FROM room_caves WHERE id = ?1", DB_ARGS(DB_TEXT(id)), err);
}

cc_status rooms_list_open(database *db, cJSON *rows, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_array(id, player_id NOT NULL) FROM rooms"
                        " WHERE expires_at IS NULL AND typeof(id) = 'text'",
                        NULL, rows, err);
}

cc_status rooms_list_expired(database *db, int limit, cJSON *ids, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_quote(id) FROM rooms WHERE typeof(id) = 'text'"
                        " AND expires_at <= max(unixepoch(),"
                        "  ifnull((SELECT expires_at FROM rooms WHERE expires_at NOT NULL"
                        "    ORDER BY expires_at DESC LIMIT 1 OFFSET ?2), 0))"
                        " ORDER BY expires_at LIMIT ?1",
                        DB_ARGS(DB_INT(limit), DB_INT(PARKED_LIMIT)), ids, err);
}

cc_status rooms_read_inputs(database *db, cJSON *rows, cc_error *err) {
    cc_status status = db_json_rows(db,
                                    "SELECT json_array(number, CAST(lines AS TEXT), checksum + 0)"
                                    " FROM room_inputs ORDER BY number",
                                    NULL, rows, err);
    for (cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next) {
        const char *lines = cJSON_GetStringValue(cJSON_GetArrayItem(row, 1));
        if (!lines || inputs_checksum_of(lines) != cJSON_GetNumberValue(cJSON_GetArrayItem(row, 2)))
            cJSON_ReplaceItemInArray(row, 1, cJSON_CreateNull());
    }
    return status;
}

/* An expedition cannot go on once a later one has claimed the player's savings. */
cc_status rooms_list_runs(database *db, const char *player_id, cJSON *items, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_set(summary, '$.saved_at', saved_at * 1000) FROM rooms r"
                        " WHERE player_id = ?1 AND ifnull(expires_at > unixepoch(), true)"
                        " AND NOT EXISTS (SELECT 1 FROM lockers"
                        "   WHERE token_hash = r.state ->> '$.room.seats[0].who.hash'"
                        "   AND game = r.summary ->> 'game' AND room_id != r.id)"
                        " ORDER BY saved_at DESC LIMIT ?2",
                        DB_ARGS(DB_TEXT(player_id), DB_INT(PARKED_PER_PLAYER)), items, err);
}

static cc_status read_checked(database *db, const char *text_sql, const char *checksum_sql,
                              const char *id, cc_buffer *out, cc_error *err) {
    int64_t checksum = 0;
    cc_status status = db_text(db, text_sql, DB_ARGS(DB_TEXT(id)), out, err);
    if (!status)
        status = db_int(db, checksum_sql, DB_ARGS(DB_TEXT(id)), &checksum, err);
    if (!status && checksum != checksum_of(cc_buffer_text(out)))
        return cc_fail(err, CC_INVALID, "what was stored of it is damaged");
    return status;
}

cc_status room_read(database *db, const char *id, cc_buffer *state, cc_buffer *cave,
                    int64_t *inputs_included, cc_error *err) {
    cc_status status = read_checked(db, "SELECT state FROM rooms WHERE id = ?1",
                                    "SELECT checksum FROM rooms WHERE id = ?1", id, state, err);
    if (!status)
        status = read_checked(db, "SELECT cave FROM room_caves WHERE id = ?1",
                              "SELECT checksum FROM room_caves WHERE id = ?1", id, cave, err);
    return status ? status
                  : db_int(db, "SELECT inputs_included FROM rooms WHERE id = ?1",
                           DB_ARGS(DB_TEXT(id)), inputs_included, err);
}

cc_status room_check_parked(database *db, const char *id, const char *player_id, cc_error *err) {
    int64_t found = 0;
    cc_status status = db_int(db,
                              "SELECT 1 FROM rooms WHERE id = ?1 AND expires_at NOT NULL"
                              " AND (?2 IS NULL OR (player_id = ?2 AND expires_at > unixepoch()))",
                              DB_ARGS(DB_TEXT(id), DB_TEXT(player_id)), &found, err);
    return status || found ? status : cc_fail(err, CC_NOT_FOUND, "no such run is waiting for you");
}
