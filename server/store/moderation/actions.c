#include "server/store/moderation/actions.h"

const char ACTIONS_MIGRATION[] =
    "CREATE TABLE actions (id INTEGER PRIMARY KEY,"
    "  at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')), role TEXT NOT NULL,"
    "  actor_id TEXT, subject_id TEXT, method TEXT NOT NULL, route TEXT NOT NULL,"
    "  path TEXT NOT NULL, body TEXT);";

cc_status action_save(database *db, const logged_action *action, cc_error *err) {
    return db_run(db,
                  "INSERT INTO actions (role, actor_id, subject_id, method, route, path, body)"
                  " VALUES (?1, nullif(?2, ''), nullif(?3, ''), ?4, ?5, ?6, ?7)",
                  DB_ARGS(DB_TEXT(action->role), DB_TEXT(action->actor_id),
                          DB_TEXT(action->subject_id), DB_TEXT(action->method),
                          DB_TEXT(action->route), DB_TEXT(action->path), DB_TEXT(action->body)),
                  err);
}

#define FILTERED " FROM actions a WHERE ?1 IN ('', role) AND ?2 IN ('', subject_id)"
#define PERSON(id)                                                                                 \
    "iif(" id " IS NULL, NULL, json_object('player', " id ","                                      \
    " 'name', (SELECT name FROM players WHERE players.id = " id ")))"
#define ACTOR PERSON("actor_id")
#define SUBJECT PERSON("subject_id")
#define ACTION_JSON                                                                                \
    "json_object('id', a.id, 'at', at, 'role', role, 'actor', " ACTOR ", 'subject', " SUBJECT ","  \
    " 'method', method, 'route', route, 'path', path, 'body', json(body))"

cc_status actions_read(database *db, action_filter filter, cJSON *array, int64_t *total,
                       cc_error *err) {
    db_value role = DB_TEXT(filter.role), subject = DB_TEXT(filter.subject_id);
    cc_status status = db_int(db, "SELECT count(*)" FILTERED, DB_ARGS(role, subject), total, err);
    if (status)
        return status;
    return db_json_rows(db, "SELECT " ACTION_JSON FILTERED " ORDER BY a.id DESC LIMIT ?4 OFFSET ?3",
                        DB_ARGS(role, subject, DB_INT(filter.offset), DB_INT(filter.limit)), array,
                        err);
}
