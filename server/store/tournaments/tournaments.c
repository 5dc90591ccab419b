#include "server/store/tournaments/tournaments.h"

#include <string.h>

#include "core/base/hash.h"
#include "server/base/json.h"
#include "server/store/caves/published.h"
#include "server/store/moderation/roles.h"
#include "server/store/moderation/voids.h"
#include "server/store/tournaments/seasons.h"
#include "server/store/tournaments/trophies.h"

enum { READ_CHUNK = 256 };

const char TOURNAMENT_SCHEMA[] =
    "CREATE TABLE tournament_log ("
    "  tournament TEXT NOT NULL, seq INTEGER NOT NULL, entry TEXT NOT NULL, game INTEGER,"
    "  match_id INTEGER REFERENCES matches, file TEXT, UNIQUE (tournament, seq));"
    "CREATE INDEX tournament_games ON tournament_log (tournament, game) WHERE game IS NOT NULL;"
    "CREATE INDEX tournament_held_games ON tournament_log (tournament, seq)"
    "  WHERE game IS NOT NULL AND match_id IS NULL;";

/* `revises` marks a ruling that has yet to reach the ratings. */
const char TOURNAMENT_INDEX_MIGRATION[] =
    "CREATE TABLE tournaments (id TEXT NOT NULL UNIQUE, entries INTEGER NOT NULL,"
    "  released INTEGER NOT NULL DEFAULT 0, summary TEXT, checksum INTEGER,"
    "  place INTEGER PRIMARY KEY);"
    "INSERT INTO tournaments (id, entries)"
    "  SELECT tournament, max(seq) FROM tournament_log GROUP BY tournament ORDER BY min(rowid);"
    "ALTER TABLE tournament_log ADD COLUMN checksum INTEGER;"
    "ALTER TABLE tournament_log ADD COLUMN clock_ms INTEGER;"
    "ALTER TABLE tournament_log ADD COLUMN revises INTEGER;"
    "CREATE INDEX tournament_held_rulings ON tournament_log (tournament, seq) WHERE revises;";

/* Short enough to pass through JSON as a number. */
static int64_t checksum_of(const char *text) {
    return (int64_t)(cc_hash_bytes(1, (const uint8_t *)text, strlen(text)) >> 16);
}

static cc_status add_tournament(database *db, const char *id, cc_error *err) {
    int64_t count = 0;
    cc_status status = db_int(db, "SELECT count(*) FROM tournaments", NULL, &count, err);
    if (!status && count >= TOURNAMENT_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a server holds at most %d tournaments; delete an old one",
                       TOURNAMENT_LIMIT);
    return status ? status
                  : db_run(db, "INSERT INTO tournaments (id, entries) VALUES (?1, 0)",
                           DB_ARGS(DB_TEXT(id)), err);
}

cc_status tournament_read_marks(database *db, const char *id, log_marks *out, cc_error *err) {
    int64_t count = -1, released = 0;
    const db_value *args = DB_ARGS(DB_TEXT(id));
    cc_status status =
        db_int(db, "SELECT entries FROM tournaments WHERE id = ?1", args, &count, err);
    if (!status)
        status = db_int(db, "SELECT released FROM tournaments WHERE id = ?1", args, &released, err);
    *out = (log_marks){(int)count, (int)released};
    if (!status && count < 0)
        return cc_fail(err, CC_NOT_FOUND, "there is no such tournament");
    return status;
}

static cc_status require_saved(database *db, const char *id, stored_entry line, cc_error *err) {
    int64_t same = 0;
    cc_status status =
        db_int(db, "SELECT entry = ?3 FROM tournament_log WHERE tournament = ?1 AND seq = ?2",
               DB_ARGS(DB_TEXT(id), DB_INT(line.seq), DB_TEXT(line.entry)), &same, err);
    if (!status && !same)
        return cc_fail(err, CC_IO, "something else has written to the log of tournament %s", id);
    return status;
}

