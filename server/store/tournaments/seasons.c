#include "server/store/tournaments/seasons.h"

#include <stdlib.h>

#include "core/tournament/season.h"
#include "server/base/json.h"

static cc_status run_all(database *db, const char *const *statements, const db_value *args,
                         cc_error *err) {
    cc_status status = CC_OK;
    for (; !status && *statements; statements++)
        status = db_run(db, *statements, args, err);
    return status;
}

// clang-format off
#define EVENT "(SELECT id FROM series_events WHERE tournament = ?1)"
#define MARK_STALE                                                                                 \
    "UPDATE seasons SET stale = 1 WHERE id = (SELECT season FROM series_events WHERE tournament = ?1)"

cc_status seasons_save_outcome(database *db, const char *tournament, const char *outcome,
                               cc_error *err) {
    static const char *const STATEMENTS[] = {
        MARK_STALE " AND ?2 NOT NULL",
        "DELETE FROM placings WHERE event = " EVENT " AND ?2 NOT NULL",
        "INSERT INTO placings SELECT e.id, value ->> 'rank', value ->> 'player', value ->> 'name'"
        " FROM series_events e, json_each(?2, '$.placings') WHERE tournament = ?1",
        "UPDATE series_events SET state = ?2 ->> 'state', field = ?2 ->> 'field',"
        " starts_at = ifnull(?2 ->> 'starts_at', starts_at) WHERE tournament = ?1",
        NULL};
    return run_all(db, STATEMENTS, DB_ARGS(DB_TEXT(tournament), DB_TEXT(outcome)), err);
}

cc_status seasons_drop_event(database *db, const char *tournament, cc_error *err) {
    static const char *const STATEMENTS[] = {
        MARK_STALE, "DELETE FROM series_events WHERE tournament = ?1", NULL};
    return run_all(db, STATEMENTS, DB_ARGS(DB_TEXT(tournament)), err);
}

/* Of a row `n` at the time ?1: it will have no more events, and each has its result. */
#define IS_OVER                                                                                    \
    "((ends_at <= ?1 OR EXISTS (SELECT 1 FROM seasons WHERE series = n.series AND id > n.id))"     \
    " AND NOT EXISTS (SELECT 1 FROM series_events WHERE season = n.id AND state = 'open'))"
#define UNSETTLED "SELECT id FROM seasons n WHERE stale OR closed != " IS_OVER

cc_status seasons_need_settling(database *db, int64_t now, bool *needed, cc_error *err) {
    int64_t found = 0;
    cc_status status = db_int(db, UNSETTLED " LIMIT 1", DB_ARGS(DB_INT(now)), &found, err);
    *needed = found != 0;
    return status;
}

#define PLACINGS " FROM series_events e JOIN placings p ON p.event = e.id WHERE e.season = ?1"

/* A year of a daily cup has too many results for JSON, so each is read as one number. */
#define PACKED_RESULTS                                                                             \
    "SELECT ((dense_rank() OVER (ORDER BY player_id) - 1) << 40) | (number << 16) | rank" PLACINGS
/* In the same order, each with the name that they had last. */
#define PLAYERS                                                                                    \
    "SELECT json_object('player', player_id, 'name', name), max(number)" PLACINGS                  \
    " GROUP BY player_id ORDER BY player_id"
// clang-format on

static cc_season_result unpack(int64_t packed) {
    return (cc_season_result){.player = (int)(packed >> 40),
                              .event = (int)(packed >> 16 & 0xFFFFFF),
                              .rank = (int)(packed & 0xFFFF)};
}

static cc_status save_row(database *db, int64_t season, int place, const cc_season_row *row,
                          const cJSON *who, cc_error *err) {
    cJSON *results = cJSON_CreateArray();
    for (const cc_season_result *each = row->results; each < row->results + row->played; each++) {
        cJSON *json = json_append_object(results);
        cJSON_AddNumberToObject(json, "event", each->event);
        cJSON_AddNumberToObject(json, "rank", each->rank);
        cJSON_AddNumberToObject(json, "points", cc_season_points(each->rank));
        cJSON_AddBoolToObject(json, "counted", each->counted);
    }
    char *text = cJSON_PrintUnformatted(results);
    cc_status status =
        !text ? cc_out_of_memory(err)
              : db_run(db, "INSERT INTO standings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
                       DB_ARGS(DB_INT(season), DB_INT(place), DB_INT(row->rank),
                               DB_TEXT(json_text(who, "player")), DB_TEXT(json_text(who, "name")),
                               DB_INT(row->points), DB_INT(row->played), DB_INT(row->wins),
                               DB_TEXT(text)),
                       err);
    cJSON_free(text);
    cJSON_Delete(results);
    return status;
}

