/* The organiser's routes for how an event looks on air. Its audience gets that from the feed. */
#include "server/api/tournaments/answers.h"

cc_status get_brand(api_call *call, cc_error *err) {
    (void)err;
    call->answer = brand_answer_json(&call->event->state.brand);
    return CC_OK;
}

cc_status patch_brand(api_call *call, cc_error *err) {
    cJSON *entry = entry_create("brand");
    cc_status status = brand_change(&call->event->state.brand, call->body, entry, err);
    if (!status)
        return save_change(call, entry, get_brand, err);
    cJSON_Delete(entry);
    return status;
}
