#include "server/store/boards/feats.h"

#include <string.h>

#include "server/base/json.h"
#include "server/store/caves/published.h"
#include "server/store/moderation/voids.h"

/* A later record on a `board` replaces one that is still waiting. `measure` is NULL for a first
 * clear, and `previous` is the time or the score that was beaten. */
const char FEATS_MIGRATION[] =
    "CREATE TABLE feats (id INTEGER PRIMARY KEY, board TEXT NOT NULL UNIQUE, measure TEXT,"
    "  match_id INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE, previous INTEGER)";

enum { FEATS_KEPT = 1000 };

/* Nothing is added for a match that has a feat already, so these go from the greatest down. */
#define ADD_FEAT(select)                                                                           \
    "INSERT OR REPLACE INTO feats (board, measure, match_id, previous) " select                    \
    " AND NOT EXISTS (SELECT 1 FROM feats WHERE match_id = ?1)"

static cc_status add_speedrun(database *db, const game_result *result, int64_t match_id,
                              cc_error *err) {
    return db_run(db,
                  ADD_FEAT("SELECT format('speedrun %s %d', ?2, ?3), 'speedrun', ?1, best FROM"
                           " (SELECT min(time_ms) best FROM speedruns"
                           "  WHERE set_key = ?2 AND level = ?3) WHERE ifnull(?4 < best, true)"),
                  DB_ARGS(DB_INT(match_id), DB_TEXT(result->speedrun_key),
                          DB_INT(result->file.setup.level), DB_INT(result->speedrun_ms)),
                  err);
}

static cc_status add_first_clear(database *db, const char *key, int64_t match_id, cc_error *err) {
    return db_run(db,
                  ADD_FEAT("SELECT cave_key, NULL, ?1, NULL FROM first_clears"
                           " WHERE cave_key = ?2 AND match_id = ?1"),
                  DB_ARGS(DB_INT(match_id), DB_TEXT(key)), err);
}

static cc_status add_best(database *db, const match_file *file, int64_t match_id,
                          const char *measure, int64_t cost, cc_error *err) {
    return db_run(db,
                  ADD_FEAT("SELECT format('%s %s %d', ?4, ?2, ?3), ?4, ?1, abs(best) FROM"
                           " (SELECT min(cost) best FROM bests WHERE cave_key = ?2 AND level = ?3"
                           "  AND measure = ?4) WHERE ifnull(?5 < best, true)"),
                  DB_ARGS(DB_INT(match_id), DB_TEXT(file->cave.ref.key), DB_INT(file->setup.level),
                          DB_TEXT(measure), DB_INT(cost)),
                  err);
}

cc_status feats_add_match(database *db, const game_result *result, int64_t match_id,
                          cc_error *err) {
    const match_file *file = &result->file;
    const cc_standing *own = &file->standings[0];
    /* Every win in a fresh cave is its first. */
    if (result->unlisted || strcmp(file->cave.ref.set_id, FRESH_SET_ID) == 0)
        return CC_OK;
    bool is_solo_win = file->setup.mode == cc_mode_find("solo") && own->status == CC_SEAT_EXITED;
    cc_status status = result->speedrun_ms ? add_speedrun(db, result, match_id, err) : CC_OK;
    if (!status)
        status = add_first_clear(db, file->cave.ref.key, match_id, err);
    if (!status && is_solo_win)
        status = add_best(db, file, match_id, "time", own->time_ms, err);
    if (!status && is_solo_win)
        status = add_best(db, file, match_id, "score", -(int64_t)own->score, err);
    return status ? status
                  : db_run(db, "DELETE FROM feats WHERE id <= (SELECT max(id) FROM feats) - ?1",
                           DB_ARGS(DB_INT(FEATS_KEPT)), err);
}

cc_status feats_count(database *db, int64_t *out, cc_error *err) {
    return db_int(db, "SELECT count(*) FROM feats", NULL, out, err);
}

/* clang-format off */
/* Names are read only now, as a player may have been renamed or deleted. */
#define FEATS_WITH_PLAYERS                                                                         \
    " FROM feats f CROSS JOIN matches m ON m.id = f.match_id"                                      \
    " CROSS JOIN entrants e ON e.match_id = m.id AND (f.measure NOT NULL OR e.player_id ="         \
    "  (SELECT player_id FROM first_clears WHERE cave_key = m.cave_key AND match_id = m.id))"      \
    " CROSS JOIN players p ON p.id = e.player_id"

static const char DELETE_UNTELLABLE[] =
    "DELETE FROM feats WHERE id NOT IN (SELECT f.id" FEATS_WITH_PLAYERS
    " WHERE m.ranked AND " MATCH_IS_PUBLIC " AND NOT " RUN_HAS_VOIDED_GAME("m.speedrun_id")
    " AND m.finished_at > strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-15 minutes')"
    " AND NOT EXISTS (SELECT 1 FROM reports"
    "  WHERE match_id = m.id AND outcome IS NULL AND kind = 'copy'))";

static const char SELECT_NEXT[] =
    "SELECT json_object('measure', f.measure, 'player', json_object('id', p.id, 'name', p.name),"
    " 'cave', " PUBLIC_CAVE_JSON ", 'level', m.level, 'match', CAST(m.id AS TEXT),"
    " 'time_ms', iif(f.measure IS 'speedrun', m.speedrun_ms, e.time_ms), 'score', e.score,"
    " 'previous', f.previous)" FEATS_WITH_PLAYERS
    " ORDER BY count(*) OVER (PARTITION BY p.id), f.id LIMIT 1";
/* clang-format on */

cc_status feats_take(database *db, cJSON **out, int64_t *others, cc_error *err) {
    cc_status status = db_run(db, DELETE_UNTELLABLE, NULL, err);
    if (!status)
        status = db_json(db, SELECT_NEXT, NULL, out, err);
    if (!status)
        status = db_run(db, "DELETE FROM feats WHERE match_id = CAST(?1 AS INTEGER)",
                        DB_ARGS(DB_TEXT(json_text(*out, "match"))), err);
    if (!status && others)
        status = feats_count(db, others, err);
    return status || !others ? status : db_run(db, "DELETE FROM feats", NULL, err);
}
