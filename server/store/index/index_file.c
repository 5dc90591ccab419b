#include "server/store/index/index_file.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/cave/limits.h"
#include "server/base/log.h"
#include "server/base/text.h"
#include "server/caves/cave_facts.h"
#include "server/caves/set_file.h"

_Static_assert(CC_MAX_CAVES < 1 << INDEX_NUMBER_BITS, "a cave's number fits in its id");

/* Raise the number with any change to the tables, or to what reading a file gives. */
#define FORMAT "2 of cavecast " CAVECAST_VERSION

/* Trigrams find a word anywhere in a text. The texts come folded. */
static const char SCHEMA[] =
    "BEGIN;"
    "CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT, content TEXT) WITHOUT ROWID;"
    "CREATE TABLE contents (content TEXT PRIMARY KEY, summary TEXT);"
    "CREATE TABLE editions (id INTEGER PRIMARY KEY AUTOINCREMENT, facts TEXT);"
    "CREATE TABLE sources (id INTEGER PRIMARY KEY, file_name TEXT, bytes BLOB);"
    "CREATE TABLE caves (id INTEGER PRIMARY KEY, object TEXT);"
    "CREATE TABLE cave_rows (id INTEGER PRIMARY KEY, fields TEXT);"
    "CREATE VIRTUAL TABLE cave_words USING fts5 (words, tokenize = 'trigram case_sensitive 1',"
    "  columnsize = 0);"
    "CREATE TABLE format (name TEXT); INSERT INTO format VALUES ('" FORMAT "');"
    "COMMIT";

static void remove_files(const char *path) {
    static const char *const ENDINGS[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < CC_COUNT_OF(ENDINGS); i++) {
        char name[PATH_MAX];
        if (snprintf(name, sizeof name, "%s%s", path, ENDINGS[i]) < PATH_MAX)
            unlink(name);
    }
}

/* CC_UNSUPPORTED if it must be replaced. A power cut may undo the last writes, but no more.
 * Checkpoints are small, since saving a game may have to wait for the disk to finish one. */
static cc_status prepare(database *db, cc_error *err) {
    int64_t tables = 0, current = 0;
    cc_status status = db_script(db,
                                 "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                                 " PRAGMA wal_autocheckpoint = 200",
                                 err);
    if (!status)
        status = db_use_little_memory(db, err);
    if (!status)
        status = db_int(db, "SELECT count(*) FROM sqlite_schema", NULL, &tables, err);
    if (status)
        return db_damage(db) ? CC_UNSUPPORTED : status;
    if (tables == 0)
        return db_script(db, SCHEMA, err);
    db_int(db, "SELECT name = '" FORMAT "' FROM format", NULL, &current, NULL);
    return current ? CC_OK : cc_fail(err, CC_UNSUPPORTED, "another version made it");
}

static cc_status open_prepared(const char *path, database **out, cc_error *err) {
    cc_status status = db_open(path, DB_READ_WRITE, out, err);
    if (!status && (status = prepare(*out, err))) {
        db_close(*out);
        *out = NULL;
    }
    return status;
}

cc_status index_open_to_write(const char *path, database **out, cc_error *err) {
    cc_status status = open_prepared(path, out, err);
    if (status != CC_UNSUPPORTED)
        return status;
    log_info("making %s anew: %s", path, err->message);
    remove_files(path);
    return open_prepared(path, out, err);
}

cc_status index_open_in_memory(database **out, cc_error *err) {
    return open_prepared(":memory:", out, err);
}

cc_status index_connect(const char *path, database **db, cc_error *err) {
    if (*db)
        return CC_OK;
    cc_status status = db_open(path, DB_READ_ONLY, db, err);
    return status ? status : db_use_little_memory(*db, err);
}

void index_remove_if_damaged(const char *path, const database *db) {
    if (db_damage(db) && unlink(path) == 0)
        log_error("%s: %s; a restart will make it anew", path, db_damage(db));
}

cc_status index_summary_of_file(database *db, const char *path, const char *stamp, cJSON **out,
                                cc_error *err) {
    return db_json(db,
                   "SELECT summary FROM files JOIN contents USING (content)"
                   " WHERE path = ?1 AND stamp = ?2 AND stamp != ''",
                   DB_ARGS(DB_TEXT(path), DB_TEXT(stamp)), out, err);
}

cc_status index_summary_of_content(database *db, const char *content, cJSON **out, cc_error *err) {
    return db_json(db, "SELECT summary FROM contents WHERE content = ?1", DB_ARGS(DB_TEXT(content)),
                   out, err);
}

