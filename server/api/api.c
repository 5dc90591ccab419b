#include "server/api/api.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/number.h"

enum { TABLE_LIMIT = 32 };

typedef struct {
    const api_route *routes;
    void *context;
} route_table;

struct api {
    route_table tables[TABLE_LIMIT];
    int table_count;
    char admin_hash[SHA256_HEX_SIZE];
};

api *api_create(const char admin_hash[SHA256_HEX_SIZE]) {
    api *self = calloc(1, sizeof *self);
    if (self)
        memcpy(self->admin_hash, admin_hash, sizeof self->admin_hash);
    return self;
}

void api_destroy(api *self) {
    free(self);
}

void api_add_routes(api *self, const api_route *routes, void *context) {
    assert(self->table_count < TABLE_LIMIT);
    self->tables[self->table_count++] = (route_table){routes, context};
}

static void respond_json(http_request *request, const cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    if (text)
        http_respond(request, &(http_response){.status = 200,
                                               .content_type = "application/json",
                                               .body = {(const uint8_t *)text, strlen(text)}});
    else
        http_respond_error(request, 500, "out of memory");
    cJSON_free(text);
}

void api_respond(http_request *request, cc_status status, cJSON *json, const cc_error *err) {
    static const int HTTP_STATUSES[] = {
        [CC_INVALID] = 400,   [CC_UNSUPPORTED] = 422, [CC_LIMIT] = 429,     [CC_NOT_FOUND] = 404,
        [CC_FORBIDDEN] = 403, [CC_CONFLICT] = 409,    [CC_NO_MEMORY] = 500, [CC_IO] = 503,
    };
    if (status)
        http_respond_error(request, HTTP_STATUSES[status], err->message);
    else
        respond_json(request, json);
    cJSON_Delete(json);
}

void api_answer_bytes(api_call *call, const char *content_type, cc_span body) {
    http_respond(call->request,
                 &(http_response){.status = 200, .content_type = content_type, .body = body});
    call->answered = true;
}

cc_status api_query_int(const api_call *call, const char *name, int min, int max, int *out,
                        cc_error *err) {
    const char *text = net_query_get(&call->request->query, name);
    int64_t number = *out;
    if (text && *text && !number_parse(text, min, max, &number))
        return cc_fail(err, CC_INVALID, "\"%s\" must be a whole number from %d to %d", name, min,
                       max);
    *out = (int)number;
    return CC_OK;
}

static bool match_path(const char *pattern, const char *path, api_call *call) {
    int taken = 0;
    for (; *pattern; pattern++) {
        size_t length = *pattern == '*' ? strcspn(path, "/") : 1;
        if (*pattern == '*' && length > 0 && length < API_PARAMETER_SIZE)
            text_copy(call->parameters[taken++], length + 1, path);
        else if (*pattern == '*' || *pattern != *path)
            return false;
        path += length;
    }
    return *path == 0;
}

static cc_status parse_body(const http_request *request, cJSON **out, cc_error *err) {
    static const cc_span EMPTY = {(const uint8_t *)"{}", 2};
    return json_parse_object(request->body.size ? request->body : EMPTY, out, err);
}

bool api_is_admin(const api *self, const char *token) {
    char hash[SHA256_HEX_SIZE];
    sha256_hex(text_trim(token ? token : ""), hash);
    return sha256_equal(hash, self->admin_hash);
}

static cc_status pass_guard(const api *self, api_guard guard, api_call *call, cc_error *err) {
    if (guard == API_ADMIN && !api_is_admin(self, call->request->token))
        return cc_fail(err, CC_FORBIDDEN, "this needs the admin token");
    return guard == API_PLAYER ? player_from_token(call->request->token, &call->who, err) : CC_OK;
}

static void run(const api *self, const api_route *route, void *context, api_call *call) {
    cc_error err;
    if (pass_guard(self, route->guard, call, &err)) {
        http_respond_error(call->request, 401, err.message);
        return;
    }
    cJSON *body = NULL;
    cc_status status = route->raw ? CC_OK : parse_body(call->request, &body, &err);
    call->body = body;
    if (!status)
        status = route->handle(context, call, &err);
    if (!call->answered)
        api_respond(call->request, status, call->answer, &err);
    cJSON_Delete(body);
}

void api_handle(api *self, http_request *request) {
    api_call call = {.request = request};
    bool path_exists = false;
    for (const route_table *table = self->tables; table < self->tables + self->table_count;
         table++) {
        for (const api_route *route = table->routes; route->method; route++) {
            if (!match_path(route->pattern, request->path, &call))
                continue;
            if (strcmp(route->method, request->method) == 0) {
                run(self, route, table->context, &call);
                return;
            }
            path_exists = true;
        }
    }
    http_respond_error(request, path_exists ? 405 : 404,
                       path_exists ? "this route takes another method" : "there is no such route");
}
