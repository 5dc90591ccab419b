#include "server/store/database.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/name_keys.h"

enum { BUSY_TIMEOUT_MS = 5000 };

typedef enum { ROW_WANTS_MORE, ROW_ENOUGH, ROW_DAMAGED } row_verdict;
typedef row_verdict row_reader(sqlite3_stmt *row, void *out);

struct database {
    sqlite3 *connection;
    cc_error damage; /* the first that was met; empty if none was */
    bool broke_key;
};

cc_status db_report_damage(database *self, const char *what, cc_error *err) {
    cc_error why;
    cc_describe(&why, "the database is damaged: %s", what);
    if (!db_damage(self))
        self->damage = why;
    return cc_fail(err, CC_IO, "%s", why.message);
}

const char *db_damage(const database *self) {
    return self && self->damage.message[0] ? self->damage.message : NULL;
}

bool db_broke_key(const database *self) {
    return self->broke_key;
}

/* SQLite calls a disk full only if a plain write finds it so. A quota, or no space for its shared
 * index, is a "disk I/O error", and a failed commit leaves no errno to tell by. */
static const char *describe_disk_failure(int code, int detail) {
    if (code == SQLITE_FULL)
        return "the disk is full";
    if (detail == SQLITE_IOERR_READ || detail == SQLITE_IOERR_SHORT_READ)
        return "the disk cannot be read";
    return code == SQLITE_IOERR ? "the disk is full, or cannot be written" : NULL;
}

static cc_status failure_of(database *self, cc_error *err) {
    int code = sqlite3_errcode(self->connection);
    int detail = sqlite3_extended_errcode(self->connection);
    self->broke_key = detail == SQLITE_CONSTRAINT_PRIMARYKEY ||
                      detail == SQLITE_CONSTRAINT_UNIQUE || detail == SQLITE_CONSTRAINT_FOREIGNKEY;
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT)
        return db_report_damage(self, sqlite3_errmsg(self->connection), err);
    /* We store only sound JSON, and SQLite has no code of its own for any other. */
    if (strcmp(sqlite3_errmsg(self->connection), "malformed JSON") == 0)
        return db_report_damage(self, "malformed JSON", err);
    const char *of_disk = describe_disk_failure(code, detail);
    return cc_fail(err, CC_IO, "%s", of_disk ? of_disk : sqlite3_errmsg(self->connection));
}

/* name_key(NAME, 0 or 1), for migrating the names that were stored without their keys. */
static void sql_name_key(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    name_keys keys = name_keys_of(name ? name : "");
    sqlite3_result_text(context, keys.key[sqlite3_value_int(values[1]) != 0], -1, SQLITE_TRANSIENT);
}

