#include "server/api/router.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/caves/daily.h"
#include "server/api/privileges.h"
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"

typedef char api_parameters[API_PARAMETER_LIMIT][API_PARAMETER_SIZE];

static bool match_path(const char *pattern, const char *path, api_parameters parameters) {
    int taken = 0;
    for (; *pattern; pattern++) {
        size_t length = *pattern == '*' ? strcspn(path, "/") : 1;
        assert(taken < API_PARAMETER_LIMIT || *pattern != '*');
        if (*pattern == '*' && length > 0 && length < API_PARAMETER_SIZE)
            text_copy(parameters[taken++], length + 1, path);
        else if (*pattern == '*' || *pattern != *path)
            return false;
        path += length;
    }
    return *path == 0;
}

/* A NULL `method` matches any. */
static const api_route *find_route(const char *method, const char *path,
                                   api_parameters parameters) {
    for (const api_route *route = API_ROUTES; route->method; route++)
        if ((!method || strcmp(route->method, method) == 0) &&
            match_path(route->pattern, path, parameters))
            return route;
    return NULL;
}

const api_route *api_route_of(const char *method, const char *path) {
    api_parameters unused;
    return find_route(method, path, unused);
}

static void list_methods(const char *path, char *out, size_t size) {
    static const char *const METHODS[] = {"GET", "POST", "PUT", "PATCH", "DELETE"};
    api_parameters unused;
    size_t used = 0;
    for (size_t i = 0; i < CC_COUNT_OF(METHODS); i++) {
        if (find_route(METHODS[i], path, unused))
            used += (size_t)snprintf(out + used, size - used, "%s%s%s", used ? ", " : "",
                                     METHODS[i], i == 0 ? ", HEAD" : "");
    }
    assert(used < size);
}

http_route_limits api_limits_of(const char *method, const char *path) {
    api_parameters unused;
    const api_route *route = find_route(method, path, unused);
    http_route_limits limits = {.rate = route ? route->rate : HTTP_RATE_ORDINARY,
                                .body_bytes = route && route->body ? route->body : BODY_ORDINARY};
    if (!route)
        list_methods(path, limits.methods, sizeof limits.methods);
    limits.any_origin =
        route && strcmp(method, "GET") == 0 && route->guard == GUARD_ANYONE && !route->same_origin;
    return limits;
}

bool api_is_relayed(const char *method, const char *path) {
    api_parameters unused;
    const api_route *route = find_route(method, path, unused);
    return route && route->relayed;
}

/* An HTTP status, with the reason in `err`, or 0 if the call may go on. */
static int check_token(const api_route *route, api_call *call, cc_error *err) {
    const accounts *known = call->services->accounts;
    const http_request *request = call->request;
    if (request->relayed_token && !route->relayed) {
        cc_describe(err, "a relay does not pass this on");
        return 421;
    }
    cc_status identified =
        request->relayed_token
            ? accounts_identify_digest(known, request->relayed_token, &call->who, err)
            : accounts_identify(known, request->token, &call->who, err);
    bool is_player = identified == CC_OK;
    if (is_player && !route->despite_ban && bans_exclude(call->services->banned, &call->who)) {
        cc_describe(err, BANNED_MESSAGE);
        return 403;
    }
    if (!is_player && (route->guard == GUARD_PLAYER || route->guard == GUARD_ACCOUNT))
        return identified == CC_IO ? 503 : 401;
    if (route->guard == GUARD_ACCOUNT && !accounts_has(known, call->who.id)) {
        cc_describe(err, "this needs a claimed name");
        return 403;
    }
    return 0;
}

static int charge_quota(const api_route *route, api_call *call, cc_error *err) {
    quotas *daily = call->services->host->quotas;
    const http_request *request = call->request;
    if (!route->quota_kb)
        return 0;
    if (quotas_check(daily, request->address, err))
        return 429;
    quotas_charge(daily, request->address, route->quota_kb * 1024 + (int64_t)request->body.size);
    return 0;
}

static int read_body(const api_route *route, api_call *call, cc_error *err) {
    cc_span text = call->request->body.size ? call->request->body : text_span("{}");
    return !route->raw && json_parse_object(text, &call->body, err) ? 400 : 0;
}

static int admit(const api_route *route, api_call *call, cc_error *err) {
    if (!route) {
        bool path_exists = find_route(NULL, call->request->path, call->parameters);
        cc_describe(err,
                    path_exists ? "this route takes another method" : "there is no such route");
        return path_exists ? 405 : 404;
    }
    int refusal = check_token(route, call, err);
    if (!refusal)
        refusal = privileges_check(route, call, err);
    if (!refusal)
        refusal = charge_quota(route, call, err);
    return refusal ? refusal : read_body(route, call, err);
}

void api_handle(const api_services *services, http_request *request) {
    api_call *call = malloc(sizeof *call);
    if (!call) {
        http_respond_error(request, 500, "out of memory");
        return;
    }
    *call = (api_call){.services = services, .request = request};
    const api_route *route = find_route(request->method, request->path, call->parameters);
    cc_error err;
    int refusal = admit(route, call, &err);
    if (refusal) {
        http_respond_error(request, refusal, err.message);
        free(call);
        return;
    }
    call->cache = route->cache;
    assert(route->in_tournament || route->guard != GUARD_CASTER);
    if (route->in_tournament)
        api_run_in_tournament(call, route->handle, route->guard == GUARD_CASTER);
    else
        api_run_with_daily_set(call, route->handle);
}
