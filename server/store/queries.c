#include "server/store/queries.h"

#include "server/store/boards/ratings.h"
#include "server/store/caves/imported_replays.h"
#include "server/store/caves/published.h"
#include "server/store/moderation/voids.h"
#include "server/store/people/accounts.h"

/* Of the row `m` of matches. */
#define MATCH_JSON                                                                                 \
    "json_object('id', CAST(m.id AS TEXT), 'mode', m.mode, 'level', m.level,"                      \
    " 'finished_at', m.finished_at, 'duration_ms', m.duration_ms,"                                 \
    " 'imported', " MATCH_IMPORTED_JSON ","                                                        \
    " 'ranked', json(iif(m.ranked, 'true', 'false')),"                                             \
    " 'voided', json(iif(" IS_VOIDED(                                                              \
        "m.id") ", 'true', 'false')),"                                                             \
                " 'cave', iif(m.cave_key IS NULL, NULL, json_object('set', m.set_id, 'set_name', " \
                "m.set_name,"                                                                      \
                "   'number', m.cave_number, 'name', m.cave_name, 'key', m.cave_key)),"            \
                " 'seats', json((SELECT json_group_array(json_object('seat', seat, 'name', name,"  \
                "   'player', player_id, 'bot', bot, 'rank', rank, 'status', status, 'time_ms', "  \
                "time_ms,"                                                                         \
                "   'score', score, 'diamonds', diamonds, 'deaths', deaths, 'kills', kills))"      \
                "  FROM entrants WHERE match_id = m.id)))"

static cc_status no_such_match(cc_error *err) {
    return cc_fail(err, CC_NOT_FOUND, "there is no such match");
}

/* Every query of matches has one of these two conditions on its row `m`. */
#define IS_OPEN_TO(reader)                                                                         \
    "(" MATCH_IS_PUBLIC " OR " reader " IN (SELECT player_id FROM entrants WHERE match_id = "      \
    "m.id))"
#define IS_LISTED MATCH_IS_PUBLIC " AND NOT " MATCH_IS_IMPORTED " AND NOT " IS_VOIDED("m.id")

/* One statement for each index. ?1 is the id to start below, ?2 the limit, ?3 the mode, and ?4 the
 * cave or the player. */
static const char *match_list_sql(const query_terms *terms) {
    if (terms->key[0])
        return "SELECT " MATCH_JSON " FROM matches m WHERE m.cave_key = ?4 AND m.id < ?1"
               " AND ?3 IN ('', m.mode) AND " IS_LISTED " ORDER BY m.id DESC LIMIT ?2";
    if (terms->player_id[0])
        return "SELECT " MATCH_JSON " FROM entrants e CROSS JOIN matches m ON m.id = e.match_id"
               " WHERE e.player_id = ?4 AND e.match_id < ?1 AND ?3 IN ('', m.mode)"
               " AND " IS_LISTED " ORDER BY e.match_id DESC LIMIT ?2";
    if (terms->mode[0])
        return "SELECT " MATCH_JSON " FROM matches m WHERE m.mode = ?3 AND m.id < ?1 AND ?4 = ''"
               " AND " IS_LISTED " ORDER BY m.id DESC LIMIT ?2";
    return "SELECT " MATCH_JSON " FROM matches m WHERE m.id < ?1 AND ?4 = ''"
           " AND " IS_LISTED " ORDER BY m.id DESC LIMIT ?2";
}

cc_status query_matches(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    *out = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(*out, "items");
    /* One row more than was asked for shows whether there is a next page. */
    cc_status status = db_json_rows(db, match_list_sql(terms),
                                    DB_ARGS(DB_INT(terms->match_id ? terms->match_id : INT64_MAX),
                                            DB_INT(terms->limit + 1), DB_TEXT(terms->mode),
                                            DB_TEXT(terms->key[0] ? terms->key : terms->player_id)),
                                    items, err);
    bool more = cJSON_GetArraySize(items) > terms->limit;
    cJSON_DeleteItemFromArray(items, terms->limit);
    cJSON *last_id = cJSON_GetObjectItem(cJSON_GetArrayItem(items, terms->limit - 1), "id");
    cJSON_AddItemToObject(*out, "next",
                          more ? cJSON_Duplicate(last_id, false) : cJSON_CreateNull());
    return status;
}

