#include "server/store/moderation/reports.h"

#include "server/store/boards/derived.h"
#include "server/store/moderation/voids.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ')"

/* `outcome` is NULL while a report is open. `reopens_at` is the count of reporters at which a
 * closed one opens again. */
const char REPORTS_MIGRATION[] =
    "CREATE TABLE reports (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,"
    "  subject TEXT NOT NULL, player_id TEXT, match_id INTEGER, evidence TEXT NOT NULL,"
    "  opened_at TEXT NOT NULL DEFAULT (" NOW "), reporter_count INTEGER NOT NULL DEFAULT 0,"
    "  outcome TEXT, closed_at TEXT, reopens_at INTEGER, UNIQUE (kind, subject));"
    "CREATE INDEX reports_by_player ON reports (player_id);"
    "CREATE INDEX reports_by_closing ON reports (closed_at, reporter_count);"
    "CREATE INDEX open_reports_by_match ON reports (match_id) WHERE outcome IS NULL;"
    "CREATE TABLE reporters (report_id INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,"
    "  player_id TEXT NOT NULL, source TEXT NOT NULL, note TEXT NOT NULL,"
    "  at TEXT NOT NULL DEFAULT (" NOW "), UNIQUE (report_id, player_id));"
    "CREATE INDEX reporters_by_player ON reporters (player_id, at);"
    "CREATE INDEX reporters_by_source ON reporters (source, at);";

enum {
    DAILY_PER_PLAYER = 20,
    DAILY_PER_NETWORK = 60,
    OPEN_LIMIT = 5000,
    CLOSED_KEPT = 10000,
    REPORTERS_SHOWN = 5,
};

#define CLOSE_AS(outcome)                                                                          \
    "UPDATE reports SET outcome = " outcome ", closed_at = iif(" outcome " IS NULL, NULL, " NOW    \
    "), reopens_at = reporter_count + iif(" outcome " = 'dismissed', 3, 1)"
#define IN_THE_LAST_DAY " AND at > strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 day')"

static cc_status check_share(database *db, const reporter *by, cc_error *err) {
    int64_t own = 0, of_network = 0;
    cc_status status =
        db_int(db, "SELECT count(*) FROM reporters WHERE player_id = ?1" IN_THE_LAST_DAY,
               DB_ARGS(DB_TEXT(by->player_id)), &own, err);
    if (!status && by->source[0])
        status = db_int(db, "SELECT count(*) FROM reporters WHERE source = ?1" IN_THE_LAST_DAY,
                        DB_ARGS(DB_TEXT(by->source)), &of_network, err);
    if (own >= DAILY_PER_PLAYER)
        return cc_fail(err, CC_LIMIT, "you can make %d reports a day", DAILY_PER_PLAYER);
    if (of_network >= DAILY_PER_NETWORK)
        return cc_fail(err, CC_LIMIT, "your network can make %d reports a day", DAILY_PER_NETWORK);
    return status;
}

/* Leaves *id 0 if the report is new and the queue is full. */
static cc_status find_or_open(database *db, const report *made, int64_t *id, cc_error *err) {
    const db_value kind = DB_TEXT(made->kind), subject = DB_TEXT(made->subject);
    cc_status status = db_int(db, "SELECT id FROM reports WHERE kind = ?1 AND subject = ?2",
                              DB_ARGS(kind, subject), id, err);
    if (status || *id)
        return status;
    char *evidence = cJSON_PrintUnformatted(made->evidence);
    if (!evidence)
        return cc_out_of_memory(err);
    status =
        db_int(db,
               "INSERT INTO reports (kind, subject, player_id, match_id, evidence)"
               " SELECT ?1, ?2, nullif(?3, ''), nullif(?4, 0), ?5"
               " WHERE (SELECT count(*) FROM reports WHERE closed_at IS NULL) < ?6 RETURNING id",
               DB_ARGS(kind, subject, DB_TEXT(made->player_id), DB_INT(made->match_id),
                       DB_TEXT(evidence), DB_INT(OPEN_LIMIT)),
               id, err);
    cJSON_free(evidence);
    return status;
}

cc_status report_flag(database *db, const report *made, cc_error *err) {
    return find_or_open(db, made, &(int64_t){0}, err);
}

