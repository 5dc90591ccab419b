/* The questions whose answers are sets and caves. */
#include "server/store/index/search.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/caves/cave_facts.h"
#include "server/store/index/hits.h"
#include "server/store/index/index_file.h"

enum { HOLDER_LIMIT = 200 };

static void add_marks(const cave_listing *self, const search_terms *terms, const cave_marks *marks,
                      cJSON *json) {
    cJSON_AddNumberToObject(json, "plays", marks->plays);
    cJSON_AddNumberToObject(json, "likes", marks->likes);
    cJSON_AddBoolToObject(json, "cleared", marks->cleared);
    cJSON_AddItemToObject(json, "solved",
                          marks->solver ? cJSON_CreateBool(marks->solver == SOLVER_WON)
                                        : cJSON_CreateNull());
    if (!terms->player_id[0])
        return;
    cJSON_AddBoolToObject(json, "cleared_by_me", marks->mine[MINE_CLEARED] == self->search_number);
    cJSON_AddBoolToObject(json, "liked", marks->mine[MINE_LIKED] == self->search_number);
}

static int number_of(const hit *found) {
    return (int)(found->cave - found->set->caves) + 1;
}

/* What the index does not store. The caller frees it with cJSON_free. */
static char *print_changeable(const cave_listing *self, const search_terms *terms,
                              const hit *found) {
    const listed_set *set = found->set;
    int rated = difficulty_of(found->cave);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "set", set->id);
    cJSON_AddStringToObject(json, "set_name", set->name);
    cJSON_AddNumberToObject(json, "count", set->count);
    cJSON_AddStringToObject(json, "credit", found->cave->credit ? found->cave->credit->name : "");
    cJSON_AddStringToObject(json, "folder", set->folder);
    json_add_optional(json, "difficulty", rated ? DIFFICULTY_NAMES[rated] : NULL);
    add_marks(self, terms, found->cave->marks, json);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

/* The two objects are joined as text: parsing and printing the stored one would double the time. */
static cc_status add_cave(cave_listing *self, const search_terms *terms, const hit *found,
                          cJSON *items, cc_error *err) {
    const listed_set *set = found->set;
    cc_buffer text = {0};
    char *rest = print_changeable(self, terms, found);
    cc_status status = rest ? index_read_cave(listing_index_of(self, set), set->edition,
                                              number_of(found), &text, err)
                            : cc_out_of_memory(err);
    if (!status) {
        text.bytes[text.size - 1] = ',';
        cc_buffer_append(&text, rest + 1, strlen(rest + 1));
        if (text.failed || !cJSON_AddItemToArray(items, cJSON_CreateRaw(cc_buffer_text(&text))))
            status = cc_out_of_memory(err);
    }
    cJSON_free(rest);
    cc_buffer_free(&text);
    return status;
}

/* Caves are still listed while the store cannot be read, as nobody's. */
static void flag_mine_among(cave_listing *self, const search_terms *terms, hit_list page) {
    if (!terms->player_id[0] || page.count == 0)
        return;
    cc_buffer keys = {0};
    for (int i = 0; i < page.count; i++)
        cc_buffer_printf(&keys, "%c\"%s\"", i ? ',' : '[', page.items[i].cave->marks->key);
    cc_buffer_byte(&keys, ']');
    marks_flag_mine_among(&self->marks, terms->player_id, cc_buffer_text(&keys),
                          self->search_number, NULL);
    cc_buffer_free(&keys);
}

static cc_status add_caves(cave_listing *self, const search_terms *terms, hit_list page,
                           cJSON *items, cc_error *err) {
    cc_status status = items ? CC_OK : cc_out_of_memory(err);
    flag_mine_among(self, terms, page);
    for (int i = 0; !status && i < page.count; i++)
        status = add_cave(self, terms, &page.items[i], items, err);
    return status;
}

cc_status search_caves(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    hit_list all;
    *out = cJSON_CreateObject();
    cc_status status = hits_find_caves(self, &terms, &all, err);
    if (!status)
        status = add_caves(self, &terms, hits_page(all, &terms),
                           cJSON_AddArrayToObject(*out, "items"), err);
    cJSON_AddNumberToObject(*out, "total", all.count);
    free(all.items);
    return status;
}

static cc_status describe_one(cave_listing *self, const search_terms *terms, hit *found,
                              cJSON **out, cc_error *err) {
    cJSON *items = cJSON_CreateArray();
    cc_status status = add_caves(self, terms, (hit_list){found, 1}, items, err);
    if (!status && !(*out = cJSON_Parse(items->child->valuestring)))
        status = db_report_damage(listing_index_of(self, found->set), "a cave is not JSON", err);
    cJSON_Delete(items);
    return status;
}

