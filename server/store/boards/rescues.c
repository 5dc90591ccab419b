#include "server/store/boards/rescues.h"

#include "server/store/caves/published.h"
#include "server/store/moderation/voids.h"
#include "server/store/people/names.h"
#include "server/store/queries.h"

enum { GAMES_OFFERED = 4, ATTEMPTS_PER_GAME = 3, ATTEMPTS_LISTED = 12 };

/* A moment's `seat` counts the match's seats from 0, whatever their numbers in the room. */
const char RESCUES_MIGRATION[] =
    "CREATE TABLE deciding_moments (match_id INTEGER PRIMARY KEY"
    "  REFERENCES matches ON DELETE CASCADE,"
    "  seat INTEGER NOT NULL, from_ms INTEGER NOT NULL, cause INTEGER NOT NULL);"
    "CREATE TABLE rescues (match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,"
    "  player_id TEXT NOT NULL, cost INTEGER NOT NULL, saved INTEGER NOT NULL,"
    "  exited INTEGER NOT NULL, time_ms INTEGER NOT NULL, diamonds INTEGER NOT NULL,"
    "  margin INTEGER NOT NULL, played_at INTEGER NOT NULL, miner TEXT NOT NULL,"
    "  moves TEXT NOT NULL, PRIMARY KEY (match_id, player_id));"
    "CREATE INDEX rescues_by_player ON rescues (player_id);";

// clang-format off
#define IS_OFFERED MATCH_IS_PUBLIC " AND m.cave_key NOT NULL AND NOT " IS_VOIDED("m.id")

/* Of a row `r`: a moderator has removed its player's results since. */
#define IS_REMOVED \
    "EXISTS (SELECT 1 FROM sanctions s WHERE s.player_id = r.player_id" \
    " AND r.played_at <= s.results_removed_ms)"

/* The boards of the matches that pass `condition`, as rows `b`. */
#define BOARDS(condition) \
    "(SELECT r.match_id, r.player_id, name, saved, exited, time_ms, diamonds, margin, played_at," \
    "  row_number() OVER (PARTITION BY r.match_id ORDER BY cost, r.rowid) AS rank" \
    " FROM rescues r JOIN players ON players.id = r.player_id" \
    " WHERE r.match_id " condition " AND NOT " IS_REMOVED ") b"

#define ROW_FIELDS \
    "'rank', b.rank, 'player', b.player_id, 'name', b.name," \
    " 'saved', json(iif(b.saved, 'true', 'false')), 'exited', json(iif(b.exited, 'true', 'false'))," \
    " 'time_ms', b.time_ms, 'diamonds', b.diamonds, 'margin', b.margin"

/* A row `e` of entrants is the moment `d`'s. */
#define HAS_THE_SEAT \
    "e.match_id = d.match_id AND e.seat = (SELECT file ->> format('$.seats[%d].seat', d.seat)" \
    " FROM replays WHERE match_id = d.match_id)"

#define WINNER_JSON \
    "json((SELECT json_object('name', name, 'status', status, 'time_ms', time_ms," \
    "  'diamonds', diamonds) FROM entrants WHERE match_id = m.id AND rank = 1" \
    "  AND m.mode IN ('race', 'versus') ORDER BY seat LIMIT 1))"

static const char BOARD[] =
    "SELECT json_object('match', CAST(m.id AS TEXT), 'mode', m.mode, 'cave_name', m.cave_name,"
    " 'seat', e.seat, 'name', e.name, 'from_ms', d.from_ms, 'winner', " WINNER_JSON ","
    " 'tournament', (SELECT tournament FROM tournament_log WHERE match_id = m.id),"
    " 'items', json((SELECT json_group_array(json_object(" ROW_FIELDS "))"
    "   FROM (SELECT * FROM " BOARDS("= ?1") " ORDER BY rank) b)),"
    " 'me', json((SELECT json_object(" ROW_FIELDS ") FROM " BOARDS("= ?1")
    "   WHERE b.player_id = ?2)))"
    " FROM matches m JOIN deciding_moments d ON d.match_id = m.id"
    " JOIN entrants e ON " HAS_THE_SEAT " WHERE m.id = ?1";

#define ATTEMPT_JSON \
    "json_object(" ROW_FIELDS ", 'match', CAST(m.id AS TEXT), 'mode', m.mode," \
    " 'in_place_of', e.name, 'from_ms', d.from_ms," \
    " 'game', (SELECT game FROM tournament_log WHERE match_id = m.id))"
