/* A cave's imported replays, and players' uploads of more. */
#include "server/store/caves/imported_replays.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/replay/upload.h"

cc_status list_imported_replays(api_call *call, cc_error *err) {
    query_terms terms;
    cc_status status = cave_key_check(call->parameters[0], err);
    if (!status)
        status = api_read_terms(call, &terms, err);
    if (status)
        return status;
    if (!*api_query_text(call, "level"))
        terms.level = 0;
    text_copy(terms.key, sizeof terms.key, call->parameters[0]);
    text_copy(terms.player_id, sizeof terms.player_id, call->who.id);
    return api_ask_query(call, query_imported_replays, &terms, err);
}

typedef struct {
    cave_copy cave;
    replay_upload upload;
} pending_upload;

static void release_upload(void *state) {
    pending_upload *self = state;
    replay_upload_free(&self->upload);
    cave_copy_free(&self->cave);
}

static cc_status save_one(database *db, api_call *call, const uploaded_replay *each, cJSON *item,
                          int *added, cc_error *err) {
    int64_t match_id = 0;
    char match[STORED_ID_SIZE] = "";
    cc_status status = each->status
                           ? CC_OK
                           : imported_replay_save(db, &each->replay, call->who.id, &match_id, err);
    if (match_id)
        snprintf(match, sizeof match, "%" PRId64, match_id);
    *added += match_id != 0;
    json_add_optional(item, "match", match);
    json_add_optional(item, "problem",
                      each->status ? each->problem.message
                      : match_id   ? NULL
                                   : "that replay is here already");
    return status;
}

static cc_status refuse_as_known(const replay_upload *upload, cc_error *err) {
    for (int i = 0; i < upload->count; i++)
        if (upload->replays[i].status)
            return cc_fail(err, CC_CONFLICT,
                           "what verifies is here already. Replay %d does not: %s", i + 1,
                           upload->replays[i].problem.message);
    return cc_fail(err, CC_CONFLICT, "%s here already",
                   upload->count == 1 ? "that replay is" : "those replays are");
}

static cc_status save_upload(database *db, api_call *call, cc_error *err) {
    const replay_upload *upload = &((pending_upload *)call->state)->upload;
    call->answer = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(call->answer, "items");
    cc_status status = CC_OK;
    int added = 0;
    for (int i = 0; !status && i < upload->count; i++)
        status = save_one(db, call, &upload->replays[i], json_append_object(items), &added, err);
    return status || added ? status : refuse_as_known(upload, err);
}

static cc_status store_upload(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, save_upload, NULL);
}

static cc_status verify_upload(api_call *call, cc_error *err) {
    pending_upload *self = call->state;
    return replay_upload_read(&self->upload, call->request->body, &self->cave.ref, err);
}

cc_status post_imported_replay(api_call *call, cc_error *err) {
    cave_ref cave;
    cc_status status = catalog_pick_key(call->services->catalog, call->parameters[0], &cave, err);
    if (status)
        return status;
    if (cave_is_daily(&cave))
        return cc_fail(err, CC_FORBIDDEN, "a daily cave takes no uploads");
    worker *thread = long_replays_thread(call->services->long_replays);
    if (!thread)
        return cc_fail(err, CC_IO, "the server is stopping");
    pending_upload *self = api_keep(call, sizeof *self, release_upload);
    status = self ? cave_copy_set(&self->cave, &cave, err) : cc_out_of_memory(err);
    return status ? status : api_ask_worker(call, thread, verify_upload, store_upload);
}

static cc_status withdraw(database *db, api_call *call, cc_error *err) {
    int64_t match_id;
    cc_status status = api_match_id(call->parameters[0], &match_id, err);
    return status ? status : imported_replay_withdraw(db, match_id, call->who.id, err);
}

cc_status delete_imported_replay(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, withdraw, NULL);
}
