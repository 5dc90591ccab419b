#include "server/store/caves/imported_replays.h"

#include "server/store/caves/published.h"
#include "server/store/moderation/voids.h"
#include "server/store/pruning.h"
#include "server/store/results.h"

const char IMPORTED_REPLAYS_MIGRATION[] =
    "CREATE TABLE imported_replays (match_id INTEGER PRIMARY KEY REFERENCES matches,"
    "  cave_key TEXT NOT NULL, fingerprint TEXT NOT NULL, date TEXT NOT NULL,"
    "  comment TEXT NOT NULL, uploaded INTEGER NOT NULL, uploader_id TEXT,"
    "  UNIQUE (cave_key, fingerprint));"
    "CREATE INDEX imported_replays_by_uploader ON imported_replays (uploader_id, cave_key)"
    "  WHERE uploader_id NOT NULL;"
    "CREATE INDEX matches_by_cave ON matches (cave_key, id);"
    "CREATE TABLE imported_sets (set_id TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;";

static cc_status remove_replay(database *db, int64_t match_id, cc_error *err) {
    cc_status status = db_run(db, "DELETE FROM imported_replays WHERE match_id = ?1",
                              DB_ARGS(DB_INT(match_id)), err);
    return status ? status : prune_match(db, match_id, err);
}

static cc_status check_allowance(database *db, const char *cave_key, const char *uploader_id,
                                 cc_error *err) {
    int64_t count = 0;
    cc_status status =
        db_int(db, "SELECT count(*) FROM imported_replays WHERE uploader_id = ?1 AND cave_key = ?2",
               DB_ARGS(DB_TEXT(uploader_id), DB_TEXT(cave_key)), &count, err);
    if (!status && count >= UPLOADS_PER_CAVE)
        return cc_fail(err, CC_LIMIT, "a player may upload %d replays of one cave",
                       UPLOADS_PER_CAVE);
    return status;
}

cc_status imported_replay_save(database *db, const imported_replay *replay, const char *uploader_id,
                               int64_t *match_id, cc_error *err) {
    const char *key = replay->file.cave.ref.key;
    int64_t known = 0;
    *match_id = 0;
    cc_status status =
        db_int(db, "SELECT 1 FROM imported_replays WHERE cave_key = ?1 AND fingerprint = ?2",
               DB_ARGS(DB_TEXT(key), DB_TEXT(replay->fingerprint)), &known, err);
    if (status || known)
        return status;
    if (uploader_id)
        status = check_allowance(db, key, uploader_id, err);
    if (!status)
        status = result_save(db, &(game_result){.file = replay->file}, match_id, err);
    if (status)
        return status;
    return db_run(db, "INSERT INTO imported_replays VALUES (?1, ?2, ?3, ?4, ?5, ?6 NOT NULL, ?6)",
                  DB_ARGS(DB_INT(*match_id), DB_TEXT(key), DB_TEXT(replay->fingerprint),
                          DB_TEXT(replay->date), DB_TEXT(replay->comment), DB_TEXT(uploader_id)),
                  err);
}

cc_status imported_replay_withdraw(database *db, int64_t match_id, const char *uploader_id,
                                   cc_error *err) {
    int64_t own = 0;
    cc_status status =
        db_int(db,
               "SELECT 1 FROM imported_replays i WHERE match_id = ?1 AND uploader_id = ?2"
               " AND NOT " IS_VOIDED("?1"),
               DB_ARGS(DB_INT(match_id), DB_TEXT(uploader_id)), &own, err);
    if (!status && !own)
        return cc_fail(err, CC_NOT_FOUND, "you have uploaded no such replay");
    return status ? status : remove_replay(db, match_id, err);
}

#define IS_SHOWN "NOT " IS_VOIDED("m.id") " AND NOT " ON_REMOVED_CAVE("m.set_id", "m.cave_number")
#define OF_CAVE                                                                                    \
    " FROM imported_replays i JOIN matches m ON m.id = i.match_id"                                 \
    " JOIN entrants e ON e.match_id = m.id WHERE i.cave_key = ?1 AND ?2 IN (0, m.level)"           \
    " AND " IS_SHOWN

cc_status query_imported_replays(database *db, const query_terms *terms, cJSON **out,
                                 cc_error *err) {
    db_value key = DB_TEXT(terms->key), level = DB_INT(terms->level);
    int64_t total = 0;
    *out = cJSON_CreateObject();
    cc_status status = db_int(db, "SELECT count(*)" OF_CAVE, DB_ARGS(key, level), &total, err);
    cJSON_AddNumberToObject(*out, "total", (double)total);
    if (status)
        return status;
    return db_json_rows(
        db,
        "SELECT json_object('match', CAST(m.id AS TEXT), 'name', e.name, 'level', m.level,"
        " 'won', json(iif(e.status = 'exited', 'true', 'false')), 'time_ms', e.time_ms,"
        " 'score', e.score, 'mine', json(iif(i.uploader_id = ?5, 'true', "
        "'false')), " IMPORTED_FIELDS ")" OF_CAVE
        " ORDER BY e.status != 'exited', m.level, e.time_ms, m.id LIMIT ?3 OFFSET ?4",
        DB_ARGS(key, level, DB_INT(terms->limit), DB_INT(terms->offset), DB_TEXT(terms->player_id)),
        cJSON_AddArrayToObject(*out, "items"), err);
}

cc_status imported_stamp_save(database *db, const char *set_id, const char *stamp, cc_error *err) {
    return db_run(db, "REPLACE INTO imported_sets VALUES (?1, ?2)",
                  DB_ARGS(DB_TEXT(set_id), DB_TEXT(stamp)), err);
}

cc_status imported_stamps_read(database *db, cJSON **out, cc_error *err) {
    return db_json(db, "SELECT json_group_object(set_id, stamp) FROM imported_sets", NULL, out,
                   err);
}
