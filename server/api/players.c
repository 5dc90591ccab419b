#include <string.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/store/results.h"

/* A name stored under earlier rules may be one that a join would now refuse. */
static cc_status load_caller(database *db, api_call *call, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    cc_status status = query_player(db, &terms, &call->answer, err);
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(call->answer, "name"));
    if (name && player_set_name(&(player){0}, name, NULL))
        cJSON_ReplaceItemInObjectCaseSensitive(call->answer, "name", cJSON_CreateNull());
    return status;
}

cc_status get_me(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, load_caller, NULL);
}

static cc_status rename_player(database *db, api_call *call, cc_error *err) {
    cc_status status = result_rename_player(db, &call->who, err);
    return status ? status : load_caller(db, call, err);
}

cc_status post_me(api_call *call, cc_error *err) {
    const char *name = "";
    if (json_string(call->body, "name", &name, err) || player_set_name(&call->who, name, err))
        return CC_INVALID;
    return api_ask_store(call, STORE_WRITE, rename_player, NULL);
}

cc_status get_my_set(api_call *call, cc_error *err) {
    const catalog_set *set;
    query_terms terms = api_caller_terms(call);
    terms.level = 1;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &terms.level, err);
    if (!status)
        status = catalog_require(call->services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.set_id, set->id, sizeof terms.set_id);
    memcpy(terms.key, set->key, sizeof terms.key);
    catalog_write_key_list(set, &terms.cave_keys);
    return api_ask_query(call, query_player_set, &terms, err);
}
