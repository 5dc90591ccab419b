/* Stored matches: the list, one match, and its replay in each form. */
#include <inttypes.h>
#include <stdio.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/replay/match_export.h"

typedef cc_status match_converter(const match_file *file, const char *id, cc_buffer *out,
                                  cc_error *err);

typedef struct {
    int64_t match_id;
    match_converter *convert; /* NULL for the match file itself */
} download;

static cc_status fetch(database *db, api_call *call, cc_error *err) {
    const download *wanted = call->state;
    if (!wanted->convert)
        return query_replay(db, wanted->match_id, call->who.id, &call->file.bytes, err);
    match_file file;
    char id[STORED_ID_SIZE];
    snprintf(id, sizeof id, "%" PRId64, wanted->match_id);
    cc_status status = query_match_file(db, wanted->match_id, call->who.id, &file, err);
    if (!status)
        status = wanted->convert(&file, id, &call->file.bytes, err);
    match_file_free(&file);
    return status;
}

/* `extension` is NULL for a form that is not for saving. */
static cc_status start_download(api_call *call, const char *type, const char *extension,
                                match_converter *convert, cc_error *err) {
    download *wanted = api_keep(call, sizeof *wanted, NULL);
    if (!wanted)
        return cc_out_of_memory(err);
    if (api_match_id(call->parameters[0], &wanted->match_id, err))
        return CC_NOT_FOUND;
    wanted->convert = convert;
    call->file.type = type;
    if (extension)
        snprintf(call->file.name, sizeof call->file.name, "cavecast-%" PRId64 "%s",
                 wanted->match_id, extension);
    return api_ask_store(call, convert ? STORE_HEAVY : STORE_READ, fetch, NULL);
}

cc_status get_replay(api_call *call, cc_error *err) {
    return start_download(call, "application/json", ".json", NULL, err);
}

static cc_status to_bdcff(const match_file *file, const char *id, cc_buffer *out, cc_error *err) {
    (void)id;
    return match_export_bdcff(file, out, err);
}

cc_status get_replay_bdcff(api_call *call, cc_error *err) {
    return start_download(call, "text/plain; charset=utf-8", ".bd", to_bdcff, err);
}

cc_status get_replay_feed(api_call *call, cc_error *err) {
    return start_download(call, "application/octet-stream", NULL, match_export_feed, err);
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
    return api_ask_query(call, query_matches, &terms, err);
}

cc_status get_match(api_call *call, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    cc_status status = api_match_id(call->parameters[0], &terms.match_id, err);
    return status ? status : api_ask_query(call, query_match, &terms, err);
}
