#include "server/store/index/scan.h"

#include <stdlib.h>

#include "server/base/log.h"
#include "server/base/scheduler.h"
#include "server/caves/set_file.h"
#include "server/caves/set_outline.h"
#include "server/store/index/file_sets.h"
#include "server/store/index/index_file.h"

enum { FEW_FILES = 500, LITTLE_WEIGHT = 12 << 20 };

typedef struct {
    int sets, caves, unplayable;
} totals;

struct scan {
    scan_setup setup;
    file_list list;
    bool *is_read; /* for each file */
    int next, read_count;
    totals *totals;    /* for each of the host's paths */
    cc_buffer ready;   /* of catalog_set pointers */
    cc_buffer waiting; /* of found_set, whose ids must wait for the end */
    bool had_trouble, done;
};

static void hand_on(scan *self, found_set found) {
    bool has_id = found.set->id[0];
    cc_buffer *to = has_id ? &self->ready : &self->waiting;
    if (has_id)
        cc_buffer_append(to, (const void *)&found.set, sizeof(catalog_set *));
    else
        cc_buffer_append(to, &found, sizeof found);
    if (to->failed)
        catalog_set_destroy(found.set);
}

static void count_set(totals *sum, const catalog_set *set) {
    sum->sets++;
    sum->caves += set->cave_count;
    for (int i = 0; i < set->cave_count; i++)
        sum->unplayable += !set->outlines[i].playable;
}

static void take_sets(scan *self, int index, file_sets *from) {
    /* Its name put it among the files that release 1.0 read, whose ids must not shift. */
    bool misnamed = from->later_kind && !from->file->later_name;
    for (int i = 0; i < file_sets_count(from); i++) {
        found_set found = *file_sets_at(from, i);
        file_sets_at(from, i)->set = NULL;
        found.set->position = (int64_t)index * ZIP_MAX_ENTRIES + i;
        count_set(&self->totals[from->file->root], found.set);
        if (!misnamed || set_ids_is_unchanged(self->setup.ids, found))
            set_ids_give_if_certain(self->setup.ids, found);
        hand_on(self, found);
    }
    file_sets_report_skipped(from);
    if (from->trouble.message[0] && !self->had_trouble)
        log_warn("cannot write the index, so sets stay in memory: %s", from->trouble.message);
    self->had_trouble |= from->trouble.message[0] != 0;
    self->is_read[index] = true;
    self->read_count++;
}

static file_sets sets_of(scan *self, int index) {
    return (file_sets){.index = self->setup.index,
                       .list = &self->list,
                       .file = &self->list.files[index],
                       .stopping = self->setup.stopping};
}

/* A set that needs a new id is left for its turn, since the order decides which it gets. */
static void take_if_unchanged(scan *self, int index) {
    file_sets found = sets_of(self, index);
    if (file_sets_recall(&found)) {
        int count = file_sets_count(&found);
        if (count == 0 || (set_ids_is_unchanged(self->setup.ids, *file_sets_at(&found, 0)) &&
                           set_ids_is_unchanged(self->setup.ids, *file_sets_at(&found, count - 1))))
            take_sets(self, index, &found);
    }
    file_sets_free(&found);
}

static void skip_files_read(scan *self) {
    while (self->next < self->list.count && self->is_read[self->next])
        self->next++;
}

cc_status scan_begin(scan_setup setup, scan **out, cc_error *err) {
    scan *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->setup = setup;
    cc_status status = file_list_make(setup.paths, setup.path_count, &self->list, err);
    self->is_read = calloc((size_t)self->list.count + 1, sizeof *self->is_read);
    self->totals = calloc((size_t)setup.path_count, sizeof *self->totals);
    if (status || !self->is_read || !self->totals) {
        scan_destroy(self);
        *out = NULL;
        return status ? status : cc_out_of_memory(err);
    }
    set_ids_begin_reading(setup.ids);
    for (int i = 0; i < self->list.count; i++)
        take_if_unchanged(self, i);
    skip_files_read(self);
    return CC_OK;
}

