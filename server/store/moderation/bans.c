#include "server/store/moderation/bans.h"

const char BANS_MIGRATION[] =
    "CREATE TABLE bans ("
    "  target TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, note TEXT NOT NULL,"
    "  banned_at TEXT NOT NULL);";

cc_status ban_save(database *db, const char *kind, const char *target, const char *note,
                   cc_error *err) {
    return db_run(db, "REPLACE INTO bans VALUES (?1, ?2, ?3, strftime('%Y-%m-%dT%H:%M:%SZ'))",
                  DB_ARGS(DB_TEXT(target), DB_TEXT(kind), DB_TEXT(note)), err);
}

cc_status ban_delete(database *db, const char *target, cc_error *err) {
    return db_run(db, "DELETE FROM bans WHERE target = ?1", DB_ARGS(DB_TEXT(target)), err);
}

cc_status bans_read(database *db, const char *kind, int offset, int limit, cJSON *array,
                    cc_error *err) {
    return db_json_rows(
        db,
        "SELECT json_object('kind', kind, 'target', target, 'note', note,"
        "  'name', (SELECT name FROM players WHERE id = target), 'banned_at', banned_at)"
        " FROM bans WHERE ?3 IN ('', kind) ORDER BY rowid DESC LIMIT ?2 OFFSET ?1",
        DB_ARGS(DB_INT(offset), DB_INT(limit), DB_TEXT(kind)), array, err);
}

cc_status bans_count(database *db, const char *kind, int64_t *out, cc_error *err) {
    return db_int(db, "SELECT count(*) FROM bans WHERE ?1 IN ('', kind)", DB_ARGS(DB_TEXT(kind)),
                  out, err);
}
