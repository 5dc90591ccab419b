/* Sets from files are replaced only whole: see editions.c. The server's own sets, of published
 * caves and the daily one, are made on first use and change a cave at a time. Working out a key is
 * slow, so each set keeps those of its caves. */
#include "server/caves/catalog.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/caves/catalog_internal.h"

enum { ID_SUFFIX_BYTES = 12 };

static const char WITHDRAWN[] = "it has been withdrawn";

catalog *catalog_create(void) {
    catalog *self = calloc(1, sizeof *self + sizeof(set_cache));
    if (!self)
        return NULL;
    self->cache = (set_cache *)(self + 1);
    TAILQ_INIT(&self->cache->waiters);
    return self;
}

void catalog_set_destroy(catalog_set *set) {
    cc_cave_set_destroy(set->caves);
    free(set->outlines);
    free(set->folded_name);
    free(set->folder);
    free(set->path);
    free(set);
}

void catalog_destroy(catalog *self) {
    if (!self)
        return;
    for (int i = 0; i < self->count; i++)
        catalog_set_destroy(self->sets[i]);
    for (catalog_set *old; (old = self->old_editions);) {
        self->old_editions = old->older;
        catalog_set_destroy(old);
    }
    cc_buffer_free(&self->unreadable);
    free(self);
}

static catalog_set *find_by_id(const catalog *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->sets[i]->id, id) == 0)
            return self->sets[i];
    return NULL;
}

static bool is_free_id(const catalog *self, const char *id, bool builtin) {
    return !find_by_id(self, id) && (builtin || cave_origin_of_set(id) == CAVE_HOSTS);
}

static void choose_id(const catalog *self, const char *file_name, bool builtin,
                      char id[SET_ID_SIZE]) {
    char stem[SET_ID_SIZE - ID_SUFFIX_BYTES];
    set_id_from_file_name(file_name, stem, sizeof stem);
    text_copy(id, SET_ID_SIZE, stem);
    for (int suffix = 2; !is_free_id(self, id, builtin); suffix++)
        snprintf(id, SET_ID_SIZE, "%s-%d", stem, suffix);
}

void catalog_set_id(catalog_set *set, const char *id) {
    text_copy(set->id, sizeof set->id, id);
    set->origin = cave_origin_of_set(id);
    text_copy(set->name, sizeof set->name, *set->caves->name ? set->caves->name : id);
    free(set->folded_name);
    set->folded_name = text_fold(set->name);
}

void catalog_name_set(const catalog *self, catalog_set *set, const char *file_name, bool builtin) {
    char id[SET_ID_SIZE];
    choose_id(self, file_name, builtin, id);
    catalog_set_id(set, id);
}

static void write_keys(const catalog_set *set, cc_buffer *out) {
    for (int i = 0; i < set->caves->cave_count; i++) {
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
                              .withdrawn = cave->reason && strcmp(cave->reason, WITHDRAWN) == 0};
    for (int i = 0; i < cave->replay_count; i++)
        outline->has_win |= cave->replays[i].success && cave->replays[i].moves.ticks > 0;
    cave_key(cave, outline->key);
    set->cave_count = set->caves->cave_count;
}

static bool reserve_keys(catalog_set *set, int count) {
    cave_outline *outlines = realloc(set->outlines, ((size_t)count + 1) * sizeof *outlines);
    if (outlines)
        set->outlines = outlines;
    return outlines != NULL;
}

