/* Settings and drafts that follow an account. The browser merges; see store/people/synced.h. */
#include "server/store/people/synced.h"

#include <string.h>

#include "server/api/handlers.h"

static synced_place place_of(const api_call *call) {
    return (synced_place){call->who.id, call->parameters[0]};
}

static cc_status read_list(database *db, api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    return synced_list(db, call->who.id, cJSON_AddArrayToObject(call->answer, "items"), err);
}

cc_status list_synced(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_list, NULL);
}

static cc_status read_one(database *db, api_call *call, cc_error *err) {
    call->file.type = "application/json";
    return synced_read(db, place_of(call), &call->file.bytes, err);
}

cc_status get_synced(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_one, NULL);
}

static cc_status write_one(database *db, api_call *call, cc_error *err) {
    cc_span body = call->request->body;
    const char *text = strcmp(call->request->method, "DELETE") ? (const char *)body.bytes : NULL;
    char revision[SYNCED_REVISION_SIZE];
    if (!text_is_utf8(text_span(call->parameters[0])) ||
        (text && (strlen(text) != body.size || !text_is_utf8(body))))
        return cc_fail(err, CC_INVALID, "the key and the body must be UTF-8 text");
    cc_status status =
        synced_write(db, place_of(call), api_query_text(call, "base"), text, revision, err);
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "revision", revision);
    return status;
}

cc_status change_synced(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, write_one, NULL);
}
