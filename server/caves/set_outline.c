/* Working out a key is slow, so each set keeps those of its caves. */
#include "server/caves/set_outline.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/json.h"
#include "server/base/secret.h"
#include "server/base/text.h"

/* A written outline has a key and then '0' plus these flags for each cave. */
enum { PLAYABLE = 1, CLASSIC = 2, HAS_WIN = 4, HAS_REPLAY = 8, WRITTEN_CAVE_BYTES = CAVE_KEY_SIZE };

static const char WITHDRAWN[] = "it has been withdrawn";

void catalog_set_destroy(catalog_set *set) {
    if (!set)
        return;
    cc_cave_set_destroy(set->caves);
    free(set->outlines);
    free(set->folded_name);
    free(set->folder);
    free(set->path);
    free(set);
}

void catalog_set_id(catalog_set *set, const char *id) {
    text_copy(set->id, sizeof set->id, id);
    set->origin = cave_origin_of_set(id);
    if (!set->name[0])
        text_copy(set->name, sizeof set->name, id);
    free(set->folded_name);
    set->folded_name = text_fold(set->name);
}

static void write_keys(const catalog_set *set, cc_buffer *out) {
    for (int i = 0; i < set->cave_count; i++) {
        cc_buffer_append(out, i ? ",\"" : "\"", i ? 2 : 1);
        cc_buffer_append(out, set->outlines[i].key, strlen(set->outlines[i].key));
        cc_buffer_byte(out, '"');
    }
}

void catalog_write_key_list(const catalog_set *set, cc_buffer *out) {
    cc_buffer_byte(out, '[');
    write_keys(set, out);
    cc_buffer_byte(out, ']');
}

/* Stored speedruns hang on this key, so the text that is hashed must never change. */
static void update_set_key(catalog_set *set) {
    cc_buffer keys = {0};
    char hash[SHA256_HEX_SIZE];
    write_keys(set, &keys);
    sha256_hex(cc_buffer_span(&keys), hash);
    text_copy(set->key, sizeof set->key, hash);
    cc_buffer_free(&keys);
}

static void update_outline(catalog_set *set, int number) {
    const cc_cave *cave = &set->caves->caves[number - 1];
    cave_outline *outline = &set->outlines[number - 1];
    *outline = (cave_outline){.playable = cave->playable,
                              .classic = cave->classic,
                              .has_replay = cave->replay_count > 0,
                              .withdrawn = cave->reason && strcmp(cave->reason, WITHDRAWN) == 0};
    for (int i = 0; i < cave->replay_count; i++)
        outline->has_win |= cave->replays[i].success && cave->replays[i].moves.ticks > 0;
    cave_key(cave, outline->key);
}

static bool reserve_outlines(catalog_set *set, int count) {
    cave_outline *outlines = realloc(set->outlines, ((size_t)count + 1) * sizeof *outlines);
    if (outlines)
        set->outlines = outlines;
    return outlines != NULL;
}

catalog_set *catalog_set_create(cc_cave_set *caves) {
    catalog_set *set = malloc(sizeof *set);
    if (!set) {
        cc_cave_set_destroy(caves);
        return NULL;
    }
    *set = (catalog_set){.caves = caves,
                         .cave_count = caves->cave_count,
                         .lives = caves->lives,
                         .max_lives = caves->max_lives,
                         .bonus_life_score = caves->bonus_life_score};
    if (!reserve_outlines(set, set->cave_count)) {
        catalog_set_destroy(set);
        return NULL;
    }
    text_copy(set->name, sizeof set->name, caves->name);
    for (int number = 1; number <= set->cave_count; number++)
        update_outline(set, number);
    update_set_key(set);
    return set;
}

