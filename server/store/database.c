#include "server/store/database.h"

#include <sqlite3.h>

enum { BUSY_TIMEOUT_MS = 5000 };

/* False stops the rows. */
typedef bool row_reader(sqlite3_stmt *row, void *out);

static sqlite3 *connection_of(database *self) {
    return (sqlite3 *)self;
}

static cc_status failure_of(sqlite3 *connection, cc_error *err) {
    int code = sqlite3_errcode(connection);
    bool unsound = code == SQLITE_NOTADB || code == SQLITE_CORRUPT;
    return cc_fail(err, unsound ? CC_INVALID : CC_IO, "%s", sqlite3_errmsg(connection));
}

cc_status db_open(const char *path, db_access access, database **out, cc_error *err) {
    int flags =
        access == DB_READ_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    sqlite3 *connection;
    *out = NULL;
    if (sqlite3_open_v2(path, &connection, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        cc_status status = failure_of(connection, err);
        sqlite3_close(connection);
        return status;
    }
    sqlite3_busy_timeout(connection, BUSY_TIMEOUT_MS);
    *out = (database *)connection;
    return CC_OK;
}

void db_close(database *self) {
    sqlite3_close(connection_of(self));
}

cc_status db_script(database *self, const char *sql, cc_error *err) {
    if (sqlite3_exec(connection_of(self), sql, NULL, NULL, NULL) != SQLITE_OK)
        return failure_of(connection_of(self), err);
    return CC_OK;
}

static int bind_value(sqlite3_stmt *statement, int number, const db_value *value) {
    if (value->type == DB_INTEGER)
        return sqlite3_bind_int64(statement, number, value->integer);
    if (value->type == DB_REAL)
        return sqlite3_bind_double(statement, number, value->real);
    return sqlite3_bind_text(statement, number, value->string, -1, SQLITE_STATIC);
}

static cc_status query(database *self, const char *sql, const db_value *args, row_reader *read,
                       void *out, cc_error *err) {
    sqlite3_stmt *statement;
    int code = sqlite3_prepare_v2(connection_of(self), sql, -1, &statement, NULL);
    for (int i = 0; code == SQLITE_OK && args && args[i].type != DB_END; i++)
        code = bind_value(statement, i + 1, &args[i]);
    /* Runs to the end even when the reader has had enough, or RETURNING could hide a failure. */
    for (bool wanted = read != NULL; code == SQLITE_OK || code == SQLITE_ROW;) {
        code = sqlite3_step(statement);
        if (code == SQLITE_ROW && wanted && sqlite3_column_type(statement, 0) != SQLITE_NULL)
            wanted = read(statement, out);
    }
    cc_status status = code == SQLITE_DONE ? CC_OK : failure_of(connection_of(self), err);
    sqlite3_finalize(statement);
    return status;
}

static bool read_int(sqlite3_stmt *row, void *out) {
    *(int64_t *)out = sqlite3_column_int64(row, 0);
    return false;
}

static bool read_double(sqlite3_stmt *row, void *out) {
    *(double *)out = sqlite3_column_double(row, 0);
    return false;
}

static bool read_text(sqlite3_stmt *row, void *out) {
    const unsigned char *text = sqlite3_column_text(row, 0);
    cc_buffer_append(out, text, (size_t)sqlite3_column_bytes(row, 0));
    return false;
}

static bool read_json(sqlite3_stmt *row, void *out) {
    *(cJSON **)out = cJSON_Parse((const char *)sqlite3_column_text(row, 0));
    return false;
}

static bool append_json(sqlite3_stmt *row, void *array) {
    cJSON_AddItemToArray(array, cJSON_Parse((const char *)sqlite3_column_text(row, 0)));
    return true;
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
    if (!sqlite3_get_autocommit(connection_of(self)))
        db_script(self, "ROLLBACK", NULL);
    return status;
}
