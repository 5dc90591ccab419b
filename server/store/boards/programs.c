#include "server/store/boards/programs.h"

#include <stdio.h>

#include "server/store/boards/derived.h"
#include "server/store/moderation/voids.h"

/* `program_bests` is as `bests`. In `programs`, `cost` is the number of caves cleared, negated. */
const char PROGRAMS_MIGRATION[] =
    "ALTER TABLE matches ADD COLUMN for_programs INTEGER NOT NULL DEFAULT 0;"
    "CREATE TABLE program_bests (cave_key TEXT NOT NULL, level INTEGER NOT NULL,"
    "  measure TEXT NOT NULL, player_id TEXT NOT NULL REFERENCES players, cost INTEGER NOT NULL,"
    "  tie INTEGER NOT NULL, match_id INTEGER NOT NULL REFERENCES matches,"
    "  PRIMARY KEY (player_id, cave_key, level, measure)) WITHOUT ROWID;"
    "CREATE INDEX program_bests_in_order"
    "  ON program_bests (cave_key, level, measure, cost, tie, match_id);"
    "CREATE INDEX program_bests_by_match ON program_bests (match_id);"
    "CREATE TABLE programs (player_id TEXT PRIMARY KEY REFERENCES players, cost INTEGER NOT NULL)"
    "  WITHOUT ROWID;"
    "CREATE INDEX programs_in_order ON programs (cost, player_id);";

/* `which` is a condition on the seat `e`. */
#define ADD_BESTS(which)                                                                           \
    "WITH won AS (SELECT m.id, cave_key, level, player_id, time_ms, score"                         \
    "  FROM entrants e CROSS JOIN matches m ON m.id = e.match_id"                                  \
    "  WHERE " which " AND for_programs AND NOT " IS_VOIDED(                                       \
        "m.id") ")"                                                                                \
                " INSERT INTO program_bests SELECT * FROM ("                                       \
                "  SELECT cave_key, level, 'score', player_id, -score, time_ms, id FROM won"       \
                "  UNION ALL SELECT cave_key, level, 'time', player_id, time_ms, -score, id FROM " \
                "won)"                                                                             \
                " WHERE true ORDER BY id ON CONFLICT DO UPDATE SET cost = excluded.cost, tie = "   \
                "excluded.tie,"                                                                    \
                "  match_id = excluded.match_id WHERE (excluded.cost, excluded.tie) < (cost, tie)"

#define COUNT_CAVES                                                                                \
    "REPLACE INTO programs SELECT player_id, -count(DISTINCT cave_key) FROM program_bests"         \
    " WHERE player_id IN " CHANGED_PLAYERS " GROUP BY player_id"

/* Runs statements, up to a NULL, that each take a JSON array of matches. */
static cc_status run_all(database *db, const char *const *statements, const char *matches,
                         cc_error *err) {
    cc_status status = CC_OK;
    for (; !status && *statements; statements++)
        status = db_run(db, *statements, DB_ARGS(DB_TEXT(matches)), err);
    return status;
}

cc_status programs_add_win(database *db, int64_t match_id, cc_error *err) {
    static const char *const STATEMENTS[] = {
        "UPDATE matches SET for_programs = 1 WHERE id IN " CHANGED_MATCHES,
        (ADD_BESTS("e.match_id IN " CHANGED_MATCHES)),
        (COUNT_CAVES),
        NULL,
    };
    char match[32];
    snprintf(match, sizeof match, "[%lld]", (long long)match_id);
    return run_all(db, STATEMENTS, match, err);
}

cc_status programs_rebuild(database *db, const char *changed, cc_error *err) {
    static const char *const STATEMENTS[] = {
        "DELETE FROM program_bests WHERE player_id IN " CHANGED_PLAYERS,
        "DELETE FROM programs WHERE player_id IN " CHANGED_PLAYERS,
        (ADD_BESTS("e.player_id IN " CHANGED_PLAYERS)),
        (COUNT_CAVES),
        NULL,
    };
    return run_all(db, STATEMENTS, changed, err);
}
