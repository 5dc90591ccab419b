#include "server/caves/catalog.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/base/assets/assets.h"
#include "server/base/secret.h"
#include "server/base/text.h"

enum { SET_LIMIT = 10000, ID_SUFFIX_ROOM = 12, KEY_ENTRY_BYTES = CAVE_KEY_SIZE + 2 };

struct catalog {
    catalog_set *sets[SET_LIMIT];
    int count;
    catalog_dealer *deal;
    void *dealer_context;
};

static const char WITHDRAWN[] = "it has been withdrawn";
static const char *const RESERVED_IDS[] = {COMMUNITY_SET_ID, DAILY_SET_ID, FRESH_SET_ID,
                                           DRAFT_SET_ID};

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

static bool is_reserved_id(const char *id) {
    for (size_t i = 0; i < CC_COUNT_OF(RESERVED_IDS); i++)
        if (strcmp(RESERVED_IDS[i], id) == 0)
            return true;
    return false;
}

static bool is_builtin_id(const char *id) {
    for (const asset *file = CAVE_ASSETS; file->name; file++) {
        char slug[SET_ID_SIZE];
        make_slug(file->name, slug, sizeof slug);
        if (strcmp(slug, id) == 0)
            return true;
    }
    return is_reserved_id(id);
}

static void choose_id(const catalog *self, const char *file_name, catalog_set *set) {
    char slug[SET_ID_SIZE - ID_SUFFIX_ROOM];
    make_slug(file_name, slug, sizeof slug);
    text_copy(set->id, sizeof set->id, slug);
    for (int n = 2; find_by_id(self, set->id) || (!set->builtin && is_builtin_id(set->id)); n++)
        snprintf(set->id, sizeof set->id, "%s-%d", slug, n);
}

/* Entries are of one width, so one cave's can be rewritten without hashing the others again. */
static void note_cave_key(catalog_set *set, int index) {
    char key[CAVE_KEY_SIZE], entry[KEY_ENTRY_BYTES + 1];
    cave_key(&set->caves->caves[index], key);
    snprintf(entry, sizeof entry, "%s\"%32s\"", index ? "," : "", key);
    if (set->cave_keys.size > (size_t)index * KEY_ENTRY_BYTES)
        memcpy(set->cave_keys.bytes + index * KEY_ENTRY_BYTES - (index > 0), entry, strlen(entry));
    else
        cc_buffer_append(&set->cave_keys, entry, strlen(entry));
}

static void note_set_key(catalog_set *set) {
    char hash[SHA256_HEX_SIZE];
    sha256_hex(cc_buffer_span(&set->cave_keys), hash);
    text_copy(set->key, sizeof set->key, hash);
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
    for (int i = 0; i < caves->cave_count; i++)
        note_cave_key(set, i);
    note_set_key(set);
    text_copy(set->name, sizeof set->name, *caves->name ? caves->name : set->id);
    self->sets[self->count++] = set;
    return CC_OK;
}

static cc_status find_or_make(catalog *self, const char *id, catalog_set **out, cc_error *err) {
    cc_status status = CC_OK;
    if (!find_by_id(self, id)) {
        cc_cave_set *caves;
        status = cc_cave_set_create(&caves, err);
        if (!status)
            status = catalog_add(self, id, caves, true, err);
        if (!status)
            self->sets[self->count - 1]->name[0] = (char)toupper((unsigned char)*id);
    }
    *out = find_by_id(self, id);
    return status;
}

static cc_status make_withdrawn(cc_cave *cave, cc_error *err) {
    cc_status status = cc_cave_init(cave, err);
    cave->playable = false;
    return status ? status : cc_text_replace(&cave->reason, WITHDRAWN, err);
}

cc_status catalog_put_cave(catalog *self, const char *set_id, int number, cc_cave *cave,
                           cc_error *err) {
    catalog_set *set;
    cc_cave blank = {0};
    cc_status status = find_or_make(self, set_id, &set, err);
    while (!status && set->caves->cave_count < number) {
        status = make_withdrawn(&blank, err);
        if (!status)
            status = cc_cave_set_add(set->caves, &blank, err);
        if (!status)
            note_cave_key(set, set->caves->cave_count - 1);
    }
    if (!status && !cave)
        status = make_withdrawn(cave = &blank, err);
    if (!status) {
        cc_cave_free(&set->caves->caves[number - 1]);
        set->caves->caves[number - 1] = *cave;
        *cave = (cc_cave){0};
        note_cave_key(set, number - 1);
        note_set_key(set);
    }
    cc_cave_free(&blank);
    return status;
}

bool catalog_is_withdrawn(const cc_cave *cave) {
    return cave->reason && strcmp(cave->reason, WITHDRAWN) == 0;
}

void catalog_set_dealer(catalog *self, catalog_dealer *deal, void *context) {
    self->deal = deal;
    self->dealer_context = context;
}

int catalog_count(const catalog *self) {
    return self->count;
}

catalog_set *catalog_at(const catalog *self, int index) {
    return self->sets[index];
}

catalog_set *catalog_find(const catalog *self, const char *id) {
    catalog_set *found = find_by_id(self, id);
    if (is_reserved_id(id))
        return found;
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
    if (!set->cave_keys.failed) /* the key follows its entry's opening quote */
        memcpy(ref.key, set->cave_keys.bytes + (number - 1) * KEY_ENTRY_BYTES + 1,
               sizeof ref.key - 1);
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
    if (set_id && self->deal && strcmp(set_id, FRESH_SET_ID) == 0)
        return self->deal(self->dealer_context, out, err);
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
