#include "server/store/pruning.h"

#include "server/store/boards/totals.h"
#include "server/store/moderation/voids.h"

/* Without these, deleting a match would scan each table that may refer to it. */
const char PRUNING_MIGRATION[] =
    "CREATE INDEX bests_by_match ON bests (match_id);"
    "CREATE INDEX speedruns_by_match ON speedruns (last_match_id);"
    "CREATE INDEX speedruns_by_id ON speedruns (speedrun_id);"
    "CREATE INDEX tournament_log_by_match ON tournament_log (match_id) WHERE match_id NOT NULL;"
    "CREATE INDEX replays_by_cave_text ON replays (cave_text_id);";

#define CUTOFF "strftime('%Y-%m-%dT%H:%M:%SZ', 'now', -?1 || ' days')"
#define IS_HELD_BY_VOID_OR_TOTAL                                                                   \
    "(" IS_VOIDED("m.id") " OR " RUN_HAS_VOIDED_GAME("m.speedrun_id") " OR " TOTALS_NEED(          \
        "m.run_id") ")"

cc_status prune_match(database *db, int64_t id, cc_error *err) {
    int64_t text_id = 0;
    const db_value *match = DB_ARGS(DB_INT(id));
    cc_status status = db_int(db, "DELETE FROM replays WHERE match_id = ?1 RETURNING cave_text_id",
                              match, &text_id, err);
    if (!status)
        status = db_run(db,
                        "DELETE FROM cave_texts WHERE id = ?1"
                        " AND NOT EXISTS (SELECT 1 FROM replays WHERE cave_text_id = ?1)",
                        DB_ARGS(DB_INT(text_id)), err);
    if (!status)
        status = db_run(db, "DELETE FROM entrants WHERE match_id = ?1", match, err);
    return status ? status : db_run(db, "DELETE FROM matches WHERE id = ?1", match, err);
}

cc_status prune_matches(database *db, int days, int64_t *after, cc_error *err) {
    int64_t last = 0;
    cJSON *ids = cJSON_CreateArray();
    cc_status status =
        db_int(db,
               "SELECT max(id) FROM (SELECT id, finished_at FROM matches WHERE id > ?2"
               "  ORDER BY id LIMIT ?3) WHERE finished_at < " CUTOFF,
               DB_ARGS(DB_INT(days), DB_INT(*after), DB_INT(PRUNE_CHUNK)), &last, err);
    if (!status)
        status = db_json_rows(
            db,
            "SELECT id FROM matches m WHERE id > ?2 AND id <= ?3 AND finished_at < " CUTOFF
            " AND NOT EXISTS (SELECT 1 FROM bests WHERE match_id = m.id)"
            " AND NOT EXISTS (SELECT 1 FROM imported_replays WHERE match_id = m.id)"
            " AND NOT EXISTS (SELECT 1 FROM program_bests WHERE match_id = m.id)"
            " AND NOT EXISTS (SELECT 1 FROM clears WHERE match_id = m.id)"
            " AND NOT EXISTS (SELECT 1 FROM speedruns WHERE speedrun_id = m.speedrun_id)"
            " AND NOT EXISTS (SELECT 1 FROM tournament_log WHERE match_id = m.id)"
            " AND NOT EXISTS (SELECT 1 FROM reports WHERE match_id = m.id AND outcome IS NULL)"
            " AND NOT " IS_HELD_BY_VOID_OR_TOTAL,
            DB_ARGS(DB_INT(days), DB_INT(*after), DB_INT(last)), ids, err);
    for (const cJSON *id = cJSON_GetArrayItem(ids, 0); !status && id; id = id->next)
        status = prune_match(db, (int64_t)id->valuedouble, err);
    cJSON_Delete(ids);
    *after = last;
    return status;
}
