/* Stored matches: the list, one match, and its replay in each form. */
#include <inttypes.h>
#include <stdio.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/director/highlight.h"
#include "server/replay/match_export.h"

typedef struct {
    match_file file;
    long_replay outcome; /* with the match's id from the start */
} download;

static void release_download(void *state) {
    download *self = state;
    match_file_free(&self->file);
    shared_bytes_release(self->outcome.bytes);
}

/* `extension` is NULL for a form that is not for saving. */
static cc_status begin_download(api_call *call, const char *type, const char *extension,
                                cc_error *err) {
    download *wanted = api_keep(call, sizeof *wanted, release_download);
    if (!wanted)
        return cc_out_of_memory(err);
    if (api_match_id(call->parameters[0], &wanted->outcome.match_id, err))
        return CC_NOT_FOUND;
    call->file.type = type;
    if (extension)
        snprintf(call->file.name, sizeof call->file.name, "cavecast-%" PRId64 "%s",
                 wanted->outcome.match_id, extension);
    return CC_OK;
}

static cc_status fetch_text(database *db, api_call *call, cc_error *err) {
    const download *wanted = call->state;
    return query_replay(db, wanted->outcome.match_id, call->who.id, &call->file.bytes, err);
}

cc_status get_replay(api_call *call, cc_error *err) {
    cc_status status = begin_download(call, "application/json", ".json", err);
    return status ? status : api_ask_store(call, STORE_READ, fetch_text, NULL);
}

static cc_status fetch_file(database *db, api_call *call, cc_error *err) {
    download *wanted = call->state;
    return query_match_file(db, wanted->outcome.match_id, call->who.id, &wanted->file, err);
}

static cc_status fetch_bdcff(database *db, api_call *call, cc_error *err) {
    const download *wanted = call->state;
    cc_status status = fetch_file(db, call, err);
    return status ? status : match_export_bdcff(&wanted->file, &call->file.bytes, err);
}

cc_status get_replay_bdcff(api_call *call, cc_error *err) {
    cc_status status = begin_download(call, "text/plain; charset=utf-8", ".bd", err);
    return status ? status : api_ask_store(call, STORE_HEAVY, fetch_bdcff, NULL);
}

static cc_status check_wanted(const void *call, cc_error *err) {
    return api_check_wanted(call, err);
}

static cc_status play_again(api_call *call, cc_error *err) {
    const download *wanted = call->state;
    export_watch watch = {check_wanted, call};
    if (wanted->outcome.form == REPLAY_SPLITS)
        return match_export_splits(&wanted->file, watch, &call->file.bytes, err);
    char id[STORED_ID_SIZE];
    snprintf(id, sizeof id, "%" PRId64, wanted->outcome.match_id);
    if (wanted->outcome.form == REPLAY_FEED)
        return match_export_feed(&wanted->file, id, watch, &call->file.bytes, err);
    cc_buffer records = {0};
    cc_status status = match_export_feed(&wanted->file, id, watch, &records, err);
    if (!status)
        status = highlight_write(cc_buffer_span(&records), &call->file.bytes, err);
    cc_buffer_free(&records);
    return status;
}

static cc_status export_if_short(database *db, api_call *call, cc_error *err) {
    const download *wanted = call->state;
    cc_status status = fetch_file(db, call, err);
    return status || match_is_long(&wanted->file) ? status : play_again(call, err);
}

/* That a game is too long to show is as costly to learn as its export, and so is kept too. */
static cc_status export_long(api_call *call, cc_error *err) {
    long_replay *outcome = &((download *)call->state)->outcome;
    cc_status status = play_again(call, err);
    if (status == CC_LIMIT) {
        outcome->refusal = *err;
        return CC_OK;
    }
    if (status)
        return status;
    outcome->bytes = shared_bytes_take(&call->file.bytes);
    return outcome->bytes ? CC_OK : cc_out_of_memory(err);
}

static cc_status answer_long(api_call *call, const long_replay *outcome, cc_error *err) {
    if (!outcome->bytes)
        return cc_fail(err, CC_LIMIT, "%s", outcome->refusal.message);
    call->file.shared = shared_bytes_hold(outcome->bytes);
    return CC_OK;
}

static cc_status keep_long(api_call *call, cc_error *err) {
    const download *wanted = call->state;
    long_replays_keep(call->services->long_replays, &wanted->outcome);
    return answer_long(call, &wanted->outcome, err);
}

static cc_status export_if_long(api_call *call, cc_error *err) {
    const download *wanted = call->state;
    const long_replays *replays = call->services->long_replays;
    if (!match_is_long(&wanted->file))
        return CC_OK;
    const long_replay *known =
        long_replays_find(replays, wanted->outcome.match_id, wanted->outcome.form);
    if (known)
        return answer_long(call, known, err);
    if (!long_replays_thread(replays))
        return cc_fail(err, CC_IO, "the server is stopping");
    return api_ask_worker(call, long_replays_thread(replays), export_long, keep_long);
}

static cc_status begin_export(api_call *call, replay_form form, const char *type, cc_error *err) {
    cc_status status = begin_download(call, type, NULL, err);
    if (status)
        return status;
    ((download *)call->state)->outcome.form = form;
    return api_ask_store(call, STORE_HEAVY, export_if_short, export_if_long);
}

cc_status get_replay_feed(api_call *call, cc_error *err) {
    return begin_export(call, REPLAY_FEED, "application/octet-stream", err);
}

cc_status get_splits(api_call *call, cc_error *err) {
    return begin_export(call, REPLAY_SPLITS, "application/json", err);
}

cc_status get_moment(api_call *call, cc_error *err) {
    return begin_export(call, REPLAY_MOMENT, "application/json", err);
}

cc_status list_matches(api_call *call, cc_error *err) {
    const char *before = api_query_text(call, "before");
    query_terms terms;
    if (api_read_terms(call, &terms, err))
        return CC_INVALID;
    if (terms.offset || (*before && api_match_id(before, &terms.match_id, NULL)))
        return cc_fail(err, CC_INVALID, "matches are paged by \"before\", which is a match id");
    text_copy(terms.player_id, sizeof terms.player_id, api_query_text(call, "player"));
    text_copy(terms.mode, sizeof terms.mode, api_query_text(call, "mode"));
    text_copy(terms.key, sizeof terms.key, api_query_text(call, "cave"));
    if (terms.key[0] && terms.player_id[0])
        return cc_fail(err, CC_INVALID, "ask for the matches of a cave or of a player, not both");
    return api_ask_query(call, query_matches, &terms, err);
}

cc_status get_match(api_call *call, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    cc_status status = api_match_id(call->parameters[0], &terms.match_id, err);
    return status ? status : api_ask_query(call, query_match, &terms, err);
}