cc_status tournament_save_entry(database *db, const char *id, stored_entry line, cc_error *err) {
    log_marks marks;
    cc_status status = line.seq == 1 ? add_tournament(db, id, err) : CC_OK;
    if (!status && line.seq == 1)
        status = roles_save_creator(db, id, line.entry, err);
    if (!status)
        status = tournament_read_marks(db, id, &marks, err);
    if (status || line.seq != marks.count + 1)
        return status ? status : require_saved(db, id, line, err);
    status =
        db_run(db,
               "INSERT INTO tournament_log (tournament, seq, entry, game, file, checksum, "
               "clock_ms, revises)"
               " VALUES (?1, ?2, ?3, iif(?4 = '', NULL, ?3 ->> 'game'), nullif(?4, ''), ?5, ?6,"
               "  iif(coalesce(?3 -> 'struck', ?3 -> 'awarded', ?3 -> 'runs') IS NULL, NULL, 1))",
               DB_ARGS(DB_TEXT(id), DB_INT(line.seq), DB_TEXT(line.entry), DB_TEXT(line.file),
                       DB_INT(checksum_of(line.entry)), DB_INT(line.clock_ms)),
               err);
    return status ? status
                  : db_run(db, "UPDATE tournaments SET entries = ?2, summary = NULL WHERE id = ?1",
                           DB_ARGS(DB_TEXT(id), DB_INT(line.seq)), err);
}

cc_status tournament_save_summary(database *db, const char *id, int count, const char *summary,
                                  cc_error *err) {
    return db_run(
        db, "UPDATE tournaments SET summary = ?3, checksum = ?4 WHERE id = ?1 AND entries = ?2",
        DB_ARGS(DB_TEXT(id), DB_INT(count), DB_TEXT(summary), DB_INT(checksum_of(summary))), err);
}

cc_status tournament_clear_away(database *db, const char *id, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(id));
    cc_status status = db_run(db, "DELETE FROM tournament_log WHERE tournament = ?1", args, err);
    if (!status)
        status = db_run(db, "DELETE FROM roles WHERE tournament = ?1", args, err);
    return status ? status : db_run(db, "DELETE FROM tournaments WHERE id = ?1", args, err);
}

cc_status tournament_delete(database *db, const char *id, cc_error *err) {
    cc_status status = trophies_delete(db, id, err);
    if (!status)
        status = seasons_drop_event(db, id, err);
    return status ? status : tournament_clear_away(db, id, err);
}

cc_status tournament_save_outcome(database *db, const char *id, int count, const char *outcome,
                                  cc_error *err) {
    int64_t exists = 0;
    cc_status status =
        db_int(db, "SELECT 1 FROM tournaments WHERE id = ?1", DB_ARGS(DB_TEXT(id)), &exists, err);
    if (status || !exists)
        return status;
    status = trophies_save(db, id, count, outcome, err);
    return status ? status : seasons_save_outcome(db, id, outcome, err);
}

/* The text in the field `key`, or NULL if it fails the row's checksum. Version 1.0 wrote none. */
static const char *checked_text(const cJSON *row, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(row, key));
    const cJSON *checksum = cJSON_GetObjectItemCaseSensitive(row, "checksum");
    bool sound = text && (cJSON_IsNull(checksum) ||
                          cJSON_GetNumberValue(checksum) == (double)checksum_of(text));
    return sound ? text : NULL;
}

cc_status tournaments_list(database *db, cJSON *out, cc_error *err) {
    cc_status status =
        db_json_rows(db,
                     "SELECT json_object('id', id, 'summary', summary, 'checksum', checksum)"
                     " FROM tournaments ORDER BY place",
                     NULL, out, err);
    cJSON *row;
    cJSON_ArrayForEach(row, out) {
        if (!checked_text(row, "summary")) /* the log gives it again */
            cJSON_DeleteItemFromObject(row, "summary");
    }
    return status;
}

