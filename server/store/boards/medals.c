#include "server/store/boards/medals.h"

#include "server/store/caves/published.h"

const char MEDALS_MIGRATION[] =
    "CREATE INDEX best_times_by_player ON bests (player_id, match_id) WHERE measure = 'time';";

/* Of rows that have `time_ms` and `par_ms`. */
#define MEDAL MEDAL_OF("time_ms", "par_ms")
#define COUNTS                                                                                     \
    "'gold', count(*) FILTER (WHERE medal = 'gold'),"                                              \
    " 'silver', count(*) FILTER (WHERE medal = 'silver'),"                                         \
    " 'bronze', count(*) FILTER (WHERE medal = 'bronze'), 'cleared', count(time_ms)"

// clang-format off
cc_status query_cave_medals(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return db_json(db,
        "WITH times AS (SELECT c.value AS key, b.cost AS time_ms, p.time_ms AS par_ms"
        "  FROM json_each(?3) c LEFT JOIN pars p ON (p.cave_key, p.level) = (c.value, ?2)"
        "  LEFT JOIN bests b ON (b.cave_key, b.level, b.measure, b.player_id)"
        "    = (c.value, ?2, 'time', ?1))"
        " SELECT json_object('items', json_group_array(json_object('key', key, 'time_ms', time_ms,"
        "  'medal', medal, 'par_ms', par_ms, 'gold_ms', " GOLD_MS("par_ms") ","
        "  'silver_ms', " SILVER_MS("par_ms") ", 'bronze_ms', " BRONZE_MS("par_ms") ")), " COUNTS ")"
        " FROM (SELECT *, " MEDAL " AS medal FROM times)",
        DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->level),
                DB_TEXT(cc_buffer_text(&terms->cave_keys))),
        out, err);
}

cc_status query_player_medals(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return db_json(db,
        "WITH times AS (SELECT b.cave_key, b.level, match_id, cost AS time_ms, p.time_ms AS par_ms"
        "  FROM bests b LEFT JOIN pars p ON (p.cave_key, p.level) = (b.cave_key, b.level)"
        "  WHERE player_id = ?1 AND measure = 'time'),"
        " won AS MATERIALIZED (SELECT *, " MEDAL " AS medal FROM times)"
        " SELECT json_object('total', count(medal), " COUNTS ","
        "  'items', json((SELECT json_group_array(json_object('medal', medal, 'level', w.level,"
        "     'time_ms', time_ms, 'match', CAST(match_id AS TEXT), 'finished_at', finished_at,"
        "     'cave', " PUBLIC_CAVE_JSON "))"
        "   FROM (SELECT * FROM won WHERE medal NOT NULL ORDER BY match_id DESC LIMIT ?2 OFFSET ?3) w"
        "   CROSS JOIN matches m ON m.id = match_id)))"
        " FROM won",
        DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->limit), DB_INT(terms->offset)), out, err);
}
// clang-format on
