#include "server/store/rankings.h"

#include <math.h>
#include <string.h>

#include "server/store/derived.h"
#include "server/store/schema.h"
#include "server/store/voids.h"

/* Elo, with a race counted as a game between each pair and the stake shared among them. */
enum { RATING_STAKE = 32, RATING_SCALE = 400 };

typedef struct {
    const game_result *result;
    const char *cave_key;
    int64_t match_id;
} ranked_game;

#define IF_BETTER_BEST                                                                             \
    " ON CONFLICT DO UPDATE SET cost = excluded.cost, tie = excluded.tie,"                         \
    "  match_id = excluded.match_id WHERE (excluded.cost, excluded.tie) < (cost, tie)"
#define IF_FASTER_SPEEDRUN                                                                         \
    " ON CONFLICT DO UPDATE SET time_ms = excluded.time_ms, speedrun_id = excluded.speedrun_id,"   \
    "  last_match_id = excluded.last_match_id WHERE excluded.time_ms < time_ms"

static cc_status keep_best(database *db, const ranked_game *game, const char *measure, int64_t cost,
                           int64_t tie, cc_error *err) {
    return db_run(db, "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)" IF_BETTER_BEST,
                  DB_ARGS(DB_TEXT(game->cave_key), DB_INT(game->result->file.setup.level),
                          DB_TEXT(measure), DB_TEXT(game->result->lineup[0].id), DB_INT(cost),
                          DB_INT(tie), DB_INT(game->match_id)),
                  err);
}

static cc_status keep_bests(database *db, const ranked_game *game, cc_error *err) {
    const cc_standing *won = &game->result->file.standings[0];
    if (won->status != CC_SEAT_EXITED)
        return CC_OK;
    cc_status status = keep_best(db, game, "score", -(int64_t)won->score, won->time_ms, err);
    return status ? status : keep_best(db, game, "time", won->time_ms, -(int64_t)won->score, err);
}

cc_status rankings_keep_progress(database *db, const game_result *result, cc_error *err) {
    return db_run(db,
                  "INSERT INTO progress VALUES (?1, ?2, ?3, ?4)"
                  " ON CONFLICT DO UPDATE SET furthest = max(furthest, excluded.furthest)",
                  DB_ARGS(DB_TEXT(result->lineup[0].id), DB_TEXT(result->file.cave.ref.set_id),
                          DB_INT(result->file.setup.level), DB_INT(result->unlocked_cave)),
                  err);
}

static cc_status keep_speedrun(database *db, const game_result *result, int64_t match_id,
                               cc_error *err) {
    return db_run(db,
                  "INSERT INTO speedruns SELECT ?1, ?2, ?3, ?4, ?5, ?6"
                  " WHERE NOT " RUN_HAS_VOIDED_GAME("?5") IF_FASTER_SPEEDRUN,
                  DB_ARGS(DB_TEXT(result->speedrun_key), DB_INT(result->file.setup.level),
                          DB_TEXT(result->lineup[0].id), DB_INT(result->speedrun_ms),
                          DB_TEXT(result->speedrun_id), DB_INT(match_id)),
                  err);
}

/* Both boards are rebuilt for the players of the changed matches, from all that they played. */
#define THEIR_SEATS                                                                                \
    " FROM entrants e CROSS JOIN matches m ON m.id = e.match_id"                                   \
    " WHERE e.player_id IN (SELECT player_id FROM entrants WHERE match_id IN " CHANGED_MATCHES ")"

cc_status rankings_rebuild_bests(database *db, const char *changed, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(changed));
    cc_status status =
        db_run(db, "DELETE FROM bests WHERE match_id IN (SELECT m.id" THEIR_SEATS ")", args, err);
    if (status)
        return status;
    return db_run(
        db,
        "WITH won AS (SELECT m.id, cave_key, level, player_id, time_ms, score" THEIR_SEATS
        "  AND m.ranked AND m.mode = 'solo' AND e.status = 'exited')"
        " INSERT INTO bests SELECT * FROM ("
        "  SELECT cave_key, level, 'score', player_id, -score, time_ms, id FROM won"
        "  UNION ALL SELECT cave_key, level, 'time', player_id, time_ms, -score, id FROM won)"
        " WHERE true ORDER BY id" IF_BETTER_BEST,
        args, err);
}