/* ?1 is `key`, and ?2 the JSON. */
static cc_status run_with_json(database *db, const char *sql, db_value key, const cJSON *json,
                               cc_error *err) {
    char *text = cJSON_PrintUnformatted(json);
    cc_status status =
        text ? db_run(db, sql, DB_ARGS(key, DB_TEXT(text)), err) : cc_out_of_memory(err);
    cJSON_free(text);
    return status;
}

cc_status index_add_content(database *db, const char *content, const cJSON *summary,
                            cc_error *err) {
    return run_with_json(db, "REPLACE INTO contents VALUES (?1, ?2)", DB_TEXT(content), summary,
                         err);
}

cc_status index_note_file(database *db, const char *path, const char *stamp, const char *content,
                          cc_error *err) {
    return db_run(db, "REPLACE INTO files VALUES (?1, ?2, ?3)",
                  DB_ARGS(DB_TEXT(path), DB_TEXT(stamp), DB_TEXT(content)), err);
}

cc_status index_keep_files(database *db, const cJSON *paths, cc_buffer *unused, cc_error *err) {
    cc_status status =
        run_with_json(db, "DELETE FROM files WHERE path NOT IN (SELECT value FROM json_each(?2))",
                      DB_INT(0), paths, err);
    if (!status)
        status = db_script(
            db, "DELETE FROM contents WHERE content NOT IN (SELECT content FROM files)", err);
    return status
               ? status
               : db_int_rows(db,
                             "SELECT id FROM editions WHERE id NOT IN (SELECT value ->> 'edition'"
                             " FROM contents, json_each(summary, '$.sets'))",
                             NULL, unused, err);
}

cc_status index_add_edition(database *db, const cJSON *facts, int64_t *edition, cc_error *err) {
    cc_status status =
        run_with_json(db, "INSERT INTO editions VALUES (?1, ?2)", DB_TEXT(NULL), facts, err);
    return status ? status : db_int(db, "SELECT last_insert_rowid()", NULL, edition, err);
}

/* The caller frees it. */
static char *words_of(const cc_cave *cave) {
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%s %s", cave->name, cave->author);
    char *folded = text.failed ? NULL : text_fold_plain(cc_buffer_text(&text));
    cc_buffer_free(&text);
    return folded;
}

static cc_status add_cave(database *db, int64_t id, const cave_ref *cave, const char *set_keys,
                          cc_error *err) {
    static const char *const FIELDS[] = {"key",  "name",   "author",   "playable",
                                         "date", "levels", "elements", "difficulty"};
    static const char *const CHANGEABLE[] = {"set", "set_name", "count", "difficulty"};
    cJSON *object = cave_json_with_facts(cave, set_keys), *row = cJSON_CreateObject();
    char *words = words_of(cave->cave);
    for (size_t i = 0; i < CC_COUNT_OF(FIELDS); i++)
        cJSON_AddItemToObject(row, FIELDS[i],
                              cJSON_Duplicate(cJSON_GetObjectItem(object, FIELDS[i]), true));
    for (size_t i = 0; i < CC_COUNT_OF(CHANGEABLE); i++)
        cJSON_DeleteItemFromObject(object, CHANGEABLE[i]);
    cJSON_AddNumberToObject(row, "number", cave->number);
    cc_status status =
        cJSON_AddStringToObject(row, "words", words)
            ? run_with_json(db, "INSERT INTO caves VALUES (?1, ?2)", DB_INT(id), object, err)
            : cc_out_of_memory(err);
    if (!status)
        status = run_with_json(db, "INSERT INTO cave_rows VALUES (?1, ?2)", DB_INT(id), row, err);
    if (!status)
        status = db_run(db, "INSERT INTO cave_words (rowid, words) VALUES (?1, ?2)",
                        DB_ARGS(DB_INT(id), DB_TEXT(words)), err);
    free(words);
    cJSON_Delete(row);
    cJSON_Delete(object);
    return status;
}

static cc_status remove_caves(database *db, int64_t first_id, int64_t last_id, cc_error *err) {
    static const char *const STEPS[] = {
        "DELETE FROM cave_words WHERE rowid BETWEEN ?1 AND ?2",
        "DELETE FROM cave_rows WHERE id BETWEEN ?1 AND ?2",
        "DELETE FROM caves WHERE id BETWEEN ?1 AND ?2",
    };
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(STEPS); i++)
        status = db_run(db, STEPS[i], DB_ARGS(DB_INT(first_id), DB_INT(last_id)), err);
    return status;
}

cc_status index_put_cave(database *db, int64_t edition, int number, const cave_ref *cave,
                         const char *set_keys, cc_error *err) {
    int64_t id = index_id_base(edition) + number;
    cc_status status = remove_caves(db, id, id, err);
    return status || !cave ? status : add_cave(db, id, cave, set_keys, err);
}

