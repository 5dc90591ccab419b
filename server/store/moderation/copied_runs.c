#include "server/store/moderation/copied_runs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/match/fingerprint.h"
#include "server/base/json.h"
#include "server/store/moderation/reports.h"
#include "server/store/queries.h"

const char FINGERPRINTS_MIGRATION[] =
    "CREATE TABLE fingerprints (match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,"
    "  seat INTEGER NOT NULL, cave_key TEXT NOT NULL, hash INTEGER NOT NULL,"
    "  PRIMARY KEY (match_id, seat)) WITHOUT ROWID;"
    "CREATE INDEX fingerprints_by_hash ON fingerprints (cave_key, hash, match_id);"
    "CREATE TABLE shown_solutions (id INTEGER PRIMARY KEY, fingerprint INTEGER NOT NULL UNIQUE);"
    "ALTER TABLE pars ADD COLUMN fingerprint INTEGER;";

enum { OLD_BESTS_COMPARED = 20, OPEN_FLAGS_PER_PLAYER = 20, SOLUTIONS_KEPT = 100000 };

typedef struct {
    database *db;
    const match_file *file;
    int64_t match_id;
    uint32_t unborn_ticks;
} stored_match;

static cc_status save_fingerprint(const stored_match *self, int64_t match_id, int seat,
                                  int64_t hash, cc_error *err) {
    return db_run(
        self->db, "INSERT OR IGNORE INTO fingerprints VALUES (?1, ?2, ?3, ?4)",
        DB_ARGS(DB_INT(match_id), DB_INT(seat), DB_TEXT(self->file->cave.ref.key), DB_INT(hash)),
        err);
}

#define TOP_BY(measure)                                                                            \
    "SELECT * FROM (SELECT match_id FROM bests WHERE cave_key = ?1 AND level = ?2"                 \
    " AND measure = '" measure "' ORDER BY cost, tie, match_id LIMIT ?3)"
#define TOP_BESTS "(" TOP_BY("time") " UNION " TOP_BY("score") ")"

/* Games from before fingerprints were kept get theirs here, if they are worth copying. */
static cc_status fingerprint_old_bests(const stored_match *self, cc_error *err) {
    cJSON *rows = cJSON_CreateArray();
    cc_status status = db_json_rows(
        self->db,
        "SELECT json_object('match', match_id, 'inputs', file ->> '$.seats[0].inputs')"
        " FROM replays r WHERE match_id IN " TOP_BESTS " AND match_id < ?4 AND json_valid(file)"
        " AND NOT EXISTS (SELECT 1 FROM fingerprints WHERE match_id = r.match_id)",
        DB_ARGS(DB_TEXT(self->file->cave.ref.key), DB_INT(self->file->setup.level),
                DB_INT(OLD_BESTS_COMPARED), DB_INT(self->match_id)),
        rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); row && !status; row = row->next) {
        cc_moves moves = {0};
        const char *inputs = "";
        int64_t match_id = 0;
        json_int64(row, "match", 1, INT64_MAX / 2, &match_id, NULL);
        json_string(row, "inputs", &inputs, NULL);
        bool readable = cc_moves_parse(&moves, inputs, NULL) == CC_OK;
        int64_t hash = readable ? cc_fingerprint_of(&moves, self->unborn_ticks).hash : 0;
        status = save_fingerprint(self, match_id, 0, hash, err);
        cc_moves_free(&moves);
    }
    cJSON_Delete(rows);
    return status;
}

/* Only the first with these inputs counts, so nobody is flagged for repeating their own run after
 * it was copied. Leaves *out NULL if there is none. */
static cc_status find_original(const stored_match *self, const char *player_id, int64_t hash,
                               cJSON **out, cc_error *err) {
    const db_value key = DB_TEXT(self->file->cave.ref.key);
    cc_status status = db_json(self->db,
                               "SELECT json_object('source', source) FROM pars"
                               " WHERE cave_key = ?1 AND fingerprint = ?2"
                               " UNION ALL SELECT json_object('source', 'solver') FROM "
                               "shown_solutions WHERE fingerprint = ?2",
                               DB_ARGS(key, DB_INT(hash)), out, err);
    if (status || *out)
        return status;
    return db_json(self->db,
                   "SELECT json_object('source', 'match', 'match', CAST(match_id AS TEXT),"
                   "  'player', player_id, 'name', name, 'time_ms', time_ms)"
                   " FROM (SELECT * FROM fingerprints WHERE cave_key = ?1 AND hash = ?2"
                   "  ORDER BY match_id LIMIT 1) JOIN entrants USING (match_id, seat)"
                   " WHERE match_id < ?3 AND player_id IS NOT ?4",
                   DB_ARGS(key, DB_INT(hash), DB_INT(self->match_id), DB_TEXT(player_id)), out,
                   err);
}

