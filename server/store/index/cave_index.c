#include "server/store/index/cave_index.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/base/json.h"
#include "server/base/log.h"
#include "server/store/index/index_file.h"
#include "server/store/index/indexer.h"

/* A set is asked for only once at a time, so the loader has room for all that a server holds. */
enum { SEARCH_QUEUE_LIMIT = 500, LOAD_QUEUE_LIMIT = 20000 };

struct cave_index {
    catalog *sets;
    indexer *indexer;
    worker *loader, *searcher;
    atomic_bool stopping;
    uint32_t listed_version; /* of the catalog, as sent to the searcher */
    database *loader_db;     /* the loader's */
    cave_listing listing;    /* the searcher's, but for its path, which never changes */
};

typedef struct {
    worker_task task; /* first, so that a task is its set_load */
    cave_index *owner;
    int64_t edition;
    cc_cave_set *caves;
    size_t bytes;
} set_load;

static void load_set(worker_task *task) {
    set_load *load = (set_load *)task;
    cave_index *self = load->owner;
    const char *path = self->listing.index_path;
    cc_error err;
    if (self->stopping)
        return;
    if (index_connect(path, &self->loader_db, &err) ||
        index_load_set(self->loader_db, load->edition, &load->caves, &load->bytes, &err))
        log_error("a set cannot be loaded from %s: %s", path, err.message);
    index_remove_if_damaged(path, self->loader_db);
}

static void on_set_loaded(worker_task *task) {
    set_load *load = (set_load *)task;
    catalog_take_caves(load->owner->sets, load->edition, load->caves, load->bytes);
    free(load);
}

static cc_status begin_loading(void *context, int64_t edition, cc_error *err) {
    cave_index *self = context;
    set_load *load = malloc(sizeof *load);
    if (!load)
        return cc_out_of_memory(err);
    *load = (set_load){
        .task = {.work = load_set, .done = on_set_loaded}, .owner = self, .edition = edition};
    cc_status status = worker_submit(self->loader, &load->task, err);
    if (status)
        free(load);
    return status;
}

typedef struct {
    worker_task task; /* first, so that a task is its pending_update */
    cave_index *owner;
    listing_update *update;
} pending_update;

static void apply_update(worker_task *task) {
    pending_update *pending = (pending_update *)task;
    cave_listing *listed = &pending->owner->listing;
    listing_apply(listed, pending->update);
    marks_catch_up(&listed->marks);
    listing_update_destroy(pending->update);
}

static void free_task(worker_task *task) {
    free(task);
}

static cc_status send_update(cave_index *self, cc_error *err) {
    if (self->stopping)
        return cc_fail(err, CC_IO, "the server is stopping");
    if (self->listed_version == catalog_version(self->sets))
        return CC_OK;
    listing_update *update = listing_update_create(self->sets, self->listed_version);
    pending_update *pending = update ? malloc(sizeof *pending) : NULL;
    if (pending)
        *pending = (pending_update){{.work = apply_update, .done = free_task}, self, update};
    cc_status status =
        pending ? worker_submit(self->searcher, &pending->task, err) : cc_out_of_memory(err);
    if (status) {
        listing_update_destroy(update);
        free(pending);
    } else {
        self->listed_version = catalog_version(self->sets);
    }
    return status;
}

/* If this fails, the next search sends it. */
void cave_index_catch_up(cave_index *self) {
    send_update(self, NULL);
}

static void on_catalog_changed(void *context) {
    cave_index_catch_up(context);
}

cc_status cave_index_start(struct uv_loop_s *loop, cave_index_setup setup, cave_index **out,
                           cc_error *err) {
    cave_index *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->sets = setup.sets;
    self->listing.marks.store = setup.store;
    snprintf(self->listing.index_path, PATH_MAX, "%s/" INDEX_FILE_NAME, setup.data_dir);
    cc_status status = worker_create(loop, (worker_config){.queue_limit = SEARCH_QUEUE_LIMIT},
                                     &self->searcher, err);
    if (!status)
        status = worker_create(loop, (worker_config){.queue_limit = LOAD_QUEUE_LIMIT},
                               &self->loader, err);
    if (status)
        return status;
    catalog_set_loader(self->sets, begin_loading, self);
    status = indexer_start(loop,
                           (indexer_setup){.paths = setup.paths,
                                           .path_count = setup.path_count,
                                           .index_path = self->listing.index_path,
                                           .store = setup.store,
                                           .sets = setup.sets,
                                           .clock = setup.clock,
                                           .on_change = on_catalog_changed,
                                           .context = self},
                           &self->indexer, err);
    /* Now, so that sets still load if the file is removed. If this fails, a load tries again. */
    if (!status && setup.path_count > 0)
        index_connect(self->listing.index_path, &self->loader_db, NULL);
    return status;
}

void cave_index_reload(cave_index *self) {
    indexer_reload(self->indexer);
}

/* The writer goes last, as the last connection to close tidies the file. */
void cave_index_stop(cave_index *self) {
    if (!self)
        return;
    self->stopping = true;
    catalog_set_loader(self->sets, NULL, NULL);
    worker_destroy(self->searcher);
    worker_destroy(self->loader);
    listing_free(&self->listing);
    db_close(self->loader_db);
    indexer_stop(self->indexer);
}

void cave_index_destroy(cave_index *self) {
    if (self)
        indexer_destroy(self->indexer);
    free(self);
}

cc_status cave_index_search_thread(cave_index *self, worker **out, cc_error *err) {
    *out = self->searcher;
    return send_update(self, err);
}

cc_status cave_index_ask(cave_index *self, search_question *question, search_terms terms,
                         cJSON **out, cc_error *err) {
    /* One transaction, or the file would be locked and unlocked for each cave of a page. */
    database *db = self->listing.on_disk;
    cc_status status = db ? db_script(db, "BEGIN", err) : CC_OK;
    if (!status)
        status = question(&self->listing, terms, out, err);
    if (db)
        status = db_end_transaction(db, status, err);
    index_remove_if_damaged(self->listing.index_path, self->listing.on_disk);
    return status;
}

cJSON *cave_index_status_json(const cave_index *self) {
    int files_read, files, caves = 0;
    indexer_progress(self->indexer, &files_read, &files);
    for (int i = 0; i < catalog_count(self->sets); i++) {
        const catalog_set *set = catalog_at(self->sets, i);
        caves += set->cave_count;
        for (int at = 0; set->origin == CAVE_PUBLISHED && at < set->cave_count; at++)
            caves -= set->outlines[at].withdrawn;
    }
    const catalog_set *first = catalog_default(self->sets), *play = catalog_play_set(self->sets);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "indexing", catalog_is_indexing(self->sets));
    cJSON_AddNumberToObject(json, "files_read", files_read);
    cJSON_AddNumberToObject(json, "files", files);
    cJSON_AddNumberToObject(json, "sets", catalog_count(self->sets));
    cJSON_AddNumberToObject(json, "caves", caves);
    json_add_optional(json, "default_set", first ? first->id : NULL);
    json_add_optional(json, "play_set", play ? play->id : NULL);
    return json;
}
