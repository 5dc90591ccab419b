/* Each row of `rating_history` is a player's state after a match, and follows from the rows before
 * it of that match's players. A row is `stale` when that may no longer hold. The history has its
 * own copy of the ranks, so it outlasts the pruning of matches. */
#include "server/store/boards/ratings.h"

#include <math.h>
#include <string.h>

#include "server/store/boards/derived.h"

enum {
    SEATS_AT_ONCE = 400,
    HISTORY_POINTS = 500,
    ELO_STAKE = 32,
    ELO_SCALE = 400,
};

#define STATE "rating, deviation, volatility, games, rated_at"
#define RATED_SEATS                                                                                \
    " FROM matches m CROSS JOIN entrants e ON e.match_id = m.id"                                   \
    " WHERE e.player_id NOT NULL AND e.bot IS NULL"
#define ADD_SEATS                                                                                  \
    "INSERT INTO rating_history (player_id, mode, match_id, seat, rank, counted, played_at)"       \
    " SELECT e.player_id, m.mode, m.id, e.seat, e.rank, m.ranked,"                                 \
    "  unixepoch(m.finished_at)" RATED_SEATS
#define WAS_RANKED "(m.ranked OR EXISTS (SELECT 1 FROM voids WHERE match_id = m.id AND was_ranked))"

/* An Elo rating becomes the row of match 0, surer the more races it rests on. The races that it
 * already holds have an `elo_rank`. Earlier versus matches are rated from the first. */
const char RATINGS_MIGRATION[] =
    "CREATE TABLE ratings (player_id TEXT NOT NULL REFERENCES players, mode TEXT NOT NULL,"
    "  rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,"
    "  games INTEGER NOT NULL, rated_at INTEGER NOT NULL, PRIMARY KEY (player_id, mode))"
    "  WITHOUT ROWID;"
    "CREATE INDEX ratings_in_order ON ratings (mode, -rating, player_id) WHERE games > 0;"
    "CREATE TABLE rating_history (player_id TEXT NOT NULL, mode TEXT NOT NULL,"
    "  match_id INTEGER NOT NULL, seat INTEGER, rank INTEGER, elo_rank INTEGER,"
    "  counted INTEGER NOT NULL DEFAULT 1, stale INTEGER NOT NULL DEFAULT 1,"
    "  played_at INTEGER NOT NULL, rating REAL NOT NULL DEFAULT 1500,"
    "  deviation REAL NOT NULL DEFAULT 350, volatility REAL NOT NULL DEFAULT 0.06,"
    "  games INTEGER NOT NULL DEFAULT 0, rated_at INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (player_id, mode, match_id)) WITHOUT ROWID;"
    "CREATE INDEX rating_history_by_match ON rating_history (match_id, seat);"
    "CREATE INDEX rating_history_stale ON rating_history (match_id) WHERE stale;"

    "INSERT INTO ratings SELECT id, 'race', rating, max(80, 350 * 6.0 / (6 + races)), 0.06, races,"
    "  unixepoch() FROM players WHERE races > 0;"
    "INSERT INTO rating_history (player_id, mode, match_id, stale, played_at, " STATE ")"
    "  SELECT player_id, mode, 0, 0, rated_at, " STATE " FROM ratings;" ADD_SEATS
    "  AND m.mode IN ('race', 'versus') AND " WAS_RANKED " ON CONFLICT DO NOTHING;"
    "UPDATE rating_history SET elo_rank = rank, stale = NOT counted WHERE mode = 'race';"
    "UPDATE rating_history AS h SET (" STATE ") = (r.rating, r.deviation, r.volatility, r.games,"
    "  r.rated_at) FROM ratings r WHERE (r.player_id, r.mode) = (h.player_id, h.mode);"

    "DROP INDEX players_by_rating;"
    "ALTER TABLE players DROP COLUMN rating;"
    "ALTER TABLE players DROP COLUMN races;";

typedef struct {
    glicko skill;
    int64_t games, rated_at;
} rating_state;

/* Its texts are borrowed from the rows that it was read from. */
typedef struct {
    int64_t id, played_at;
    const char *mode;
    bool counted;
    int seat_count;
    struct {
        const char *player_id;
        int rank, elo_rank;
        rating_state before;
    } seats[CC_MAX_PLAYERS];
} rated_match;

bool ratings_cover_mode(const char *mode) {
    return strcmp(mode, "race") == 0 || strcmp(mode, "versus") == 0;
}

static double score_against(int rank, int rival_rank) {
    return rank < rival_rank ? 1 : rank > rival_rank ? 0 : 0.5;
}

static glicko rested(const rated_match *match, int seat) {
    const rating_state *before = &match->seats[seat].before;
    return glicko_after_rest(before->skill,
                             (double)(match->played_at - before->rated_at) / RATING_PERIOD_S);
}

/* A match is a rating period, with a game against each rival. Those games are far from independent,
 * so together they weigh as one. */
