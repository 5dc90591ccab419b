#include "server/store/moderation/roles.h"

const char ROLES_MIGRATION[] =
    "CREATE TABLE roles (player_id TEXT NOT NULL REFERENCES players, role TEXT NOT NULL,"
    "  tournament TEXT NOT NULL,"
    "  granted_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),"
    "  UNIQUE (player_id, role, tournament));";

cc_status role_save(database *db, const char *player_id, const char *role, const char *tournament,
                    cc_error *err) {
    return db_run(db,
                  "INSERT OR IGNORE INTO roles (player_id, role, tournament) VALUES (?1, ?2, ?3)",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(role), DB_TEXT(tournament)), err);
}

cc_status role_delete(database *db, const char *player_id, const char *role, const char *tournament,
                      cc_error *err) {
    return db_run(db,
                  "DELETE FROM roles WHERE player_id = ?1 AND role = ?2 AND ?3 IN ('', tournament)",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(role), DB_TEXT(tournament)), err);
}

/* From their own row, as the role may have been revoked since they asked. */
cc_status roles_save_creator(database *db, const char *tournament, const char *entry,
                             cc_error *err) {
    return db_run(db,
                  "INSERT INTO roles (player_id, role, tournament) SELECT player_id, role, ?1"
                  " FROM roles WHERE player_id = ?2 ->> '$.actor.player'"
                  " AND role = 'organiser' AND tournament = ''",
                  DB_ARGS(DB_TEXT(tournament), DB_TEXT(entry)), err);
}

cc_status roles_read(database *db, int offset, int limit, cJSON *array, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_object('player', player_id, 'name', name, 'role', role,"
                        "  'tournament', nullif(tournament, ''), 'granted_at', granted_at)"
                        " FROM roles JOIN players ON id = player_id"
                        " ORDER BY roles.rowid DESC LIMIT ?2 OFFSET ?1",
                        DB_ARGS(DB_INT(offset), DB_INT(limit)), array, err);
}
