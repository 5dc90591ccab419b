#include "server/store/caves/daily.h"

#define CAVE_OF_MATCH                                                                              \
    "cave_key, cave_name, bdcff FROM matches m JOIN replays ON match_id = m.id"                    \
    " JOIN cave_texts t ON t.id = cave_text_id"

/* 1.0 did not note a cave's day, so that is taken from when its first game began. */
const char DAILY_MIGRATION[] =
    "CREATE TABLE daily_caves (date TEXT PRIMARY KEY, cave_key TEXT NOT NULL UNIQUE,"
    "  name TEXT NOT NULL, bdcff TEXT NOT NULL);"
    "INSERT OR IGNORE INTO daily_caves"
    " SELECT date(finished_at, -(duration_ms / 1000) || ' seconds'), " CAVE_OF_MATCH
    " WHERE set_id = '" DAILY_SET_ID "' ORDER BY m.id;";

cc_status daily_keep_cave(database *db, const cave_ref *cave, int64_t match_id, cc_error *err) {
    int64_t day;
    char date[DATE_SIZE];
    if (!day_of_cave(cave, &day) || day != day_today())
        return CC_OK;
    day_to_date(day, date);
    return db_run(db,
                  "INSERT OR IGNORE INTO daily_caves SELECT ?1, " CAVE_OF_MATCH " WHERE m.id = ?2",
                  DB_ARGS(DB_TEXT(date), DB_INT(match_id)), err);
}

cc_status daily_board_is_final(database *db, const cave_ref *cave, bool *out, cc_error *err) {
    int64_t is_past = day_of_cave_is_over(cave);
    cc_status status = db_int(db, "SELECT 1 FROM daily_caves WHERE cave_key = ?1 AND date < date()",
                              DB_ARGS(DB_TEXT(cave->key)), &is_past, err);
    *out = is_past;
    return status;
}

cc_status daily_read_cave(database *db, int64_t day, cc_buffer *out, cc_error *err) {
    char date[DATE_SIZE];
    day_to_date(day, date);
    return db_text(db, "SELECT bdcff FROM daily_caves WHERE date = ?1", DB_ARGS(DB_TEXT(date)), out,
                   err);
}

#define ON_BOARD "FROM bests b WHERE b.cave_key = d.cave_key AND measure = 'time'"

/* The days of one streak have the same difference between their number and their place in `won`. */
static const char CALENDAR[] =
    "WITH won AS MATERIALIZED (SELECT date FROM daily_caves d WHERE EXISTS"
    "  (SELECT 1 " ON_BOARD " AND level IN (1, 2, 3, 4, 5) AND player_id = ?1)),"
    " streaks AS MATERIALIZED (SELECT count(*) AS days, max(date) AS last FROM"
    "  (SELECT date, julianday(date) - row_number() OVER (ORDER BY date) AS streak FROM won)"
    "  GROUP BY streak)"
    " SELECT json_object('today', date(), 'month', ?3,"
    "  'next_in_ms', (unixepoch(date('now', '+1 day')) - unixepoch()) * 1000,"
    "  'streak', json_object("
    "   'days', ifnull((SELECT days FROM streaks WHERE last >= date('now', '-1 day')), 0),"
    "   'best', ifnull((SELECT max(days) FROM streaks), 0),"
    "   'today', json(iif(date() IN won, 'true', 'false'))),"
    "  'items', json((SELECT json_group_array(json_object('date', date, 'key', cave_key, 'name', "
    "name,"
    "   'cleared', json(iif(date IN won, 'true', 'false')),"
    "   'time_ms', (SELECT cost " ON_BOARD " AND level = ?2 AND player_id = ?1),"
    "   'winner', json((SELECT json_object('player', player_id, 'time_ms', cost,"
    "     'name', (SELECT name FROM players WHERE id = b.player_id))"
    "    " ON_BOARD " AND level = ?2 ORDER BY cost, tie, match_id LIMIT 1))))"
    "   FROM (SELECT * FROM daily_caves WHERE date BETWEEN ?3 || '-01' AND ?3 || '-31'"
    "    ORDER BY date) d)))";

cc_status query_daily_calendar(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return db_json(db, CALENDAR,
                   DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->level), DB_TEXT(terms->key)),
                   out, err);
}
