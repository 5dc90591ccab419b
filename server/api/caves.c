#include "server/api/caves.h"

#include <stdlib.h>
#include <string.h>

#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/base/number.h"
#include "server/caves/cave_json.h"

enum { SEARCH_SIZE = 201, FOLDED_SIZE = 3 * SEARCH_SIZE, SEARCH_WORD_LIMIT = 10 };

typedef struct {
    char text[FOLDED_SIZE];
    const char *words[SEARCH_WORD_LIMIT];
    int count;
} search;

static cc_status read_search(const api_call *call, search *out, cc_error *err) {
    const char *typed = api_query_text(call, "q");
    *out = (search){0};
    if (strlen(typed) >= SEARCH_SIZE)
        return cc_fail(err, CC_INVALID, "a search is at most %d bytes", SEARCH_SIZE - 1);
    char *folded = text_fold(typed);
    text_copy(out->text, sizeof out->text, folded ? folded : typed);
    free(folded);
    for (char *rest = out->text, *word; (word = strtok_r(rest, " \t", &rest));) {
        if (out->count == SEARCH_WORD_LIMIT)
            return cc_fail(err, CC_INVALID, "a search is at most %d words", SEARCH_WORD_LIMIT);
        out->words[out->count++] = word;
    }
    return CC_OK;
}

/* `cave` may be NULL. */
static bool matches(const search *wanted, const catalog_set *set, const cc_cave *cave) {
    if (wanted->count == 0)
        return true;
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%s %s %s %s", set->name, set->caves->author, cave ? cave->name : "",
                     cave ? cave->author : "");
    char *folded = text_fold(cc_buffer_text(&text));
    int found = 0;
    while (folded && found < wanted->count && strstr(folded, wanted->words[found]))
        found++;
    free(folded);
    cc_buffer_free(&text);
    return found == wanted->count;
}

static int count_on_offer(const catalog_set *set) {
    int count = 0;
    for (int i = 0; i < set->caves->cave_count; i++)
        count += !set->outlines[i].withdrawn;
    return count;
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
    cJSON_AddNumberToObject(json, "caves", count_on_offer(set));
    cJSON_AddNumberToObject(json, "playable", playable);
    cJSON_AddBoolToObject(json, "builtin", set->origin != CAVE_HOSTS);
    return json;
}

cc_status list_sets(api_call *call, cc_error *err) {
    const catalog *sets = call->services->catalog;
    api_page page;
    search wanted;
    cc_status status = read_search(call, &wanted, err);
    if (!status)
        status = page_begin(call, &page, err);
    for (int i = 0; !status && i < catalog_count(sets); i++) {
        const catalog_set *set = catalog_at(sets, i);
        bool emptied = set->origin == CAVE_PUBLISHED && count_on_offer(set) == 0;
        if (!emptied && matches(&wanted, set, NULL) && page_count_item(&page))
            cJSON_AddItemToArray(page.items, set_json(set));
    }
    return status;
}

cc_status get_set(api_call *call, cc_error *err) {
    const catalog *sets = call->services->catalog;
    const catalog_set *set;
    cc_status status = catalog_require(sets, call->parameters[0], &set, err);
    if (!status)
        call->answer = set_json(set);
    return status;
}

static void list_caves_of(const catalog_set *set, const search *wanted, api_page *page) {
    for (int i = 0; i < set->caves->cave_count; i++) {
        const cc_cave *each = &set->caves->caves[i];
        if (!set->outlines[i].withdrawn && matches(wanted, set, each) && page_count_item(page)) {
            cave_ref cave = catalog_cave(set, i + 1);
            cJSON_AddItemToArray(page->items, cave_json(&cave));
        }
    }
}

cc_status list_caves(api_call *call, cc_error *err) {
    const catalog *sets = call->services->catalog;
    const char *set_id = api_query_text(call, "set");
    const catalog_set *only = NULL;
    api_page page;
    search wanted;
    cc_status status = read_search(call, &wanted, err);
    if (!status && *set_id)
        status = catalog_require(sets, set_id, &only, err);
    if (!status)
        status = page_begin(call, &page, err);
    for (int i = 0; !status && i < catalog_count(sets); i++)
        if (!only || catalog_at(sets, i) == only)
            list_caves_of(catalog_at(sets, i), &wanted, &page);
    return status;
}

cc_status api_find_cave(const api_call *call, cave_ref *out, cc_error *err) {
    const catalog_set *set;
    int64_t number;
    if (catalog_require(call->services->catalog, call->parameters[0], &set, err))
        return CC_NOT_FOUND;
    if (!number_parse(call->parameters[1], 1, set->caves->cave_count, &number))
        return cc_fail(err, CC_NOT_FOUND, "set %s has caves 1 to %d", set->id,
                       set->caves->cave_count);
    *out = catalog_cave(set, (int)number);
    return CC_OK;
}

cc_status get_cave(api_call *call, cc_error *err) {
    int level = 1;
    cave_ref cave;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &level, err);
    if (!status)
        status = api_find_cave(call, &cave, err);
    if (status)
        return status;
    call->answer = cave_json(&cave);
    return cave.cave->playable ? cave_json_add_grid(call->answer, cave.cave, level, err) : CC_OK;
}
