#include "server/store/caves/published.h"

#include "core/cave/limits.h"

const char PUBLISHED_MIGRATION[] =
    "CREATE TABLE published (number INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  author_id TEXT NOT NULL REFERENCES players, version INTEGER NOT NULL DEFAULT 1,"
    "  removed INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX published_by_author ON published (author_id);"
    "CREATE TABLE published_versions (number INTEGER NOT NULL REFERENCES published,"
    "  version INTEGER NOT NULL, name TEXT NOT NULL,"
    "  published_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')), bdcff TEXT NOT NULL,"
    "  PRIMARY KEY (number, version));";

enum { VERSION_LIMIT = 1000 };

static cc_status not_yours(int number, cc_error *err) {
    return cc_fail(err, CC_NOT_FOUND, "you have no published cave %d", number);
}

#define PLAYED_ON_IT                                                                               \
    "(SELECT id FROM matches m WHERE set_id = '" COMMUNITY_SET_ID "' AND cave_number = ?1"         \
    " AND NOT EXISTS (SELECT 1 FROM tournament_log WHERE match_id = m.id))"

/* Numbers are in links, so one is used again only when there is no other. Games on the removed
 * cave become games on a draft, which keeps them as private as they were. */
static cc_status free_a_number(database *db, int64_t *number, cc_error *err) {
    static const char *const STEPS[] = {
        "UPDATE replays SET file = json_set(file, '$.cave.set', '" DRAFT_SET_ID "')"
        " WHERE match_id IN " PLAYED_ON_IT,
        "UPDATE matches SET set_id = '" DRAFT_SET_ID "' WHERE id IN " PLAYED_ON_IT,
        "DELETE FROM published_versions WHERE number = ?1",
        "DELETE FROM published WHERE number = ?1",
    };
    *number = 0;
    cc_status status =
        db_int(db, "SELECT min(number) FROM published WHERE removed", NULL, number, err);
    if (!status && !*number)
        return cc_fail(err, CC_CONFLICT, "this server has its %d published caves", CC_MAX_CAVES);
    for (size_t i = 0; !status && i < CC_COUNT_OF(STEPS); i++)
        status = db_run(db, STEPS[i], DB_ARGS(DB_INT(*number)), err);
    return status;
}

static cc_status claim_number(database *db, publication *cave, cc_error *err) {
    const db_value *author = DB_ARGS(DB_TEXT(cave->author->id));
    int64_t own = 0, number = 0;
    cc_status status =
        db_int(db, "SELECT count(*) FROM published WHERE author_id = ?1 AND NOT removed", author,
               &own, err);
    if (!status && own >= cave->limit)
        return cc_fail(err, CC_CONFLICT, "an author may publish %d caves here; withdraw one first",
                       cave->limit);
    if (!status)
        status = db_int(db, "SELECT ifnull(max(number), 0) + 1 FROM published", NULL, &number, err);
    if (!status && number > CC_MAX_CAVES)
        status = free_a_number(db, &number, err);
    if (!status)
        status = db_run(db, "INSERT INTO published (number, author_id) VALUES (?1, ?2)",
                        DB_ARGS(DB_INT(number), DB_TEXT(cave->author->id)), err);
    cave->number = (int)number;
    cave->version = 1;
    return status;
}

static cc_status claim_version(database *db, publication *cave, cc_error *err) {
    int64_t version = 0;
    cc_status status =
        db_int(db,
               "UPDATE published SET version = version + 1"
               " WHERE number = ?1 AND author_id = ?2 AND NOT removed RETURNING version",
               DB_ARGS(DB_INT(cave->number), DB_TEXT(cave->author->id)), &version, err);
    if (!status && version > VERSION_LIMIT)
        return cc_fail(err, CC_CONFLICT, "a cave has at most %d versions", VERSION_LIMIT);
    cave->version = (int)version;
    return status || version ? status : not_yours(cave->number, err);
}

cc_status published_add(database *db, publication *cave, cc_error *err) {
    cc_status status = cave->number ? claim_version(db, cave, err) : claim_number(db, cave, err);
    if (status)
        return status;
    return db_run(db,
                  "INSERT INTO published_versions (number, version, name, bdcff)"
                  " VALUES (?1, ?2, ?3, ?4)",
                  DB_ARGS(DB_INT(cave->number), DB_INT(cave->version), DB_TEXT(cave->name),
                          DB_TEXT(cave->bdcff)),
                  err);
}

cc_status published_remove(database *db, int number, const char *author_id, cc_error *err) {
    int64_t removed = 0;
    cc_status status = db_int(db,
                              "UPDATE published SET removed = 1 WHERE number = ?1 AND NOT removed"
                              " AND author_id = ifnull(?2, author_id) RETURNING 1",
                              DB_ARGS(DB_INT(number), DB_TEXT(author_id)), &removed, err);
    if (status || removed)
        return status;
    return author_id ? not_yours(number, err)
                     : cc_fail(err, CC_NOT_FOUND, "there is no published cave %d", number);
}

#define ON_OFFER " FROM published JOIN published_versions USING (number, version) WHERE NOT removed"

cc_status published_next(database *db, int *number, cc_buffer *bdcff, cc_error *err) {
    int64_t next = 0;
    cc_status status =
        db_int(db, "SELECT min(number) FROM published WHERE number > ?1 AND NOT removed",
               DB_ARGS(DB_INT(*number)), &next, err);
    *number = (int)next;
    return status ? status
                  : db_text(db, "SELECT bdcff" ON_OFFER " AND number = ?1", DB_ARGS(DB_INT(next)),
                            bdcff, err);
}

cc_status query_published(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    *out = cJSON_CreateObject();
    cJSON_AddBoolToObject(*out, "enabled", terms->limit > 0);
    cJSON_AddNumberToObject(*out, "limit", terms->limit);
    return db_json_rows(db,
                        "SELECT json_object('set', ?2, 'number', number, 'version', version,"
                        "  'name', name, 'published_at', published_at)" ON_OFFER
                        " AND author_id = ?1 ORDER BY number DESC",
                        DB_ARGS(DB_TEXT(terms->player_id), DB_TEXT(COMMUNITY_SET_ID)),
                        cJSON_AddArrayToObject(*out, "items"), err);
}

cc_status published_read_author(database *db, int number, char author_id[PLAYER_ID_SIZE],
                                cc_error *err) {
    cc_buffer id = {0};
    cc_status status = db_text(db, "SELECT author_id FROM published WHERE number = ?1",
                               DB_ARGS(DB_INT(number)), &id, err);
    text_copy(author_id, PLAYER_ID_SIZE, cc_buffer_text(&id));
    cc_buffer_free(&id);
    return status;
}
