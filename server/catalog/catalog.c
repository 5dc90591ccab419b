#include "server/catalog/catalog.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/assets/assets.h"
#include "server/base/secret.h"
#include "server/base/text.h"

enum { SET_LIMIT = 10000, ID_SUFFIX_ROOM = 12 };

struct catalog {
    catalog_set *sets[SET_LIMIT];
    int count;
};

catalog *catalog_create(void) {
    return calloc(1, sizeof(catalog));
}

void catalog_destroy(catalog *self) {
    for (int i = 0; self && i < self->count; i++) {
        cc_cave_set_destroy(self->sets[i]->caves);
        cc_buffer_free(&self->sets[i]->cave_keys);
        free(self->sets[i]);
    }
    free(self);
}

/* "My Caves (2).bd" becomes "my-caves-2". */
static void make_slug(const char *file_name, char *out, size_t size) {
    const char *extension = strrchr(file_name, '.');
    size_t length = 0;
    for (const char *c = file_name; *c && c != extension && length + 1 < size; c++) {
        if (isalnum((unsigned char)*c))
            out[length++] = (char)tolower((unsigned char)*c);
        else if (length > 0 && out[length - 1] != '-')
            out[length++] = '-';
    }
    out[length > 0 && out[length - 1] == '-' ? length - 1 : length] = 0;
    if (!*out)
        snprintf(out, size, "set");
}

static catalog_set *find_by_id(const catalog *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->sets[i]->id, id) == 0)
            return self->sets[i];
    return NULL;
}

static bool is_builtin_id(const char *id) {
    for (const asset *file = CAVE_ASSETS; file->name; file++) {
        char slug[SET_ID_SIZE];
        make_slug(file->name, slug, sizeof slug);
        if (strcmp(slug, id) == 0)
            return true;
    }
    return false;
}

static void choose_id(const catalog *self, const char *file_name, catalog_set *set) {
    char slug[SET_ID_SIZE - ID_SUFFIX_ROOM];
    make_slug(file_name, slug, sizeof slug);
    text_copy(set->id, sizeof set->id, slug);
    for (int n = 2; find_by_id(self, set->id) || (!set->builtin && is_builtin_id(set->id)); n++)
        snprintf(set->id, sizeof set->id, "%s-%d", slug, n);
}

static void hash_caves(catalog_set *set) {
    char key[SHA256_HEX_SIZE];
    cc_buffer_byte(&set->cave_keys, '[');
    for (int i = 0; i < set->caves->cave_count; i++) {
        cave_key(&set->caves->caves[i], key);
        cc_buffer_printf(&set->cave_keys, "%s\"%s\"", i ? "," : "", key);
    }
    cc_buffer_byte(&set->cave_keys, ']');
    sha256_hex(cc_buffer_span(&set->cave_keys), key);
    text_copy(set->key, sizeof set->key, key);
}

cc_status catalog_add(catalog *self, const char *file_name, cc_cave_set *caves, bool builtin,
                      cc_error *err) {
    catalog_set *set = self->count < SET_LIMIT ? calloc(1, sizeof *set) : NULL;
    if (!set) {
        cc_cave_set_destroy(caves);
        return self->count < SET_LIMIT
                   ? cc_out_of_memory(err)
                   : cc_fail(err, CC_LIMIT, "a server holds at most %d sets", SET_LIMIT);
    }
    set->caves = caves;
    set->builtin = builtin;
    choose_id(self, file_name, set);
    hash_caves(set);
    text_copy(set->name, sizeof set->name, *caves->name ? caves->name : set->id);
    self->sets[self->count++] = set;
    return CC_OK;
}

int catalog_count(const catalog *self) {
    return self->count;
}

catalog_set *catalog_at(const catalog *self, int index) {
    return self->sets[index];
}

catalog_set *catalog_find(const catalog *self, const char *id) {
    catalog_set *found = find_by_id(self, id);
    for (int i = 0; i < self->count && !found; i++)
        if (strcasecmp(self->sets[i]->name, id) == 0)
            found = self->sets[i];
    return found;
}

cc_status catalog_require(const catalog *self, const char *id, const catalog_set **out,
                          cc_error *err) {
    *out = catalog_find(self, id);
    return *out ? CC_OK : cc_fail(err, CC_NOT_FOUND, "there is no such set");
}

cave_ref catalog_cave(const catalog_set *set, int number) {
    cave_ref ref = {
        .cave = &set->caves->caves[number - 1], .number = number, .count = set->caves->cave_count};
    memcpy(ref.set_id, set->id, sizeof ref.set_id);
    memcpy(ref.set_name, set->name, sizeof ref.set_name);
    return ref;
}

int catalog_next_playable(const catalog_set *set, int after) {
    for (int number = after + 1; number <= set->caves->cave_count; number++)
        if (set->caves->caves[number - 1].playable)
            return number;
    return 0;
}

static const catalog_set *first_playable_set(const catalog *self) {
    for (int i = 0; i < self->count; i++)
        if (catalog_next_playable(self->sets[i], 0))
            return self->sets[i];
    return NULL;
}

cc_status catalog_pick(const catalog *self, const char *set_id, int number, cave_ref *out,
                       cc_error *err) {
    const catalog_set *set = set_id ? catalog_find(self, set_id) : first_playable_set(self);
    if (!set)
        return cc_fail(err, CC_NOT_FOUND, "there is no such set");
    if (number == 0)
        number = catalog_next_playable(set, 0);
    if (number == 0)
        return cc_fail(err, CC_UNSUPPORTED, "set %s has no playable cave", set->id);
    if (number < 0 || number > set->caves->cave_count)
        return cc_fail(err, CC_NOT_FOUND, "set %s has caves 1 to %d", set->id,
                       set->caves->cave_count);
    *out = catalog_cave(set, number);
    if (!out->cave->playable)
        return cc_fail(err, CC_UNSUPPORTED, "cave %d is not playable: %s", number,
                       out->cave->reason);
    return CC_OK;
}
