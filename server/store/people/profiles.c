/* Nothing here reads all of a player's games: the work grows with the caves that they have cleared.
 */
#include "server/store/people/profiles.h"

#include "server/base/erasure.h"
#include "server/base/json.h"
#include "server/store/boards/board_counts.h"
#include "server/store/boards/boards.h"
#include "server/store/boards/medals.h"
#include "server/store/boards/ratings.h"
#include "server/store/boards/rivalries.h"
#include "server/store/caves/published.h"
#include "server/store/people/accounts.h"
#include "server/store/people/follows.h"
#include "server/store/tournaments/trophies.h"

enum { LATEST_SHOWN = 6 };

cc_status profile_require(database *db, const char *player_id, cc_error *err) {
    int64_t found = 0;
    cc_status status = db_int(db, "SELECT 1 FROM players WHERE id = ?1 AND id != '" DELETED_ID "'",
                              DB_ARGS(DB_TEXT(player_id)), &found, err);
    return status || found ? status : cc_fail(err, CC_NOT_FOUND, "there is no such player");
}

static cc_status query_page(database *db, const char *sql, const query_terms *terms, cJSON **out,
                            cc_error *err) {
    *out = NULL;
    cc_status status = profile_require(db, terms->player_id, err);
    if (status)
        return status;
    return db_json(db, sql,
                   DB_ARGS(DB_TEXT(terms->player_id), DB_INT(terms->limit), DB_INT(terms->offset)),
                   out, err);
}

// clang-format off
/* The first place on a board of the cave of `own`, which is one of the player's best times. */
#define FIRST_PLACE(measure)                                                                       \
    "SELECT own.cave_key, own.level, '" measure "' AS measure FROM bests own"                      \
    " WHERE own.player_id = ?1 AND own.measure = 'time' AND ?1 = (SELECT player_id FROM bests"     \
    "  WHERE cave_key = own.cave_key AND level = own.level AND measure = '" measure "'"            \
    "  ORDER BY cost, tie, match_id LIMIT 1)"

cc_status query_player_records(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return query_page(db,
        "WITH held AS MATERIALIZED (SELECT *, (SELECT sum(entries) FROM board_counts"
        "   WHERE board = " BOARD_NAME("bests", "cave_key, level, measure") ") AS players"
        "  FROM (" FIRST_PLACE("time") " UNION ALL " FIRST_PLACE("score") "))"
        " SELECT json_object('total', (SELECT count(*) FROM held),"
        "  'items', json_group_array(json_object('by', r.measure, 'level', r.level,"
        "   'players', players, 'time_ms', iif(r.measure = 'time', cost, tie),"
        "   'score', -iif(r.measure = 'score', cost, tie), 'match', CAST(m.id AS TEXT),"
        "   'finished_at', finished_at, 'cave', " PUBLIC_CAVE_JSON ")))"
        " FROM (SELECT * FROM held ORDER BY players DESC, cave_key, level, measure DESC"
        "  LIMIT ?2 OFFSET ?3) r"
        " CROSS JOIN bests b ON (b.cave_key, b.level, b.measure, b.player_id)"
        "  = (r.cave_key, r.level, r.measure, ?1)"
        " CROSS JOIN matches m ON m.id = b.match_id",
        terms, out, err);
}

cc_status query_player_first_clears(database *db, const query_terms *terms, cJSON **out,
                                    cc_error *err) {
    return query_page(db,
        "SELECT json_object('total', (SELECT count(*) FROM first_clears WHERE player_id = ?1),"
        " 'items', json_group_array(json_object('level', f.level, 'time_ms', time_ms,"
        "  'match', CAST(m.id AS TEXT), 'finished_at', cleared_at, 'cave', " PUBLIC_CAVE_JSON ")))"
        " FROM (SELECT * FROM first_clears WHERE player_id = ?1 ORDER BY match_id DESC"
        "  LIMIT ?2 OFFSET ?3) f CROSS JOIN matches m ON m.id = f.match_id",
        terms, out, err);
}

static const char SUMMARY[] =
    "SELECT json_object('player', id, 'name', name, 'guest', " IS_GUEST_JSON("?1") ","
    " 'bot', (SELECT 'remote' FROM programs WHERE player_id = ?1),"
    " 'claimed_at', (SELECT claimed_at FROM accounts WHERE player_id = ?1),"
    " 'ratings', " RATINGS_JSON("?1") ","
    " 'cleared', (SELECT count(*) FROM clears WHERE player_id = ?1),"
    " 'followers', (SELECT count(*) FROM follows WHERE followed_id = ?1),"
    " 'you', iif(?2 = '', NULL, json_object('player', ?2,"
    "   'follows', json(iif(" FOLLOWS("?2", "?1") ", 'true', 'false')),"
    "   'score', " SCORE_BETWEEN_JSON("?2", "?1") ")))"
    " FROM players WHERE id = ?1";
// clang-format on

cc_status profile_read_author(database *db, int64_t number, cJSON **out, cc_error *err) {
    *out = NULL;
    cc_status status = db_json(db,
                               "SELECT json_object('player', id, 'name', name) FROM published"
                               " JOIN players ON id = author_id WHERE number = ?1 AND NOT removed",
                               DB_ARGS(DB_INT(number)), out, err);
    return status || *out ? status : cc_fail(err, CC_NOT_FOUND, "there is no such published cave");
}

static cc_status query_offered_caves(database *db, const query_terms *terms, cJSON **out,
                                     cc_error *err) {
    cc_status status = query_published(db, terms, out, err);
    cJSON_DeleteItemFromObject(*out, "enabled");
    cJSON_DeleteItemFromObject(*out, "limit");
    cJSON_AddNumberToObject(*out, "total", cJSON_GetArraySize(cJSON_GetObjectItem(*out, "items")));
    return status;
}

static const struct {
    const char *name;
    json_query *query;
} LISTS[] = {
    {"records", query_player_records},           {"medals", query_player_medals},
    {"first_clears", query_player_first_clears}, {"trophies", query_player_trophies},
    {"published", query_offered_caves},
};

/* `rating` is the one for the mode that is its key. */
static cc_status add_rank(database *db, query_terms terms, cJSON *rating, cc_error *err) {
    cJSON *board = NULL;
    terms.measure = rating->string;
    terms.limit = 0;
    cc_status status = query_ratings(db, &terms, &board, err);
    cJSON_AddNumberToObject(rating, "rank", json_number(cJSON_GetObjectItem(board, "me"), "rank"));
    cJSON_AddNumberToObject(rating, "players", json_number(board, "total"));
    cJSON_Delete(board);
    return status;
}

cc_status profile_read(database *db, const char *player_id, const char *reader_id, cJSON **out,
                       cc_error *err) {
    query_terms terms = {.limit = LATEST_SHOWN};
    text_copy(terms.player_id, sizeof terms.player_id, player_id);
    *out = NULL;
    cc_status status = profile_require(db, player_id, err);
    if (!status)
        status = db_json(db, SUMMARY, DB_ARGS(DB_TEXT(player_id), DB_TEXT(reader_id)), out, err);
    for (size_t i = 0; !status && i < CC_COUNT_OF(LISTS); i++) {
        cJSON *list = NULL;
        status = LISTS[i].query(db, &terms, &list, err);
        cJSON_AddItemToObject(*out, LISTS[i].name, list);
    }
    cJSON *rating;
    cJSON_ArrayForEach(rating, cJSON_GetObjectItem(*out, "ratings")) {
        if (!status && cJSON_IsObject(rating))
            status = add_rank(db, terms, rating, err);
    }
    return status;
}
