#include "server/store/moderation/voids.h"

#include "server/store/boards/derived.h"

/* A match is void while it has a row. `cause` is the player whose results were removed, or empty if
 * it was voided by itself. The last game of a speedrun keeps the run's time, so that a beaten run
 * can return to its board. */
const char VOIDS_MIGRATION[] =
    "CREATE TABLE voids (match_id INTEGER NOT NULL REFERENCES matches, cause TEXT NOT NULL,"
    "  was_ranked INTEGER NOT NULL, PRIMARY KEY (match_id, cause)) WITHOUT ROWID;"
    "CREATE INDEX voids_by_cause ON voids (cause);"
    "ALTER TABLE matches ADD COLUMN speedrun_key TEXT;"
    "ALTER TABLE matches ADD COLUMN speedrun_ms INTEGER;"
    "UPDATE matches SET speedrun_key = set_key, speedrun_ms = time_ms"
    "  FROM speedruns WHERE last_match_id = matches.id;";

#define PLAYED_BY_THEM                                                                             \
    "(SELECT match_id FROM entrants WHERE player_id = ?1"                                          \
    " UNION ALL SELECT match_id FROM imported_replays WHERE uploader_id = ?1)"
#define RANKED_BEFORE "ifnull((SELECT was_ranked FROM voids WHERE match_id = matches.id), ranked)"
#define LIST_NOT_VOIDED                                                                            \
    "SELECT json_group_array(id) FROM matches WHERE NOT " IS_VOIDED("matches.id")

/* In both statements ?1 is the subject: a match's id or a player's. */
typedef struct {
    bool restores;
    const char *list_changed; /* the matches that will be voided or restored, as a JSON array */
    const char *write;
} void_change;

static cc_status apply(database *db, const void_change *change, db_value subject, int64_t *count,
                       cc_error *err) {
    cc_buffer changed = {0};
    cc_status status = db_text(db, change->list_changed, DB_ARGS(subject), &changed, err);
    const db_value *ids = DB_ARGS(DB_TEXT(cc_buffer_text(&changed)));
    if (!status)
        status = db_int(db, "SELECT json_array_length(?1)", ids, count, err);
    if (!status && change->restores)
        status =
            db_run(db, "UPDATE matches SET ranked = " RANKED_BEFORE " WHERE id IN " CHANGED_MATCHES,
                   ids, err);
    if (!status)
        status = db_run(db, change->write, DB_ARGS(subject), err);
    if (!status && !change->restores)
        status = db_run(db, "UPDATE matches SET ranked = 0 WHERE id IN " CHANGED_MATCHES, ids, err);
    if (!status && *count)
        status = derived_rebuild(db, cc_buffer_text(&changed), err);
    cc_buffer_free(&changed);
    return status;
}

static cc_status apply_to_match(database *db, const void_change *change, int64_t match_id,
                                int64_t *count, cc_error *err) {
    int64_t found = 0;
    cc_status status =
        db_int(db, "SELECT 1 FROM matches WHERE id = ?1", DB_ARGS(DB_INT(match_id)), &found, err);
    if (!status && !found)
        return cc_fail(err, CC_NOT_FOUND, "there is no such match");
    return status ? status : apply(db, change, DB_INT(match_id), count, err);
}

cc_status voids_add_match(database *db, int64_t match_id, int64_t *count, cc_error *err) {
    static const void_change CHANGE = {
        .list_changed = LIST_NOT_VOIDED " AND id = ?1",
        .write = "INSERT OR IGNORE INTO voids SELECT id, '', " RANKED_BEFORE
                 " FROM matches WHERE id = ?1",
    };
    return apply_to_match(db, &CHANGE, match_id, count, err);
}

cc_status voids_lift_match(database *db, int64_t match_id, int64_t *count, cc_error *err) {
    static const void_change CHANGE = {
        .restores = true,
        .list_changed = "SELECT json_group_array(DISTINCT match_id) FROM voids WHERE match_id = ?1",
        .write = "DELETE FROM voids WHERE match_id = ?1",
    };
    return apply_to_match(db, &CHANGE, match_id, count, err);
}

cc_status voids_add_player(database *db, const char *player_id, int64_t *count, cc_error *err) {
    static const void_change CHANGE = {
        .list_changed = LIST_NOT_VOIDED " AND id IN " PLAYED_BY_THEM,
        .write = "INSERT OR IGNORE INTO voids SELECT id, ?1, " RANKED_BEFORE
                 " FROM matches WHERE id IN " PLAYED_BY_THEM,
    };
    cc_status status = db_run(db,
                              "INSERT INTO sanctions (player_id, results_removed_ms)"
                              " VALUES (?1, (julianday() - julianday('1970-01-01')) * 86400000)"
                              " ON CONFLICT DO UPDATE"
                              " SET results_removed_ms = excluded.results_removed_ms",
                              DB_ARGS(DB_TEXT(player_id)), err);
    return status ? status : apply(db, &CHANGE, DB_TEXT(player_id), count, err);
}

/* The players of the match ?1 whose results were removed after it had ended. */
#define REMOVED_SINCE                                                                              \
    "(SELECT player_id FROM tournament_log JOIN entrants USING (match_id)"                         \
    " JOIN sanctions USING (player_id)"                                                            \
    " WHERE match_id = ?1 AND entry ->> 'at' <= results_removed_ms)"

cc_status voids_add_released(database *db, int64_t match_id, cc_error *err) {
    static const void_change CHANGE = {
        .list_changed = LIST_NOT_VOIDED " AND id = ?1 AND EXISTS " REMOVED_SINCE,
        .write = "INSERT OR IGNORE INTO voids SELECT id, player_id, ranked"
                 " FROM matches, " REMOVED_SINCE " WHERE id = ?1",
    };
    int64_t count;
    return apply(db, &CHANGE, DB_INT(match_id), &count, err);
}

cc_status voids_lift_player(database *db, const char *player_id, int64_t *count, cc_error *err) {
    static const void_change CHANGE = {
        .restores = true,
        .list_changed = "SELECT json_group_array(match_id) FROM voids own WHERE cause = ?1"
                        " AND NOT EXISTS (SELECT 1 FROM voids"
                        "  WHERE match_id = own.match_id AND cause != ?1)",
        .write = "DELETE FROM voids WHERE cause = ?1",
    };
    cc_status status =
        db_run(db, "UPDATE sanctions SET results_removed_ms = NULL WHERE player_id = ?1",
               DB_ARGS(DB_TEXT(player_id)), err);
    return status ? status : apply(db, &CHANGE, DB_TEXT(player_id), count, err);
}
