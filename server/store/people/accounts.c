#include "server/store/people/accounts.h"

#include "server/store/people/names.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

/* An account's name is in `players`. Its id stays the start of its first token's hash, but that
 * token counts only while it is in `devices`, like any other. */
const char ACCOUNTS_MIGRATION[] =
    "CREATE TABLE accounts (player_id TEXT PRIMARY KEY REFERENCES players,"
    "  password_hash TEXT NOT NULL, recovery_hash TEXT NOT NULL DEFAULT '',"
    "  claimed_at TEXT NOT NULL DEFAULT (" NOW ")) WITHOUT ROWID;"
    "CREATE TABLE claimed_keys (key TEXT PRIMARY KEY,"
    "  player_id TEXT NOT NULL REFERENCES players) WITHOUT ROWID;"
    "CREATE INDEX claimed_keys_by_player ON claimed_keys (player_id);"
    "CREATE TABLE devices (token_hash TEXT NOT NULL UNIQUE,"
    "  player_id TEXT NOT NULL REFERENCES players, label TEXT NOT NULL,"
    "  signed_in_at TEXT NOT NULL DEFAULT (" NOW "), seen_at TEXT NOT NULL DEFAULT (" NOW "));"
    "CREATE INDEX devices_by_player ON devices (player_id);";

#define DEVICE_ID "substr(token_hash, -16)"

static cc_status no_account(cc_error *err) {
    return cc_fail(err, CC_NOT_FOUND, "that player has not claimed a name");
}

cc_status account_create(database *db, const player *who, const char *password_hash,
                         cc_error *err) {
    int64_t created = 0;
    cc_status status = names_save_used(db, who, err);
    if (!status)
        status = db_int(db,
                        "INSERT INTO accounts (player_id, password_hash) VALUES (?1, ?2)"
                        " ON CONFLICT DO NOTHING RETURNING 1",
                        DB_ARGS(DB_TEXT(who->id), DB_TEXT(password_hash)), &created, err);
    if (!status && !created)
        return cc_fail(err, CC_CONFLICT, "you have claimed a name already");
    return status ? status : names_save_chosen(db, who, err);
}

cc_status account_read_hash(database *db, const char *player_id, account_secret which,
                            cc_buffer *out, cc_error *err) {
    cc_status status = db_text(
        db, "SELECT iif(?2, password_hash, recovery_hash) FROM accounts WHERE player_id = ?1",
        DB_ARGS(DB_TEXT(player_id), DB_INT(which == ACCOUNT_PASSWORD)), out, err);
    return status || out->size ? status : no_account(err);
}

cc_status account_write_hash(database *db, const char *player_id, account_secret which,
                             const char *hash, cc_error *err) {
    static const char *const UPDATES[] = {
        [ACCOUNT_PASSWORD] =
            "UPDATE accounts SET password_hash = ?2 WHERE player_id = ?1 RETURNING 1",
        [ACCOUNT_RECOVERY_CODE] =
            "UPDATE accounts SET recovery_hash = ?2 WHERE player_id = ?1 RETURNING 1",
    };
    int64_t found = 0;
    cc_status status =
        db_int(db, UPDATES[which], DB_ARGS(DB_TEXT(player_id), DB_TEXT(hash)), &found, err);
    return status || found ? status : no_account(err);
}

cc_status account_add_device(database *db, const char *player_id, const device *added,
                             cc_error *err) {
    cc_status status =
        db_run(db,
               "DELETE FROM devices WHERE rowid IN (SELECT rowid FROM devices WHERE player_id = ?1"
               "  ORDER BY seen_at DESC, rowid DESC LIMIT -1 OFFSET ?2)",
               DB_ARGS(DB_TEXT(player_id), DB_INT(DEVICE_LIMIT - 1)), err);
    if (status)
        return status;
    return db_run(db, "INSERT INTO devices (token_hash, player_id, label) VALUES (?1, ?2, ?3)",
                  DB_ARGS(DB_TEXT(added->token_hash), DB_TEXT(player_id), DB_TEXT(added->label)),
                  err);
}

cc_status account_remove_device(database *db, const char *player_id, const char *device_id,
                                cc_error *err) {
    int64_t found = 0;
    cc_status status =
        db_int(db, "DELETE FROM devices WHERE player_id = ?1 AND " DEVICE_ID " = ?2 RETURNING 1",
               DB_ARGS(DB_TEXT(player_id), DB_TEXT(device_id)), &found, err);
    return status || found ? status : cc_fail(err, CC_NOT_FOUND, "you have no such device");
}

cc_status account_remove_other_devices(database *db, const char *player_id, const char *kept_hash,
                                       cc_error *err) {
    return db_run(db, "DELETE FROM devices WHERE player_id = ?1 AND token_hash != ?2",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(kept_hash)), err);
}

cc_status account_list_devices(database *db, const char *player_id, const char *current_hash,
                               cJSON *items, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_object('id', " DEVICE_ID ", 'label', nullif(label, ''),"
                        "  'signed_in_at', signed_in_at, 'seen_at', seen_at,"
                        "  'current', json(iif(token_hash = ?2, 'true', 'false')))"
                        " FROM devices WHERE player_id = ?1"
                        " ORDER BY token_hash = ?2 DESC, seen_at DESC, rowid DESC",
                        DB_ARGS(DB_TEXT(player_id), DB_TEXT(current_hash)), items, err);
}

cc_status device_is_unseen(database *db, const char *token_hash, bool *out, cc_error *err) {
    int64_t unseen = 0;
    cc_status status = db_int(db,
                              "SELECT seen_at < strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 hour')"
                              " FROM devices WHERE token_hash = ?1",
                              DB_ARGS(DB_TEXT(token_hash)), &unseen, err);
    *out = unseen;
    return status;
}

cc_status device_mark_seen(database *db, const char *token_hash, cc_error *err) {
    return db_run(db, "UPDATE devices SET seen_at = " NOW " WHERE token_hash = ?1",
                  DB_ARGS(DB_TEXT(token_hash)), err);
}

#define SELECT_ACCOUNTS                                                                            \
    "SELECT json_object('id', p.id, 'hash', p.token_hash, 'name', p.name, 'keys',"                 \
    "  json((SELECT json_group_array(key) FROM (SELECT p.id AS key"                                \
    "    UNION ALL SELECT key FROM claimed_keys WHERE player_id = p.id"                            \
    "    UNION ALL SELECT token_hash FROM devices WHERE player_id = p.id))))"                      \
    " FROM accounts a CROSS JOIN players p ON p.id = a.player_id"

cc_status account_read(database *db, const char *player_id, cJSON **out, cc_error *err) {
    return db_json(db, SELECT_ACCOUNTS " WHERE a.player_id = ?1", DB_ARGS(DB_TEXT(player_id)), out,
                   err);
}

cc_status accounts_read_after(database *db, const char *player_id, cJSON *rows, cc_error *err) {
    return db_json_rows(db,
                        SELECT_ACCOUNTS " WHERE a.player_id > ?1 ORDER BY a.player_id LIMIT 1000",
                        DB_ARGS(DB_TEXT(player_id)), rows, err);
}