cc_status rankings_rebuild_speedruns(database *db, const char *changed, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(changed));
    cc_status status = db_run(
        db, "DELETE FROM speedruns WHERE last_match_id IN (SELECT m.id" THEIR_SEATS ")", args, err);
    if (status)
        return status;
    return db_run(
        db,
        "INSERT INTO speedruns"
        " SELECT speedrun_key, level, player_id, speedrun_ms, speedrun_id, m.id" THEIR_SEATS
        " AND m.ranked AND speedrun_ms AND NOT " RUN_HAS_VOIDED_GAME(
            "m.speedrun_id") " ORDER BY m.id" IF_FASTER_SPEEDRUN,
        args, err);
}

static double expected_score(double own, double rival) {
    return 1 / (1 + pow(10, (rival - own) / RATING_SCALE));
}

cc_status rankings_read_rating(database *db, const char *player_id, double *rating, cc_error *err) {
    *rating = STARTING_RATING;
    return db_double(db, "SELECT rating FROM players WHERE id = ?1", DB_ARGS(DB_TEXT(player_id)),
                     rating, err);
}

cc_status rankings_expected_score(database *db, const char *first_id, const char *second_id,
                                  double *score, cc_error *err) {
    double first, second = 0;
    cc_status status = rankings_read_rating(db, first_id, &first, err);
    if (!status)
        status = rankings_read_rating(db, second_id, &second, err);
    *score = expected_score(first, second);
    return status;
}

cc_status rankings_revise_race(database *db, const char *first_id, const char *second_id,
                               double gain, int races, cc_error *err) {
    return db_run(db,
                  "UPDATE players SET rating = rating + iif(id = ?1, ?3, -?3), races = races + ?4"
                  " WHERE id IN (?1, ?2)",
                  DB_ARGS(DB_TEXT(first_id), DB_TEXT(second_id), DB_DOUBLE(gain * RATING_STAKE),
                          DB_INT(races)),
                  err);
}

static double rating_change(const double *ratings, const cc_standing *standings, int count,
                            int of) {
    double change = 0;
    for (int rival = 0; rival < count; rival++) {
        int lead = standings[rival].rank - standings[of].rank;
        double expected = expected_score(ratings[of], ratings[rival]);
        change += (lead > 0 ? 1 : lead < 0 ? 0 : 0.5) - expected; /* 0 against oneself */
    }
    return change * RATING_STAKE / (count - 1);
}

static cc_status rate_racers(database *db, const ranked_game *game, cc_error *err) {
    const game_result *result = game->result;
    int count = result->file.setup.seat_count;
    double ratings[CC_MAX_PLAYERS] = {0};
    cc_status status = CC_OK;
    for (int i = 0; i < count && !status; i++)
        status = rankings_read_rating(db, result->lineup[i].id, &ratings[i], err);
    for (int i = 0; i < count && !status; i++) {
        double change = rating_change(ratings, result->file.standings, count, i);
        status =
            db_run(db, "UPDATE players SET rating = rating + ?2, races = races + 1 WHERE id = ?1",
                   DB_ARGS(DB_TEXT(result->lineup[i].id), DB_DOUBLE(change)), err);
    }
    return status;
}

static const struct {
    const char *mode;
    cc_status (*update)(database *db, const ranked_game *game, cc_error *err);
} RANKED_MODES[] = {
    {"solo", keep_bests},
    {"race", rate_racers},
};

cc_status rankings_update(database *db, const game_result *result, const char *cave_key,
                          int64_t match_id, cc_error *err) {
    cc_status status = CC_OK;
    for (size_t i = 0; i < CC_COUNT_OF(RANKED_MODES); i++)
        if (strcmp(RANKED_MODES[i].mode, cc_mode_name(result->file.setup.mode)) == 0)
            status = RANKED_MODES[i].update(db, &(ranked_game){result, cave_key, match_id}, err);
    if (!status && result->speedrun_ms)
        status = keep_speedrun(db, result, match_id, err);
    return status;
}
