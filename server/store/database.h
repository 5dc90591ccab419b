/* One SQLite connection. It blocks, so it belongs to a worker thread or a command. Values reach
 * SQL only as bound parameters. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/base/status.h"

typedef struct database database;

typedef struct {
    enum { DB_END, DB_INTEGER, DB_REAL, DB_STRING, DB_BLOB } type;
    int64_t integer;
    double real;
    const char *string; /* NULL binds NULL */
    cc_span blob;
} db_value;

#define DB_INT(value) ((db_value){.type = DB_INTEGER, .integer = (value)})
#define DB_DOUBLE(value) ((db_value){.type = DB_REAL, .real = (value)})
#define DB_TEXT(value) ((db_value){.type = DB_STRING, .string = (value)})
#define DB_BYTES(value) ((db_value){.type = DB_BLOB, .blob = (value)})
/* The values of ?1, ?2 and so on. Pass NULL where there are none. */
#define DB_ARGS(...) ((const db_value[]){__VA_ARGS__, {.type = DB_END}})

typedef enum { DB_READ_ONLY, DB_READ_WRITE } db_access;

/* Every failure of the disk or the file is CC_IO. */
cc_status db_open(const char *path, db_access access, database **out, cc_error *err);
/* Accepts NULL. */
void db_close(database *self);

/* Leaves nearly all caching of pages to the operating system. */
cc_status db_use_little_memory(database *self, cc_error *err);

/* For stored data that cannot be what was written. Returns CC_IO. The store logs it, and says that
 * storage is not ok for as long as the process runs. */
cc_status db_report_damage(database *self, const char *what, cc_error *err);
/* The first damage that this connection met, or NULL. Accepts NULL. */
const char *db_damage(const database *self);
/* Whether the latest failure was a clash with a key, which trying again cannot mend. */
bool db_broke_key(const database *self);

/* Any number of statements, with no parameters. */
cc_status db_script(database *self, const char *sql, cc_error *err);
cc_status db_run(database *self, const char *sql, const db_value *args, cc_error *err);

/* These read the first column of the first row. If there is none, or it is NULL, they succeed and
 * leave *out as it is. */
cc_status db_int(database *self, const char *sql, const db_value *args, int64_t *out,
                 cc_error *err);
cc_status db_double(database *self, const char *sql, const db_value *args, double *out,
                    cc_error *err);
cc_status db_text(database *self, const char *sql, const db_value *args, cc_buffer *out,
                  cc_error *err);
/* Appends the first column of every row to `out`, as int64_t. */
cc_status db_int_rows(database *self, const char *sql, const db_value *args, cc_buffer *out,
                      cc_error *err);
/* The column is JSON text. The caller frees *out. */
cc_status db_json(database *self, const char *sql, const db_value *args, cJSON **out,
                  cc_error *err);
/* Appends every row's JSON to `array`. */
cc_status db_json_rows(database *self, const char *sql, const db_value *args, cJSON *array,
                       cc_error *err);

/* Commits if `status` is CC_OK, and otherwise rolls back. Returns the first failure. */
cc_status db_end_transaction(database *self, cc_status status, cc_error *err);
