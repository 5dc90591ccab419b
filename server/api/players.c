#include <stdlib.h>
#include <string.h>

#include "server/api/ask.h"
#include "server/api/routes.h"
#include "server/base/json.h"
#include "server/store/results.h"

typedef struct {
    http_request *request;
    player who;
    cJSON *answer;
} renaming;

static query_terms terms_for(const player *who) {
    query_terms terms = {0};
    text_copy(terms.player_id, sizeof terms.player_id, who->id);
    return terms;
}

static cc_status get_me(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    query_terms terms = terms_for(&call->who);
    return api_ask(services->store, call, query_player, &terms, err);
}

static cc_status rename_player(database *db, void *context, cc_error *err) {
    renaming *self = context;
    query_terms terms = terms_for(&self->who);
    cc_status status = result_save_player(db, &self->who, err);
    return status ? status : query_player(db, &terms, &self->answer, err);
}

static void on_renamed(void *context, cc_status status, const cc_error *err) {
    renaming *self = context;
    api_respond(self->request, status, self->answer, err);
    free(self);
}

static cc_status post_me(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    const char *name = "";
    if (json_string(call->body, "name", &name, err) || player_set_name(&call->who, name, err))
        return CC_INVALID;
    renaming *job = malloc(sizeof *job);
    if (!job)
        return cc_out_of_memory(err);
    *job = (renaming){.request = call->request, .who = call->who};
    call->answered = true;
    store_submit(services->store, STORE_WRITE, (store_job){rename_player, on_renamed, job});
    return CC_OK;
}

static cc_status get_my_set(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    const catalog_set *set;
    query_terms terms = terms_for(&call->who);
    terms.level = 1;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &terms.level, err);
    if (!status)
        status = catalog_require(services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.set_id, set->id, sizeof terms.set_id);
    memcpy(terms.key, set->key, sizeof terms.key);
    cc_buffer_printf(&terms.cave_keys, "[%s]", cc_buffer_text(&set->cave_keys));
    return api_ask(services->store, call, query_player_set, &terms, err);
}

const api_route PLAYER_ROUTES[] = {
    {.method = "GET", .pattern = "/api/me", .handle = get_me, .guard = API_PLAYER},
    {.method = "POST", .pattern = "/api/me", .handle = post_me, .guard = API_PLAYER},
    {.method = "GET", .pattern = "/api/me/sets/*", .handle = get_my_set, .guard = API_PLAYER},
    {0},
};
