#include "server/api/routes.h"
#include "server/base/json.h"

static cc_status get_health(void *context, api_call *call, cc_error *err) {
    (void)context;
    (void)err;
    api_answer_bytes(call, "text/plain", (cc_span){(const uint8_t *)"ok\n", 3});
    return CC_OK;
}

static cc_status get_info(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "version", CAVECAST_VERSION);
    cJSON_AddBoolToObject(call->answer, "chat", services->host->chat);
    cJSON *storage = cJSON_AddObjectToObject(call->answer, "storage");
    cJSON_AddBoolToObject(storage, "ok", !store_trouble(services->store));
    json_add_optional(storage, "error", store_trouble(services->store));
    return CC_OK;
}

/* The guard does the work: a page asks this to learn whether its admin token is right. */
static cc_status get_session(void *context, api_call *call, cc_error *err) {
    (void)context;
    call->answer = cJSON_CreateObject();
    return call->answer ? CC_OK : cc_out_of_memory(err);
}

/* A relay answers this itself, and names its origin. */
static cc_status get_role(void *context, api_call *call, cc_error *err) {
    (void)context;
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddBoolToObject(call->answer, "relay", false);
    return CC_OK;
}

const api_route STATUS_ROUTES[] = {
    {.method = "GET", .pattern = "/healthz", .handle = get_health},
    {.method = "GET", .pattern = "/api/info", .handle = get_info},
    {.method = "GET", .pattern = "/api/admin/session", .handle = get_session, .guard = API_ADMIN},
    {.method = "GET", .pattern = "/api/role", .handle = get_role},
    {0},
};