cc_status search_random_cave(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    hit_list all;
    terms.playable = terms.distinct = true;
    cc_status status = hits_find_caves(self, &terms, &all, err);
    if (!status && all.count == 0)
        status = cc_fail(err, CC_NOT_FOUND, "no playable cave fits");
    if (!status)
        status =
            describe_one(self, &terms, &all.items[secret_seed() % (uint32_t)all.count], out, err);
    free(all.items);
    return status;
}

static void add_holders(hit_list holders, cJSON *sets) {
    for (int i = 0; i < holders.count && i < HOLDER_LIMIT; i++) {
        const listed_set *set = holders.items[i].set;
        cJSON *json = json_append_object(sets);
        cJSON_AddStringToObject(json, "id", set->id);
        cJSON_AddStringToObject(json, "name", set->name);
        cJSON_AddNumberToObject(json, "number", number_of(&holders.items[i]));
        cJSON_AddNumberToObject(json, "count", set->count);
        cJSON_AddStringToObject(json, "folder", set->folder);
    }
}

cc_status search_one_cave(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    search_terms anywhere = terms;
    anywhere.set_id[0] = 0;
    hit_list holders;
    cc_status status = hits_find_caves(self, &anywhere, &holders, err);
    int chosen = 0;
    while (chosen < holders.count && strcmp(holders.items[chosen].set->id, terms.set_id) != 0)
        chosen++;
    if (!status && chosen == holders.count)
        status = cc_fail(err, CC_NOT_FOUND, "there is no such cave");
    if (!status)
        status = describe_one(self, &terms, &holders.items[chosen], out, err);
    if (!status)
        add_holders(holders, cJSON_AddArrayToObject(*out, "sets"));
    free(holders.items);
    return status;
}

cc_status search_complete_cave(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    cJSON *cave = *out;
    self->search_number++;
    marks_catch_up(&self->marks);
    listed_cave alone = {.marks = marks_of(&self->marks, terms.key)};
    cJSON_AddStringToObject(cave, "credit", json_text(cave, "author"));
    cJSON_AddStringToObject(cave, "folder", "");
    cJSON_AddArrayToObject(cave, "sets");
    if (!alone.marks)
        return cc_out_of_memory(err);
    if (alone.marks->difficulty && cJSON_IsNull(cJSON_GetObjectItem(cave, "difficulty")))
        cJSON_ReplaceItemInObject(cave, "difficulty",
                                  cJSON_CreateString(DIFFICULTY_NAMES[alone.marks->difficulty]));
    flag_mine_among(self, &terms, (hit_list){&(hit){.cave = &alone}, 1});
    add_marks(self, &terms, alone.marks, cave);
    return CC_OK;
}

static cc_status describe_set(const cave_listing *self, const listed_set *set, cJSON **out,
                              cc_error *err) {
    cc_status status = index_read_set(listing_index_of(self, set), set->edition, out, err);
    int on_offer = 0, playable = 0;
    for (const listed_cave *cave = set->caves; cave < set->caves + set->count; cave++) {
        on_offer += cave->marks != NULL;
        playable += cave->marks && cave->playable;
    }
    cJSON_AddStringToObject(*out, "id", set->id);
    cJSON_AddStringToObject(*out, "name", set->name);
    cJSON_AddNumberToObject(*out, "caves", on_offer);
    cJSON_AddNumberToObject(*out, "playable", playable);
    cJSON_AddBoolToObject(*out, "builtin", set->origin != CAVE_HOSTS);
    cJSON_AddStringToObject(*out, "credit", set->credit ? set->credit->name : "");
    cJSON_AddStringToObject(*out, "folder", set->folder);
    return status;
}

cc_status search_sets(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    hit_list all;
    *out = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(*out, "items");
    cc_status status = hits_find_sets(self, &terms, &all, err);
    hit_list page = status || !items ? (hit_list){0} : hits_page(all, &terms);
    for (int i = 0; !status && i < page.count; i++) {
        cJSON *json;
        status = describe_set(self, page.items[i].set, &json, err);
        cJSON_AddItemToArray(items, json);
    }
    cJSON_AddNumberToObject(*out, "total", all.count);
    free(all.items);
    return status;
}

cc_status search_one_set(cave_listing *self, search_terms terms, cJSON **out, cc_error *err) {
    const listed_set *set = key_tree_find(&self->by_id, terms.set_id);
    return set ? describe_set(self, set, out, err)
               : cc_fail(err, CC_IO, "set %s cannot be read from the index", terms.set_id);
}
