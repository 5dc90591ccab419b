/* Each id has a record of its set as last seen. A set takes the id of the record that is most like
 * it, by the order of LIKENESSES, and a new id if none is. */
#include "server/caves/set_ids.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/json.h"
#include "server/base/text.h"
#include "server/caves/set_outline.h"

enum { ID_SUFFIX_BYTES = 12, SAMPLE_CAVES = 16, SAMPLE_KEY_BYTES = 8 };

typedef struct record {
    char id[SET_ID_SIZE]; /* first, for a key_tree */
    char key[CAVE_KEY_SIZE];
    char title[SET_NAME_SIZE];                        /* as in the file, so it may be empty */
    char sample[SAMPLE_CAVES * SAMPLE_KEY_BYTES + 1]; /* how its first caves' keys begin */
    char *path;
    const char *below;
    bool claimed, changed;
    TAILQ_ENTRY(record) link;
} record;

/* Claimed records go to the back. So the unclaimed are in front, in the order of the last reading,
 * and a search seldom passes the first. */
struct set_ids {
    TAILQ_HEAD(, record) records;
    key_tree by_id;
};

typedef enum { SAME_PATH, SAME_BELOW, SAME_NAME, ANY_PLACE } place_likeness;
typedef enum { SAME_CAVES, RELATED, ANY_CAVES } content_likeness;

typedef struct {
    place_likeness place;
    content_likeness content;
} likeness;

/* A set edited in place goes before a copy of how it was, which goes before a stranger there. */
static const likeness LIKENESSES[] = {
    {SAME_PATH, SAME_CAVES}, {SAME_BELOW, SAME_CAVES}, {SAME_PATH, RELATED},
    {SAME_BELOW, RELATED},   {SAME_NAME, SAME_CAVES},  {ANY_PLACE, SAME_CAVES},
    {SAME_NAME, RELATED},    {SAME_PATH, ANY_CAVES},   {SAME_BELOW, ANY_CAVES},
};

void set_id_choose(const key_tree *taken, const char *file_name, char out[SET_ID_SIZE]) {
    char stem[SET_ID_SIZE - ID_SUFFIX_BYTES];
    set_id_from_file_name(file_name, stem, sizeof stem);
    text_copy(out, SET_ID_SIZE, stem);
    for (int suffix = 2; key_tree_find(taken, out) || cave_origin_of_set(out) != CAVE_HOSTS;
         suffix++)
        snprintf(out, SET_ID_SIZE, "%s-%d", stem, suffix);
}

/* NULL if out of memory. */
static record *add_record(set_ids *self, const char *id) {
    record *added = calloc(1, sizeof *added);
    if (added)
        text_copy(added->id, sizeof added->id, id);
    if (!added || !key_tree_add(&self->by_id, added)) {
        free(added);
        return NULL;
    }
    TAILQ_INSERT_TAIL(&self->records, added, link);
    return added;
}

static bool set_path(record *self, const char *path, size_t below_bytes) {
    char *copy = strdup(path);
    if (!copy)
        return false;
    free(self->path);
    self->path = copy;
    self->below = copy + strlen(copy) - strnlen(copy, below_bytes);
    return true;
}

static bool restore_record(set_ids *self, const cJSON *json) {
    const char *id = json_text(json, "id");
    record *restored = add_record(self, id);
    if (!restored)
        return false;
    text_copy(restored->key, sizeof restored->key, json_text(json, "key"));
    text_copy(restored->title, sizeof restored->title, json_text(json, "title"));
    text_copy(restored->sample, sizeof restored->sample, json_text(json, "sample"));
    return set_path(restored, json_text(json, "path"), strlen(json_text(json, "below")));
}

set_ids *set_ids_create(const cJSON *stored) {
    set_ids *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    TAILQ_INIT(&self->records);
    const cJSON *each;
    cJSON_ArrayForEach(each, stored) {
        if (!restore_record(self, each)) {
            set_ids_destroy(self);
            return NULL;
        }
    }
    return self;
}

static void free_record(void *each) {
    free(((record *)each)->path);
    free(each);
}

void set_ids_destroy(set_ids *self) {
    if (self)
        tdestroy(self->by_id.root, free_record);
    free(self);
}

void set_ids_begin_reading(set_ids *self) {
    record *each;
    TAILQ_FOREACH(each, &self->records, link) each->claimed = !each->path;
}

static bool is_related(const record *known, const catalog_set *set) {
    if (known->title[0] && strcmp(known->title, set->name) == 0)
        return true;
    for (size_t at = 0; at + SAMPLE_KEY_BYTES <= strlen(known->sample); at += SAMPLE_KEY_BYTES)
        for (int i = 0; i < set->cave_count; i++)
            if (memcmp(known->sample + at, set->outlines[i].key, SAMPLE_KEY_BYTES) == 0)
                return true;
    return false;
}