cc_status catalog_add(catalog *self, const char *path, cc_cave_set *caves, bool builtin,
                      cc_error *err) {
    bool full = self->count == SET_LIMIT;
    catalog_set *set = full ? NULL : calloc(1, sizeof *set);
    if (set && !builtin)
        set->path = strdup(path);
    if (!set || (!builtin && !set->path) || !reserve_keys(set, caves->cave_count)) {
        free(set ? set->path : NULL);
        free(set);
        cc_cave_set_destroy(caves);
        return full ? cc_fail(err, CC_LIMIT, "a server holds at most %d sets", SET_LIMIT)
                    : cc_out_of_memory(err);
    }
    set->caves = caves;
    set->lives = caves->lives;
    set->max_lives = caves->max_lives;
    set->bonus_life_score = caves->bonus_life_score;
    self->version++;
    catalog_name_set(self, set, basename(path), builtin);
    for (int number = 1; number <= caves->cave_count; number++)
        update_outline(set, number);
    update_set_key(set);
    self->sets[self->count++] = set;
    return CC_OK;
}

static cc_status find_or_add_own_set(catalog *self, const char *id, catalog_set **out,
                                     cc_error *err) {
    *out = find_by_id(self, id);
    if (*out)
        return CC_OK;
    cc_cave_set *caves;
    cc_status status = cc_cave_set_create(&caves, err);
    if (!status)
        status = catalog_add(self, id, caves, true, err);
    if (status)
        return status;
    *out = self->sets[self->count - 1];
    (*out)->name[0] = (char)toupper((unsigned char)*id); /* "daily" is shown as "Daily" */
    return CC_OK;
}

static cc_status make_withdrawn(cc_cave *cave, cc_error *err) {
    cc_status status = cc_cave_init(cave, err);
    cave->playable = false;
    return status ? status : cc_text_replace(&cave->reason, WITHDRAWN, err);
}

