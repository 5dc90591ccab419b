#include "server/store/tournaments/series.h"

/* `latest_at` is the date of the latest event, which is number `made`. An event's row and its
 * placings outlast its tournament. `standings` follows from them, and is made again for a season
 * that is `stale`. A summary has gained fields. */
const char SERIES_MIGRATION[] =
    "CREATE TABLE series (id TEXT PRIMARY KEY, owner_id TEXT, rules TEXT NOT NULL,"
    "  made INTEGER NOT NULL DEFAULT 0, latest_at INTEGER NOT NULL DEFAULT 0, problem TEXT,"
    "  retry_at INTEGER NOT NULL DEFAULT 0, template TEXT NOT NULL);"
    "CREATE TABLE seasons (id INTEGER PRIMARY KEY,"
    "  series TEXT NOT NULL REFERENCES series ON DELETE CASCADE, name TEXT NOT NULL,"
    "  ends_at INTEGER NOT NULL, best INTEGER NOT NULL, closed INTEGER NOT NULL DEFAULT 0,"
    "  stale INTEGER NOT NULL DEFAULT 0, UNIQUE (series, name));"
    "CREATE TABLE series_events (id INTEGER PRIMARY KEY, tournament TEXT NOT NULL UNIQUE,"
    "  season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE, number INTEGER NOT NULL,"
    "  starts_at INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'open',"
    "  field INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX series_events_by_season ON series_events (season, number);"
    "CREATE INDEX open_series_events ON series_events (season) WHERE state = 'open';"
    "CREATE TABLE placings (event INTEGER NOT NULL REFERENCES series_events ON DELETE CASCADE,"
    "  rank INTEGER NOT NULL, player_id TEXT NOT NULL, name TEXT NOT NULL,"
    "  PRIMARY KEY (event, rank, player_id)) WITHOUT ROWID;"
    "CREATE TABLE standings (season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,"
    "  place INTEGER NOT NULL, rank INTEGER NOT NULL, player_id TEXT NOT NULL, name TEXT NOT NULL,"
    "  points INTEGER NOT NULL, played INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "  results TEXT NOT NULL, PRIMARY KEY (season, place));"
    "UPDATE tournaments SET summary = NULL;";

#define EVENTS_OF(series)                                                                          \
    " seasons n JOIN series_events e ON e.season = n.id WHERE n.series = " series

cc_status series_insert(database *db, const char *id, const char *owner_id, const char *rules,
                        const char *template, cc_error *err) {
    int64_t all = 0, own = 0;
    cc_status status = db_int(db, "SELECT count(*) FROM series", NULL, &all, err);
    if (!status)
        status = db_int(db, "SELECT count(*) FROM series WHERE owner_id = ?1",
                        DB_ARGS(DB_TEXT(owner_id)), &own, err);
    if (status)
        return status;
    if (all >= SERIES_LIMIT || own >= SERIES_PER_ORGANISER)
        return cc_fail(err, CC_CONFLICT,
                       "a server holds %d series, and an organiser %d; delete an old one",
                       SERIES_LIMIT, SERIES_PER_ORGANISER);
    return db_run(
        db,
        "INSERT INTO series (id, owner_id, rules, template) VALUES (?1, nullif(?2, ''), ?3, ?4)",
        DB_ARGS(DB_TEXT(id), DB_TEXT(owner_id), DB_TEXT(rules), DB_TEXT(template)), err);
}

/* A pause calls off the coming event, so its date is free again afterwards. */
cc_status series_update(database *db, const char *id, const char *rules, const char *template,
                        cc_error *err) {
    cc_status status =
        db_run(db,
               "UPDATE series SET rules = ?2, template = ?3, retry_at = 0, problem = NULL,"
               " latest_at = iif(?2 ->> 'paused', 0, latest_at) WHERE id = ?1",
               DB_ARGS(DB_TEXT(id), DB_TEXT(rules), DB_TEXT(template)), err);
    return status ? status
                  : db_run(db,
                           "UPDATE seasons SET best = ?2 ->> 'best', stale = 1"
                           " WHERE series = ?1 AND NOT closed",
                           DB_ARGS(DB_TEXT(id), DB_TEXT(rules)), err);
}

cc_status series_delete(database *db, const char *id, cc_error *err) {
    const db_value *args = DB_ARGS(DB_TEXT(id));
    cc_status status =
        db_run(db, "DELETE FROM trophies WHERE tournament IS NULL AND series = ?1", args, err);
    return status ? status : db_run(db, "DELETE FROM series WHERE id = ?1", args, err);
}

static cc_status require_found(cc_status status, const cJSON *found, cc_error *err) {
    return status || found ? status : cc_fail(err, CC_NOT_FOUND, "there is no such series");
}

cc_status series_read(database *db, const char *id, cJSON **out, cc_error *err) {
    *out = NULL;
    cc_status status =
        db_json(db,
                "SELECT json_object('id', id, 'owner', owner_id, 'rules', json(rules), 'template',"
                " json(template), 'made', made, 'latest_at', latest_at) FROM series WHERE id = ?1",
                DB_ARGS(DB_TEXT(id)), out, err);
    return require_found(status, *out, err);
}

// clang-format off
cc_status series_list_due(database *db, int64_t now, cJSON *ids, cc_error *err) {
    return db_json_rows(db,
        "SELECT json_quote(id) FROM series s WHERE NOT rules ->> 'paused' AND retry_at <= ?1"
        " AND (latest_at <= ?1 OR NOT EXISTS"
        "  (SELECT 1 FROM" EVENTS_OF("s.id") " AND e.number = s.made AND e.state = 'open'))",
        DB_ARGS(DB_INT(now)), ids, err);
}