#define WITH_THEIR_MOMENTS \
    " JOIN matches m ON m.id = b.match_id JOIN deciding_moments d ON d.match_id = m.id" \
    " JOIN entrants e ON " HAS_THE_SEAT

static const char ATTEMPT[] =
    "SELECT " ATTEMPT_JSON " FROM " BOARDS("= ?1") WITH_THEIR_MOMENTS " WHERE b.player_id = ?2";

/* Those that save a game come first, and among them the latest game's. */
static const char TOURNAMENT_ATTEMPTS[] =
    "SELECT " ATTEMPT_JSON " FROM "
    BOARDS("IN (SELECT match_id FROM tournament_log WHERE tournament = ?1 AND game NOT NULL)")
    WITH_THEIR_MOMENTS " WHERE b.rank <= ?2 AND " IS_OFFERED
    " ORDER BY b.saved DESC, m.id DESC, b.rank LIMIT ?3";

/* The runner-up is chosen as in core/match/rescue.c. */
static const char TOURNAMENT_GAMES[] =
    "SELECT json_object('match', CAST(m.id AS TEXT), 'game', game, 'mode', m.mode,"
    " 'cave_name', m.cave_name, 'name', e.name, 'winner', " WINNER_JSON ","
    " 'saves', (SELECT count(*) FROM rescues r WHERE r.match_id = m.id AND saved"
    "   AND NOT " IS_REMOVED "))"
    " FROM tournament_log l CROSS JOIN matches m ON m.id = l.match_id"
    " CROSS JOIN entrants e ON e.match_id = m.id AND e.seat = (SELECT seat FROM entrants"
    "   WHERE match_id = m.id AND rank > 1 AND status != 'retired' ORDER BY rank, seat LIMIT 1)"
    " WHERE tournament = ?1 AND game NOT NULL AND " IS_OFFERED " ORDER BY game DESC LIMIT ?2";

static const char ADD_ATTEMPT[] =
    "INSERT OR REPLACE INTO rescues SELECT m.id, ?2, ?3, ?4, ?5, ?6, ?7, ?8,"
    "  CAST((julianday() - julianday('1970-01-01')) * 86400000 AS INTEGER), ?9, ?10"
    " FROM matches m WHERE m.id = ?1 AND NOT EXISTS (SELECT 1 FROM rescues r"
    "  WHERE r.match_id = ?1 AND r.player_id = ?2 AND cost <= ?3 AND NOT " IS_REMOVED ")";

static const char TRIM_BOARD[] =
    "DELETE FROM rescues WHERE rowid IN (SELECT rowid FROM rescues r WHERE match_id = ?1"
    " ORDER BY " IS_REMOVED ", cost, rowid LIMIT -1 OFFSET ?2)";
// clang-format on

static int number_at(const cJSON *row, int index) {
    return cJSON_GetArrayItem(row, index)->valueint;
}

cc_status rescues_read_moment(database *db, int64_t match_id, char cave_key[CAVE_KEY_SIZE],
                              cc_deciding_moment *out, cc_error *err) {
    cJSON *row = NULL;
    cc_status status = db_json(db,
                               "SELECT json_array(cave_key, ifnull(seat, -1), from_ms, cause)"
                               " FROM matches m LEFT JOIN deciding_moments d ON d.match_id = m.id"
                               " WHERE m.id = ?1 AND " IS_OFFERED,
                               DB_ARGS(DB_INT(match_id)), &row, err);
    if (status || !row)
        return status ? status : cc_fail(err, CC_NOT_FOUND, "that game is not open to attempts");
    text_copy(cave_key, CAVE_KEY_SIZE, row->child->valuestring);
    *out = (cc_deciding_moment){number_at(row, 1), number_at(row, 2), number_at(row, 3)};
    cJSON_Delete(row);
    return CC_OK;
}

cc_status rescues_keep_moment(database *db, int64_t match_id, cc_deciding_moment moment,
                              cc_error *err) {
    return db_run(
        db,
        "INSERT OR IGNORE INTO deciding_moments SELECT id, ?2, ?3, ?4 FROM matches WHERE id = ?1",
        DB_ARGS(DB_INT(match_id), DB_INT(moment.seat), DB_INT(moment.from_ms),
                DB_INT(moment.cause)),
        err);
}