/* A tournament's game is no match until its delay is over, so this gives nothing away. */
cc_status query_match(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    *out = NULL;
    cc_status status =
        db_json(db,
                "SELECT json_set(" MATCH_JSON ", '$.tournament',"
                "  json((SELECT json_object('id', tournament, 'game', game)"
                "  FROM tournament_log WHERE match_id = m.id)))"
                " FROM matches m WHERE m.id = ?1 AND " IS_OPEN_TO("?2"),
                DB_ARGS(DB_INT(terms->match_id), DB_TEXT(terms->player_id)), out, err);
    return status || *out ? status : no_such_match(err);
}

cc_status query_public_match_on(database *db, const char *cave_key, int64_t *match_id,
                                cc_error *err) {
    return db_int(db,
                  "SELECT m.id FROM matches m WHERE m.cave_key = ?1 AND " MATCH_IS_PUBLIC
                  " ORDER BY m.id DESC LIMIT 1",
                  DB_ARGS(DB_TEXT(cave_key)), match_id, err);
}

cc_status query_public_key(database *db, const query_terms *terms, const char **out,
                           cc_error *err) {
    int64_t match_id = 0;
    cc_status status =
        terms->is_delisted ? query_public_match_on(db, terms->key, &match_id, err) : CC_OK;
    *out = terms->is_delisted && !match_id ? "" : terms->key;
    return status;
}

cc_status query_replay(database *db, int64_t match_id, const char *reader_id, cc_buffer *out,
                       cc_error *err) {
    cc_status status =
        db_text(db,
                "SELECT iif(bdcff IS NULL, file, json_set(file, '$.cave.bdcff', bdcff))"
                " FROM matches m JOIN replays ON match_id = m.id"
                " LEFT JOIN cave_texts t ON t.id = cave_text_id"
                " WHERE m.id = ?1 AND " IS_OPEN_TO("?2"),
                DB_ARGS(DB_INT(match_id), DB_TEXT(reader_id)), out, err);
    return status || out->size ? status : no_such_match(err);
}

cc_status query_match_file(database *db, int64_t match_id, const char *reader_id, match_file *out,
                           cc_error *err) {
    cc_buffer text = {0};
    *out = (match_file){0};
    cc_status status = query_replay(db, match_id, reader_id, &text, err);
    cc_error why;
    if (!status && (status = match_file_read(out, cc_buffer_span(&text), &why)))
        status = status == CC_INVALID ? db_report_damage(db, why.message, err)
                                      : cc_fail(err, status, "%s", why.message);
    cc_buffer_free(&text);
    return status;
}

cc_status query_player(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    // clang-format off
    return db_json(db,
                   "SELECT json_object('player', ?1, 'name', name, 'lost_name', lost_name,"
                   "  'guest', " IS_GUEST_JSON("?1") ", 'ratings', " RATINGS_JSON("?1") ","
                   "  'rating', round(rating), 'races', ifnull(games, 0))"
                   " FROM (SELECT 1) LEFT JOIN players ON id = ?1"
                   " LEFT JOIN ratings ON player_id = ?1 AND mode = 'race' AND games > 0",
                   DB_ARGS(DB_TEXT(terms->player_id)), out, err);
    // clang-format on
}

cc_status query_player_set(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return db_json(
        db,
        "SELECT json_object("
        " 'furthest', ifnull((SELECT min(furthest, json_array_length(?5)) FROM progress"
        "   WHERE player_id = ?1 AND level = ?2 AND set_id = ?3), 1),"
        " 'speedrun_ms', (SELECT time_ms FROM speedruns"
        "   WHERE player_id = ?1 AND level = ?2 AND set_key = ?4),"
        " 'bests', json((SELECT json_group_array(json_object('cave', c.key + 1, 'score', -s.cost,"
        "    'score_match', CAST(s.match_id AS TEXT), 'time_ms', t.cost,"
        "    'time_match', CAST(t.match_id AS TEXT)))"
        "  FROM json_each(?5) c"
        "  CROSS JOIN bests s ON (s.cave_key, s.level, s.measure, s.player_id)"
        "    = (c.value, ?2, 'score', ?1)"
        "  CROSS JOIN bests t ON (t.cave_key, t.level, t.measure, t.player_id)"
        "    = (c.value, ?2, 'time', ?1))))",
        DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->level), DB_TEXT(terms->set_id),
                DB_TEXT(terms->key), DB_TEXT(cc_buffer_text(&terms->cave_keys))),
        out, err);
}
