#include <string.h>

#include "server/base/erasure.h"
#include "server/store/boards/recordings.h"
#include "server/store/caves/published.h"
#include "server/store/people/personal_data.h"
#include "server/store/pruning.h"

enum { MATCHES_AT_ONCE = 200 };

/* Where the seat ?2 is in a replay. */
#define SEAT_PATH "(SELECT fullkey FROM json_each(file, '$.seats') WHERE value ->> 'seat' = ?2)"

static cc_status anonymise_seat(database *db, int64_t match_id, int seat, cc_error *err) {
    const db_value *args = DB_ARGS(DB_INT(match_id), DB_INT(seat));
    cc_status status =
        db_run(db,
               "UPDATE replays SET file = json_set(file, " SEAT_PATH " || '.name', '" DELETED_NAME
               "', " SEAT_PATH " || '.player', NULL) WHERE match_id = ?1",
               args, err);
    return status ? status
                  : db_run(db,
                           "UPDATE entrants SET name = '" DELETED_NAME "', player_id = NULL"
                           " WHERE match_id = ?1 AND seat = ?2",
                           args, err);
}

/* `sql` gives a JSON array of a match and a seat in each row. */
static cc_status anonymise_seats(database *db, const char *sql, const db_value *args,
                                 cc_error *err) {
    cJSON *seats = cJSON_CreateArray();
    cc_status status = db_json_rows(db, sql, args, seats, err);
    for (const cJSON *row = cJSON_GetArrayItem(seats, 0); !status && row; row = row->next)
        status =
            anonymise_seat(db, (int64_t)row->child->valuedouble, row->child->next->valueint, err);
    cJSON_Delete(seats);
    return status;
}

cc_status personal_data_erase_recordings(database *db, const player *who, cc_error *err) {
    return anonymise_seats(db, "SELECT json_array(match_id, seat)" RECORDINGS_OF_PLAYER,
                           DB_ARGS(DB_TEXT(who->id)), err);
}

/* With all that refers to them, whatever tables those are. `ids` is a JSON array. */
static cc_status delete_matches(database *db, const cJSON *ids, cc_error *err) {
    char *list = cJSON_PrintUnformatted(ids);
    cJSON *statements = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "SELECT json_quote(format('DELETE FROM %s WHERE %s IN (SELECT value FROM json_each(?1))',"
        "  t.name, k.\"from\")) FROM sqlite_schema t, pragma_foreign_key_list(t.name) k"
        " WHERE t.type = 'table' AND k.\"table\" = 'matches'"
        "  AND t.name NOT IN ('replays', 'tournament_log')",
        NULL, statements, err);
    for (const cJSON *sql = cJSON_GetArrayItem(statements, 0); !status && sql; sql = sql->next)
        status = db_run(db, sql->valuestring, DB_ARGS(DB_TEXT(list)), err);
    for (const cJSON *id = cJSON_GetArrayItem(ids, 0); !status && id; id = id->next)
        status = prune_match(db, (int64_t)id->valuedouble, err);
    cJSON_Delete(statements);
    cJSON_free(list);
    return status;
}

/* Of a row `e` of entrants: whether its match is someone else's too. */
#define IS_SHARED                                                                                  \
    "(EXISTS (SELECT 1 FROM entrants WHERE match_id = e.match_id AND player_id != ?1)"             \
    " OR EXISTS (SELECT 1 FROM tournament_log WHERE match_id = e.match_id))"
#define NEXT_SEATS                                                                                 \
    " FROM (SELECT * FROM entrants WHERE player_id = ?1 ORDER BY match_id LIMIT ?2) e"

static cc_status erase_matches(database *db, const player *who, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(who->id), DB_INT(MATCHES_AT_ONCE));
    cJSON *own = cJSON_CreateArray();
    cc_status status =
        db_json_rows(db, "SELECT match_id" NEXT_SEATS " WHERE NOT " IS_SHARED, args, own, err);
    if (!status)
        status = anonymise_seats(
            db, "SELECT json_array(match_id, seat)" NEXT_SEATS " WHERE " IS_SHARED, args, err);
    if (!status)
        status = delete_matches(db, own, err);
    cJSON_Delete(own);
    return status;
}