static cc_status pass_on_row(const cJSON *row, int seq, log_reader reader, cc_error *err) {
    stored_entry line = {.entry = checked_text(row, "entry"), .file = "", .clock_ms = -1};
    if (json_int(row, "seq", seq, seq, &line.seq, NULL) || line.seq != seq)
        return cc_fail(err, CC_INVALID, "it is missing");
    cJSON *entry = line.entry ? cJSON_Parse(line.entry) : NULL;
    if (!entry)
        return cc_fail(err, CC_INVALID, "it is not as it was written");
    json_string(row, "file", &line.file, NULL);
    json_int64(row, "clock_ms", 0, INT64_MAX / 2, &line.clock_ms, NULL);
    return reader.on_entry(reader.context, entry, line, err);
}

static cc_status read_chunk(database *db, const char *id, log_reader reader, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    log_marks marks; /* so that a deleted tournament is not taken for a damaged one */
    cc_status status = tournament_read_marks(db, id, &marks, err);
    if (!status)
        status = db_json_rows(
            db,
            "SELECT json_object('seq', seq, 'entry', entry, 'checksum', checksum, 'clock_ms', "
            "clock_ms,"
            "  'file', iif(?4, json(file) || '', NULL))"
            " FROM tournament_log WHERE tournament = ?1 AND seq > ?2 AND seq <= ?3 ORDER BY seq",
            DB_ARGS(DB_TEXT(id), DB_INT(reader.first), DB_INT(reader.end),
                    DB_INT(reader.with_files)),
            rows, err);
    const cJSON *row = cJSON_GetArrayItem(rows, 0);
    for (int seq = reader.first + 1; !status && seq <= reader.end; seq++) {
        cc_error why, damage;
        status = pass_on_row(row, seq, reader, &why);
        if (status == CC_NO_MEMORY) {
            status = cc_out_of_memory(err);
        } else if (status) {
            cc_describe(&damage, "entry %d in the log of tournament %s: %s", seq, id, why.message);
            status = db_report_damage(db, damage.message, err);
        }
        row = row ? row->next : NULL;
    }
    cJSON_Delete(rows);
    return status;
}

cc_status tournament_read_log(database *db, const char *id, log_reader reader, cc_error *err) {
    cc_status status = CC_OK;
    for (log_reader chunk = reader; !status && chunk.first < reader.end; chunk.first = chunk.end) {
        chunk.end = reader.end - chunk.first > READ_CHUNK ? chunk.first + READ_CHUNK : reader.end;
        status = read_chunk(db, id, chunk, err);
    }
    return status;
}

cc_status tournament_read_match_id(database *db, const char *id, int game, int64_t *match_id,
                                   cc_error *err) {
    return db_int(db, "SELECT match_id FROM tournament_log WHERE tournament = ?1 AND game = ?2",
                  DB_ARGS(DB_TEXT(id), DB_INT(game)), match_id, err);
}

cc_status tournament_read_unvoided_match_id(database *db, const char *id, int game,
                                            int64_t *match_id, cc_error *err) {
    return db_int(db,
                  "SELECT match_id FROM tournament_log l WHERE tournament = ?1 AND game = ?2"
                  " AND NOT " IS_VOIDED("l.match_id"),
                  DB_ARGS(DB_TEXT(id), DB_INT(game)), match_id, err);
}

/* Entrants are numbered in the order in which they entered, and a `link` gives one another id. */
cc_status tournaments_find_player(database *db, const char *player_id, cJSON *out, cc_error *err) {
    return db_json_rows(
        db,
        "WITH found AS MATERIALIZED (SELECT DISTINCT tournament FROM tournament_log"
        "  WHERE game IS NULL AND instr(entry, ?1)),"
        " ids AS MATERIALIZED (SELECT tournament, value ->> 'player' AS id,"
        "   row_number() OVER (PARTITION BY tournament ORDER BY seq, key) AS entrant"
        "  FROM tournament_log, json_each(entry, '$.entrants')"
        "  WHERE tournament IN found AND entry ->> 'type' = 'enter'"
        "  UNION ALL SELECT tournament, entry ->> 'player', entry ->> 'entrant' FROM tournament_log"
        "  WHERE tournament IN found AND entry ->> 'type' = 'link')"
        " SELECT json_object('id', tournament, 'aliases', json((SELECT json_group_array(other.id)"
        "  FROM ids own JOIN ids other USING (tournament, entrant)"
        "  WHERE own.tournament = found.tournament AND own.id = ?1 AND other.id != ?1))) FROM "
        "found",
        DB_ARGS(DB_TEXT(player_id)), out, err);
}

