#include "server/store/caves/site.h"

const char SITE_MIGRATION[] =
    "CREATE TABLE site (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;";

cc_status site_read(database *db, cJSON **out, cc_error *err) {
    return db_json(db, "SELECT json_group_object(key, value) FROM site WHERE value != ''", NULL,
                   out, err);
}

cc_status site_write(database *db, const char *key, const char *value, cc_error *err) {
    return db_run(db, "REPLACE INTO site VALUES (?1, ?2)", DB_ARGS(DB_TEXT(key), DB_TEXT(value)),
                  err);
}