static cc_status count_reporter(database *db, int64_t id, cc_error *err) {
    const db_value *args = DB_ARGS(DB_INT(id));
    cc_status status = db_run(
        db, "UPDATE reports SET reporter_count = reporter_count + 1 WHERE id = ?1", args, err);
    if (status)
        return status;
    return db_run(db,
                  "UPDATE reports SET outcome = NULL, closed_at = NULL WHERE id = ?1"
                  " AND reporter_count >= reopens_at AND NOT " IS_VOIDED("reports.match_id"),
                  args, err);
}

cc_status report_save(database *db, const report *made, const reporter *by, cc_error *err) {
    int64_t id = 0, is_new = 0;
    cc_status status = check_share(db, by, err);
    if (!status)
        status = find_or_open(db, made, &id, err);
    if (!status && !id)
        return cc_fail(err, CC_LIMIT, "the moderators have %d reports waiting; try again later",
                       OPEN_LIMIT);
    if (!status)
        status = db_int(
            db,
            "INSERT OR IGNORE INTO reporters (report_id, player_id, source, note)"
            " VALUES (?1, ?2, ?3, ?4) RETURNING 1",
            DB_ARGS(DB_INT(id), DB_TEXT(by->player_id), DB_TEXT(by->source), DB_TEXT(by->note)),
            &is_new, err);
    return status || !is_new ? status : count_reporter(db, id, err);
}

cc_status report_close(database *db, int64_t id, const char *outcome,
                       char player_id[PLAYER_ID_SIZE], cc_error *err) {
    cJSON *about = NULL;
    cc_status status =
        db_json(db, CLOSE_AS("?2") " WHERE id = ?1 RETURNING json_quote(ifnull(player_id, ''))",
                DB_ARGS(DB_INT(id), DB_TEXT(outcome)), &about, err);
    bool found = about != NULL;
    text_copy(player_id, PLAYER_ID_SIZE, found ? about->valuestring : "");
    cJSON_Delete(about);
    if (!status && !found)
        return cc_fail(err, CC_NOT_FOUND, "there is no such report");
    if (status)
        return status;
    return db_run(db,
                  "DELETE FROM reports WHERE id IN (SELECT id FROM reports WHERE closed_at NOT NULL"
                  "  ORDER BY closed_at DESC LIMIT -1 OFFSET ?1)",
                  DB_ARGS(DB_INT(CLOSED_KEPT)), err);
}

cc_status reports_close_about(database *db, const char *player_id, const char *kind,
                              cc_error *err) {
    return db_run(db, CLOSE_AS("'acted'") " WHERE player_id = ?1 AND kind = ?2 AND outcome IS NULL",
                  DB_ARGS(DB_TEXT(player_id), DB_TEXT(kind)), err);
}

cc_status reports_close_voided(database *db, const char *changed, cc_error *err) {
    return db_run(db,
                  CLOSE_AS("'acted'") " WHERE outcome IS NULL AND match_id IN " CHANGED_MATCHES
                                      " AND " IS_VOIDED("reports.match_id"),
                  DB_ARGS(DB_TEXT(changed)), err);
}

#define IN_STATE " FROM reports WHERE (closed_at NOT NULL) = ?1"
#define IN_ORDER " ORDER BY closed_at DESC, reporter_count DESC, id"

cc_status reports_read(database *db, bool closed, int offset, int limit, cJSON *array,
                       int64_t *total, cc_error *err) {
    cc_status status = db_int(db, "SELECT count(*)" IN_STATE, DB_ARGS(DB_INT(closed)), total, err);
    if (status)
        return status;
    return db_json_rows(
        db,
        "SELECT json_object('id', id, 'kind', kind, 'player', player_id,"
        "  'name', (SELECT name FROM players WHERE players.id = r.player_id),"
        "  'evidence', json(evidence), 'opened_at', opened_at, 'outcome', outcome,"
        "  'closed_at', closed_at, 'reporter_count', reporter_count,"
        "  'reporters', json((SELECT json_group_array(json_object('player', player_id,"
        "    'note', note, 'name', (SELECT name FROM players WHERE players.id = shown.player_id)))"
        "   FROM (SELECT * FROM reporters WHERE report_id = r.id"
        "    ORDER BY note = '', rowid LIMIT ?4) shown)))"
        " FROM reports r WHERE id IN (SELECT id" IN_STATE IN_ORDER " LIMIT ?3 OFFSET ?2)" IN_ORDER,
        DB_ARGS(DB_INT(closed), DB_INT(offset), DB_INT(limit), DB_INT(REPORTERS_SHOWN)), array,
        err);
}
