#include "server/tournament/live/pool.h"

#include <stdio.h>
#include <string.h>

#include "core/cave/write.h"
#include "server/base/json.h"
#include "server/room/mode.h"
#include "server/tournament/ledger/ledger.h"

static cc_status append(tournament_settings *settings, pool_cave cave, cc_error *err) {
    if (settings->cave_count == POOL_LIMIT)
        return cc_fail(err, CC_INVALID, "a pool holds at most %d caves", POOL_LIMIT);
    settings->caves[settings->cave_count++] = cave;
    return CC_OK;
}

enum { PIN_NAME_SIZE = SET_ID_SIZE + CAVE_KEY_SIZE + 16 };

/* Its place is part of the name, since caves with one key may differ in title and colours. */
static const char *pin_name(const pool_cave *cave, char out[PIN_NAME_SIZE]) {
    snprintf(out, PIN_NAME_SIZE, "%s/%d/%s", cave->set, cave->number, cave->key);
    return out;
}

/* The log's {"set_name", "count", "bdcff"} for that cave, or NULL. */
static const cJSON *find_pinned(const cJSON *pinned, const pool_cave *cave) {
    char name[PIN_NAME_SIZE];
    return cJSON_GetObjectItemCaseSensitive(pinned, pin_name(cave, name));
}

void pool_keep_pinned(cJSON *pinned, const cJSON *entry) {
    const cJSON *cave;
    cJSON_ArrayForEach(cave, cJSON_GetObjectItemCaseSensitive(entry, "pinned")) {
        if (cave->string)
            cJSON_AddItemToObject(pinned, cave->string, cJSON_Duplicate(cave, true));
    }
}

static cc_status load_pinned(const cJSON *pinned, const pool_cave *choice, cave_copy *out,
                             cc_error *err) {
    const char *set_name = "", *bdcff = "";
    cave_ref ref = {.origin = cave_origin_of_set(choice->set), .number = choice->number};
    cc_cave_set *set;
    if (json_string(pinned, "set_name", &set_name, err) ||
        json_int(pinned, "count", 1, INT32_MAX, &ref.count, err) ||
        json_string(pinned, "bdcff", &bdcff, err) ||
        cc_cave_set_read(text_span(bdcff), NULL, &set, err))
        return CC_INVALID;
    ref.cave = &set->caves[0];
    text_copy(ref.set_id, sizeof ref.set_id, choice->set);
    text_copy(ref.set_name, sizeof ref.set_name, set_name);
    cc_status status = cave_copy_set(out, &ref, err);
    cc_cave_set_destroy(set);
    return status;
}

cc_status pool_load_cave(pool_source source, const pool_cave *choice, cave_copy *out,
                         cc_error *err) {
    const cJSON *pinned = find_pinned(source.pinned, choice);
    if (pinned)
        return load_pinned(pinned, choice, out, err);
    cave_ref ref;
    cc_status status = catalog_pick(source.sets, choice->set, choice->number, &ref, err);
    return status ? status : cave_copy_set(out, &ref, err);
}

static cc_status pin_cave(const cave_ref *cave, cJSON *json, cc_error *err) {
    cc_buffer text = {0};
    cc_status status = cc_cave_write(cave->cave, false, &text, err);
    cJSON_AddStringToObject(json, "set_name", cave->set_name);
    cJSON_AddNumberToObject(json, "count", cave->count);
    if (!status && !cJSON_AddStringToObject(json, "bdcff", cc_buffer_text(&text)))
        status = cc_out_of_memory(err);
    cc_buffer_free(&text);
    return status;
}

cc_status pool_pin(const tournament_settings *settings, pool_source source, cJSON *entry,
                   cc_error *err) {
    cJSON *pinned = cJSON_AddObjectToObject(entry, "pinned");
    cc_status status = CC_OK;
    for (int i = 0; !status && i < settings->cave_count; i++) {
        const pool_cave *choice = &settings->caves[i];
        char name[PIN_NAME_SIZE];
        pin_name(choice, name);
        if (!choice->key[0] || find_pinned(source.pinned, choice) ||
            cJSON_HasObjectItem(pinned, name))
            continue;
        cave_ref cave;
        status = catalog_pick(source.sets, choice->set, choice->number, &cave, err);
        if (!status)
            status = pin_cave(&cave, cJSON_AddObjectToObject(pinned, name), err);
    }
    return status;
}

