#include "server/store/results.h"

#include "server/base/erasure.h"
#include "server/store/boards/feats.h"
#include "server/store/boards/programs.h"
#include "server/store/boards/rankings.h"
#include "server/store/boards/totals.h"
#include "server/store/caves/cave_stats.h"
#include "server/store/caves/daily.h"
#include "server/store/caves/published.h"
#include "server/store/moderation/copied_runs.h"
#include "server/store/people/names.h"

static cc_status insert_match(database *db, const game_result *result, bool ranked, int64_t *id,
                              cc_error *err) {
    const match_file *file = &result->file;
    const cave_ref *ref = &file->cave.ref;
    return db_int(db,
                  "INSERT INTO matches (mode, level, duration_ms, ranked, set_id, set_name,"
                  "  cave_number, cave_name, cave_key, speedrun_id, speedrun_key, speedrun_ms)"
                  " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, nullif(?9, ''), nullif(?10, ''),"
                  "  nullif(?11, ''), nullif(?12, 0))"
                  " RETURNING id",
                  DB_ARGS(DB_TEXT(cc_mode_name(file->setup.mode)), DB_INT(file->setup.level),
                          DB_INT(file->duration_ms), DB_INT(ranked), DB_TEXT(ref->set_id),
                          DB_TEXT(ref->set_name), DB_INT(ref->number),
                          DB_TEXT(ref->cave ? ref->cave->name : NULL), DB_TEXT(ref->key),
                          DB_TEXT(result->speedrun_id), DB_TEXT(result->speedrun_key),
                          DB_INT(result->speedrun_ms)),
                  id, err);
}

static cc_status insert_entrant(database *db, const match_file *file, int index, int64_t match_id,
                                cc_error *err) {
    const match_entrant *entrant = &file->entrants[index];
    const cc_standing *standing = &file->standings[index];
    return db_run(db,
                  "INSERT INTO entrants VALUES (?1, ?2, ?3, nullif(nullif(?4, ''), '" DELETED_ID
                  "'), nullif(?5, ''),"
                  "  ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
                  DB_ARGS(DB_INT(match_id), DB_INT(entrant->seat), DB_TEXT(entrant->name),
                          DB_TEXT(entrant->player), DB_TEXT(entrant->bot), DB_INT(standing->rank),
                          DB_TEXT(cc_seat_status_name(standing->status)), DB_INT(standing->time_ms),
                          DB_INT(standing->score), DB_INT(standing->diamonds),
                          DB_INT(standing->deaths), DB_INT(standing->kills)),
                  err);
}

static cc_status insert_replay(database *db, const match_file *file, int64_t match_id,
                               cc_error *err) {
    cc_buffer json = {0}, bdcff = {0};
    char hash[SHA256_HEX_SIZE];
    cc_status status = match_file_write(file, &json, err);
    if (!status)
        status = db_text(db, "SELECT ?1 ->> '$.cave.bdcff'",
                         DB_ARGS(DB_TEXT(cc_buffer_text(&json))), &bdcff, err);
    sha256_hex(cc_buffer_span(&bdcff), hash);
    if (!status && bdcff.size)
        status = db_run(db, "INSERT OR IGNORE INTO cave_texts (hash, bdcff) VALUES (?1, ?2)",
                        DB_ARGS(DB_TEXT(hash), DB_TEXT(cc_buffer_text(&bdcff))), err);
    if (!status)
        status =
            db_run(db,
                   "INSERT INTO replays VALUES (?1, (SELECT id FROM cave_texts WHERE hash = ?2),"
                   "  json_remove(?3, '$.cave.bdcff'))",
                   DB_ARGS(DB_INT(match_id), DB_TEXT(hash), DB_TEXT(cc_buffer_text(&json))), err);
    cc_buffer_free(&json);
    cc_buffer_free(&bdcff);
    return status;
}

/* Asked here, as a cave may be removed, or its day end, while a game on it is played, held back by
 * a delay or waiting for the disk. */
static cc_status may_count(database *db, const match_file *file, bool *out, cc_error *err) {
    const cave_ref *cave = &file->cave.ref;
    int64_t removed = 0;
    bool final = false;
    cc_status status = db_int(db, "SELECT " ON_REMOVED_CAVE("?1", "?2"),
                              DB_ARGS(DB_TEXT(cave->set_id), DB_INT(cave->number)), &removed, err);
    if (!status && file->setup.seat_count == 1)
        status = daily_board_is_final(db, cave, &final, err);
    *out = cave->origin != CAVE_DRAFT && !removed && !final;
    return status;
}

static bool is_solo_win_by_program(const game_result *result) {
    return result->by_program && result->file.setup.mode == cc_mode_find("solo") &&
           result->file.standings[0].status == CC_SEAT_EXITED;
}

cc_status result_save(database *db, const game_result *result, int64_t *match_id, cc_error *err) {
    const match_file *file = &result->file;
    bool counts;
    cc_status status = may_count(db, file, &counts, err);
    bool ranked = counts && result->ranked;
    bool for_programs = counts && is_solo_win_by_program(result);
    if (!status)
        status = insert_match(db, result, ranked, match_id, err);
    for (int i = 0; i < file->setup.seat_count && !status; i++) {
        const player *who = &result->lineup[i];
        if (who->hash[0] && (!who->bot || for_programs))
            status = names_save_used(db, who, err);
        if (!status)
            status = insert_entrant(db, file, i, *match_id, err);
    }
    if (!status)
        status = insert_replay(db, file, *match_id, err);
    if (!status)
        status = cave_stats_add_match(db, *match_id, err);
    if (!status)
        status = copied_runs_check(db, file, *match_id, ranked, err);
    if (!status)
        status = daily_keep_cave(db, &file->cave.ref, *match_id, err);
    if (!status && for_programs)
        status = programs_add_win(db, *match_id, err);
    if (!status && ranked)
        status = totals_add_match(db, result, *match_id, err);
    if (!status && result->unlocked_cave && !result->lineup[0].bot)
        status = rankings_keep_progress(db, result, err);
    if (!status && ranked)
        status = feats_add_match(db, result, *match_id, err);
    if (!status && ranked)
        status = rankings_update(db, result, file->cave.ref.key, *match_id, err);
    return status;
}
