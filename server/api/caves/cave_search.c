/* Lists of sets and caves, and their filters. */
#include "server/api/caves/cave_search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/element_names.h"
#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/caves/cave_facts.h"

enum { TYPED_LIMIT_BYTES = 200, LATEST_YEAR = 9999 };

typedef struct {
    cave_index *index;
    search_question *question;
    search_terms terms;
    bool was_indexing;
} asked_search;

search_terms api_search_terms(const api_call *call) {
    search_terms terms = SEARCH_EVERYTHING;
    text_copy(terms.player_id, sizeof terms.player_id, call->who.id);
    return terms;
}

cc_status api_ask_search_thread(api_call *call, api_step *work, cc_error *err) {
    worker *thread;
    cc_status status = cave_index_search_thread(call->services->index, &thread, err);
    return status ? status : api_ask_worker(call, thread, work, NULL);
}

static void fold_into(char *out, size_t size, const char *typed) {
    char *folded = text_fold_plain(typed);
    text_copy(out, size, folded ? folded : typed);
    free(folded);
}

static cc_status read_words(const api_call *call, search_terms *terms, cc_error *err) {
    const char *typed = api_query_text(call, "q");
    if (strlen(typed) > TYPED_LIMIT_BYTES)
        return cc_fail(err, CC_INVALID, "a search is at most %d bytes", TYPED_LIMIT_BYTES);
    char folded[sizeof terms->words], *out = terms->words;
    fold_into(folded, sizeof folded, typed);
    for (char *rest = folded, *word; (word = strtok_r(rest, " \t", &rest));) {
        if (terms->word_count++ == SEARCH_WORD_LIMIT)
            return cc_fail(err, CC_INVALID, "a search is at most %d words", SEARCH_WORD_LIMIT);
        out = stpcpy(out, word) + 1;
    }
    return CC_OK;
}

/* Cut as the listing cuts its authors. */
static void read_author(const api_call *call, const char *name, char out[AUTHOR_SIZE]) {
    char typed[AUTHOR_SIZE];
    cc_span trimmed = text_trim(api_query_text(call, name));
    text_copy(typed, trimmed.size < sizeof typed ? trimmed.size + 1 : sizeof typed,
              (const char *)trimmed.bytes);
    fold_into(out, AUTHOR_SIZE, typed);
}

/* A creature's BDCFF name ends in the way that it faces, which may be left out. -1 if unknown. */
static int element_named(const char *word) {
    int64_t number;
    if (number_parse(word, 0, CC_ELEMENT_COUNT - 1, &number))
        return (int)number;
    char facing[TYPED_LIMIT_BYTES + 2];
    snprintf(facing, sizeof facing, "%sl", word);
    int element = cc_element_from_name(word);
    return element >= 0 ? element : cc_element_from_name(facing);
}

static cc_status read_elements(const api_call *call, search_terms *terms, cc_error *err) {
    char list[TYPED_LIMIT_BYTES + 1];
    const char *typed = api_query_text(call, "element");
    if (strlen(typed) > TYPED_LIMIT_BYTES)
        return cc_fail(err, CC_INVALID, "\"element\" is at most %d bytes", TYPED_LIMIT_BYTES);
    text_copy(list, sizeof list, typed);
    for (char *rest = list, *word; (word = strtok_r(rest, ", ", &rest));) {
        int element = element_named(word);
        if (element < 0)
            return cc_fail(err, CC_INVALID, "there is no element \"%s\"", word);
        element = element_family(element);
        terms->elements[element / 64] |= (uint64_t)1 << element % 64;
    }
    return CC_OK;
}

/* `choices` ends with NULL. If the query has none, *out is left as it is. */
static cc_status read_choice(const api_call *call, const char *name, const char *const *choices,
                             int *out, cc_error *err) {
    const char *typed = api_query_text(call, name);
    if (!*typed)
        return CC_OK;
    cJSON *query = cJSON_CreateObject();
    cJSON_AddStringToObject(query, name, typed);
    cc_status status = json_choice(query, name, choices, out, err);
    cJSON_Delete(query);
    return status;
}

static cc_status read_flag(const api_call *call, const char *name, bool *out, cc_error *err) {
    int value = 0;
    cc_status status = api_query_int(call, name, 0, 1, &value, err);
    *out = value;
    return status;
}

static cc_status read_order(const api_call *call, search_terms *terms, cc_error *err) {
    static const char *const SORTS[] = {"name", "date", "plays", "likes", NULL};
    static const char *const WAYS[] = {"asc", "desc", NULL};
    api_page page;
    if (page_read(call, &page, err) || read_choice(call, "sort", SORTS, &terms->order, err))
        return CC_INVALID;
    int descending = terms->order != SORT_BY_NAME;
    cc_status status = read_choice(call, "order", WAYS, &descending, err);
    terms->descending = descending;
    terms->offset = page.offset;
    terms->limit = page.limit;
    return status;
}

