#include "server/store/people/synced.h"

#include <string.h>

#include "server/base/secret.h"
#include "server/base/text.h"

const char SYNCED_MIGRATION[] =
    "CREATE TABLE synced (player_id TEXT NOT NULL REFERENCES players, key TEXT NOT NULL,"
    "  revision TEXT NOT NULL, bytes INTEGER NOT NULL, text TEXT NOT NULL,"
    "  UNIQUE (player_id, key));";

#define AT_PLACE " FROM synced WHERE player_id = ?1 AND key = ?2"

cc_status synced_list(database *db, const char *player_id, cJSON *items, cc_error *err) {
    return db_json_rows(
        db, "SELECT json_object('key', key, 'revision', revision) FROM synced WHERE player_id = ?1",
        DB_ARGS(DB_TEXT(player_id)), items, err);
}

cc_status synced_read(database *db, synced_place at, cc_buffer *out, cc_error *err) {
    cc_status status =
        db_text(db, "SELECT json_object('revision', revision, 'text', text)" AT_PLACE,
                DB_ARGS(DB_TEXT(at.player_id), DB_TEXT(at.key)), out, err);
    return status || out->size ? status : cc_fail(err, CC_NOT_FOUND, "there is no such item");
}

static cc_status add(database *db, synced_place at, const char *text, const char *revision,
                     cc_error *err) {
    int64_t added = 0;
    cc_status status =
        db_int(db,
               "REPLACE INTO synced SELECT ?1, ?2, ?3, ?4, ?5 WHERE (SELECT count(*) < ?6"
               "  AND total(bytes) + ?4 <= ?7 FROM synced WHERE player_id = ?1 AND key != ?2)"
               " RETURNING 1",
               DB_ARGS(DB_TEXT(at.player_id), DB_TEXT(at.key), DB_TEXT(revision),
                       DB_INT((int64_t)strlen(text)), DB_TEXT(text), DB_INT(SYNCED_COUNT_LIMIT),
                       DB_INT(SYNCED_MIB_LIMIT << 20)),
               &added, err);
    if (!status && !added)
        return cc_fail(err, CC_LIMIT, "an account keeps at most %d drafts and %d MiB; delete some",
                       SYNCED_COUNT_LIMIT, SYNCED_MIB_LIMIT);
    return status;
}

cc_status synced_write(database *db, synced_place at, const char *base, const char *text,
                       char revision[SYNCED_REVISION_SIZE], cc_error *err) {
    char hash[SHA256_HEX_SIZE] = "";
    if (text)
        sha256_hex(text_span(text), hash);
    text_copy(revision, SYNCED_REVISION_SIZE, hash);
    int64_t allowed = 0;
    cc_status status =
        db_int(db, "SELECT ifnull((SELECT revision" AT_PLACE "), '') IN (?3, ?4)",
               DB_ARGS(DB_TEXT(at.player_id), DB_TEXT(at.key), DB_TEXT(base), DB_TEXT(revision)),
               &allowed, err);
    if (status || !allowed)
        return status ? status : cc_fail(err, CC_CONFLICT, "another device has changed it");
    return text ? add(db, at, text, revision, err)
                : db_run(db, "DELETE" AT_PLACE, DB_ARGS(DB_TEXT(at.player_id), DB_TEXT(at.key)),
                         err);
}