static bool is_in_place(const record *known, found_set found, place_likeness place) {
    switch (place) {
    case SAME_PATH:
        return strcmp(known->path, found.set->path) == 0;
    case SAME_BELOW:
        return strcmp(known->below, found.below) == 0;
    case SAME_NAME:
        return strcmp(basename(known->below), basename(found.below)) == 0;
    default:
        return true;
    }
}

static record *find_unclaimed(const set_ids *self, found_set found, likeness wanted) {
    for (record *each = TAILQ_FIRST(&self->records); each && !each->claimed;
         each = TAILQ_NEXT(each, link)) {
        if ((wanted.content != SAME_CAVES || strcmp(each->key, found.set->key) == 0) &&
            is_in_place(each, found, wanted.place) &&
            (wanted.content != RELATED || is_related(each, found.set)))
            return each;
    }
    return NULL;
}

static void put_aside(set_ids *self, record *known) {
    known->claimed = true;
    TAILQ_REMOVE(&self->records, known, link);
    TAILQ_INSERT_TAIL(&self->records, known, link);
}

/* Without memory, the set is left without an id. */
static void claim(set_ids *self, record *known, found_set found) {
    const catalog_set *set = found.set;
    put_aside(self, known);
    known->changed |= !known->path || strcmp(known->path, set->path) != 0 ||
                      strcmp(known->below, found.below) != 0 || strcmp(known->key, set->key) != 0 ||
                      strcmp(known->title, set->name) != 0;
    if (!set_path(known, set->path, strlen(found.below)))
        return;
    memcpy(known->key, set->key, sizeof known->key);
    memcpy(known->title, set->name, sizeof known->title);
    memset(known->sample, 0, sizeof known->sample);
    for (size_t i = 0; i < (size_t)set->cave_count && i < SAMPLE_CAVES; i++)
        memcpy(known->sample + i * SAMPLE_KEY_BYTES, set->outlines[i].key, SAMPLE_KEY_BYTES);
    catalog_set_id(found.set, known->id);
}

static void give_new_id(set_ids *self, found_set found) {
    char id[SET_ID_SIZE];
    set_id_choose(&self->by_id, basename(found.below), id);
    record *added = add_record(self, id);
    if (added)
        claim(self, added, found);
}

bool set_ids_is_unchanged(set_ids *self, found_set found) {
    return find_unclaimed(self, found, (likeness){SAME_PATH, SAME_CAVES}) != NULL;
}

/* The record of a set whose whole tree has moved, or NULL. */
static record *find_moved(const set_ids *self, found_set found) {
    record *known = find_unclaimed(self, found, (likeness){SAME_BELOW, SAME_CAVES});
    return known && access(known->path, F_OK) != 0 && errno == ENOENT ? known : NULL;
}

void set_ids_give_if_certain(set_ids *self, found_set found) {
    record *known = find_unclaimed(self, found, (likeness){SAME_PATH, SAME_CAVES});
    if (known || (known = find_moved(self, found))) {
        claim(self, known, found);
        return;
    }
    for (size_t i = 0; i < CC_COUNT_OF(LIKENESSES); i++)
        if (find_unclaimed(self, found, LIKENESSES[i]))
            return;
    give_new_id(self, found);
}

void set_ids_give_rest(set_ids *self, const found_set *found, int count,
                       bool (*keeps)(const void *, const char *), const void *context) {
    for (record *each = TAILQ_FIRST(&self->records), *next; each && !each->claimed; each = next) {
        next = TAILQ_NEXT(each, link);
        if (keeps(context, each->path))
            put_aside(self, each);
    }
    for (size_t rank = 0; rank < CC_COUNT_OF(LIKENESSES); rank++) {
        for (int i = 0; i < count; i++) {
            record *known =
                found[i].set->id[0] ? NULL : find_unclaimed(self, found[i], LIKENESSES[rank]);
            if (known)
                claim(self, known, found[i]);
        }
    }
    for (int i = 0; i < count; i++)
        if (!found[i].set->id[0])
            give_new_id(self, found[i]);
}

void set_ids_take_changes(set_ids *self, cJSON *records) {
    record *each;
    TAILQ_FOREACH(each, &self->records, link) {
        if (!each->changed || !each->path)
            continue;
        cJSON *json = cJSON_CreateObject();
        cJSON_AddStringToObject(json, "id", each->id);
        cJSON_AddStringToObject(json, "key", each->key);
        cJSON_AddStringToObject(json, "title", each->title);
        cJSON_AddStringToObject(json, "sample", each->sample);
        cJSON_AddStringToObject(json, "path", each->path);
        cJSON_AddStringToObject(json, "below", each->below);
        each->changed = !cJSON_AddItemToArray(records, json);
    }
}