static cc_status save_table(database *db, int64_t season, int best, const cc_buffer *packed,
                            const cJSON *players, cc_error *err) {
    size_t count = packed->size / sizeof(int64_t), known = 0;
    cc_season_result *results = calloc(count, sizeof *results);
    cc_season_row *rows = calloc(count, sizeof *rows);
    const cJSON **by_number = calloc(count, sizeof(cJSON *));
    cc_status status = results && rows && by_number ? CC_OK : cc_out_of_memory(err);
    for (const cJSON *who = players->child; !status && who; who = who->next)
        by_number[known++] = who;
    for (size_t i = 0; !status && i < count; i++)
        results[i] = unpack(((const int64_t *)packed->bytes)[i]);
    int row_count = status ? 0 : cc_season_table(results, (int)count, best, rows);
    for (int place = 0; !status && place < row_count; place++)
        status = save_row(db, season, place, &rows[place], by_number[rows[place].player], err);
    free(results);
    free(rows);
    free((void *)by_number);
    return status;
}

static cc_status rebuild_table(database *db, int64_t season, cc_error *err) {
    const db_value *args = DB_ARGS(DB_INT(season));
    int64_t best = 0;
    cc_buffer packed = {0};
    cJSON *players = cJSON_CreateArray();
    cc_status status = db_run(db, "DELETE FROM standings WHERE season = ?1", args, err);
    if (!status)
        status = db_int(db, "SELECT best FROM seasons WHERE id = ?1", args, &best, err);
    if (!status)
        status = db_int_rows(db, PACKED_RESULTS, args, &packed, err);
    if (!status)
        status = db_json_rows(db, PLAYERS, args, players, err);
    if (!status && packed.size > 0)
        status = save_table(db, season, (int)best, &packed, players, err);
    cc_buffer_free(&packed);
    cJSON_Delete(players);
    return status;
}

// clang-format off
static const char *const AWARD[] = {
    "UPDATE seasons AS n SET stale = 0, closed = " IS_OVER " WHERE id = ?2",
    "DELETE FROM trophies WHERE tournament IS NULL"
    " AND (series, season) = (SELECT series, name FROM seasons WHERE id = ?2)",
    "INSERT INTO trophies (player_id, rank, field, title, won_at, series, season)"
    " SELECT player_id, rank, (SELECT count(*) FROM standings WHERE season = ?2),"
    "  template ->> '$.settings.name',"
    "  (SELECT max(starts_at) FROM series_events WHERE season = ?2 AND state = 'finished'),"
    "  n.series, n.name"
    " FROM seasons n JOIN series s ON s.id = n.series JOIN standings ON season = n.id"
    " WHERE n.id = ?2 AND closed AND rank <= 3",
    NULL};

cc_status seasons_settle(database *db, int64_t now, cc_error *err) {
    cc_buffer ids = {0};
    cc_status status = db_int_rows(db, UNSETTLED, DB_ARGS(DB_INT(now)), &ids, err);
    for (size_t i = 0; !status && i < ids.size / sizeof(int64_t); i++) {
        int64_t season = ((const int64_t *)ids.bytes)[i];
        status = rebuild_table(db, season, err);
        if (!status)
            status = run_all(db, AWARD, DB_ARGS(DB_INT(now), DB_INT(season)), err);
    }
    cc_buffer_free(&ids);
    return status;
}

/* Of a row with `player_id` and `name`. */
#define NAME_NOW(row) "ifnull((SELECT name FROM players WHERE id = " row ".player_id), " row ".name)"

cc_status query_season(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    cc_status status = db_json(db,
        "SELECT json_object('season', name, 'ends_at', ends_at, 'best', best,"
        " 'closed', json(iif(closed, 'true', 'false')),"
        " 'total', (SELECT count(*) FROM standings WHERE season = n.id),"
        " 'events', json((SELECT json_group_array(json_object('number', number,"
        "   'starts_at', starts_at, 'state', state, 'field', field,"
        "   'tournament', (SELECT id FROM tournaments WHERE id = e.tournament),"
        "   'winner', (SELECT " NAME_NOW("p") " FROM placings p WHERE event = e.id AND rank = 1)))"
        "  FROM (SELECT * FROM series_events WHERE season = n.id ORDER BY number) e)),"
        " 'items', json((SELECT json_group_array(json_object('rank', rank, 'player', player_id,"
        "   'name', " NAME_NOW("t") ", 'points', points, 'played', played, 'wins', wins,"
        "   'results', json(results)))"
        "  FROM (SELECT * FROM standings WHERE season = n.id ORDER BY place LIMIT ?3 OFFSET ?4) t)))"
        " FROM (SELECT * FROM seasons m WHERE series = ?1 AND ?2 IN ('', name)"
        "  ORDER BY (SELECT season FROM standings WHERE season = m.id) DESC NULLS LAST, closed, id"
        "  LIMIT 1) n",
        DB_ARGS(DB_TEXT(terms->set_id), DB_TEXT(terms->mode), DB_INT(terms->limit),
                DB_INT(terms->offset)),
        out, err);
    return status || *out ? status : cc_fail(err, CC_NOT_FOUND, "there is no such season");
}
// clang-format on
