#include "server/store/moderation/sanctions.h"

#include "server/store/people/accounts.h"

const char SANCTIONS_MIGRATION[] =
    "CREATE TABLE sanctions (player_id TEXT PRIMARY KEY, muted_until INTEGER NOT NULL DEFAULT 0,"
    "  name_held_until INTEGER NOT NULL DEFAULT 0, held_name TEXT, seen_recovery_hash TEXT,"
    "  results_removed_ms INTEGER) WITHOUT ROWID;";

cc_status sanction_save_mute(database *db, const char *player_id, int64_t until, cc_error *err) {
    return db_run(db,
                  "INSERT INTO sanctions (player_id, muted_until) VALUES (?1, ?2)"
                  " ON CONFLICT DO UPDATE SET muted_until = ?2",
                  DB_ARGS(DB_TEXT(player_id), DB_INT(until)), err);
}

cc_status sanction_save_name(database *db, const char *player_id, const char *name, int64_t until,
                             cc_error *err) {
    return db_run(
        db,
        "INSERT INTO sanctions (player_id, held_name, name_held_until) VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET held_name = ?2, name_held_until = ?3",
        DB_ARGS(DB_TEXT(player_id), DB_TEXT(name), DB_INT(until)), err);
}

#define IN_FORCE " FROM sanctions WHERE max(muted_until, name_held_until) > unixepoch()"

cc_status sanctions_read(database *db, cJSON *array, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_object('player', player_id, 'muted_until', muted_until,"
                        "  'name_held_until', name_held_until, 'held_name', held_name)" IN_FORCE,
                        NULL, array, err);
}

cc_status recovery_code_mark_seen(database *db, const char *player_id, cc_error *err) {
    return db_run(db,
                  "INSERT INTO sanctions (player_id, seen_recovery_hash)"
                  " SELECT player_id, recovery_hash FROM accounts WHERE player_id = ?1"
                  " ON CONFLICT DO UPDATE SET seen_recovery_hash = excluded.seen_recovery_hash",
                  DB_ARGS(DB_TEXT(player_id)), err);
}

cc_status recovery_code_end_if_seen(database *db, const char *player_id, cc_error *err) {
    return db_run(db,
                  "UPDATE accounts SET recovery_hash = '' WHERE player_id = ?1 AND recovery_hash ="
                  " (SELECT seen_recovery_hash FROM sanctions WHERE player_id = ?1)",
                  DB_ARGS(DB_TEXT(player_id)), err);
}

#define UNTIL(column)                                                                              \
    "(SELECT strftime('%Y-%m-%dT%H:%M:%SZ', " column ", 'unixepoch') FROM sanctions"               \
    " WHERE player_id = ?1 AND " column " > unixepoch())"

// clang-format off
cc_status sanctions_read_player(database *db, const char *player_id, cJSON **out, cc_error *err) {
    return db_json(db,
        "SELECT json_object('player', ?1, 'name', (SELECT name FROM players WHERE id = ?1),"
        " 'guest', " IS_GUEST_JSON("?1") ","
        " 'banned', json(iif(EXISTS (SELECT 1 FROM bans WHERE target = ?1), 'true', 'false')),"
        " 'muted_until', " UNTIL("muted_until") ", 'name_held_until', " UNTIL("name_held_until") ","
        " 'matches', (SELECT count(*) FROM entrants WHERE player_id = ?1)"
        "  + (SELECT count(*) FROM imported_replays WHERE uploader_id = ?1),"
        " 'removed_matches', (SELECT count(*) FROM voids WHERE cause = ?1),"
        " 'reports', (SELECT count(*) FROM reports WHERE player_id = ?1))",
        DB_ARGS(DB_TEXT(player_id)), out, err);
}

#define FOUND_PLAYERS                                                                              \
    "SELECT json_object('player', id, 'name', name, 'guest', " IS_GUEST_JSON("players.id") ")"     \
    " FROM players"

static const char BY_NAME_OR_ID[] = FOUND_PLAYERS
    " WHERE id = lower(?1) OR instr(lower(name), lower(?1))"
    "  OR instr(first_key, nullif(name_key(?1, 0), ''))"
    " ORDER BY length(name), id NOT IN (SELECT player_id FROM accounts), id LIMIT ?2";
static const char SANCTIONED[] = FOUND_PLAYERS
    " WHERE id IN (SELECT player_id" IN_FORCE " UNION SELECT cause FROM voids)"
    " ORDER BY name LIMIT ?2";
// clang-format on

cc_status players_search(database *db, const char *text, int limit, cJSON *array, cc_error *err) {
    return db_json_rows(db, *text ? BY_NAME_OR_ID : SANCTIONED,
                        DB_ARGS(DB_TEXT(text), DB_INT(limit)), array, err);
}
