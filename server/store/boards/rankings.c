#include "server/store/boards/rankings.h"

#include <string.h>

#include "server/store/boards/derived.h"
#include "server/store/boards/ratings.h"
#include "server/store/moderation/voids.h"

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

cc_status rankings_update(database *db, const game_result *result, const char *cave_key,
                          int64_t match_id, cc_error *err) {
    const char *mode = cc_mode_name(result->file.setup.mode);
    cc_status status = ratings_cover_mode(mode) ? ratings_add_match(db, match_id, err) : CC_OK;
    if (strcmp(mode, "solo") == 0)
        status = keep_bests(db, &(ranked_game){result, cave_key, match_id}, err);
    if (!status && result->speedrun_ms)
        status = keep_speedrun(db, result, match_id, err);
    return status;
}
