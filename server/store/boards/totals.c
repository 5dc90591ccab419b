#include "server/store/boards/totals.h"

#include "server/store/boards/derived.h"

/* Playing a won cave again takes that win out of the run, so only each cave's last game counts. */
#define SCORE_OF_RUN(run_id)                                                                       \
    "(SELECT ifnull(sum(score), 0) FROM entrants WHERE status = 'exited' AND match_id IN"          \
    " (SELECT max(part.id) FROM matches part WHERE part.run_id = " run_id                          \
    "  GROUP BY part.cave_number))"

/* `which` is a condition on the match `m` and its seat `e`. */
#define ADD_TOTALS(which)                                                                          \
    "INSERT INTO totals SELECT finished_set, level, player_id, -run_score, run_id, m.id"           \
    " FROM entrants e JOIN matches m ON m.id = e.match_id"                                         \
    " WHERE " which " AND ranked AND finished_set NOT NULL"                                        \
    "  AND NOT " SET_RUN_HAS_VOIDED_GAME(                                                          \
        "m.run_id") " ORDER BY m.id"                                                               \
                    " ON CONFLICT DO UPDATE SET cost = excluded.cost, run_id = excluded.run_id,"   \
                    "  last_match_id = excluded.last_match_id WHERE excluded.cost < cost"

/* A run's last match holds the set's key and the total. Before this, only speedruns were linked. */
const char TOTALS_MIGRATION[] =
    "ALTER TABLE matches ADD COLUMN run_id TEXT;"
    "ALTER TABLE matches ADD COLUMN finished_set TEXT;"
    "ALTER TABLE matches ADD COLUMN run_score INTEGER;"
    "CREATE INDEX matches_by_run ON matches (run_id) WHERE run_id NOT NULL;"
    "CREATE TABLE totals (set_key TEXT NOT NULL, level INTEGER NOT NULL,"
    "  player_id TEXT NOT NULL REFERENCES players, cost INTEGER NOT NULL, run_id TEXT NOT NULL,"
    "  last_match_id INTEGER NOT NULL REFERENCES matches,"
    "  PRIMARY KEY (set_key, level, player_id)) WITHOUT ROWID;"
    "CREATE INDEX totals_in_order ON totals (set_key, level, cost, last_match_id);"
    "CREATE INDEX totals_by_match ON totals (last_match_id);"
    "CREATE INDEX totals_by_run ON totals (run_id);"
    "UPDATE matches SET run_id = speedrun_id WHERE speedrun_id NOT NULL AND mode = 'solo'"
    "  AND EXISTS (SELECT 1 FROM entrants WHERE match_id = matches.id AND status = 'exited');"
    "UPDATE matches SET finished_set = speedrun_key, run_score = " SCORE_OF_RUN(
        "matches.run_id") "  WHERE speedrun_ms AND run_id NOT NULL;" ADD_TOTALS("true");

cc_status totals_add_match(database *db, const game_result *result, int64_t match_id,
                           cc_error *err) {
    if (!result->run_id[0])
        return CC_OK;
    cc_status status = db_run(db, "UPDATE matches SET run_id = ?2 WHERE id = ?1",
                              DB_ARGS(DB_INT(match_id), DB_TEXT(result->run_id)), err);
    if (status || !result->finished_set[0])
        return status;
    status = db_run(
        db,
        "UPDATE matches SET finished_set = ?3, run_score = " SCORE_OF_RUN("?2") " WHERE id = ?1",
        DB_ARGS(DB_INT(match_id), DB_TEXT(result->run_id), DB_TEXT(result->finished_set)), err);
    return status ? status
                  : db_run(db, ADD_TOTALS("e.match_id = ?1"), DB_ARGS(DB_INT(match_id)), err);
}

cc_status totals_rebuild(database *db, const char *changed, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(changed));
    cc_status status =
        db_run(db,
               "DELETE FROM totals WHERE last_match_id IN"
               " (SELECT match_id FROM entrants WHERE player_id IN " CHANGED_PLAYERS ")",
               args, err);
    return status ? status : db_run(db, ADD_TOTALS("e.player_id IN " CHANGED_PLAYERS), args, err);
}