void scan_destroy(scan *self) {
    if (!self)
        return;
    for (size_t i = 0; i < self->ready.size / sizeof(catalog_set *); i++)
        catalog_set_destroy(((catalog_set **)self->ready.bytes)[i]);
    for (size_t i = 0; i < self->waiting.size / sizeof(found_set); i++)
        catalog_set_destroy(((found_set *)self->waiting.bytes)[i].set);
    cc_buffer_free(&self->ready);
    cc_buffer_free(&self->waiting);
    file_list_free(&self->list);
    free(self->is_read);
    free(self->totals);
    free(self);
}

bool scan_is_nearly_done(const scan *self) {
    int64_t weight = 0;
    for (int i = self->next; i < self->list.count; i++)
        weight += self->is_read[i] ? 0 : self->list.files[i].weight;
    return self->list.count - self->read_count <= FEW_FILES && weight <= LITTLE_WEIGHT;
}

static void read_next(scan *self) {
    file_sets found = sets_of(self, self->next);
    if (!file_sets_recall(&found))
        file_sets_read(&found);
    take_sets(self, self->next, &found);
    file_sets_free(&found);
    skip_files_read(self);
}

void scan_named_files(scan *self) {
    while (self->next < self->list.count && self->list.files[self->next].named &&
           !set_file_has_extension(self->list.files[self->next].path, ".zip"))
        read_next(self);
}

static void give_last_ids(scan *self) {
    cc_buffer last = self->waiting;
    self->waiting = (cc_buffer){0};
    const found_set *found = (found_set *)last.bytes;
    int count = (int)(last.size / sizeof *found);
    set_ids_give_rest(self->setup.ids, found, count, file_list_was_unreadable, &self->list);
    for (int i = 0; i < count; i++)
        hand_on(self, found[i]);
    cc_buffer_free(&last);
}

static void prune_index(const scan *self) {
    cJSON *paths = cJSON_CreateArray();
    for (int i = 0; i < self->list.count; i++)
        cJSON_AddItemToArray(paths, cJSON_CreateStringReference(self->list.files[i].path));
    cc_buffer unused = {0};
    cc_error err;
    cc_status status = cJSON_GetArraySize(paths) == self->list.count
                           ? index_keep_files(self->setup.index, paths, &unused, &err)
                           : cc_out_of_memory(&err);
    for (size_t i = 0; !status && !*self->setup.stopping && i < unused.size / sizeof(int64_t); i++)
        status = index_remove_edition(self->setup.index, ((int64_t *)unused.bytes)[i], &err);
    if (status)
        log_warn("old sets stay in the index: %s", err.message);
    cc_buffer_free(&unused);
    cJSON_Delete(paths);
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void log_totals(const totals *sum, int skipped, const char *path) {
    if (sum->sets == 0)
        log_warn("found no cave set in %s; skipped %d file%s", path, skipped, plural(skipped));
    else
        log_info("loaded %d set%s from %s: %d cave%s, %d not playable; skipped %d file%s",
                 sum->sets, plural(sum->sets), path, sum->caves, plural(sum->caves),
                 sum->unplayable, skipped, plural(skipped));
}

void scan_advance(scan *self, int duration_ms) {
    int64_t end_ms = monotonic_ms() + duration_ms;
    while (self->next < self->list.count && monotonic_ms() < end_ms && !*self->setup.stopping)
        read_next(self);
    if (self->next < self->list.count || *self->setup.stopping)
        return;
    give_last_ids(self);
    for (int i = 0; i < self->setup.path_count; i++)
        log_totals(&self->totals[i], self->list.skipped[i], self->setup.paths[i]);
    self->done = true;
}

void scan_prune_index(const scan *self) {
    if (self->setup.index && !self->had_trouble)
        prune_index(self);
}

bool scan_is_done(const scan *self) {
    return self->done;
}

int scan_files_read(const scan *self) {
    return self->read_count;
}

const file_list *scan_files(const scan *self) {
    return &self->list;
}

cc_buffer scan_take_sets(scan *self) {
    cc_buffer sets = self->ready;
    self->ready = (cc_buffer){0};
    return sets;
}
