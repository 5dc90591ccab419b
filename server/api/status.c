#include "server/api/handlers.h"
#include "server/base/json.h"

cc_status get_health(api_call *call, cc_error *err) {
    (void)err;
    call->file.type = "text/plain";
    call->file.borrowed = text_span("ok\n");
    return CC_OK;
}

cc_status get_info(api_call *call, cc_error *err) {
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "version", CAVECAST_VERSION);
    cJSON_AddBoolToObject(call->answer, "chat", call->services->host->chat);
    cJSON_AddItemToObject(call->answer, "catalog", cave_index_status_json(call->services->index));
    cJSON *storage = cJSON_AddObjectToObject(call->answer, "storage");
    cJSON_AddBoolToObject(storage, "ok", !store_trouble(call->services->store));
    json_add_optional(storage, "error", store_trouble(call->services->store));
    return CC_OK;
}

/* A relay answers this itself, and names its origin. */
cc_status get_role(api_call *call, cc_error *err) {
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(call->answer, "relay", false);
    return CC_OK;
}
