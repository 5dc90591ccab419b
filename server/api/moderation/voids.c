/* Voiding and restoring a match, or all of a player's. */
#include "server/store/moderation/voids.h"

#include <string.h>

#include "server/api/handlers.h"
#include "server/api/privileges.h"
#include "server/api/query.h"

static cc_status answer_count(api_call *call, int64_t count, cc_status status) {
    call->answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(call->answer, "matches", (double)count);
    return status;
}

static cc_status void_or_restore_match(database *db, api_call *call, cc_error *err) {
    int64_t id = 0, count = 0;
    bool voiding = strcmp(call->request->method, "DELETE") == 0;
    cc_status status = api_match_id(call->parameters[0], &id, err);
    if (!status)
        status = (voiding ? voids_add_match : voids_lift_match)(db, id, &count, err);
    return answer_count(call, count, status);
}

cc_status change_match_void(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, void_or_restore_match, NULL);
}

static cc_status void_or_restore_results(database *db, api_call *call, cc_error *err) {
    int64_t count = 0;
    bool voiding = strcmp(call->request->method, "DELETE") == 0;
    cc_status status =
        (voiding ? voids_add_player : voids_lift_player)(db, call->action.subject_id, &count, err);
    return answer_count(call, count, status);
}

cc_status change_results_void(api_call *call, cc_error *err) {
    cc_status status = privileges_set_subject(call, call->parameters[0], err);
    return status ? status : api_ask_store(call, STORE_WRITE, void_or_restore_results, NULL);
}