/* A dismissed flag says that honest players take this way, as they must in a maze. */
static cc_status is_worth_a_flag(const stored_match *self, const char *player_id,
                                 const char *inputs_key, int64_t *out, cc_error *err) {
    return db_int(self->db,
                  "SELECT NOT EXISTS (SELECT 1 FROM reports WHERE kind = 'copy'"
                  "  AND subject > ?1 AND subject < ?1 || '~' AND outcome = 'dismissed')"
                  " AND (SELECT count(*) FROM reports WHERE player_id = ?2 AND kind = 'copy'"
                  "  AND outcome IS NULL) < ?3",
                  DB_ARGS(DB_TEXT(inputs_key), DB_TEXT(player_id), DB_INT(OPEN_FLAGS_PER_PLAYER)),
                  out, err);
}

/* Takes over `original`. */
static cc_status flag(const stored_match *self, const char *player_id, cc_fingerprint print,
                      cJSON *original, cc_error *err) {
    report made = {.kind = "copy", .match_id = self->match_id};
    query_terms terms = {.match_id = self->match_id};
    int64_t wanted = 0;
    text_copy(made.player_id, sizeof made.player_id, player_id);
    text_copy(terms.player_id, sizeof terms.player_id, player_id);
    size_t used = (size_t)snprintf(made.subject, sizeof made.subject, "%s %" PRId64 " ",
                                   self->file->cave.ref.key, print.hash);
    cc_status status = is_worth_a_flag(self, player_id, made.subject, &wanted, err);
    snprintf(made.subject + used, sizeof made.subject - used, "%" PRId64 " %s", self->match_id,
             player_id);
    if (!status && wanted)
        status = query_match(self->db, &terms, &made.evidence, err);
    if (!made.evidence) {
        cJSON_Delete(original);
        return status;
    }
    cJSON_AddItemToObject(made.evidence, "original", original);
    cJSON_AddNumberToObject(made.evidence, "legs", print.legs);
    status = report_flag(self->db, &made, err);
    cJSON_Delete(made.evidence);
    return status;
}

static cc_status check_seat(const stored_match *self, int index, bool ranked, cc_error *err) {
    const match_entrant *seated = &self->file->entrants[index];
    cc_fingerprint print = cc_fingerprint_of(&self->file->moves[index], self->unborn_ticks);
    if (!print.hash)
        return CC_OK;
    cJSON *original = NULL;
    cc_status status = save_fingerprint(self, self->match_id, seated->seat, print.hash, err);
    if (!status && ranked)
        status = fingerprint_old_bests(self, err);
    if (!status && ranked)
        status = find_original(self, seated->player, print.hash, &original, err);
    return original ? flag(self, seated->player, print, original, err) : status;
}

static bool is_own_win(const match_file *file, int index) {
    return file->standings[index].status == CC_SEAT_EXITED &&
           bot_kind_named(file->entrants[index].bot) != BOT_REPLAY;
}

cc_status copied_runs_check(database *db, const match_file *file, int64_t match_id, bool ranked,
                            cc_error *err) {
    const cc_match_setup *setup = &file->setup;
    if (setup->mode != cc_mode_find("solo") && setup->mode != cc_mode_find("race"))
        return CC_OK;
    stored_match self = {db, file, match_id, 0};
    cc_status status = CC_OK;
    for (int i = 0; i < setup->seat_count && !status; i++) {
        if (!is_own_win(file, i))
            continue;
        if (!self.unborn_ticks)
            status =
                cc_unborn_ticks(setup->cave, setup->level, setup->seed, &self.unborn_ticks, err);
        if (!status)
            status = check_seat(&self, i, ranked, err);
    }
    return status;
}

cc_status copied_runs_note_solution(database *db, int64_t fingerprint, cc_error *err) {
    cc_status status = db_run(db, "INSERT OR IGNORE INTO shown_solutions (fingerprint) VALUES (?1)",
                              DB_ARGS(DB_INT(fingerprint)), err);
    if (status)
        return status;
    return db_run(
        db, "DELETE FROM shown_solutions WHERE id <= (SELECT max(id) FROM shown_solutions) - ?1",
        DB_ARGS(DB_INT(SOLUTIONS_KEPT)), err);
}
