#include "server/tournament/ledger/archive.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/replay/match_file.h"
#include "server/room/mode.h"
#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/ledger/ledger_json.h"
#include "server/tournament/ledger/qualifier.h"

static cc_status append_json(cc_buffer *out, const char *before, const cJSON *json, cc_error *err) {
    char *text = cJSON_PrintUnformatted(json);
    if (text)
        cc_buffer_printf(out, "%s%s", before, text);
    cc_status status = text && !out->failed ? CC_OK : cc_out_of_memory(err);
    cJSON_free(text);
    return status;
}

static cc_status append_entry(void *out, cJSON *entry, stored_entry line, cc_error *err) {
    bool whole = !*line.file || cJSON_AddRawToObject(entry, "file", line.file);
    cc_status status =
        whole ? append_json(out, line.seq > 1 ? "," : "", entry_without_secrets(entry), err)
              : cc_out_of_memory(err);
    cJSON_Delete(entry);
    return status;
}

int archive_version(const ledger *state) {
    const tournament_settings *settings = &state->settings;
    bool has_stages = settings->qualifier_s || settings->best_of_last[0] ||
                      settings->format == cc_format_find("groups");
    bool has_newer_entries = state->had_timetable || state->brand.changes > 0;
    return has_stages || has_newer_entries || cc_format_has_heats(settings->format) ? 2 : 1;
}

/* An entry at a time, since the whole can be a hundred megabytes. */
cc_status archive_write(database *db, const char *id, int version, int count,
                        const cJSON *standings, cc_buffer *out, cc_error *err) {
    cc_buffer_printf(out, "{\"format\":\"%s\",\"version\":%d,\"id\":\"%s\"", ARCHIVE_FORMAT,
                     version, id);
    cc_status status = append_json(out, ",\"standings\":", standings, err);
    cc_buffer_printf(out, ",\"log\":[");
    if (!status)
        status = tournament_read_log(db, id, (log_reader){0, count, true, append_entry, out}, err);
    cc_buffer_printf(out, "]}\n");
    return status;
}

/* The file has a seat for each player with a place, in the same order. */
static cc_status check_players(const ledger *state, const open_game *logged, const int8_t *places,
                               const match_file *file, cc_error *err) {
    int next = 0;
    for (int slot = 0; slot < logged->player_count; slot++) {
        const player *who = &state->entrants[logged->players[slot]].who;
        if (!places[slot])
            continue;
        if (next == file->setup.seat_count || strcmp(file->entrants[next].name, who->name) != 0 ||
            strcmp(file->entrants[next].player, who->id) != 0)
            return cc_fail(err, CC_CONFLICT, "%s did not play in it", who->name);
        if (file->standings[next++].rank != places[slot])
            return cc_fail(err, CC_CONFLICT, "the log gives %s the wrong place", who->name);
    }
    if (next < file->setup.seat_count)
        return cc_fail(err, CC_CONFLICT, "the log has no place for %s", file->entrants[next].name);
    return CC_OK;
}

/* Whether `file` is the game that the log says it is, with the result that `entry` says. */
static cc_status check_against_log(const ledger *state, const open_game *logged, const cJSON *entry,
                                   const match_file *file, cc_error *err) {
    if (file->setup.mode != cc_mode_find(state->settings.mode->rules) ||
        file->setup.level != state->settings.level || file->setup.seat_count < 2 ||
        file->cave.ref.number != logged->cave.number ||
        strcmp(file->cave.ref.set_id, logged->cave.set) != 0)
        return cc_fail(err, CC_CONFLICT, "it was not played in the logged mode, level and cave");
    const cc_heat *heat = ledger_heat(state, logged->pairing);
    cc_heat_game result = {0};
    for (int slot = 0; !heat && slot < 2; slot++) /* of a pair, the log has only the winner */
        result.places[slot] = (int8_t)file->standings[slot].rank;
    if ((heat && heat_read_places(heat, entry, result.places, err)) ||
        check_players(state, logged, result.places, file, err))
        return CC_CONFLICT;
    int first = cc_heat_game_winner(&result), logged_winner = 0;
    int winner = first == CC_NOBODY ? 0 : state->entrants[logged->players[first]].id;
    if (json_int(entry, "winner", 1, INT_MAX, &logged_winner, NULL) || winner != logged_winner)
        return cc_fail(err, CC_CONFLICT, "the log names the wrong winner");
    return CC_OK;
}

