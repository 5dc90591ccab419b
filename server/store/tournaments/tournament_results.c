/* What a tournament's log does to the server's matches and ratings, once it is public. A game that
 * a ruling awards to the other player is rated as if it had ended so, and one that it strikes out
 * is unranked. Later games are then rated again. */
#include <inttypes.h>
#include <stdio.h>

#include "server/base/json.h"
#include "server/caves/days.h"
#include "server/store/boards/derived.h"
#include "server/store/boards/ratings.h"
#include "server/store/moderation/voids.h"
#include "server/store/results.h"
#include "server/store/tournaments/tournaments.h"

static bool has_number(const cJSON *json, const char *key) {
    return cJSON_IsNumber(cJSON_GetObjectItemCaseSensitive(json, key));
}

static cc_status read_result(const cJSON *held, game_result *result, cc_error *err) {
    const cJSON *hashes = cJSON_GetObjectItem(held, "hashes");
    cc_status status = match_file_from_json(&result->file, cJSON_GetObjectItem(held, "file"), err);
    /* A day's board is for the luck of that day, which a try does not have. */
    result->ranked = result->file.setup.seat_count > 1 || !cave_is_daily(&result->file.cave.ref);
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
    cc_error why, damage;
    cc_status status = read_result(held, &result, &why);
    if (status == CC_NO_MEMORY) {
        status = cc_out_of_memory(err);
    } else if (status) {
        cc_describe(&damage, "a tournament game's match file: %s", why.message);
        status = db_report_damage(db, damage.message, err);
    }
    if (!status)
        status = result_save(db, &result, &match_id, err);
    if (!status)
        status = db_run(db, "UPDATE tournament_log SET match_id = ?2 WHERE rowid = ?1",
                        DB_ARGS(DB_INT((int64_t)json_number(held, "row")), DB_INT(match_id)), err);
    if (!status)
        status = voids_add_released(db, match_id, err);
    match_file_free(&result.file);
    return status;
}

/* For the game's first seat, if `outcome` names its winner. */
static double score_of(const cJSON *game, const cJSON *outcome) {
    if (!has_number(outcome, "winner"))
        return 0.5;
    return json_number(outcome, "winner") == json_number(game, "first_entrant");
}

/* If a moderator has voided it too, restoring it must not rank it again. */
static cc_status unrank(database *db, int64_t match_id, cc_error *err) {
    const db_value *match = DB_ARGS(DB_INT(match_id));
    char changed[STORED_ID_SIZE];
    snprintf(changed, sizeof changed, "[%" PRId64 "]", match_id);
    cc_status status = db_run(db, "UPDATE matches SET ranked = 0 WHERE id = ?1", match, err);
    if (!status)
        status = db_run(db, "UPDATE voids SET was_ranked = 0 WHERE match_id = ?1", match, err);
    return status ? status : derived_rebuild(db, changed, err);
}

/* With no `award`, the game is struck out. */
static cc_status revise_game(database *db, const char *id, int64_t number, const cJSON *award,
                             cc_error *err) {
    cJSON *game = NULL;
    cc_status status =
        db_json(db,
                "SELECT json_object('match', match_id, 'first_entrant', entry -> '$.players[0]')"
                " FROM tournament_log WHERE tournament = ?1 AND game = ?2 AND match_id NOT NULL",
                DB_ARGS(DB_TEXT(id), DB_INT(number)), &game, err);
    if (game && !status) {
        int64_t match_id = (int64_t)json_number(game, "match");
        status = award ? ratings_award(db, match_id, score_of(game, award), err)
                       : unrank(db, match_id, err);
    }
    cJSON_Delete(game);
    return status;
}

/* A try has no `game` until the close of its window lists it among the `runs`. */
static cc_status release_runs(database *db, const char *id, const cJSON *held, cc_error *err) {
    cJSON *runs = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "UPDATE tournament_log SET game = entry ->> 'try' WHERE tournament = ?1 AND file NOT NULL"
        " AND entry ->> 'try' IN (SELECT value FROM tournament_log closing,"
        "  json_each(closing.entry, '$.runs') WHERE closing.rowid = ?2)"
        " RETURNING json_object('row', rowid, 'hashes', entry -> 'hashes', 'file', json(file))",
        DB_ARGS(DB_TEXT(id), DB_INT((int64_t)json_number(held, "row"))), runs, err);
    for (const cJSON *run = cJSON_GetArrayItem(runs, 0); !status && run; run = run->next)
        status = release_game(db, run, err);
    cJSON_Delete(runs);
    return status;
}

static cc_status release_ruling(database *db, const char *id, const cJSON *held, cc_error *err) {
    cc_status status = db_run(db, "UPDATE tournament_log SET revises = NULL WHERE rowid = ?1",
                              DB_ARGS(DB_INT((int64_t)json_number(held, "row"))), err);
    if (!status && has_number(held, "runs"))
        status = release_runs(db, id, held, err);
    const cJSON *each;
    cJSON_ArrayForEach(each, cJSON_GetObjectItem(held, "struck")) {
        status = status ? status : revise_game(db, id, each->valueint, NULL, err);
    }
    cJSON_ArrayForEach(each, cJSON_GetObjectItem(held, "awarded")) {
        status =
            status ? status : revise_game(db, id, (int64_t)json_number(each, "game"), each, err);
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
        "  'awarded', entry -> 'awarded', 'runs', json_array_length(entry, '$.runs')), seq"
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