static rating_state after_match(const rated_match *match, int seat) {
    glicko_game games[CC_MAX_PLAYERS];
    int count = 0;
    for (int rival = 0; rival < match->seat_count; rival++)
        if (rival != seat)
            games[count++] = (glicko_game){
                rested(match, rival),
                score_against(match->seats[seat].rank, match->seats[rival].rank),
                1.0 / (match->seat_count - 1),
            };
    if (!match->counted || count == 0)
        return match->seats[seat].before;
    return (rating_state){glicko_after_games(rested(match, seat), games, count),
                          match->seats[seat].before.games + 1, match->played_at};
}

/* The carried-over rating holds this race already, so only a change to it counts, by Elo. A race
 * that no longer counts is as if everyone had scored what was expected. */
static rating_state after_elo_race(const rated_match *match, int seat) {
    rating_state after = match->seats[seat].before;
    double gain = 0;
    for (int rival = 0; rival < match->seat_count; rival++) {
        double lead = after.skill.rating - match->seats[rival].before.skill.rating;
        gain += match->counted ? score_against(match->seats[seat].rank, match->seats[rival].rank)
                               : 1 / (1 + pow(10, -lead / ELO_SCALE));
        gain -= score_against(match->seats[seat].elo_rank, match->seats[rival].elo_rank);
    }
    after.skill.rating += ELO_STAKE * gain / fmax(match->seat_count - 1, 1);
    after.games -= !match->counted;
    return after;
}

static double number_in(const cJSON *row, const char *key, double otherwise) {
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(row, key);
    return cJSON_IsNumber(field) ? field->valuedouble : otherwise;
}

static void take_seat(rated_match *match, const cJSON *row) {
    int seat = match->seat_count++;
    match->mode = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, "mode"));
    match->counted = number_in(row, "counted", 0) != 0;
    match->played_at = (int64_t)number_in(row, "played_at", 0);
    match->seats[seat].player_id =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, "player"));
    match->seats[seat].rank = (int)number_in(row, "rank", 0);
    match->seats[seat].elo_rank = (int)number_in(row, "elo_rank", 0);
    match->seats[seat].before = (rating_state){
        {number_in(row, "rating", GLICKO_START_RATING),
         number_in(row, "deviation", GLICKO_START_DEVIATION),
         number_in(row, "volatility", GLICKO_START_VOLATILITY)},
        (int64_t)number_in(row, "games", 0),
        (int64_t)number_in(row, "rated_at", 0),
    };
}

#define OF_PLAYER " rating_history WHERE player_id = ?1 AND mode = ?2"

/* A change passes on to the player's next match, or if there is none to their rating. */
static cc_status write_state(database *db, const rated_match *match, int seat, rating_state state,
                             cc_error *err) {
    db_value args[] = {DB_TEXT(match->seats[seat].player_id),
                       DB_TEXT(match->mode),
                       DB_INT(match->id),
                       DB_DOUBLE(state.skill.rating),
                       DB_DOUBLE(state.skill.deviation),
                       DB_DOUBLE(state.skill.volatility),
                       DB_INT(state.games),
                       DB_INT(state.rated_at),
                       {.type = DB_END}};
    int64_t changed = 0, has_next = 0;
    cc_status status = db_int(db,
                              "UPDATE rating_history SET (" STATE ") = (?4, ?5, ?6, ?7, ?8)"
                              " WHERE player_id = ?1 AND mode = ?2 AND match_id = ?3"
                              " AND (" STATE ") != (?4, ?5, ?6, ?7, ?8) RETURNING 1",
                              args, &changed, err);
    if (status || !changed)
        return status;
    status = db_int(db,
                    "UPDATE rating_history SET stale = 1 WHERE player_id = ?1 AND mode = ?2 AND"
                    " match_id = (SELECT min(match_id) FROM" OF_PLAYER " AND match_id > ?3)"
                    " RETURNING 1",
                    DB_ARGS(args[0], args[1], args[2]), &has_next, err);
    if (status || has_next)
        return status;
    return db_run(
        db, "REPLACE INTO ratings SELECT id, ?2, ?4, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1",
        args, err);
}

/* Adds the match's seats to *work. */
static cc_status rate_match(database *db, int64_t match_id, int *work, cc_error *err) {
    rated_match match = {.id = match_id};
    cJSON *rows = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "SELECT json_object('player', h.player_id, 'mode', h.mode, 'rank', h.rank,"
        "  'elo_rank', h.elo_rank, 'counted', h.counted, 'played_at', h.played_at,"
        "  'rating', b.rating, 'deviation', b.deviation, 'volatility', b.volatility,"
        "  'games', b.games, 'rated_at', b.rated_at)"
        " FROM rating_history h LEFT JOIN rating_history b"
        "  ON (b.player_id, b.mode) = (h.player_id, h.mode) AND b.match_id = (SELECT max(match_id)"
        "   FROM rating_history WHERE player_id = h.player_id AND mode = h.mode AND match_id < ?1)"
        " WHERE h.match_id = ?1 ORDER BY h.seat LIMIT ?2",
        DB_ARGS(DB_INT(match_id), DB_INT(CC_MAX_PLAYERS)), rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); row; row = row->next)
        take_seat(&match, row);
    for (int seat = 0; !status && seat < match.seat_count; seat++) {
        rating_state after =
            (match.seats[seat].elo_rank ? after_elo_race : after_match)(&match, seat);
        status = write_state(db, &match, seat, after, err);
    }
    cJSON_Delete(rows);
    *work += match.seat_count;
    return status ? status
                  : db_run(db, "UPDATE rating_history SET stale = 0 WHERE match_id = ?1",
                           DB_ARGS(DB_INT(match_id)), err);
}