#define THEIR_CAVES "(SELECT number FROM published WHERE author_id = ?1)"
#define AUTHOR_AT "instr(bdcff, char(10) || 'Author=')"
#define FROM_AUTHOR "substr(bdcff, " AUTHOR_AT " + 1)"

/* What hangs on the rows of PERSONAL_COLUMNS without having their id. */
static const char *const DEPENDENTS[] = {
    "UPDATE seasons SET stale = 1 WHERE id IN (SELECT season FROM standings WHERE player_id = ?1)",
    "DELETE FROM room_caves WHERE id IN (SELECT id FROM rooms WHERE player_id = ?1)",
    "DELETE FROM published_versions WHERE number IN " THEIR_CAVES,
    "UPDATE cave_texts SET bdcff = substr(bdcff, 1, " AUTHOR_AT ") || 'Author=" DELETED_NAME "'"
    "  || substr(" FROM_AUTHOR ", instr(" FROM_AUTHOR ", char(10)))"
    " WHERE EXISTS " THEIR_CAVES " AND id IN (SELECT cave_text_id FROM matches m"
    "  JOIN replays ON match_id = m.id WHERE set_id = '" COMMUNITY_SET_ID "'"
    "  AND cave_number IN " THEIR_CAVES ") AND " AUTHOR_AT,
    "INSERT OR IGNORE INTO players (id, token_hash, name)"
    " SELECT '" DELETED_ID "', '', '" DELETED_NAME "' WHERE EXISTS " THEIR_CAVES,
};

/* A report about another may quote their lines of chat. */
static cc_status erase_from_evidence(database *db, const player *who, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db, "SELECT json_array(id, json(evidence)) FROM reports WHERE instr(evidence, ?1)",
        DB_ARGS(DB_TEXT(who->id)), rows, err);
    erase_from_json((erasure){.who = who}, rows);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next) {
        char *text = cJSON_PrintUnformatted(row);
        status = db_run(db, "UPDATE reports SET evidence = ?1 -> 1 WHERE id = ?1 ->> 0",
                        DB_ARGS(DB_TEXT(text)), err);
        cJSON_free(text);
    }
    cJSON_Delete(rows);
    return status;
}

static cc_status erase_rows(database *db, const personal_column *of, const player *who,
                            const char *nobody, cc_error *err) {
    cc_buffer sql = {0};
    cc_buffer_printf(&sql, "%s WHERE %s = ?1 AND ?2 NOT NULL", of->erase, of->column);
    const char *key = strcmp(of->column, "token_hash") == 0 ? who->hash : who->id;
    cc_status status =
        sql.failed ? cc_out_of_memory(err)
                   : db_run(db, cc_buffer_text(&sql), DB_ARGS(DB_TEXT(key), DB_TEXT(nobody)), err);
    cc_buffer_free(&sql);
    return status;
}

static cc_status erase_the_rest(database *db, const player *who, cc_error *err) {
    char nobody[PLAYER_ID_SIZE + 4];
    secret_id(nobody, sizeof nobody);
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(DEPENDENTS); i++)
        status = db_run(db, DEPENDENTS[i], DB_ARGS(DB_TEXT(who->id)), err);
    for (const personal_column *each = PERSONAL_COLUMNS; !status && each->table; each++)
        if (each->erase)
            status = erase_rows(db, each, who, nobody, err);
    return status ? status : erase_from_evidence(db, who, err);
}

cc_status personal_data_erase_some(database *db, const player *who, bool *done, cc_error *err) {
    int64_t has_matches = 0;
    cc_status status = db_int(db, "SELECT 1 FROM entrants WHERE player_id = ?1 LIMIT 1",
                              DB_ARGS(DB_TEXT(who->id)), &has_matches, err);
    *done = !has_matches;
    if (status)
        return status;
    return has_matches ? erase_matches(db, who, err) : erase_the_rest(db, who, err);
}
