#include "server/store/caves/given_ids.h"

#include "server/base/json.h"

const char GIVEN_IDS_MIGRATION[] =
    "CREATE TABLE set_ids (id TEXT PRIMARY KEY, path TEXT NOT NULL, below TEXT NOT NULL,"
    "  set_key TEXT NOT NULL, title TEXT NOT NULL, sample TEXT NOT NULL);";

cc_status given_ids_read(database *db, cJSON *records, cc_error *err) {
    return db_json_rows(db,
                        "SELECT json_object('id', id, 'path', path, 'below', below, 'key', set_key,"
                        " 'title', title, 'sample', sample) FROM set_ids ORDER BY rowid",
                        NULL, records, err);
}

cc_status given_ids_save(database *db, const cJSON *records, cc_error *err) {
    cc_status status = CC_OK;
    for (const cJSON *each = cJSON_GetArrayItem(records, 0); !status && each; each = each->next)
        status =
            db_run(db,
                   "INSERT INTO set_ids VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE"
                   " SET path = ?2, below = ?3, set_key = ?4, title = ?5, sample = ?6",
                   DB_ARGS(DB_TEXT(json_text(each, "id")), DB_TEXT(json_text(each, "path")),
                           DB_TEXT(json_text(each, "below")), DB_TEXT(json_text(each, "key")),
                           DB_TEXT(json_text(each, "title")), DB_TEXT(json_text(each, "sample"))),
                   err);
    return status;
}