cc_status index_add_set(database *db, const catalog_set *set, cc_span source, int64_t *edition,
                        cc_error *err) {
    cJSON *facts = set_facts_json(set->caves);
    cc_status status = db_script(db, "BEGIN IMMEDIATE", err);
    if (!status)
        status = index_add_edition(db, facts, edition, err);
    cJSON_Delete(facts);
    if (!status)
        status =
            db_run(db, "INSERT INTO sources VALUES (?1, ?2, ?3)",
                   DB_ARGS(DB_INT(*edition), DB_TEXT(basename(set->path)), DB_BYTES(source)), err);
    for (int number = 1; !status && number <= set->cave_count; number++) {
        cave_ref cave = catalog_cave(set, number);
        status = add_cave(db, index_id_base(*edition) + number, &cave, set->caves->other_keys, err);
    }
    return db_end_transaction(db, status, err);
}

cc_status index_remove_edition(database *db, int64_t edition, cc_error *err) {
    const db_value *id = DB_ARGS(DB_INT(edition));
    cc_status status = db_script(db, "BEGIN IMMEDIATE", err);
    if (!status)
        status = remove_caves(db, index_id_base(edition), index_id_base(edition + 1) - 1, err);
    if (!status)
        status = db_run(db, "DELETE FROM sources WHERE id = ?1", id, err);
    if (!status)
        status = db_run(db, "DELETE FROM editions WHERE id = ?1", id, err);
    return db_end_transaction(db, status, err);
}

/* The source stands for the texts. */
static size_t estimate_bytes(const cc_cave_set *set, size_t source_bytes) {
    size_t bytes = sizeof *set + source_bytes;
    for (const cc_cave *cave = set->caves; cave < set->caves + set->cave_count; cave++) {
        bytes += sizeof *cave + (size_t)cave->object_count * sizeof *cave->objects;
        bytes += cave->map ? (size_t)cave->width * (size_t)cave->height : 0;
        for (int i = 0; i < cave->replay_count; i++)
            bytes += (size_t)cave->replays[i].moves.run_count * sizeof *cave->replays->moves.runs;
    }
    return bytes;
}

cc_status index_load_set(database *db, int64_t edition, cc_cave_set **out, size_t *bytes,
                         cc_error *err) {
    const db_value *id = DB_ARGS(DB_INT(edition));
    cc_buffer name = {0}, source = {0};
    *out = NULL;
    cc_status status = db_text(db, "SELECT file_name FROM sources WHERE id = ?1", id, &name, err);
    if (!status)
        status = db_text(db, "SELECT bytes FROM sources WHERE id = ?1", id, &source, err);
    if (!status)
        status = set_file_read(cc_buffer_span(&source), cc_buffer_text(&name), NULL, out, err);
    if (status == CC_INVALID)
        status = db_report_damage(db, "a set is not the one that was stored", err);
    if (*out)
        *bytes = estimate_bytes(*out, source.size);
    cc_buffer_free(&name);
    cc_buffer_free(&source);
    return status;
}

cc_status index_read_set(database *db, int64_t edition, cJSON **out, cc_error *err) {
    *out = NULL;
    cc_status status =
        db_json(db, "SELECT facts FROM editions WHERE id = ?1", DB_ARGS(DB_INT(edition)), out, err);
    return status || *out ? status : db_report_damage(db, "a set is missing", err);
}

cc_status index_read_cave(database *db, int64_t edition, int number, cc_buffer *out,
                          cc_error *err) {
    cc_status status = db_text(db, "SELECT object FROM caves WHERE id = ?1",
                               DB_ARGS(DB_INT(index_id_base(edition) + number)), out, err);
    return status || out->size ? status : db_report_damage(db, "a cave is missing", err);
}

cc_status index_read_rows(database *db, int64_t edition, int first, int last, cJSON *rows,
                          cc_error *err) {
    int64_t base = index_id_base(edition);
    return db_json_rows(db, "SELECT fields FROM cave_rows WHERE id BETWEEN ?1 AND ?2",
                        DB_ARGS(DB_INT(base + first), DB_INT(base + last)), rows, err);
}

cc_status index_find_word(database *db, const char *word, int limit, cc_buffer *ids,
                          cc_error *err) {
    return db_int_rows(db,
                       "SELECT rowid FROM cave_words WHERE cave_words MATCH printf('\"%w\"', ?1)"
                       " ORDER BY rowid LIMIT ?2",
                       DB_ARGS(DB_TEXT(word), DB_INT(limit)), ids, err);
}
