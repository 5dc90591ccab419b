#include <string.h>

#include "server/api/ask.h"
#include "server/api/routes.h"
#include "server/room/modes/expedition.h"

static cc_status get_cave_board(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    const char *by = net_query_get(&call->request->query, "by");
    query_terms terms;
    if (api_read_terms(call, &terms, err))
        return CC_INVALID;
    terms.measure = by && strcmp(by, "time") == 0 ? "time" : "score";
    if (by && *by && strcmp(by, terms.measure) != 0)
        return cc_fail(err, CC_INVALID, "\"by\" must be score or time");
    if (strlen(call->parameters[0]) != sizeof terms.key - 1)
        return cc_fail(err, CC_NOT_FOUND, "that is not the key of a cave");
    text_copy(terms.key, sizeof terms.key, call->parameters[0]);
    return api_ask(services->store, call, query_cave_board, &terms, err);
}

static cc_status get_speedruns(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    const catalog_set *set;
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    if (!status)
        status = catalog_require(services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.key, set->key, sizeof terms.key);
    return api_ask(services->store, call, query_speedruns, &terms, err);
}

static cc_status get_expeditions(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    query_terms terms;
    if (api_read_terms(call, &terms, err))
        return CC_INVALID;
    text_copy(terms.key, sizeof terms.key, EXPEDITION_SPEEDRUN_KEY);
    return api_ask(services->store, call, query_speedruns, &terms, err);
}

static cc_status get_ratings(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    return status ? status : api_ask(services->store, call, query_ratings, &terms, err);
}

const api_route LEADERBOARD_ROUTES[] = {
    {.method = "GET", .pattern = "/api/leaderboards/caves/*", .handle = get_cave_board},
    {.method = "GET", .pattern = "/api/leaderboards/sets/*", .handle = get_speedruns},
    {.method = "GET", .pattern = "/api/leaderboards/ratings", .handle = get_ratings},
    {.method = "GET", .pattern = "/api/leaderboards/expedition", .handle = get_expeditions},
    {0},
};
