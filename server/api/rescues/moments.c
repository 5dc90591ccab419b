/* A lost game's deciding moment: its board, and a room to try it in. The moment is found when it is
 * first asked for. */
#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/api/rooms.h"
#include "server/room/modes/rescue.h"
#include "server/store/boards/rescues.h"

typedef struct {
    int64_t match_id;
    char cave_key[CAVE_KEY_SIZE];
    cc_deciding_moment moment;
    match_file file;
    api_store_step *read; /* the route's own two steps, once there is a moment */
    api_step *answer;
} wanted_moment;

static cc_status read_moment(database *db, api_call *call, cc_error *err) {
    wanted_moment *self = call->state;
    cc_status status = rescues_read_moment(db, self->match_id, self->cave_key, &self->moment, err);
    return status || self->moment.seat < 0 ? status : self->read(db, call, err);
}

static cc_status read_file(database *db, api_call *call, cc_error *err) {
    wanted_moment *self = call->state;
    match_file_free(&self->file);
    return query_match_file(db, self->match_id, "", &self->file, err);
}

static cc_status find_moment(database *db, api_call *call, cc_error *err) {
    wanted_moment *self = call->state;
    const match_file *file = &self->file;
    cc_status status = read_file(db, call, err);
    if (status)
        return status;
    /* Every attempt would have to play up to the moment first. */
    if (match_is_long(file))
        return cc_fail(err, CC_NOT_FOUND, "that game is too long for attempts");
    return cc_find_deciding_moment(&file->setup, match_file_playback(file), file->standings,
                                   &self->moment, err);
}

static cc_status write_moment(database *db, api_call *call, cc_error *err) {
    const wanted_moment *self = call->state;
    cc_status status = rescues_keep_moment(db, self->match_id, self->moment, err);
    return status ? status : read_moment(db, call, err);
}

static cc_status keep_moment(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, write_moment, ((wanted_moment *)call->state)->answer);
}

static cc_status answer_or_find(api_call *call, cc_error *err) {
    const wanted_moment *self = call->state;
    return self->moment.seat >= 0 ? self->answer(call, err)
                                  : api_ask_store(call, STORE_HEAVY, find_moment, keep_moment);
}

static void release(void *state) {
    match_file_free(&((wanted_moment *)state)->file);
}

static cc_status ask_moment(api_call *call, api_store_step *read, api_step *answer, cc_error *err) {
    wanted_moment *self = api_keep(call, sizeof *self, release);
    if (!self)
        return cc_out_of_memory(err);
    self->read = read;
    self->answer = answer;
    cc_status status = api_match_id(call->parameters[0], &self->match_id, err);
    return status ? status : api_ask_store(call, STORE_READ, read_moment, answer_or_find);
}

static bool is_guarded(const api_call *call) {
    const wanted_moment *self = call->state;
    return tournaments_guard_cave(call->services->tournaments, self->cave_key);
}

static cc_status read_board(database *db, api_call *call, cc_error *err) {
    const wanted_moment *self = call->state;
    return rescues_read_board(db, self->match_id, call->who.id, &call->answer, err);
}

static cc_status answer_board(api_call *call, cc_error *err) {
    (void)err;
    const wanted_moment *self = call->state;
    cJSON_AddStringToObject(call->answer, "cause", cc_loss_cause_name(self->moment.cause));
    cJSON_AddBoolToObject(call->answer, "open", !is_guarded(call));
    return CC_OK;
}

cc_status get_rescues(api_call *call, cc_error *err) {
    return ask_moment(call, read_board, answer_board, err);
}

static cc_status open_room(api_call *call, cc_error *err) {
    const wanted_moment *self = call->state;
    if (is_guarded(call))
        return cc_fail(err, CC_CONFLICT,
                       "a tournament is counting tries at this cave; come back when it is over");
    game_script script = rerun_script_of(&self->file);
    rescue_details details = {self->match_id, &script, self->moment.seat, self->moment.from_ms};
    room_options options = {.mode = &RESCUE_MODE,
                            .visibility = ROOM_UNLISTED,
                            .unranked = true,
                            .cave = &self->file.cave.ref,
                            .level = script.level,
                            .details = &details};
    return api_open_room(call, options, err);
}

cc_status post_rescue(api_call *call, cc_error *err) {
    return ask_moment(call, read_file, open_room, err);
}