static void report_failure(verify_tally *tally, const char *what, int number, const char *why) {
    char which[32];
    snprintf(which, sizeof which, "%s %d", what, number);
    tally->failed++;
    tally->on_failure(tally->context, which, why);
}

static void verify_game(const ledger *state, const cJSON *entry, verify_tally *tally) {
    int number = 0;
    json_int(entry, "game", 1, INT_MAX, &number, NULL);
    const open_game *logged = ledger_game(state, number);
    if (!state->bracket || !logged) /* the ledger will refuse the entry */
        return;
    match_file file;
    cc_error why;
    if (match_file_from_json(&file, cJSON_GetObjectItemCaseSensitive(entry, "file"), &why) ||
        check_against_log(state, logged, entry, &file, &why) || match_file_verify(&file, &why))
        report_failure(tally, "game", number, why.message);
    else
        tally->passed++;
    match_file_free(&file);
}

/* Whether `file` is the try that the log says it is. The first shows the luck that all must have.
 */
static cc_status check_try(ledger *state, int place, const cJSON *entry, const match_file *file,
                           cc_error *err) {
    qualifier *window = state->qualifier;
    const pool_cave *cave = &window->caves[window->runners[place].open_cave];
    const player *who = &state->entrants[place].who;
    const cc_standing *result = file->standings;
    if (window->seed < 0)
        window->seed = file->setup.seed;
    if (file->setup.mode != cc_mode_find("solo") || file->setup.level != state->settings.level ||
        file->setup.seed != window->seed || strcmp(file->cave.ref.key, cave->key) != 0)
        return cc_fail(err, CC_CONFLICT, "it was not played alone, on the window's cave and luck");
    if (strcmp(file->entrants[0].player, who->id) != 0)
        return cc_fail(err, CC_CONFLICT, "%s did not play it", who->name);
    if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(entry, "cleared")) !=
            (result->status == CC_SEAT_EXITED) ||
        json_number(entry, "time_ms") != result->time_ms ||
        json_number(entry, "diamonds") != result->diamonds)
        return cc_fail(err, CC_CONFLICT, "the log states another result");
    return CC_OK;
}

static void verify_try(ledger *state, const cJSON *entry, verify_tally *tally) {
    int number = 0;
    json_int(entry, "try", 1, INT_MAX, &number, NULL);
    int place = qualifier_place_of_try(state, number);
    if (!state->qualifier || place == CC_NOBODY) /* the ledger will refuse the entry */
        return;
    match_file file;
    cc_error why;
    if (match_file_from_json(&file, cJSON_GetObjectItemCaseSensitive(entry, "file"), &why) ||
        check_try(state, place, entry, &file, &why) || match_file_verify(&file, &why))
        report_failure(tally, "try", number, why.message);
    else
        tally->passed++;
    match_file_free(&file);
}

static void verify_log(ledger *state, const cJSON *log, const cJSON *stated, verify_tally *tally) {
    int seq = 0;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, log) {
        cc_error why;
        seq++;
        if (entry_is(entry, "game_finished"))
            verify_game(state, entry, tally);
        if (entry_is(entry, "try_finished"))
            verify_try(state, entry, tally);
        if (ledger_apply(state, entry, &why)) {
            report_failure(tally, "log entry", seq, why.message);
            return;
        }
    }
    tally->unfinished = !ledger_is_over(state);
    cJSON *standings = ledger_standings_json(state);
    if (!cJSON_Compare(standings, stated, true))
        report_failure(tally, "after log entry", seq, "the standings are not those stated");
    cJSON_Delete(standings);
}

cc_status archive_verify(const cJSON *json, verify_tally *tally, cc_error *err) {
    const cJSON *log = cJSON_GetObjectItemCaseSensitive(json, "log");
    int version = 0;
    if (json_int(json, "version", 1, INT_MAX, &version, NULL) || version > ARCHIVE_VERSION)
        return cc_fail(err, CC_UNSUPPORTED,
                       "this version reads tournament archives up to version %d", ARCHIVE_VERSION);
    if (!cJSON_IsArray(log))
        return cc_fail(err, CC_INVALID, "\"log\" must be a list");
    ledger *state = calloc(1, sizeof *state);
    if (!state)
        return cc_out_of_memory(err);
    verify_log(state, log, cJSON_GetObjectItemCaseSensitive(json, "standings"), tally);
    ledger_free(state);
    free(state);
    return CC_OK;
}
