#include <string.h>

#include "server/api/page.h"
#include "server/api/routes.h"
#include "server/base/number.h"
#include "server/caves/cave_json.h"

enum { SEARCH_SIZE = 201, SEARCH_WORD_LIMIT = 10 };

typedef struct {
    char text[SEARCH_SIZE];
    const char *words[SEARCH_WORD_LIMIT];
    int count;
} search;

static cc_status read_search(const api_call *call, search *out, cc_error *err) {
    const char *typed = net_query_get(&call->request->query, "q");
    *out = (search){0};
    if (typed && strlen(typed) >= SEARCH_SIZE)
        return cc_fail(err, CC_INVALID, "a search is at most %d bytes", SEARCH_SIZE - 1);
    text_copy(out->text, sizeof out->text, typed ? typed : "");
    for (char *rest = out->text, *word; (word = strtok_r(rest, " \t", &rest));) {
        if (out->count == SEARCH_WORD_LIMIT)
            return cc_fail(err, CC_INVALID, "a search is at most %d words", SEARCH_WORD_LIMIT);
        out->words[out->count++] = word;
    }
    return CC_OK;
}

/* `cave` may be NULL. */
static bool matches(const search *wanted, const catalog_set *set, const cc_cave *cave) {
    for (int i = 0; i < wanted->count; i++) {
        const char *word = wanted->words[i];
        bool in_cave = cave && (strcasestr(cave->name, word) || strcasestr(cave->author, word));
        if (!in_cave && !strcasestr(set->name, word) && !strcasestr(set->caves->author, word))
            return false;
    }
    return true;
}

static cJSON *set_json(const catalog_set *set) {
    int playable = 0;
    for (int i = 0; i < set->caves->cave_count; i++)
        playable += set->caves->caves[i].playable;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", set->id);
    cJSON_AddStringToObject(json, "name", set->name);
    cJSON_AddStringToObject(json, "author", set->caves->author);
    cJSON_AddStringToObject(json, "description", set->caves->description);
    cJSON_AddStringToObject(json, "story", set->caves->story);
    cJSON_AddNumberToObject(json, "caves", set->caves->cave_count);
    cJSON_AddNumberToObject(json, "playable", playable);
    cJSON_AddBoolToObject(json, "builtin", set->builtin);
    return json;
}

static cc_status list_sets(void *context, api_call *call, cc_error *err) {
    const catalog *sets = ((api_services *)context)->catalog;
    api_page page;
    search wanted;
    cc_status status = read_search(call, &wanted, err);
    if (!status)
        status = page_begin(call, &page, err);
    for (int i = 0; !status && i < catalog_count(sets); i++) {
        const catalog_set *set = catalog_at(sets, i);
        if (matches(&wanted, set, NULL) && page_count_item(&page))
            cJSON_AddItemToArray(page.items, set_json(set));
    }
    return status;
}

static cc_status get_set(void *context, api_call *call, cc_error *err) {
    const catalog *sets = ((api_services *)context)->catalog;
    const catalog_set *set;
    cc_status status = catalog_require(sets, call->parameters[0], &set, err);
    if (!status)
        call->answer = set_json(set);
    return status;
}

static void list_caves_of(const catalog_set *set, const search *wanted, api_page *page) {
    for (int i = 0; i < set->caves->cave_count; i++) {
        const cc_cave *each = &set->caves->caves[i];
        if (!catalog_is_withdrawn(each) && matches(wanted, set, each) && page_count_item(page)) {
            cave_ref cave = catalog_cave(set, i + 1);
            cJSON_AddItemToArray(page->items, cave_json(&cave));
        }
    }
}

static cc_status list_caves(void *context, api_call *call, cc_error *err) {
    const catalog *sets = ((api_services *)context)->catalog;
    const char *set_id = net_query_get(&call->request->query, "set");
    const catalog_set *only = NULL;
    api_page page;
    search wanted;
    cc_status status = read_search(call, &wanted, err);
    if (!status && set_id && *set_id)
        status = catalog_require(sets, set_id, &only, err);
    if (!status)
        status = page_begin(call, &page, err);
    for (int i = 0; !status && i < catalog_count(sets); i++)
        if (!only || catalog_at(sets, i) == only)
            list_caves_of(catalog_at(sets, i), &wanted, &page);
    return status;
}

cc_status cave_api_find(const catalog *sets, const api_call *call, cave_ref *out, cc_error *err) {
    const catalog_set *set;
    int64_t number;
    if (catalog_require(sets, call->parameters[0], &set, err))
        return CC_NOT_FOUND;
    if (!number_parse(call->parameters[1], 1, set->caves->cave_count, &number))
        return cc_fail(err, CC_NOT_FOUND, "set %s has caves 1 to %d", set->id,
                       set->caves->cave_count);
    *out = catalog_cave(set, (int)number);
    return CC_OK;
}

static cc_status get_cave(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    int level = 1;
    cave_ref cave;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &level, err);
    if (!status)
        status = cave_api_find(services->catalog, call, &cave, err);
    if (status)
        return status;
    call->answer = cave_json(&cave);
    return cave.cave->playable ? cave_json_add_grid(call->answer, cave.cave, level, err) : CC_OK;
}

const api_route CAVE_ROUTES[] = {
    {.method = "GET", .pattern = "/api/sets", .handle = list_sets},
    {.method = "GET", .pattern = "/api/sets/*", .handle = get_set},
    {.method = "GET", .pattern = "/api/sets/*/caves/*", .handle = get_cave},
    {.method = "GET", .pattern = "/api/caves", .handle = list_caves},
    {0},
};
