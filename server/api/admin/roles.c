/* Granting and revoking roles, and the log of what was done with them. */
#include "server/store/moderation/roles.h"

#include <string.h>

#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/store/moderation/actions.h"

cc_status get_my_roles(api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items",
                          roles_held_json(call->services->roles, call->who.id));
    return call->answer ? CC_OK : cc_out_of_memory(err);
}

static cc_status read_roles(database *db, api_call *call, cc_error *err) {
    const api_page *page = call->state;
    return roles_read(db, page->offset, page->limit, page->items, err);
}

cc_status list_roles(api_call *call, cc_error *err) {
    api_page *page = api_keep(call, sizeof *page, NULL);
    cc_status status = page ? page_begin(call, page, err) : cc_out_of_memory(err);
    if (status)
        return status;
    cJSON_SetNumberHelper(page->total_json, roles_count(call->services->roles));
    return api_ask_store(call, STORE_READ, read_roles, NULL);
}

/* Into `call->state`. */
static cc_status read_grant(api_call *call, cc_error *err) {
    role_grant *grant = api_keep(call, sizeof *grant, NULL);
    cc_status status = grant ? role_grant_read(call->body, grant, err) : cc_out_of_memory(err);
    if (!status)
        memcpy(call->action.subject_id, grant->player_id, PLAYER_ID_SIZE);
    return status;
}

static cc_status save_grant(database *db, api_call *call, cc_error *err) {
    const role_grant *grant = call->state;
    cc_status status = recovery_code_end_if_seen(db, grant->player_id, err);
    return status
               ? status
               : role_save(db, grant->player_id, ROLE_NAMES[grant->kind], grant->tournament, err);
}

static cc_status begin_role(api_call *call, cc_error *err) {
    return roles_grant(call->services->roles, call->state, err);
}

cc_status post_role(api_call *call, cc_error *err) {
    const api_services *services = call->services;
    cc_status status = read_grant(call, err);
    if (status)
        return status;
    const role_grant *grant = call->state;
    if (!accounts_has(services->accounts, grant->player_id))
        return cc_fail(err, CC_NOT_FOUND, "only a player who has claimed a name can have a role");
    if (grant->tournament[0] && !tournaments_have(services->tournaments, grant->tournament))
        return cc_fail(err, CC_NOT_FOUND, "there is no such tournament");
    if (roles_count(services->roles) >= ROLE_LIMIT)
        return cc_fail(err, CC_LIMIT, "%d roles are granted already; revoke some", ROLE_LIMIT);
    return api_ask_store(call, STORE_WRITE, save_grant, begin_role);
}

static cc_status erase_grant(database *db, api_call *call, cc_error *err) {
    const role_grant *grant = call->state;
    return role_delete(db, grant->player_id, ROLE_NAMES[grant->kind], grant->tournament, err);
}

static cc_status end_role(api_call *call, cc_error *err) {
    (void)err;
    privileges_revoke(call->services, call->state);
    return CC_OK;
}

/* It ends at once, whatever the disk does, and again after the write, as a grant may have been on
 * its way to the store. */
cc_status post_revoke_role(api_call *call, cc_error *err) {
    cc_status status = read_grant(call, err);
    if (status)
        return status;
    privileges_revoke(call->services, call->state);
    call->failure_note = "this holds only until the server restarts";
    return api_ask_store(call, STORE_WRITE, erase_grant, end_role);
}

/* Moderators read only what moderators did: the host's actions can hold addresses, and a
 * tournament's are ahead of its delay. */
static cc_status read_actions(database *db, api_call *call, cc_error *err) {
    api_page page;
    int64_t total = 0;
    cc_status status = page_begin(call, &page, err);
    if (status)
        return status;
    action_filter filter = {.role = privileges_are_hosts(call) ? "" : ROLE_NAMES[ROLE_MODERATOR],
                            .subject_id = api_query_text(call, "player"),
                            .offset = page.offset,
                            .limit = page.limit};
    status = actions_read(db, filter, page.items, &total, err);
    cJSON_SetNumberHelper(page.total_json, (double)total);
    return status;
}

cc_status list_actions(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_actions, NULL);
}

cc_status list_routes(api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(call->answer, "items");
    for (const api_route *route = API_ROUTES; route->method; route++) {
        cJSON *json = json_append_object(items);
        cJSON_AddStringToObject(json, "method", route->method);
        cJSON_AddStringToObject(json, "path", route->pattern);
        json_add_optional(json, "role", privileges_least_role(route->guard));
    }
    return items ? CC_OK : cc_out_of_memory(err);
}
