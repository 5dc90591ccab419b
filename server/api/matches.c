#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/api/ask.h"
#include "server/api/routes.h"
#include "server/replay/match_export.h"

/* A form in which a stored match can be fetched. */
typedef struct {
    const char *content_type;
    const char *extension; /* of its file name; NULL if it is not for saving */
    cc_status (*convert)(const match_file *file, const char *id, cc_buffer *out, cc_error *err);
} match_form;

typedef struct {
    http_request *request;
    const match_form *form;
    int64_t match_id;
    player reader;
    cc_buffer body;
} download;

/* Nobody, unless the request has a player's token. */
static player reader_of(const api_call *call) {
    player who;
    return player_from_token(call->request->token, &who, NULL) ? (player){0} : who;
}

static cc_status fetch(database *db, void *context, cc_error *err) {
    download *self = context;
    cc_status status = query_match_access(db, self->match_id, self->reader.id, err);
    if (status)
        return status;
    if (!self->form->convert)
        return query_replay(db, self->match_id, &self->body, err);
    match_file file;
    char id[STORED_ID_SIZE];
    snprintf(id, sizeof id, "%" PRId64, self->match_id);
    status = query_match_file(db, self->match_id, &file, err);
    if (!status)
        status = self->form->convert(&file, id, &self->body, err);
    match_file_free(&file);
    return status;
}

static void deliver(void *context, cc_status status, const cc_error *err) {
    download *self = context;
    const char *extension = self->form->extension;
    char filename[64];
    snprintf(filename, sizeof filename, "cavecast-%" PRId64 "%s", self->match_id,
             extension ? extension : "");
    if (status)
        api_respond(self->request, status, NULL, err);
    else
        http_respond(self->request, &(http_response){.status = 200,
                                                     .content_type = self->form->content_type,
                                                     .body = cc_buffer_span(&self->body),
                                                     .filename = extension ? filename : NULL});
    cc_buffer_free(&self->body);
    free(self);
}

static cc_status start_download(const api_services *services, api_call *call,
                                const match_form *form, cc_error *err) {
    int64_t match_id;
    if (api_match_id(call->parameters[0], &match_id, err))
        return CC_NOT_FOUND;
    download *started = malloc(sizeof *started);
    if (!started)
        return cc_out_of_memory(err);
    *started = (download){
        .request = call->request, .form = form, .match_id = match_id, .reader = reader_of(call)};
    call->answered = true;
    store_submit(services->store, form->convert ? STORE_HEAVY : STORE_READ,
                 (store_job){fetch, deliver, started});
    return CC_OK;
}

static cc_status get_replay(void *services, api_call *call, cc_error *err) {
    static const match_form FORM = {"application/json", ".json", NULL};
    return start_download(services, call, &FORM, err);
}

static cc_status to_bdcff(const match_file *file, const char *id, cc_buffer *out, cc_error *err) {
    (void)id;
    return match_export_bdcff(file, out, err);
}

static cc_status get_bdcff(void *services, api_call *call, cc_error *err) {
    static const match_form FORM = {"text/plain; charset=utf-8", ".bd", to_bdcff};
    return start_download(services, call, &FORM, err);
}

static cc_status get_feed(void *services, api_call *call, cc_error *err) {
    static const match_form FORM = {"application/octet-stream", NULL, match_export_feed};
    return start_download(services, call, &FORM, err);
}

static void copy_parameter(const api_call *call, const char *name, char out[QUERY_WORD_SIZE]) {
    const char *text = net_query_get(&call->request->query, name);
    text_copy(out, QUERY_WORD_SIZE, text ? text : "");
}

static cc_status list_matches(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    const char *before = net_query_get(&call->request->query, "before");
    query_terms terms;
    if (api_read_terms(call, &terms, err))
        return CC_INVALID;
    if (terms.offset || (before && *before && api_match_id(before, &terms.match_id, NULL)))
        return cc_fail(err, CC_INVALID, "matches are paged by \"before\", which is a match id");
    copy_parameter(call, "player", terms.player_id);
    copy_parameter(call, "mode", terms.mode);
    return api_ask(services->store, call, query_matches, &terms, err);
}

static cc_status get_match(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    query_terms terms = {0};
    player reader = reader_of(call);
    text_copy(terms.player_id, sizeof terms.player_id, reader.id);
    cc_status status = api_match_id(call->parameters[0], &terms.match_id, err);
    return status ? status : api_ask(services->store, call, query_match, &terms, err);
}

const api_route MATCH_ROUTES[] = {
    {.method = "GET", .pattern = "/api/matches", .handle = list_matches},
    {.method = "GET", .pattern = "/api/matches/*", .handle = get_match},
    {.method = "GET", .pattern = "/api/matches/*/replay", .handle = get_replay},
    {.method = "GET", .pattern = "/api/matches/*/replay.bd", .handle = get_bdcff},
    {.method = "GET", .pattern = "/api/matches/*/feed", .handle = get_feed},
    {0},
};
