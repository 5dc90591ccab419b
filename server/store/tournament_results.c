/* What a tournament's log does to the server's matches and ratings, once it is public. A game that
 * a ruling awards to the other player is rated as if it had ended so, and one that it strikes out
 * is unranked and gives back what it won. Races rated in between stay as they are. */
#include <inttypes.h>
#include <stdio.h>

#include "server/store/cave_stats.h"
#include "server/store/rankings.h"
#include "server/store/tournaments.h"

static double number_in(const cJSON *json, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(json, key));
}

static bool has_number(const cJSON *json, const char *key) {
    return cJSON_IsNumber(cJSON_GetObjectItemCaseSensitive(json, key));
}

static cc_status read_result(const cJSON *held, game_result *result, cc_error *err) {
    const cJSON *hashes = cJSON_GetObjectItem(held, "hashes");
    cc_status status = match_file_from_json(&result->file, cJSON_GetObjectItem(held, "file"), err);
    result->ranked = true;
    for (int i = 0; !status && i < result->file.setup.seat_count; i++) {
        const match_entrant *seated = &result->file.entrants[i];
        const char *hash = cJSON_GetStringValue(cJSON_GetArrayItem(hashes, i));
        player *who = &result->lineup[i];
        text_copy(who->hash, sizeof who->hash, hash ? hash : "");
        text_copy(who->id, sizeof who->id, seated->player);
        text_copy(who->name, sizeof who->name, seated->name);
        who->bot = bot_kind_named(seated->bot);
        result->ranked &= !who->bot;
    }
    return status;
}

static cc_status release_game(database *db, const cJSON *held, cc_error *err) {
    game_result result = {0};
    int64_t match_id = 0;
    double expected = 0;
    cc_status status = read_result(held, &result, err);
    if (status && status != CC_NO_MEMORY)
        status = db_report_damage(db, "a tournament game's match file", err);
    if (!status)
        status =
            rankings_expected_score(db, result.lineup[0].id, result.lineup[1].id, &expected, err);
    if (!status)
        status = result_save(db, &result, &match_id, err);
    if (!status)
        status = db_run(
            db, "UPDATE tournament_log SET match_id = ?2, expected_score = ?3 WHERE rowid = ?1",
            DB_ARGS(DB_INT((int64_t)number_in(held, "row")), DB_INT(match_id), DB_DOUBLE(expected)),
            err);
    match_file_free(&result.file);
    return status;
}

/* For the game's first seat, if `outcome` names its winner. */
static double score_of(const cJSON *game, const cJSON *outcome) {
    if (!has_number(outcome, "winner"))
        return 0.5;
    return number_in(outcome, "winner") == number_in(game, "first_entrant");
}

/* With no `award`, the game is struck out. */
static cc_status revise_rating(database *db, const cJSON *game, const cJSON *award, cc_error *err) {
    const cJSON *players = cJSON_GetObjectItem(game, "players");
    const char *first = cJSON_GetStringValue(cJSON_GetArrayItem(players, 0));
    const char *second = cJSON_GetStringValue(cJSON_GetArrayItem(players, 1));
    double counted =
        has_number(game, "awarded") ? number_in(game, "awarded") : score_of(game, game);
    if (award)
        return rankings_revise_race(db, first, second, score_of(game, award) - counted, 0, err);
    double expected = number_in(game, "expected");
    cc_status status = has_number(game, "expected") /* version 1.0 did not keep it */
                           ? CC_OK
                           : rankings_expected_score(db, first, second, &expected, err);
    return status ? status : rankings_revise_race(db, first, second, expected - counted, -1, err);
}

static cc_status unrank(database *db, int64_t match_id, cc_error *err) {
    char changed[STORED_ID_SIZE];
    snprintf(changed, sizeof changed, "[%" PRId64 "]", match_id);
    cc_status status =
        db_run(db, "UPDATE matches SET ranked = 0 WHERE id = ?1", DB_ARGS(DB_INT(match_id)), err);
    return status ? status : cave_stats_rebuild_clears(db, changed, err);
}

static cc_status revise_game(database *db, const char *id, int64_t number, const cJSON *award,
                             cc_error *err) {
    cJSON *game = NULL;
    cc_status status =
        db_json(db,
                "SELECT json_object('row', l.rowid, 'match', m.id, 'is_rated', m.mode = 'race',"
                "  'winner', entry -> 'winner', 'first_entrant', entry -> '$.players[0]',"
                "  'expected', expected_score, 'awarded', awarded_score,"
                "  'players', json((SELECT json_group_array(player_id) FROM entrants WHERE "
                "match_id = m.id)))"
                " FROM tournament_log l JOIN matches m ON m.id = l.match_id"
                " WHERE tournament = ?1 AND game = ?2 AND m.ranked",
                DB_ARGS(DB_TEXT(id), DB_INT(number)), &game, err);
    if (game && !status && number_in(game, "is_rated") == 1)
        status = revise_rating(db, game, award, err);
    if (game && !status && award)
        status = db_run(
            db, "UPDATE tournament_log SET awarded_score = ?2 WHERE rowid = ?1",
            DB_ARGS(DB_INT((int64_t)number_in(game, "row")), DB_DOUBLE(score_of(game, award))),
            err);
    else if (game && !status)
        status = unrank(db, (int64_t)number_in(game, "match"), err);
    cJSON_Delete(game);
    return status;
}

static cc_status release_ruling(database *db, const char *id, const cJSON *held, cc_error *err) {
    cc_status status = db_run(db, "UPDATE tournament_log SET revises = NULL WHERE rowid = ?1",
                              DB_ARGS(DB_INT((int64_t)number_in(held, "row"))), err);
    const cJSON *each;
    cJSON_ArrayForEach(each, cJSON_GetObjectItem(held, "struck")) {
        status = status ? status : revise_game(db, id, each->valueint, NULL, err);
    }
    cJSON_ArrayForEach(each, cJSON_GetObjectItem(held, "awarded")) {
        status = status ? status : revise_game(db, id, (int64_t)number_in(each, "game"), each, err);
    }
    return status;
}

cc_status tournament_release(database *db, const char *id, int count, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(id), DB_INT(count));
    cJSON *all = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "SELECT json_object('row', rowid, 'hashes', entry -> 'hashes', 'file', json(file)), seq"
        " FROM tournament_log INDEXED BY tournament_held_games"
        " WHERE tournament = ?1 AND seq <= ?2 AND game IS NOT NULL AND match_id IS NULL"
        " UNION ALL SELECT json_object('row', rowid, 'struck', entry -> 'struck',"
        "  'awarded', entry -> 'awarded'), seq"
        " FROM tournament_log INDEXED BY tournament_held_rulings"
        " WHERE tournament = ?1 AND seq <= ?2 AND revises ORDER BY seq",
        args, all, err);
    for (const cJSON *held = cJSON_GetArrayItem(all, 0); !status && held; held = held->next)
        status = cJSON_HasObjectItem(held, "file") ? release_game(db, held, err)
                                                   : release_ruling(db, id, held, err);
    cJSON_Delete(all);
    return status ? status
                  : db_run(db, "UPDATE tournaments SET released = ?2 WHERE id = ?1", args, err);
}