cc_status rescues_save(database *db, const game_result *result, cc_error *err) {
    const rescue_attempt *attempt = &result->rescue;
    const cc_rescue_result *how = &attempt->result;
    const player *who = &result->lineup[attempt->seat];
    char key[CAVE_KEY_SIZE];
    cc_buffer moves = {0};
    cc_moves_write(&result->file.moves[attempt->seat], &moves);
    cc_status status = moves.failed ? cc_out_of_memory(err)
                                    : rescues_read_moment(db, attempt->match_id, key,
                                                          &(cc_deciding_moment){0}, err);
    if (!status)
        status = names_save_used(db, who, err);
    if (!status)
        status = db_run(db, ADD_ATTEMPT,
                        DB_ARGS(DB_INT(attempt->match_id), DB_TEXT(who->id), DB_INT(how->cost),
                                DB_INT(how->saved), DB_INT(how->exited), DB_INT(how->time_ms),
                                DB_INT(how->diamonds), DB_INT(how->margin), DB_TEXT(who->miner),
                                DB_TEXT(cc_buffer_text(&moves))),
                        err);
    cc_buffer_free(&moves);
    return status ? status
                  : db_run(db, TRIM_BOARD,
                           DB_ARGS(DB_INT(attempt->match_id), DB_INT(RESCUE_BOARD_ROWS)), err);
}

cc_status rescues_read_board(database *db, int64_t match_id, const char *reader_id, cJSON **out,
                             cc_error *err) {
    cc_status status = db_json(db, BOARD, DB_ARGS(DB_INT(match_id), DB_TEXT(reader_id)), out, err);
    return status || *out ? status : cc_fail(err, CC_NOT_FOUND, "there is no such match");
}

cc_status rescues_read_tournament(database *db, const char *id, cJSON **out, cc_error *err) {
    *out = cJSON_CreateObject();
    cc_status status =
        db_json_rows(db, TOURNAMENT_GAMES, DB_ARGS(DB_TEXT(id), DB_INT(GAMES_OFFERED)),
                     cJSON_AddArrayToObject(*out, "games"), err);
    if (status)
        return status;
    return db_json_rows(db, TOURNAMENT_ATTEMPTS,
                        DB_ARGS(DB_TEXT(id), DB_INT(ATTEMPTS_PER_GAME), DB_INT(ATTEMPTS_LISTED)),
                        cJSON_AddArrayToObject(*out, "attempts"), err);
}

/* `played` is the attempt's name, miner and moves. As in the room, a recording that runs out
 * stands still. */
static cc_status put_in_seat(match_file *file, int seat, const char *player_id, const cJSON *played,
                             cc_error *err) {
    match_entrant *entrant = &file->entrants[seat];
    *entrant = (match_entrant){.seat = entrant->seat};
    text_copy(entrant->player, sizeof entrant->player, player_id);
    text_copy(entrant->name, sizeof entrant->name, cJSON_GetArrayItem(played, 0)->valuestring);
    text_copy(entrant->miner, sizeof entrant->miner, cJSON_GetArrayItem(played, 1)->valuestring);
    cc_moves_free(&file->moves[seat]);
    cc_status status =
        cc_moves_parse(&file->moves[seat], cJSON_GetArrayItem(played, 2)->valuestring, err);
    file->stands_still_at_end = true;
    return status;
}

cc_status rescues_read_attempt(database *db, int64_t match_id, const char *player_id, cJSON **row,
                               match_file *file, cc_error *err) {
    const db_value *args = DB_ARGS(DB_INT(match_id), DB_TEXT(player_id));
    char key[CAVE_KEY_SIZE];
    cc_deciding_moment moment;
    cJSON *played = NULL;
    cc_status status = rescues_read_moment(db, match_id, key, &moment, err);
    if (!status)
        status = db_json(db, ATTEMPT, args, row, err);
    if (!status && !*row)
        return cc_fail(err, CC_NOT_FOUND, "that attempt is not on the board");
    if (!status)
        status = db_json(db,
                         "SELECT json_array(name, miner, moves) FROM rescues"
                         " JOIN players ON id = player_id WHERE match_id = ?1 AND player_id = ?2",
                         args, &played, err);
    if (!status)
        status = query_match_file(db, match_id, "", file, err);
    if (!status)
        status = put_in_seat(file, moment.seat, player_id, played, err);
    cJSON_Delete(played);
    return status;
}

cc_status rescues_read_game(database *db, const char *id, int game, cJSON **out, cc_error *err) {
    cc_status status =
        db_json(db,
                "SELECT json_object('match_id', match_id, 'match', entry -> 'match',"
                "  'players', entry -> 'players')"
                " FROM tournament_log WHERE tournament = ?1 AND game = ?2 AND match_id NOT NULL",
                DB_ARGS(DB_TEXT(id), DB_INT(game)), out, err);
    return status || *out ? status : cc_fail(err, CC_NOT_FOUND, "there is no such finished game");
}
