#include "server/api/privileges.h"

#include <string.h>

#include "server/base/log.h"
#include "server/store/moderation/actions.h"

enum { LOGGED_BODY_LIMIT = 2048 };

static const char HOST[] = "host";
static const char OF_TOURNAMENT[] = "/api/tournaments/*";

/* The host passes them all. */
static const struct {
    api_guard guard;
    unsigned roles; /* a bit for each role_kind */
    const char *least_role, *needs;
} GUARDS[] = {
    {GUARD_ADMIN, 0, HOST, "the admin token"},
    {GUARD_MODERATOR, 1U << ROLE_MODERATOR, "moderator", "the admin token, or a moderator"},
    {GUARD_ORGANISER, 1U << ROLE_ORGANISER, "organiser",
     "the admin token, or an organiser, of their own tournaments"},
    {GUARD_REFEREE, 1U << ROLE_ORGANISER | 1U << ROLE_REFEREE, "referee",
     "the admin token, or the tournament's organiser or referee"},
};

static const char *find_role(const api_route *route, const api_call *call, unsigned allowed) {
    if (api_is_admin(call))
        return HOST;
    bool of_tournament = strncmp(route->pattern, OF_TOURNAMENT, strlen(OF_TOURNAMENT)) == 0;
    for (role_kind kind = 0; ROLE_NAMES[kind]; kind++) {
        const char *scope = of_tournament && kind != ROLE_MODERATOR ? call->parameters[0] : "";
        if (allowed >> kind & 1 && roles_allow(call->services->roles, call->who.id, kind, scope))
            return ROLE_NAMES[kind];
    }
    return NULL;
}

int privileges_check(const api_route *route, api_call *call, cc_error *err) {
    for (size_t i = 0; i < CC_COUNT_OF(GUARDS); i++) {
        if (GUARDS[i].guard != route->guard)
            continue;
        call->action.role = find_role(route, call, GUARDS[i].roles);
        if (!call->action.role) {
            cc_describe(err, "this needs %s", GUARDS[i].needs);
            return roles_count_held(call->services->roles, call->who.id) ? 403 : 401;
        }
        call->action.route = route->pattern;
        call->action.awaits_log = strcmp(route->method, "GET") != 0 && !route->changes_nothing;
    }
    return 0;
}

const char *privileges_least_role(api_guard guard) {
    for (size_t i = 0; i < CC_COUNT_OF(GUARDS); i++)
        if (GUARDS[i].guard == guard)
            return GUARDS[i].least_role;
    return NULL;
}

bool privileges_are_hosts(const api_call *call) {
    return call->action.role == HOST;
}

cc_status privileges_set_subject(api_call *call, const char *player_id, cc_error *err) {
    if (player_id_parse(player_id, call->action.subject_id, err))
        return CC_INVALID;
    if (!privileges_are_hosts(call) &&
        roles_count_held(call->services->roles, call->action.subject_id))
        return cc_fail(err, CC_FORBIDDEN, "only the host can do that to someone who has a role");
    return CC_OK;
}

void privileges_revoke(const api_services *services, const role_grant *revoked) {
    for (int i = 0; i < roles_count(services->roles); i++) {
        const role_grant *held = roles_at(services->roles, i);
        if (held->tournament[0] && role_grant_covers(revoked, held))
            tournaments_renew_watch_token(services->tournaments, held->tournament);
    }
    roles_revoke(services->roles, revoked);
}

cc_status privileges_save_action(database *db, api_call *call, cc_error *err) {
    const http_request *request = call->request;
    bool keeps_body = call->body && request->body.size <= LOGGED_BODY_LIMIT;
    char *body = keeps_body ? cJSON_PrintUnformatted(call->body) : NULL;
    logged_action action = {.role = call->action.role,
                            .actor_id = privileges_are_hosts(call) ? "" : call->who.id,
                            .subject_id = call->action.subject_id,
                            .method = request->method,
                            .route = call->action.route,
                            .path = request->path,
                            .body = body};
    cc_status status = action_save(db, &action, err);
    cJSON_free(body);
    return status;
}

/* The route and not the path, which is the caller's own text. */
void privileges_print_action(const api_call *call) {
    bool is_host = privileges_are_hosts(call);
    log_info("%s%s%s: %s %s", call->action.role, is_host ? "" : " ", is_host ? "" : call->who.id,
             call->request->method, call->action.route);
}
