#include "server/store/caves/pars.h"

#include "server/api/handlers.h"
#include "server/room/pars/pars.h"

static cc_status read_pars(database *db, api_call *call, cc_error *err) {
    cJSON *items = NULL;
    cc_status status = pars_read_json(db, call->parameters[0], &items, err);
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items", items);
    return status;
}

cc_status list_pars(api_call *call, cc_error *err) {
    int level = 1;
    cave_ref cave;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &level, err);
    if (!status)
        status = catalog_pick_key(call->services->catalog, call->parameters[0], &cave, err);
    if (status)
        return status;
    pars_request(call->services->host->pars, &cave, level, call->request->address);
    return api_ask_store(call, STORE_READ, read_pars, NULL);
}