cJSON *catalog_set_write_outline(const catalog_set *set) {
    cc_buffer caves = {0};
    for (const cave_outline *cave = set->outlines; cave < set->outlines + set->cave_count; cave++)
        cc_buffer_printf(&caves, "%s%c", cave->key,
                         '0' + cave->playable * PLAYABLE + cave->classic * CLASSIC +
                             cave->has_win * HAS_WIN + cave->has_replay * HAS_REPLAY);
    cJSON *json = caves.failed ? NULL : cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", set->name);
    cJSON_AddStringToObject(json, "key", set->key);
    cJSON_AddNumberToObject(json, "lives", set->lives);
    cJSON_AddNumberToObject(json, "max_lives", set->max_lives);
    cJSON_AddNumberToObject(json, "bonus_life_score", set->bonus_life_score);
    cJSON_AddStringToObject(json, "caves", cc_buffer_text(&caves));
    cc_buffer_free(&caves);
    return json;
}

static cave_outline read_cave_outline(const char *text) {
    int flags = text[WRITTEN_CAVE_BYTES - 1] - '0';
    cave_outline cave = {.playable = flags & PLAYABLE,
                         .classic = flags & CLASSIC,
                         .has_win = flags & HAS_WIN,
                         .has_replay = flags & HAS_REPLAY};
    memcpy(cave.key, text, sizeof cave.key - 1);
    return cave;
}

catalog_set *catalog_set_read_outline(const cJSON *outline) {
    const char *name = "", *key = "", *caves = NULL;
    catalog_set *set = calloc(1, sizeof *set);
    if (!set || json_string(outline, "name", &name, NULL) ||
        json_string(outline, "key", &key, NULL) || json_string(outline, "caves", &caves, NULL) ||
        json_int(outline, "lives", INT32_MIN, INT32_MAX, &set->lives, NULL) ||
        json_int(outline, "max_lives", INT32_MIN, INT32_MAX, &set->max_lives, NULL) ||
        json_int(outline, "bonus_life_score", INT32_MIN, INT32_MAX, &set->bonus_life_score, NULL) ||
        !caves || !reserve_outlines(set, (int)(strlen(caves) / WRITTEN_CAVE_BYTES))) {
        catalog_set_destroy(set);
        return NULL;
    }
    text_copy(set->name, sizeof set->name, name);
    text_copy(set->key, sizeof set->key, key);
    set->cave_count = (int)(strlen(caves) / WRITTEN_CAVE_BYTES);
    for (int i = 0; i < set->cave_count; i++, caves += WRITTEN_CAVE_BYTES)
        set->outlines[i] = read_cave_outline(caves);
    return set;
}

static cc_status make_withdrawn(cc_cave *cave, cc_error *err) {
    cc_status status = cc_cave_init(cave, err);
    cave->playable = false;
    return status ? status : cc_text_replace(&cave->reason, WITHDRAWN, err);
}

/* Adds empty places until there are `count`. */
static cc_status extend_set(catalog_set *set, int count, cc_error *err) {
    if (count > set->cave_count && !reserve_outlines(set, count))
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    while (!status && set->cave_count < count) {
        cc_cave empty = {0};
        status = make_withdrawn(&empty, err);
        if (!status)
            status = cc_cave_set_add(set->caves, &empty, err);
        if (!status)
            update_outline(set, ++set->cave_count);
        cc_cave_free(&empty);
    }
    return status;
}

static void replace_cave(catalog_set *set, int number, cc_cave *cave) {
    cc_cave_free(&set->caves->caves[number - 1]);
    set->caves->caves[number - 1] = *cave;
    *cave = (cc_cave){0};
    update_outline(set, number);
    update_set_key(set);
}

cc_status catalog_set_put_cave(catalog_set *set, int number, cc_cave *cave, cc_error *err) {
    cc_cave empty = {0};
    cc_status status = extend_set(set, number, err);
    if (!status && !cave)
        status = make_withdrawn(&empty, err);
    if (!status)
        replace_cave(set, number, cave ? cave : &empty);
    cc_cave_free(&empty);
    return status;
}