cc_status db_open(const char *path, db_access access, database **out, cc_error *err) {
    int flags =
        access == DB_READ_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    database *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    if (sqlite3_open_v2(path, &self->connection, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        cc_status status = failure_of(self, err);
        db_close(self);
        *out = NULL;
        return status;
    }
    sqlite3_create_function(self->connection, "name_key", 2, SQLITE_UTF8, NULL, sql_name_key, NULL,
                            NULL);
    sqlite3_busy_timeout(self->connection, BUSY_TIMEOUT_MS);
    return CC_OK;
}

void db_close(database *self) {
    if (self)
        sqlite3_close(self->connection);
    free(self);
}

cc_status db_script(database *self, const char *sql, cc_error *err) {
    if (sqlite3_exec(self->connection, sql, NULL, NULL, NULL) != SQLITE_OK)
        return failure_of(self, err);
    return CC_OK;
}

cc_status db_use_little_memory(database *self, cc_error *err) {
    return db_script(self, "PRAGMA cache_size = -256", err); /* KiB */
}

static int bind_value(sqlite3_stmt *statement, int number, const db_value *value) {
    if (value->type == DB_INTEGER)
        return sqlite3_bind_int64(statement, number, value->integer);
    if (value->type == DB_REAL)
        return sqlite3_bind_double(statement, number, value->real);
    if (value->type == DB_BLOB)
        return sqlite3_bind_blob64(statement, number, value->blob.bytes, value->blob.size,
                                   SQLITE_STATIC);
    return sqlite3_bind_text(statement, number, value->string, -1, SQLITE_STATIC);
}

static cc_status query(database *self, const char *sql, const db_value *args, row_reader *read,
                       void *out, cc_error *err) {
    sqlite3_stmt *statement;
    int code = sqlite3_prepare_v2(self->connection, sql, -1, &statement, NULL);
    for (int i = 0; code == SQLITE_OK && args && args[i].type != DB_END; i++)
        code = bind_value(statement, i + 1, &args[i]);
    /* Runs to the end even when the reader has had enough, or RETURNING could hide a failure. */
    row_verdict verdict = read ? ROW_WANTS_MORE : ROW_ENOUGH;
    while (code == SQLITE_OK || code == SQLITE_ROW) {
        code = sqlite3_step(statement);
        if (code == SQLITE_ROW && verdict == ROW_WANTS_MORE &&
            sqlite3_column_type(statement, 0) != SQLITE_NULL)
            verdict = read(statement, out);
    }
    cc_status status = code == SQLITE_DONE ? CC_OK : failure_of(self, err);
    sqlite3_finalize(statement);
    return verdict == ROW_DAMAGED
               ? db_report_damage(self, "a row is not the JSON that was stored", err)
               : status;
}

static row_verdict read_int(sqlite3_stmt *row, void *out) {
    *(int64_t *)out = sqlite3_column_int64(row, 0);
    return ROW_ENOUGH;
}

static row_verdict append_int(sqlite3_stmt *row, void *out) {
    int64_t value = sqlite3_column_int64(row, 0);
    cc_buffer_append(out, &value, sizeof value);
    return ROW_WANTS_MORE;
}

static row_verdict read_double(sqlite3_stmt *row, void *out) {
    *(double *)out = sqlite3_column_double(row, 0);
    return ROW_ENOUGH;
}

static row_verdict read_text(sqlite3_stmt *row, void *out) {
    const unsigned char *text = sqlite3_column_text(row, 0);
    cc_buffer_append(out, text, (size_t)sqlite3_column_bytes(row, 0));
    return ROW_ENOUGH;
}

static row_verdict read_json(sqlite3_stmt *row, void *out) {
    *(cJSON **)out = cJSON_Parse((const char *)sqlite3_column_text(row, 0));
    return *(cJSON **)out ? ROW_ENOUGH : ROW_DAMAGED;
}

static row_verdict append_json(sqlite3_stmt *row, void *array) {
    cJSON *item = cJSON_Parse((const char *)sqlite3_column_text(row, 0));
    cJSON_AddItemToArray(array, item);
    return item ? ROW_WANTS_MORE : ROW_DAMAGED;
}

cc_status db_run(database *self, const char *sql, const db_value *args, cc_error *err) {
    return query(self, sql, args, NULL, NULL, err);
}

cc_status db_int(database *self, const char *sql, const db_value *args, int64_t *out,
                 cc_error *err) {
    return query(self, sql, args, read_int, out, err);
}

cc_status db_double(database *self, const char *sql, const db_value *args, double *out,
                    cc_error *err) {
    return query(self, sql, args, read_double, out, err);
}

cc_status db_text(database *self, const char *sql, const db_value *args, cc_buffer *out,
                  cc_error *err) {
    cc_status status = query(self, sql, args, read_text, out, err);
    return !status && out->failed ? cc_out_of_memory(err) : status;
}

cc_status db_int_rows(database *self, const char *sql, const db_value *args, cc_buffer *out,
                      cc_error *err) {
    cc_status status = query(self, sql, args, append_int, out, err);
    return !status && out->failed ? cc_out_of_memory(err) : status;
}

cc_status db_json(database *self, const char *sql, const db_value *args, cJSON **out,
                  cc_error *err) {
    return query(self, sql, args, read_json, out, err);
}

cc_status db_json_rows(database *self, const char *sql, const db_value *args, cJSON *array,
                       cc_error *err) {
    return query(self, sql, args, append_json, array, err);
}

cc_status db_end_transaction(database *self, cc_status status, cc_error *err) {
    if (!status)
        status = db_script(self, "COMMIT", err);
    if (!sqlite3_get_autocommit(self->connection))
        db_script(self, "ROLLBACK", NULL);
    return status;
}