static cc_status read_filters(const api_call *call, search_terms *terms, cc_error *err) {
    static const char *const CLEARERS[] = {"me", "not-me", "anyone", "nobody", NULL};
    static const char *const SOLVER_RESULTS[] = {"untried", "yes", "no", NULL};
    read_author(call, "author", terms->author);
    read_author(call, "name", terms->part_of_author);
    if (read_words(call, terms, err) || read_elements(call, terms, err) ||
        api_query_int(call, "year", 1, LATEST_YEAR, &terms->year, err) ||
        api_query_int(call, "levels", 1, CC_LEVELS, &terms->levels, err) ||
        read_choice(call, "difficulty", DIFFICULTY_NAMES, &terms->difficulty, err) ||
        read_choice(call, "cleared", CLEARERS, &terms->cleared, err) ||
        read_choice(call, "solved", SOLVER_RESULTS, &terms->solver, err) ||
        read_flag(call, "liked", &terms->liked, err) ||
        read_flag(call, "playable", &terms->playable, err) ||
        read_flag(call, "distinct", &terms->distinct, err))
        return CC_INVALID;
    bool personal =
        terms->liked || terms->cleared == CLEARED_BY_ME || terms->cleared == CLEARED_NOT_BY_ME;
    if (personal && !terms->player_id[0])
        return cc_fail(err, CC_FORBIDDEN, "that filter needs a player's token");
    return CC_OK;
}

static cc_status choose_set(const api_call *call, const char *id, search_terms *terms,
                            cc_error *err) {
    const catalog_set *set;
    cc_status status = catalog_require(call->services->catalog, id, &set, err);
    if (!status)
        memcpy(terms->set_id, set->id, sizeof terms->set_id);
    return status;
}

static cc_status print_answer(api_call *call, cc_error *err) {
    char *text = cJSON_PrintUnformatted(call->answer);
    if (!text)
        return cc_out_of_memory(err);
    call->file.type = "application/json";
    cc_buffer_append(&call->file.bytes, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(call->answer);
    call->answer = NULL;
    return CC_OK;
}

/* The answer is printed here too, as a page of caves would cost the loop up to 2 ms. */
static cc_status run_search(api_call *call, cc_error *err) {
    const asked_search *asked = call->state;
    cc_status status =
        cave_index_ask(asked->index, asked->question, asked->terms, &call->answer, err);
    if (status)
        return status;
    if (cJSON_HasObjectItem(call->answer, "items"))
        cJSON_AddBoolToObject(call->answer, "indexing", asked->was_indexing);
    return print_answer(call, err);
}

static cc_status ask(api_call *call, search_question *question, search_terms terms, cc_error *err) {
    asked_search *asked = api_keep(call, sizeof *asked, NULL);
    if (!asked)
        return cc_out_of_memory(err);
    *asked = (asked_search){call->services->index, question, terms,
                            catalog_is_indexing(call->services->catalog)};
    return api_ask_search_thread(call, run_search, err);
}

static cc_status search(api_call *call, search_question *question, cc_error *err) {
    search_terms terms = api_search_terms(call);
    const char *set_id = api_query_text(call, "set");
    cc_status status = read_filters(call, &terms, err);
    if (!status)
        status = read_order(call, &terms, err);
    if (!status && *set_id)
        status = choose_set(call, set_id, &terms, err);
    return status ? status : ask(call, question, terms, err);
}

cc_status list_sets(api_call *call, cc_error *err) {
    return search(call, search_sets, err);
}

/* Such as a past day's, which the search thread does not know. */
static cJSON *unlisted_set_json(const catalog_set *set) {
    cJSON *json = set_facts_json(set->caves);
    cJSON_AddStringToObject(json, "id", set->id);
    cJSON_AddStringToObject(json, "name", set->name);
    cJSON_AddNumberToObject(json, "caves", set->cave_count);
    cJSON_AddNumberToObject(json, "playable", set->cave_count);
    cJSON_AddBoolToObject(json, "builtin", true);
    cJSON_AddStringToObject(json, "credit", set->caves->author);
    cJSON_AddStringToObject(json, "folder", "");
    return json;
}

cc_status get_set(api_call *call, cc_error *err) {
    const catalog *sets = call->services->catalog;
    search_terms terms = api_search_terms(call);
    cc_status status = choose_set(call, call->parameters[0], &terms, err);
    if (status || catalog_lists(sets, terms.set_id))
        return status ? status : ask(call, search_one_set, terms, err);
    call->answer = unlisted_set_json(catalog_find(sets, terms.set_id));
    return CC_OK;
}

cc_status list_caves(api_call *call, cc_error *err) {
    return search(call, search_caves, err);
}

cc_status get_random_cave(api_call *call, cc_error *err) {
    return search(call, search_random_cave, err);
}

cc_status list_cave_authors(api_call *call, cc_error *err) {
    return search(call, search_authors, err);
}

cc_status list_cave_years(api_call *call, cc_error *err) {
    return search(call, search_years, err);
}

cc_status list_cave_elements(api_call *call, cc_error *err) {
    return search(call, search_elements, err);
}

cc_status list_cave_difficulties(api_call *call, cc_error *err) {
    return search(call, search_difficulties, err);
}