/* Adds empty places until there are `count`. */
static cc_status extend_set(catalog_set *set, int count, cc_error *err) {
    if (count > set->caves->cave_count && !reserve_keys(set, count))
        return cc_out_of_memory(err);
    cc_status status = CC_OK;
    while (!status && set->caves->cave_count < count) {
        cc_cave empty = {0};
        status = make_withdrawn(&empty, err);
        if (!status)
            status = cc_cave_set_add(set->caves, &empty, err);
        if (!status)
            update_outline(set, set->caves->cave_count);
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

cc_status catalog_put_cave(catalog *self, const char *set_id, int number, cc_cave *cave,
                           cc_error *err) {
    assert(number >= 1);
    catalog_set *set;
    cc_cave empty = {0};
    cc_status status = find_or_add_own_set(self, set_id, &set, err);
    if (!status)
        status = extend_set(set, number, err);
    if (!status && !cave)
        status = make_withdrawn(&empty, err);
    if (!status)
        replace_cave(set, number, cave ? cave : &empty);
    self->version++;
    cc_cave_free(&empty);
    return status;
}

bool catalog_has_removed(const catalog *self, const cave_ref *cave) {
    if (cave->origin != CAVE_PUBLISHED)
        return false;
    const catalog_set *set = find_by_id(self, cave->set_id);
    return !set || cave->number < 1 || cave->number > set->cave_count ||
           set->outlines[cave->number - 1].withdrawn;
}

void catalog_set_fresh_source(catalog *self, catalog_fresh_source *take, void *context) {
    self->take_fresh = take;
    self->fresh_context = context;
}

uint32_t catalog_version(const catalog *self) {
    return self->version;
}

bool catalog_is_indexing(const catalog *self) {
    return self->indexing;
}

int catalog_count(const catalog *self) {
    return self->count;
}

catalog_set *catalog_at(const catalog *self, int index) {
    return self->sets[index];
}

catalog_set *catalog_find(const catalog *self, const char *id) {
    catalog_set *found = find_by_id(self, id);
    if (found || cave_origin_of_set(id) != CAVE_HOSTS) /* no file stands in for one of our sets */
        return found;
    char *name = text_fold(id);
    for (int i = 0; name && i < self->count && !found; i++)
        if (self->sets[i]->folded_name && strcmp(self->sets[i]->folded_name, name) == 0)
            found = self->sets[i];
    free(name);
    return found;
}

int catalog_number_of(const catalog_set *set, const char *key) {
    for (int i = 0; i < set->cave_count; i++) {
        const cave_outline *cave = &set->outlines[i];
        if (cave->key[0] == key[0] && strcmp(cave->key, key) == 0 && !cave->withdrawn)
            return i + 1;
    }
    return 0;
}

const catalog_set *catalog_find_key(const catalog *self, const char *key, int *number) {
    for (int i = 0; i < self->count; i++)
        if ((*number = catalog_number_of(self->sets[i], key)))
            return self->sets[i];
    return NULL;
}

void catalog_feature(catalog *self, const char *set_id) {
    text_copy(self->featured_id, sizeof self->featured_id, set_id ? set_id : "");
}

const catalog_set *catalog_default(const catalog *self) {
    const catalog_set *featured = find_by_id(self, self->featured_id);
    if (featured && catalog_next_playable(featured, 0))
        return featured;
    for (int i = 0; i < self->count; i++)
        if (catalog_next_playable(self->sets[i], 0))
            return self->sets[i];
    return NULL;
}

cc_status catalog_require(const catalog *self, const char *id, const catalog_set **out,
                          cc_error *err) {
    *out = catalog_find(self, id);
    if (*out)
        return CC_OK;
    return *id && cave_origin_of_set(id) == CAVE_HOSTS
               ? set_cache_lack(self, id, err)
               : cc_fail(err, CC_NOT_FOUND, "there is no such set");
}

cave_ref catalog_cave(const catalog_set *set, int number) {
    assert(set->caves && number >= 1 && number <= set->cave_count);
    cave_ref ref = {.cave = &set->caves->caves[number - 1],
                    .origin = set->origin,
                    .number = number,
                    .count = set->cave_count};
    memcpy(ref.set_id, set->id, sizeof ref.set_id);
    memcpy(ref.set_name, set->name, sizeof ref.set_name);
    memcpy(ref.key, set->outlines[number - 1].key, sizeof ref.key);
    return ref;
}

int catalog_next_playable(const catalog_set *set, int after) {
    for (int number = after + 1; number <= set->cave_count; number++)
        if (set->outlines[number - 1].playable)
            return number;
    return 0;
}

cc_status catalog_pick_in(const catalog_set *set, int number, cave_ref *out, cc_error *err) {
    if (number == 0)
        number = catalog_next_playable(set, 0);
    if (number == 0)
        return cc_fail(err, CC_UNSUPPORTED, "set %s has no playable cave", set->id);
    if (number < 0 || number > set->cave_count)
        return cc_fail(err, CC_NOT_FOUND, "set %s has caves 1 to %d", set->id, set->cave_count);
    if (!set->caves)
        return cc_fail(err, CC_IO, "set %s cannot be loaded now; try again", set->id);
    *out = catalog_cave(set, number);
    if (!out->cave->playable)
        return cc_fail(err, CC_UNSUPPORTED, "cave %d is not playable: %s", number,
                       out->cave->reason);
    return CC_OK;
}

cc_status catalog_pick(const catalog *self, const char *set_id, int number, cave_ref *out,
                       cc_error *err) {
    if (set_id && self->take_fresh && strcmp(set_id, FRESH_SET_ID) == 0)
        return self->take_fresh(self->fresh_context, out, err);
    const catalog_set *set = set_id ? NULL : catalog_default(self);
    cc_status status = set ? CC_OK : catalog_require(self, set_id ? set_id : "", &set, err);
    if (!status)
        status = catalog_require_caves(self, set, err);
    return status ? status : catalog_pick_in(set, number, out, err);
}

cc_status catalog_pick_key(const catalog *self, const char *key, cave_ref *out, cc_error *err) {
    int number;
    const catalog_set *set = catalog_find_key(self, key, &number);
    if (!set)
        return set_cache_lack(self, "", err);
    cc_status status = catalog_require_caves(self, set, err);
    if (!status)
        *out = catalog_cave(set, number);
    return status;
}
