/* `clears` holds each person's earliest clear of each cave, and `likes` each like. Triggers derive
 * `first_clears` and the counts from them, so deleting a row there is all that it takes. */
#include "server/store/caves/cave_stats.h"

#include "server/caves/cave_ref.h"

/* Of a row `m` of matches. */
#define IS_PLAY                                                                                    \
    "m.cave_key NOT NULL AND m.set_id IS NOT '" DRAFT_SET_ID "'"                                   \
    " AND EXISTS (SELECT 1 FROM entrants WHERE match_id = m.id AND bot IS NULL)"

/* A clear is a person reaching the exit of a board of their own, in a ranked game. */
#define ADD_CLEARS(condition)                                                                      \
    "INSERT OR IGNORE INTO clears SELECT e.player_id, m.cave_key, m.id, e.time_ms"                 \
    " FROM matches m JOIN entrants e ON e.match_id = m.id"                                         \
    " WHERE m.ranked AND m.mode IN ('solo', 'race') AND m.cave_key NOT NULL"                       \
    " AND e.status = 'exited' AND e.bot IS NULL AND e.player_id NOT NULL AND " condition           \
    " ORDER BY m.id"

#define FIND_FIRST_CLEAR(key)                                                                      \
    "DELETE FROM first_clears WHERE cave_key = " key ";"                                           \
    "INSERT INTO first_clears"                                                                     \
    "  SELECT c.cave_key, c.player_id, c.match_id, m.level, c.time_ms, m.finished_at"              \
    "  FROM clears c JOIN matches m ON m.id = c.match_id WHERE c.cave_key = " key                  \
    "  ORDER BY c.match_id, c.time_ms LIMIT 1;"

/* clang-format off */
const char CAVE_STATS_MIGRATION[] =
    "CREATE TABLE cave_stats (cave_key TEXT PRIMARY KEY, plays INTEGER NOT NULL DEFAULT 0,"
    "  likes INTEGER NOT NULL DEFAULT 0, cleared INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;"
    "CREATE TABLE likes (player_id TEXT NOT NULL, cave_key TEXT NOT NULL,"
    "  PRIMARY KEY (player_id, cave_key)) WITHOUT ROWID;"
    "CREATE TABLE clears (player_id TEXT NOT NULL, cave_key TEXT NOT NULL,"
    "  match_id INTEGER NOT NULL REFERENCES matches, time_ms INTEGER NOT NULL,"
    "  PRIMARY KEY (player_id, cave_key)) WITHOUT ROWID;"
    "CREATE INDEX clears_in_order ON clears (cave_key, match_id, time_ms);"
    "CREATE INDEX clears_by_match ON clears (match_id);"
    "CREATE TABLE first_clears (cave_key TEXT PRIMARY KEY, player_id TEXT NOT NULL,"
    "  match_id INTEGER NOT NULL, level INTEGER NOT NULL, time_ms INTEGER NOT NULL,"
    "  cleared_at TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX first_clears_by_player ON first_clears (player_id, match_id);"

    "CREATE TRIGGER like_added AFTER INSERT ON likes BEGIN"
    "  INSERT INTO cave_stats (cave_key, likes) VALUES (new.cave_key, 1)"
    "  ON CONFLICT DO UPDATE SET likes = likes + 1; END;"
    "CREATE TRIGGER like_removed AFTER DELETE ON likes BEGIN"
    "  UPDATE cave_stats SET likes = likes - 1 WHERE cave_key = old.cave_key; END;"
    "CREATE TRIGGER clear_added AFTER INSERT ON clears BEGIN " FIND_FIRST_CLEAR("new.cave_key")
    "  INSERT INTO cave_stats (cave_key, cleared) VALUES (new.cave_key, 1)"
    "  ON CONFLICT DO UPDATE SET cleared = cleared + 1; END;"
    "CREATE TRIGGER clear_removed AFTER DELETE ON clears BEGIN " FIND_FIRST_CLEAR("old.cave_key")
    "  UPDATE cave_stats SET cleared = cleared - 1 WHERE cave_key = old.cave_key; END;"

    "INSERT INTO cave_stats (cave_key, plays)"
    "  SELECT cave_key, count(*) FROM matches m WHERE " IS_PLAY " GROUP BY cave_key;"
    ADD_CLEARS("true");
/* clang-format on */

cc_status cave_stats_add_match(database *db, int64_t match_id, cc_error *err) {
    const db_value *match = DB_ARGS(DB_INT(match_id));
    cc_status status = db_run(db,
                              "INSERT INTO cave_stats (cave_key, plays)"
                              " SELECT cave_key, 1 FROM matches m WHERE id = ?1 AND " IS_PLAY
                              " ON CONFLICT DO UPDATE SET plays = plays + 1",
                              match, err);
    return status ? status : db_run(db, ADD_CLEARS("m.id = ?1"), match, err);
}

#define CHANGED "(SELECT value FROM json_each(?1))"
#define THEIR_CAVES "(SELECT cave_key FROM matches WHERE id IN " CHANGED ")"
#define THEIR_PLAYERS "(SELECT player_id FROM entrants WHERE match_id IN " CHANGED ")"

cc_status cave_stats_rebuild_clears(database *db, const char *changed, cc_error *err) {
    const db_value *ids = DB_ARGS(DB_TEXT(changed));
    cc_status status = db_run(
        db, "DELETE FROM clears WHERE cave_key IN " THEIR_CAVES " AND player_id IN " THEIR_PLAYERS,
        ids, err);
    if (status)
        return status;
    return db_run(db, ADD_CLEARS("m.cave_key IN " THEIR_CAVES " AND e.player_id IN " THEIR_PLAYERS),
                  ids, err);
}

cc_status cave_stats_require(database *db, const char *cave_key, cc_error *err) {
    int64_t found = 0;
    cc_status status = db_int(db, "SELECT 1 FROM cave_stats WHERE cave_key = ?1",
                              DB_ARGS(DB_TEXT(cave_key)), &found, err);
    return status || found ? status : cc_fail(err, CC_NOT_FOUND, "there is no such cave");
}

cc_status cave_stats_set_like(database *db, const char *cave_key, const char *player_id, bool liked,
                              cc_error *err) {
    return db_run(db,
                  liked ? "INSERT OR IGNORE INTO likes VALUES (?1, ?2)"
                        : "DELETE FROM likes WHERE player_id = ?1 AND cave_key = ?2",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(cave_key)), err);
}

#define READER_IS_IN(table)                                                                        \
    "json(iif(EXISTS (SELECT 1 FROM " table " WHERE player_id = ?2 AND cave_key = ?1),"            \
    " 'true', 'false'))"

cc_status cave_stats_read(database *db, const char *cave_key, const char *reader_id, cJSON **out,
                          cc_error *err) {
    /* clang-format off */
    return db_json(
        db,
        "SELECT json_object('plays', ifnull(plays, 0), 'likes', ifnull(likes, 0),"
        " 'clears', ifnull(cleared, 0), 'liked', " READER_IS_IN("likes") ","
        " 'cleared_by_me', " READER_IS_IN("clears") ","
        " 'first_clear', json((SELECT json_object('player', player_id, 'name', p.name,"
        "    'match', CAST(match_id AS TEXT), 'level', level, 'time_ms', time_ms,"
        "    'cleared_at', cleared_at)"
        "  FROM first_clears LEFT JOIN players p ON p.id = player_id WHERE cave_key = ?1)))"
        " FROM (SELECT 1) LEFT JOIN cave_stats ON cave_key = ?1",
        DB_ARGS(DB_TEXT(cave_key), DB_TEXT(reader_id)), out, err);
    /* clang-format on */
}
