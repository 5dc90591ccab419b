/* Sets from files are replaced only whole: see editions.c. The server's own sets, of published
 * caves and the daily one, are made on first use and change a cave at a time. */
#include "server/caves/catalog.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/text.h"
#include "server/caves/catalog_internal.h"
#include "server/caves/set_ids.h"
#include "server/caves/set_outline.h"

enum { FEW_SETS = 10 };

static const int64_t AFTER_THE_FILES = INT64_MAX / 2;

catalog *catalog_create(void) {
    catalog *self = calloc(1, sizeof *self + sizeof(set_cache));
    if (!self)
        return NULL;
    self->cache = (set_cache *)(self + 1);
    TAILQ_INIT(&self->cache->waiters);
    return self;
}

void catalog_destroy(catalog *self) {
    if (!self)
        return;
    for (int i = 0; i < self->count; i++) {
        key_tree_remove(&self->by_id, self->sets[i]);
        catalog_set_destroy(self->sets[i]);
    }
    for (catalog_set *old; (old = self->old_editions);) {
        self->old_editions = old->older;
        catalog_set_destroy(old);
    }
    free(self);
}

static catalog_set *find_by_id(const catalog *self, const char *id) {
    return key_tree_find(&self->by_id, id);
}

cc_status catalog_append(catalog *self, catalog_set *set, cc_error *err) {
    if (self->count >= (set->path ? HOST_SET_LIMIT : SET_LIMIT))
        return cc_fail(err, CC_LIMIT, "a server holds at most %d sets", HOST_SET_LIMIT);
    if (!key_tree_add(&self->by_id, set))
        return cc_out_of_memory(err);
    self->sets[self->count++] = set;
    return CC_OK;
}

static cc_status add_with_id(catalog *self, const char *id, cc_cave_set *caves, cc_error *err) {
    catalog_set *set = catalog_set_create(caves);
    if (!set)
        return cc_out_of_memory(err);
    catalog_set_id(set, id);
    set->named = true;
    set->version = ++self->version;
    set->position = AFTER_THE_FILES + set->version;
    cc_status status = catalog_append(self, set, err);
    if (status)
        catalog_set_destroy(set);
    return status;
}

cc_status catalog_add(catalog *self, const char *path, cc_cave_set *caves, bool builtin,
                      cc_error *err) {
    char id[SET_ID_SIZE];
    if (builtin)
        set_id_of_shipped_file(path, id);
    else
        set_id_choose(&self->by_id, basename(path), id);
    return add_with_id(self, id, caves, err);
}

static cc_status add_own_set(catalog *self, const char *id, cc_error *err) {
    cc_cave_set *caves;
    cc_status status = cc_cave_set_create(&caves, err);
    if (!status)
        status = add_with_id(self, id, caves, err);
    if (!status) /* "daily" is shown as "Daily" */
        find_by_id(self, id)->name[0] = (char)toupper((unsigned char)*id);
    return status;
}

cc_status catalog_put_cave(catalog *self, const char *set_id, int number, cc_cave *cave,
                           cc_error *err) {
    assert(number >= 1);
    cc_status status = find_by_id(self, set_id) ? CC_OK : add_own_set(self, set_id, err);
    catalog_set *set = find_by_id(self, set_id);
    if (!status)
        status = catalog_set_put_cave(set, number, cave, err);
    if (!status)
        set->outlines[number - 1].version = ++self->version;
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

void catalog_set_unlisted(catalog *self, const catalog *unlisted) {
    self->unlisted = unlisted;
}

bool catalog_lists(const catalog *self, const char *id) {
    return find_by_id(self, id) != NULL;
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
    if (!found && self->unlisted)
        found = find_by_id(self->unlisted, id);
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
    return self->unlisted ? catalog_find_key(self->unlisted, key, number) : NULL;
}

void catalog_feature(catalog *self, const char *set_id) {
    text_copy(self->featured_id, sizeof self->featured_id, set_id ? set_id : "");
}

static const catalog_set *first_playable(const catalog *self, int from) {
    for (int i = from; i < self->count; i++)
        if (catalog_next_playable(self->sets[i], 0))
            return self->sets[i];
    return NULL;
}

/* A folder's first file is only the first in the alphabet, so it leads at most `few` sets. */
static const catalog_set *leading_set(const catalog *self, int few) {
    const catalog_set *featured = find_by_id(self, self->featured_id);
    if (featured && catalog_next_playable(featured, 0))
        return featured;
    int host_count = self->count;
    while (host_count > 0 && !self->sets[host_count - 1]->path)
        host_count--;
    const catalog_set *first = first_playable(self, 0);
    if (!first || first->named || host_count == 1)
        return first;
    bool is_archive = host_count > few || first->folder[0];
    return is_archive ? first_playable(self, host_count) : first;
}

const catalog_set *catalog_default(const catalog *self) {
    return leading_set(self, FEW_SETS);
}

const catalog_set *catalog_play_set(const catalog *self) {
    return leading_set(self, 1);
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