void pool_carry_over(const tournament_settings *settings, const cJSON *pinned, cJSON *entry) {
    cJSON *own = cJSON_GetObjectItemCaseSensitive(entry, "pinned");
    for (int i = 0; i < settings->cave_count; i++) {
        const cJSON *cave = find_pinned(pinned, &settings->caves[i]);
        if (cave && !find_pinned(own, &settings->caves[i]))
            cJSON_AddItemToObject(own, cave->string, cJSON_Duplicate(cave, true));
    }
}

cc_status pool_deal(pool_source source, const pool_cave *choice, cJSON *entry, cc_error *err) {
    cave_copy cave = {0};
    cc_status status = pool_load_cave(source, choice, &cave, err);
    if (status)
        return status;
    pool_cave dealt = pool_cave_of(&cave.ref);
    char name[PIN_NAME_SIZE];
    cJSON *pinned = cJSON_GetObjectItemCaseSensitive(entry, "pinned");
    if (!pinned)
        pinned = cJSON_AddObjectToObject(entry, "pinned");
    if (!find_pinned(source.pinned, &dealt))
        status = pin_cave(&cave.ref, cJSON_AddObjectToObject(pinned, pin_name(&dealt, name)), err);
    if (!status)
        cJSON_AddItemToArray(entry_list(entry, "caves"), pool_cave_json(&dealt));
    cave_copy_free(&cave);
    return status;
}

static cc_status add_cave(tournament_settings *settings, pool_source source, pool_cave choice,
                          cc_error *err) {
    cave_copy cave = {0};
    cc_error why;
    cc_status status = pool_load_cave(source, &choice, &cave, err);
    if (!status &&
        cave_check_start(cave.owned, cc_mode_find(settings->mode->rules), settings->level, 2, &why))
        status = cc_fail(err, CC_UNSUPPORTED, "cave %d of %s: %s", choice.number, cave.ref.set_id,
                         why.message);
    if (!status)
        status = append(settings, pool_cave_of(&cave.ref), err);
    cave_copy_free(&cave);
    return status;
}

static cc_status add_set(tournament_settings *settings, pool_source source, const char *set_id,
                         cc_error *err) {
    const catalog_set *set;
    cc_status status = catalog_require(source.sets, set_id, &set, err);
    if (!status)
        status = catalog_require_caves(source.sets, set, err);
    for (int number = 0; !status && (number = catalog_next_playable(set, number));) {
        cave_ref cave = catalog_cave(set, number);
        status = add_cave(settings, source, pool_cave_of(&cave), err);
    }
    return status;
}

/* `cave` is one cave or, with no number, a whole set. */
static cc_status add_choice(tournament_settings *settings, pool_source source, pool_cave cave,
                            cc_error *err) {
    if (strcmp(cave.set, FRESH_SET_ID) == 0) /* picking one now would use it up */
        return append(settings, pool_cave_fresh(), err);
    return cave.number ? add_cave(settings, source, cave, err)
                       : add_set(settings, source, cave.set, err);
}

cc_status pool_choose(tournament_settings *settings, pool_source source, const cJSON *wanted,
                      cc_error *err) {
    settings->cave_count = 0;
    if (!wanted && settings_are_premiere(settings))
        return add_choice(settings, source, (pool_cave){.set = FRESH_SET_ID}, err);
    if (!wanted)
        return add_set(settings, source, settings->mode->default_set, err);
    for (const cJSON *item = cJSON_IsArray(wanted) ? wanted->child : NULL; item;
         item = item->next) {
        pool_cave cave;
        if (pool_cave_read(&cave, item, err))
            return CC_INVALID;
        cc_status status = add_choice(settings, source, cave, err);
        if (status)
            return status;
    }
    if (settings->cave_count == 0)
        return cc_fail(err, CC_INVALID, "the pool has no playable caves; add at least one");
    return CC_OK;
}

cc_status pool_recheck(tournament_settings *settings, pool_source source, cc_error *err) {
    int count = settings->cave_count;
    cc_status status = CC_OK;
    settings->cave_count = 0; /* each cave goes back into its own place */
    for (int i = 0; !status && i < count; i++)
        status = add_choice(settings, source, settings->caves[i], err);
    return status;
}
