/* Rooms on a stored match: racing its ghost, or taking it over. */
#include "server/api/query.h"
#include "server/api/rooms.h"
#include "server/base/json.h"
#include "server/replay/match_file.h"
#include "server/room/modes/rerun.h"

typedef struct {
    room_visibility visibility;
    int64_t match_id;
    char match_name[STORED_ID_SIZE];
    rerun_details details;
    int seat_number; /* as in the match's room, or NO_SEAT for the first */
    match_file file;
} pending_rerun;

static cc_status load_match(database *db, api_call *call, cc_error *err) {
    pending_rerun *self = call->state;
    return query_match_file(db, self->match_id, call->who.id, &self->file, err);
}

game_script rerun_script_of(const match_file *file) {
    game_script script = {.rules = file->setup.mode,
                          .rules_version = file->setup.rules_version,
                          .level = file->setup.level,
                          .seed = file->setup.seed,
                          .seat_count = file->setup.seat_count};
    for (int i = 0; i < script.seat_count; i++) {
        script.moves[i] = file->moves[i];
        script.lineup[i].bot = BOT_REPLAY;
        text_copy(script.lineup[i].name, sizeof script.lineup[i].name, file->entrants[i].name);
        text_copy(script.lineup[i].miner, sizeof script.lineup[i].miner, file->entrants[i].miner);
    }
    return script;
}

static cc_status find_seat(pending_rerun *self, cc_error *err) {
    for (int i = 0; i < self->file.setup.seat_count; i++) {
        self->details.seat = i;
        if (self->seat_number == NO_SEAT || self->file.entrants[i].seat == self->seat_number)
            return CC_OK;
    }
    return cc_fail(err, CC_INVALID, "nobody sat in seat %d of that match", self->seat_number);
}

static cc_status open_room(api_call *call, cc_error *err) {
    pending_rerun *self = call->state;
    if (!self->file.cave.owned)
        return cc_fail(err, CC_UNSUPPORTED, "that match was not played on a cave");
    if (self->details.take_over && self->details.time_ms >= self->file.duration_ms)
        return cc_fail(err, CC_INVALID, "that match is over by then: choose an earlier moment");
    if (find_seat(self, err))
        return CC_INVALID;
    game_script script = rerun_script_of(&self->file);
    rerun_details details = self->details;
    details.script = &script;
    details.match_id = self->match_name;
    room_options options = {.mode = &RERUN_MODE,
                            .visibility = self->visibility,
                            .cave = &self->file.cave.ref,
                            .level = script.level,
                            .details = &details};
    return api_open_room(call, options, err);
}

bool rerun_is_requested(const cJSON *body) {
    return json_require(body, "ghost", NULL) == CC_OK ||
           json_require(body, "take_over", NULL) == CC_OK;
}

static cc_status read_request(const cJSON *body, pending_rerun *out, cc_error *err) {
    const cJSON *take_over = cJSON_GetObjectItemCaseSensitive(body, "take_over");
    const char *match = NULL;
    int time_ms = 0;
    out->details.take_over = cJSON_IsObject(take_over);
    if (json_string(body, "ghost", &match, err) || json_string(take_over, "match", &match, err) ||
        json_int(take_over, "time_ms", 0, INT32_MAX, &time_ms, err) ||
        json_int(take_over, "seat", 0, CC_MAX_PLAYERS - 1, &out->seat_number, err))
        return CC_INVALID;
    if (!match)
        return cc_fail(err, CC_INVALID, "\"take_over\" must be an object with a \"match\"");
    out->details.time_ms = time_ms;
    text_copy(out->match_name, sizeof out->match_name, match);
    return api_match_id(match, &out->match_id, err);
}

static void release(void *state) {
    match_file_free(&((pending_rerun *)state)->file);
}

cc_status rerun_open(api_call *call, room_visibility visibility, cc_error *err) {
    pending_rerun *pending = api_keep(call, sizeof *pending, release);
    if (!pending)
        return cc_out_of_memory(err);
    pending->visibility = visibility;
    pending->seat_number = NO_SEAT;
    cc_status status = read_request(call->body, pending, err);
    return status ? status : api_ask_store(call, STORE_READ, load_match, open_room);
}
