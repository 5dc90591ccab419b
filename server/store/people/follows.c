#include "server/store/people/follows.h"

#include "server/store/people/accounts.h"

const char FOLLOWS_MIGRATION[] =
    "CREATE TABLE follows (player_id TEXT NOT NULL, followed_id TEXT NOT NULL REFERENCES players,"
    "  followed_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),"
    "  PRIMARY KEY (player_id, followed_id)) WITHOUT ROWID;"
    "CREATE INDEX follows_by_followed ON follows (followed_id);"
    "ALTER TABLE players ADD COLUMN challenges_from TEXT NOT NULL DEFAULT 'anyone';";

const char *const CHALLENGER_CHOICES[] = {"anyone", "followed", "nobody", NULL};

cc_status follows_add(database *db, const char *player_id, const char *followed_id, cc_error *err) {
    const db_value *pair = DB_ARGS(DB_TEXT(player_id), DB_TEXT(followed_id));
    int64_t others = 0;
    cc_status status =
        db_int(db, "SELECT count(*) FROM follows WHERE player_id = ?1 AND followed_id != ?2", pair,
               &others, err);
    if (status)
        return status;
    if (others >= FOLLOW_LIMIT)
        return cc_fail(err, CC_CONFLICT, "you can follow at most %d players", FOLLOW_LIMIT);
    return db_run(db, "INSERT OR IGNORE INTO follows (player_id, followed_id) VALUES (?1, ?2)",
                  pair, err);
}

cc_status follows_remove(database *db, const char *player_id, const char *followed_id,
                         cc_error *err) {
    return db_run(db, "DELETE FROM follows WHERE player_id = ?1 AND followed_id = ?2",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(followed_id)), err);
}

// clang-format off
cc_status follows_read(database *db, const char *player_id, cJSON **out, cc_error *err) {
    return db_json(db,
        "SELECT json_object('items', json_group_array(json_object('player', f.id, 'name', f.name,"
        "  'guest', " IS_GUEST_JSON("f.id") ")),"
        " 'challenges_from', ifnull((SELECT challenges_from FROM players WHERE id = ?1), 'anyone'))"
        " FROM (SELECT id, name FROM follows CROSS JOIN players ON id = followed_id"
        "  WHERE player_id = ?1 ORDER BY name COLLATE NOCASE) f",
        DB_ARGS(DB_TEXT(player_id)), out, err);
}
// clang-format on

cc_status follows_choose_challengers(database *db, const char *player_id, const char *choice,
                                     cc_error *err) {
    return db_run(db, "UPDATE players SET challenges_from = ?2 WHERE id = ?1",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(choice)), err);
}

cc_status follows_check_challenger(database *db, const char *from_id, const player *to,
                                   cc_error *err) {
    int64_t welcome = 0;
    cc_status status = db_int(db,
                              "SELECT challenges_from = 'anyone' OR challenges_from = 'followed'"
                              " AND " FOLLOWS("?1", "?2") " FROM players WHERE id = ?1",
                              DB_ARGS(DB_TEXT(to->id), DB_TEXT(from_id)), &welcome, err);
    return status || welcome ? status
                             : cc_fail(err, CC_FORBIDDEN, "%s is not taking challenges", to->name);
}
