#include "server/api/rescues/attempts.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/replay/match_export.h"
#include "server/store/boards/rescues.h"

void attempt_release(void *state) {
    wanted_attempt *self = state;
    cJSON_Delete(self->row);
    match_file_free(&self->file);
    cc_buffer_free(&self->feed);
}

cc_status attempt_read(database *db, api_call *call, cc_error *err) {
    wanted_attempt *self = call->state;
    return rescues_read_attempt(db, self->match_id, self->player_id, &self->row, &self->file, err);
}

static cc_status check_wanted(const void *call, cc_error *err) {
    return api_check_wanted(call, err);
}

cc_status attempt_export(api_call *call, cc_error *err) {
    wanted_attempt *self = call->state;
    char id[STORED_ID_SIZE];
    snprintf(id, sizeof id, "%" PRId64, self->match_id);
    return match_export_feed(&self->file, id, (export_watch){check_wanted, call}, &self->feed, err);
}

static cc_status run_work(database *db, api_call *call, cc_error *err) {
    (void)db;
    return ((wanted_attempt *)call->state)->work(call, err);
}

cc_status attempt_ask_export(api_call *call, api_step *work, api_step *then, cc_error *err) {
    wanted_attempt *self = call->state;
    worker *slow = long_replays_thread(call->services->long_replays);
    self->work = work;
    if (!match_is_long(&self->file))
        return api_ask_store(call, STORE_HEAVY, run_work, then);
    return slow ? api_ask_worker(call, slow, work, then)
                : cc_fail(err, CC_IO, "the server is stopping");
}

static cc_status answer_with_feed(api_call *call, cc_error *err) {
    (void)err;
    wanted_attempt *self = call->state;
    call->file.type = "application/octet-stream";
    call->file.bytes = self->feed;
    self->feed = (cc_buffer){0};
    return CC_OK;
}

static cc_status export_feed(api_call *call, cc_error *err) {
    return attempt_ask_export(call, attempt_export, answer_with_feed, err);
}

cc_status get_rescue_feed(api_call *call, cc_error *err) {
    wanted_attempt *self = api_keep(call, sizeof *self, attempt_release);
    if (!self)
        return cc_out_of_memory(err);
    text_copy(self->player_id, sizeof self->player_id, call->parameters[1]);
    cc_status status = api_match_id(call->parameters[0], &self->match_id, err);
    return status ? status : api_ask_store(call, STORE_READ, attempt_read, export_feed);
}

static cc_status read_tournament(database *db, api_call *call, cc_error *err) {
    return rescues_read_tournament(db, call->parameters[0], &call->answer, err);
}

/* A game is no match until its delay is over, so this gives nothing away. */
cc_status get_tournament_rescues(api_call *call, cc_error *err) {
    if (!tournaments_have(call->services->tournaments, call->parameters[0]))
        return cc_fail(err, CC_NOT_FOUND, "there is no such tournament");
    return api_ask_store(call, STORE_READ, read_tournament, NULL);
}
