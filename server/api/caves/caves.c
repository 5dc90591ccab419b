/* One cave, by its place in a set or by its key. */
#include "server/api/caves/caves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/cave/write.h"
#include "server/api/caves/cave_search.h"
#include "server/api/handlers.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/caves/cave_facts.h"
#include "server/caves/cave_json.h"
#include "server/room/pars/pars.h"
#include "server/store/caves/pars.h"
#include "server/store/queries.h"

cc_status api_find_cave(const api_call *call, cave_ref *out, cc_error *err) {
    const catalog *sets = call->services->catalog;
    const catalog_set *set;
    int64_t number;
    cc_status status = catalog_require(sets, call->parameters[0], &set, err);
    if (status)
        return status;
    if (!number_parse(call->parameters[1], 1, set->cave_count, &number))
        return cc_fail(err, CC_NOT_FOUND, "set %s has caves 1 to %d", set->id, set->cave_count);
    status = catalog_require_caves(sets, set, err);
    if (!status)
        *out = catalog_cave(set, (int)number);
    return status;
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

static void release_keyed_cave(void *state) {
    cave_copy_free(&((keyed_cave *)state)->cave);
}

static cc_status pick_by_key(const api_call *call, const char *key, cave_ref *out, cc_error *err) {
    const catalog *sets = call->services->catalog;
    const char *set_id = api_query_text(call, "set");
    const catalog_set *set = *set_id ? catalog_find(sets, set_id) : NULL;
    int number = set ? catalog_number_of(set, key) : 0;
    if (!number)
        return catalog_pick_key(sets, key, out, err);
    cc_status status = catalog_require_caves(sets, set, err);
    if (!status)
        *out = catalog_cave(set, number);
    return status;
}

static cc_status take_from_catalog(api_call *call, cc_error *err) {
    keyed_cave *found = call->state;
    if (found->cave.owned)
        return found->then(call, err);
    cave_ref cave;
    cc_status status = pick_by_key(call, found->terms.key, &cave, err);
    if (!status)
        status = cave_copy_set(&found->cave, &cave, err);
    for (int i = 0; !status && i < cave.cave->replay_count; i++)
        status = cc_cave_add_replay(found->cave.owned, &cave.cave->replays[i], err);
    if (status)
        return status;
    found->is_listed = catalog_lists(call->services->catalog, cave.set_id);
    memcpy(found->terms.set_id, cave.set_id, sizeof cave.set_id);
    return found->then(call, err);
}

/* A public match has shown its cave to all, so the cave keeps its page when its set has gone. */
static cc_status take_from_match(database *db, api_call *call, cc_error *err) {
    keyed_cave *found = call->state;
    int64_t match_id = 0;
    cc_status status = query_public_match_on(db, found->terms.key, &match_id, err);
    if (status || !match_id)
        return status;
    match_file file;
    status = query_match_file(db, match_id, "", &file, err);
    if (!status && file.cave.owned)
        status = cave_copy_set(&found->cave, &file.cave.ref, err);
    match_file_free(&file);
    return status;
}

cc_status api_find_cave_by_key(api_call *call, api_step *then, cc_error *err) {
    keyed_cave *found = api_keep(call, sizeof *found, release_keyed_cave);
    if (!found)
        return cc_out_of_memory(err);
    *found = (keyed_cave){
        .terms = api_search_terms(call), .index = call->services->index, .then = then, .level = 1};
    cc_status status = cave_key_check(call->parameters[0], err);
    if (!status)
        status = api_query_int(call, "level", 1, CC_LEVELS, &found->level, err);
    if (status)
        return status;
    text_copy(found->terms.key, sizeof found->terms.key, call->parameters[0]);
    int number;
    return catalog_find_key(call->services->catalog, found->terms.key, &number)
               ? take_from_catalog(call, err)
               : api_ask_store(call, STORE_READ, take_from_match, take_from_catalog);
}

static cc_status list_keyed_cave(api_call *call, cc_error *err) {
    const keyed_cave *found = call->state;
    if (!found->is_listed)
        call->answer = cave_json_with_facts(&found->cave.ref, NULL);
    return cave_index_ask(found->index, found->is_listed ? search_one_cave : search_complete_cave,
                          found->terms, &call->answer, err);
}

static cc_status describe_keyed_cave(api_call *call, cc_error *err) {
    const keyed_cave *found = call->state;
    const cc_cave *cave = found->cave.owned;
    cc_status status = list_keyed_cave(call, err);
    if (status)
        return status;
    cJSON_AddStringToObject(call->answer, "remark", cave->remark);
    return cave->playable ? cave_json_add_grid(call->answer, cave, found->level, err) : CC_OK;
}

static cc_status read_pars(database *db, api_call *call, cc_error *err) {
    cJSON *items = NULL;
    cc_status status = pars_read_json(db, call->parameters[0], &items, err);
    cJSON_AddItemToObject(call->answer, "pars", items);
    return status;
}

static cc_status ask_for_pars(api_call *call, cc_error *err) {
    (void)err;
    const keyed_cave *found = call->state;
    pars_request(call->services->host->pars, &found->cave.ref, found->level,
                 call->request->address);
    return api_ask_store(call, STORE_READ, read_pars, NULL);
}

static cc_status ask_for_description(api_call *call, cc_error *err) {
    worker *thread;
    cc_status status = cave_index_search_thread(call->services->index, &thread, err);
    return status ? status : api_ask_worker(call, thread, describe_keyed_cave, ask_for_pars);
}

cc_status get_cave_by_key(api_call *call, cc_error *err) {
    return api_find_cave_by_key(call, ask_for_description, err);
}

static void name_download(api_call *call, const cc_cave *cave) {
    char titled[SET_NAME_SIZE], stem[sizeof call->file.name - sizeof ".bd"];
    snprintf(titled, sizeof titled, "%.100s.", *cave->name ? cave->name : "cave");
    set_id_from_file_name(titled, stem, sizeof stem);
    snprintf(call->file.name, sizeof call->file.name, "%s.bd", stem);
    call->file.type = "text/plain; charset=utf-8";
}

/* Out of its set and folder, the cave must name its author itself. */
static cc_status write_keyed_cave(api_call *call, cc_error *err) {
    cc_cave *cave = ((keyed_cave *)call->state)->cave.owned;
    cc_status status = list_keyed_cave(call, err);
    if (!status && !*cave->author)
        status = cc_text_replace(&cave->author, json_text(call->answer, "credit"), err);
    name_download(call, cave);
    return status ? status : cc_cave_write(cave, true, &call->file.bytes, err);
}

static cc_status ask_for_download(api_call *call, cc_error *err) {
    return api_ask_search_thread(call, write_keyed_cave, err);
}

cc_status get_cave_file(api_call *call, cc_error *err) {
    return api_find_cave_by_key(call, ask_for_download, err);
}
