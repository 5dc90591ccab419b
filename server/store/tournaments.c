#include "server/store/tournaments.h"

#include "server/store/results.h"
#include "server/store/schema.h"

const char TOURNAMENT_SCHEMA[] =
    "CREATE TABLE tournament_log ("
    "  tournament TEXT NOT NULL, seq INTEGER NOT NULL, entry TEXT NOT NULL, game INTEGER,"
    "  match_id INTEGER REFERENCES matches, file TEXT, UNIQUE (tournament, seq));"
    "CREATE INDEX tournament_games ON tournament_log (tournament, game) WHERE game IS NOT NULL;"
    "CREATE INDEX tournament_held_games ON tournament_log (tournament, seq)"
    "  WHERE game IS NOT NULL AND match_id IS NULL;";

cc_status tournament_save_entry(database *db, const char *id, int seq, const char *entry,
                                const char *file, cc_error *err) {
    return db_run(db,
                  "INSERT OR IGNORE INTO tournament_log (tournament, seq, entry, game, file)"
                  " VALUES (?1, ?2, ?3, iif(?4 = '', NULL, ?3 ->> 'game'), nullif(?4, ''))",
                  DB_ARGS(DB_TEXT(id), DB_INT(seq), DB_TEXT(entry), DB_TEXT(file)), err);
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
    int64_t row = (int64_t)cJSON_GetNumberValue(cJSON_GetObjectItem(held, "row"));
    cc_status status = read_result(held, &result, err);
    if (!status)
        status = result_save(db, &result, &match_id, err);
    if (!status)
        status = db_run(db, "UPDATE tournament_log SET match_id = ?2 WHERE rowid = ?1",
                        DB_ARGS(DB_INT(row), DB_INT(match_id)), err);
    match_file_free(&result.file);
    return status;
}

cc_status tournament_release_games(database *db, const char *id, int count, cc_error *err) {
    cJSON *games = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "SELECT json_object('row', rowid, 'hashes', entry -> 'hashes', 'file', json(file))"
        " FROM tournament_log INDEXED BY tournament_held_games"
        " WHERE tournament = ?1 AND seq <= ?2 AND game IS NOT NULL AND match_id IS NULL"
        " ORDER BY seq",
        DB_ARGS(DB_TEXT(id), DB_INT(count)), games, err);
    for (const cJSON *held = cJSON_GetArrayItem(games, 0); !status && held; held = held->next)
        status = release_game(db, held, err);
    cJSON_Delete(games);
    return status;
}

cc_status tournament_delete(database *db, const char *id, cc_error *err) {
    return db_run(db, "DELETE FROM tournament_log WHERE tournament = ?1", DB_ARGS(DB_TEXT(id)),
                  err);
}

cc_status tournaments_load(database *db, tournament_reader *each, void *context, cc_error *err) {
    cJSON *ids = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db, "SELECT json_quote(tournament) FROM tournament_log WHERE seq = 1 ORDER BY rowid", NULL,
        ids, err);
    for (const cJSON *id = cJSON_GetArrayItem(ids, 0); !status && id; id = id->next) {
        cJSON *log = cJSON_CreateArray();
        status =
            db_json_rows(db, "SELECT entry FROM tournament_log WHERE tournament = ?1 ORDER BY seq",
                         DB_ARGS(DB_TEXT(id->valuestring)), log, err);
        if (!status)
            each(context, id->valuestring, log);
        cJSON_Delete(log);
    }
    cJSON_Delete(ids);
    return status;
}

cc_status tournament_read_log(database *db, const char *id, int count, cc_buffer *out,
                              cc_error *err) {
    return db_text(db,
                   "SELECT json_group_array(json(iif(file IS NULL, entry,"
                   "  json_set(entry, '$.file', json(file))))) FROM ("
                   "  SELECT json_remove(entry, '$.hashes', '$.pinned') AS entry, file"
                   "  FROM tournament_log"
                   "  WHERE tournament = ?1 AND seq <= ?2 ORDER BY seq)",
                   DB_ARGS(DB_TEXT(id), DB_INT(count)), out, err);
}

cc_status tournament_read_match_id(database *db, const char *id, int game, int64_t *match_id,
                                   cc_error *err) {
    return db_int(db, "SELECT match_id FROM tournament_log WHERE tournament = ?1 AND game = ?2",
                  DB_ARGS(DB_TEXT(id), DB_INT(game)), match_id, err);
}

cc_status tournament_read_rating(database *db, const char *player_id, double *rating,
                                 cc_error *err) {
    *rating = STARTING_RATING;
    return db_double(db, "SELECT rating FROM players WHERE id = ?1", DB_ARGS(DB_TEXT(player_id)),
                     rating, err);
}