cc_status series_list_open_events(database *db, const char *id, cJSON *ids, cc_error *err) {
    return db_json_rows(db,
        "SELECT json_quote(tournament) FROM" EVENTS_OF("?1") " AND state = 'open'",
        DB_ARGS(DB_TEXT(id)), ids, err);
}

/* The latest that was called off stays, to tell those who had entered it. */
cc_status series_list_old_events(database *db, const char *id, cJSON *ids, cc_error *err) {
    return db_json_rows(db,
        "SELECT json_quote(tournament) FROM (SELECT tournament, state,"
        "  row_number() OVER (PARTITION BY state ORDER BY number DESC) AS age FROM" EVENTS_OF("?1")
        "  AND state != 'open' AND tournament IN (SELECT id FROM tournaments))"
        " WHERE age > iif(state = 'finished', (SELECT rules ->> 'keep' FROM series WHERE id = ?1), 1)",
        DB_ARGS(DB_TEXT(id)), ids, err);
}

#define LATEST_IN_LOG(key)                                                                         \
    "json((SELECT entry -> '" key "' FROM tournament_log WHERE tournament = (SELECT id FROM latest)" \
    " AND game IS NULL AND json_valid(entry) AND entry -> '" key "' IS NOT NULL ORDER BY seq DESC LIMIT 1))"

cc_status series_read_brand(database *db, const char *id, cJSON **out, cc_error *err) {
    return db_json(db,
        "WITH latest AS (SELECT tournament AS id FROM" EVENTS_OF("?1")
        "  AND tournament IN (SELECT id FROM tournaments) ORDER BY e.number DESC LIMIT 1)"
        " SELECT json_object('brand', " LATEST_IN_LOG("brand") ", 'logo', " LATEST_IN_LOG("logo") ")",
        DB_ARGS(DB_TEXT(id)), out, err);
}

/* Of the tournament ?1, as `first`. */
#define WITH_FIRST_ENTRY                                                                           \
    "WITH first AS (SELECT entry ->> '$.series.id' AS series, entry ->> '$.series.season' AS season," \
    "  entry ->> '$.series.number' AS number, entry ->> '$.settings.starts_at' AS starts_at"       \
    "  FROM tournament_log WHERE tournament = ?1 AND seq = 1) "

static const char *const ADD_EVENT[] = {
    WITH_FIRST_ENTRY "INSERT OR IGNORE INTO seasons (series, name, ends_at, best)"
    " SELECT series, season, ?2, rules ->> 'best' FROM first JOIN series s ON s.id = first.series",

    WITH_FIRST_ENTRY "INSERT OR IGNORE INTO roles (player_id, role, tournament)"
    " SELECT player_id, role, ?1 FROM first, roles WHERE ?2 AND (tournament = (SELECT tournament FROM"
    EVENTS_OF("first.series") " ORDER BY e.number DESC LIMIT 1) OR (tournament = ''"
    "  AND role = 'organiser' AND player_id = (SELECT owner_id FROM series WHERE id = first.series)))",

    WITH_FIRST_ENTRY "INSERT INTO series_events (tournament, season, number, starts_at)"
    " SELECT ?1, n.id, number, starts_at FROM first"
    " JOIN seasons n ON (n.series, n.name) = (first.series, first.season) WHERE ?2",

    WITH_FIRST_ENTRY "UPDATE series SET made = number, latest_at = starts_at, problem = NULL"
    " FROM first WHERE id = first.series AND ?2",
};

cc_status series_add_event(database *db, const char *tournament, int64_t season_ends_at,
                           cJSON *granted, cc_error *err) {
    cc_status status = CC_OK;
    for (size_t i = 0; !status && i < CC_COUNT_OF(ADD_EVENT); i++)
        status = db_run(db, ADD_EVENT[i], DB_ARGS(DB_TEXT(tournament), DB_INT(season_ends_at)), err);
    return status ? status : db_json_rows(db,
        "SELECT json_object('player', player_id, 'role', role, 'tournament', tournament)"
        " FROM roles WHERE tournament = ?1",
        DB_ARGS(DB_TEXT(tournament)), granted, err);
}

cc_status series_note_problem(database *db, const char *id, const char *problem, int64_t retry_at,
                              cc_error *err) {
    return db_run(db, "UPDATE series SET problem = ?2, retry_at = ?3 WHERE id = ?1",
                  DB_ARGS(DB_TEXT(id), DB_TEXT(problem), DB_INT(retry_at)), err);
}

/* Of a row `s`. */
#define SERIES_JSON                                                                                \
    "json_set(rules, '$.id', id, '$.name', template ->> '$.settings.name', '$.owner', owner_id,"   \
    " '$.problem', problem, '$.next', (SELECT tournament FROM" EVENTS_OF("s.id")                   \
    "  AND e.number = s.made AND e.state = 'open'))"

cc_status query_all_series(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    return db_json(db,
        "SELECT json_object('total', (SELECT count(*) FROM series), 'items',"
        " json_group_array(" SERIES_JSON "))"
        " FROM (SELECT * FROM series ORDER BY rowid LIMIT ?1 OFFSET ?2) s",
        DB_ARGS(DB_INT(terms->limit), DB_INT(terms->offset)), out, err);
}

cc_status query_series(database *db, const query_terms *terms, cJSON **out, cc_error *err) {
    cc_status status = db_json(db,
        "SELECT json_set(" SERIES_JSON ", '$.settings', template -> 'settings', '$.seasons',"
        " json((SELECT json_group_array(name) FROM"
        "  (SELECT name FROM seasons WHERE series = s.id ORDER BY id DESC))))"
        " FROM series s WHERE id = ?1",
        DB_ARGS(DB_TEXT(terms->set_id)), out, err);
    return require_found(status, *out, err);
}
// clang-format on