static cc_status find_first_stale(database *db, int64_t *match_id, cc_error *err) {
    *match_id = 0;
    return db_int(db,
                  "SELECT min(match_id) FROM rating_history INDEXED BY rating_history_stale"
                  " WHERE stale",
                  NULL, match_id, err);
}

cc_status ratings_need_recomputing(database *db, bool *out, cc_error *err) {
    int64_t match_id;
    cc_status status = find_first_stale(db, &match_id, err);
    *out = match_id != 0;
    return status;
}

cc_status ratings_recompute(database *db, cc_error *err) {
    cc_status status = CC_OK;
    for (int work = 0; !status && work < SEATS_AT_ONCE;) {
        int64_t match_id;
        status = find_first_stale(db, &match_id, err);
        if (status || !match_id)
            break;
        status = rate_match(db, match_id, &work, err);
    }
    return status;
}

cc_status ratings_add_match(database *db, int64_t match_id, cc_error *err) {
    int work = 0;
    cc_status status = db_run(db, ADD_SEATS " AND m.id = ?1 ON CONFLICT DO NOTHING",
                              DB_ARGS(DB_INT(match_id)), err);
    return status ? status : rate_match(db, match_id, &work, err);
}

cc_status ratings_rebuild(database *db, const char *changed, cc_error *err) {
    cc_status status = db_run(db,
                              "UPDATE rating_history SET stale = 1,"
                              "  counted = (SELECT ranked FROM matches WHERE id = match_id)"
                              " WHERE match_id IN " CHANGED_MATCHES,
                              DB_ARGS(DB_TEXT(changed)), err);
    return status ? status : ratings_recompute(db, err);
}

cc_status ratings_award(database *db, int64_t match_id, double first_score, cc_error *err) {
    cc_status status = db_run(
        db,
        "UPDATE rating_history SET stale = 1, rank = 1 + iif("
        "  seat = (SELECT min(seat) FROM rating_history WHERE match_id = ?1), ?2 = 0, ?2 = 1)"
        " WHERE match_id = ?1",
        DB_ARGS(DB_INT(match_id), DB_DOUBLE(first_score)), err);
    return status ? status : ratings_recompute(db, err);
}

cc_status ratings_read(database *db, const char *player_id, const char *mode, double *rating,
                       cc_error *err) {
    *rating = GLICKO_START_RATING;
    return db_double(db, "SELECT rating FROM ratings WHERE player_id = ?1 AND mode = ?2",
                     DB_ARGS(DB_TEXT(player_id), DB_TEXT(mode)), rating, err);
}

/* A long history is thinned evenly, and keeps its latest point. Of the Elo years only the last row
 * is a rating that the player really had. */
static cc_status add_history(database *db, const char *player_id, const char *mode, cJSON *history,
                             cc_error *err) {
    return db_json_rows(
        db,
        "WITH now AS (SELECT games, games / ?3 + 1 AS step FROM ratings"
        "  WHERE player_id = ?1 AND mode = ?2 AND games > 0)"
        " SELECT json_object('match', iif(elo_rank OR NOT match_id, NULL, CAST(match_id AS TEXT)),"
        "  'at', strftime('%Y-%m-%dT%H:%M:%SZ', rated_at, 'unixepoch'), 'rating', round(rating),"
        "  'deviation', round(deviation))"
        " FROM now CROSS JOIN rating_history h WHERE player_id = ?1 AND mode = ?2 AND h.games > 0"
        "  AND iif(elo_rank OR NOT match_id,"
        "   match_id = (SELECT max(match_id) FROM" OF_PLAYER " AND (elo_rank OR NOT match_id)),"
        "   counted AND (now.games - h.games) % step = 0)"
        " ORDER BY match_id",
        DB_ARGS(DB_TEXT(player_id), DB_TEXT(mode), DB_INT(HISTORY_POINTS)),
        cJSON_AddArrayToObject(history, mode), err);
}

cc_status query_rating_history(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    *out = NULL;
    cc_status status = db_json(db,
                               "SELECT json_object('player', id, 'ratings', " RATINGS_JSON(
                                   "?1") ") FROM players WHERE id = ?1",
                               DB_ARGS(DB_TEXT(terms->player_id)), out, err);
    if (status || !*out)
        return status ? status : cc_fail(err, CC_NOT_FOUND, "there is no such player");
    cJSON *history = cJSON_AddObjectToObject(*out, "history");
    status = add_history(db, terms->player_id, "race", history, err);
    return status ? status : add_history(db, terms->player_id, "versus", history, err);
}