cc_status tournaments_find_caves_by(database *db, const char *player_id, cJSON *out,
                                    cc_error *err) {
    return db_json_rows(
        db,
        "WITH theirs AS MATERIALIZED (SELECT '" COMMUNITY_SET_ID "/' || number || '/' AS place"
        "  FROM published WHERE author_id = ?1)"
        " SELECT json_object('id', tournament, 'caves', json_group_array(DISTINCT place))"
        " FROM tournament_log CROSS JOIN theirs WHERE EXISTS (SELECT 1 FROM theirs)"
        "  AND instr(entry, '\"" COMMUNITY_SET_ID "/') AND instr(entry, '\"' || place)"
        " GROUP BY tournament",
        DB_ARGS(DB_TEXT(player_id)), out, err);
}

static cc_status erase_from_row(database *db, int64_t row, erasure gone, cc_error *err) {
    const db_value *args = DB_ARGS(DB_INT(row));
    cc_buffer entry = {0}, file = {0};
    cc_status status =
        db_text(db, "SELECT entry FROM tournament_log WHERE rowid = ?1", args, &entry, err);
    if (!status)
        status = db_text(db, "SELECT file FROM tournament_log WHERE rowid = ?1", args, &file, err);
    int64_t checksum = checksum_of(cc_buffer_text(&entry));
    erase_from_json_text(gone, &entry);
    erase_from_json_text(gone, &file);
    if (!status && (entry.failed || file.failed))
        status = cc_out_of_memory(err);
    /* An entry that was damaged must stay so. */
    if (!status)
        status = db_run(db,
                        "UPDATE tournament_log SET entry = ?2, file = nullif(?3, ''),"
                        "  checksum = iif(checksum = ?4, ?5, checksum) WHERE rowid = ?1",
                        DB_ARGS(DB_INT(row), DB_TEXT(cc_buffer_text(&entry)),
                                DB_TEXT(cc_buffer_text(&file)), DB_INT(checksum),
                                DB_INT(checksum_of(cc_buffer_text(&entry)))),
                        err);
    cc_buffer_free(&entry);
    cc_buffer_free(&file);
    return status;
}

/* A game's entry has its players' hashes, each of which starts with an id. */
cc_status tournament_erase_player(database *db, const char *id, erasure gone, cc_error *err) {
    char *aliases = cJSON_PrintUnformatted(gone.aliases);
    char *caves = cJSON_PrintUnformatted(gone.caves);
    cJSON *rows = cJSON_CreateArray();
    cc_status status = db_json_rows(
        db,
        "SELECT l.rowid FROM tournament_log l WHERE tournament = ?1 AND (instr(entry, ?2)"
        " OR EXISTS (SELECT 1 FROM json_each(?3) WHERE instr(entry, value))"
        " OR EXISTS (SELECT 1 FROM json_each(?4) WHERE instr(entry, value)"
        "  OR value = (file ->> '$.cave.set') || '/' || (file ->> '$.cave.number') || '/'))",
        DB_ARGS(DB_TEXT(id), DB_TEXT(gone.who->id), DB_TEXT(aliases), DB_TEXT(caves)), rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next)
        status = erase_from_row(db, (int64_t)row->valuedouble, gone, err);
    cJSON_Delete(rows);
    cJSON_free(aliases);
    cJSON_free(caves);
    return status ? status
                  : db_run(db, "UPDATE tournaments SET summary = NULL WHERE id = ?1",
                           DB_ARGS(DB_TEXT(id)), err);
}
