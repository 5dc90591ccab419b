/* The thread works in slices. After each, the loop stores the ids that were given and offers their
 * sets, so an archive fills in as it is read, and a reading that is cut short is not lost. Whatever
 * is stored about a set is queued after its id, and so cannot reach the disk without it. */
#include "server/store/index/indexer.h"

#include <malloc.h>
#include <stdlib.h>

#include "server/base/log.h"
#include "server/base/scheduler.h"
#include "server/base/worker.h"
#include "server/caves/editions.h"
#include "server/store/caves/given_ids.h"
#include "server/store/index/index_file.h"
#include "server/store/index/scan.h"

enum { SLICE_MS = 250, LOG_INTERVAL_MS = 5000, SAVE_RETRY_MS = 5000 };

struct indexer {
    worker_task task; /* first, so that a task is its indexer */
    indexer_setup setup;
    worker *thread;
    atomic_bool stopping;

    /* The thread's while a task is out, and otherwise the loop's. */
    database *index;
    set_ids *ids;
    bool ids_are_stored; /* false if they could not be read: saving would then overwrite them */
    scan *reading;       /* NULL before it has begun, and if it could not, as `err` says */
    cc_error err;

    bool busy, asked_again, is_reload;
    int files_read, files;
    int64_t logged_ms;
    catalog_changes changes;
    cJSON *unsaved; /* records of ids, the oldest first */
    wakeup retry_save;
};

typedef struct {
    indexer *owner;
    cJSON *records;
} id_save;

static cc_status write_ids(database *db, void *context, cc_error *err) {
    return given_ids_save(db, ((id_save *)context)->records, err);
}

static void forget_unsaved(indexer *self) {
    while (self->unsaved->child)
        cJSON_DeleteItemFromArray(self->unsaved, 0);
}

/* Each save has all that is unsaved, in order, so that no record overtakes a newer one. */
static void on_ids_saved(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    id_save *save = context;
    indexer *self = save->owner;
    if (!status && cJSON_GetArraySize(save->records) == cJSON_GetArraySize(self->unsaved))
        forget_unsaved(self);
    cJSON_Delete(save->records);
    free(save);
    if (self->unsaved->child && !self->stopping)
        wakeup_in(&self->retry_save, SAVE_RETRY_MS);
}

static void save_ids(void *context) {
    indexer *self = context;
    id_save *save = self->unsaved->child ? malloc(sizeof *save) : NULL;
    if (!save)
        return;
    *save = (id_save){self, cJSON_Duplicate(self->unsaved, true)};
    store_submit(self->setup.store, STORE_WRITE, (store_job){write_ids, on_ids_saved, save});
}

/* Without the stored ids it gives those of release 1.0, until a reload can read them. */
static cc_status load_ids(indexer *self, cc_error *err) {
    cJSON *records = cJSON_CreateArray();
    database *db;
    cc_error why;
    self->ids_are_stored =
        !store_connect(self->setup.store, &db, &why) && !given_ids_read(db, records, &why);
    db_close(db);
    if (!self->ids_are_stored)
        log_warn("the sets' ids cannot be read yet, so they go by name order: %s", why.message);
    if (self->ids_are_stored || !self->ids) {
        set_ids_destroy(self->ids);
        self->ids = set_ids_create(self->ids_are_stored ? records : NULL);
    }
    cJSON_Delete(records);
    return self->ids ? CC_OK : cc_out_of_memory(err);
}

static cc_status begin_scan(indexer *self, cc_error *err) {
    cc_error why;
    if (!self->index && index_open_to_write(self->setup.index_path, &self->index, &why))
        log_warn("cannot open %s, so sets stay in memory: %s", self->setup.index_path, why.message);
    cc_status status = self->ids_are_stored && self->ids ? CC_OK : load_ids(self, err);
    scan_setup setup = {self->setup.paths, self->setup.path_count, self->index, self->ids,
                        &self->stopping};
    return status ? status : scan_begin(setup, &self->reading, err);
}

static void read_slice(worker_task *task) {
    indexer *self = (indexer *)task;
    if (self->reading || begin_scan(self, &self->err) == CC_OK)
        scan_advance(self->reading, SLICE_MS);
    index_remove_if_damaged(self->setup.index_path, self->index);
}

/* After a reload, runs may still be on the editions that it replaced. */
static void tidy_up(worker_task *task) {
    indexer *self = (indexer *)task;
    if (!self->is_reload)
        scan_prune_index(self->reading);
    scan_destroy(self->reading);
    self->reading = NULL;
    if (!self->is_reload) /* it holds up the loop's allocations, so not while games are on */
        malloc_trim(0);
}

static void on_idle(worker_task *task) {
    indexer *self = (indexer *)task;
    self->busy = false;
    if (self->asked_again)
        indexer_reload(self);
}

static void submit(indexer *self, void (*work)(worker_task *), void (*done)(worker_task *)) {
    self->task = (worker_task){.work = work, .done = done};
    self->busy = !self->stopping && worker_submit(self->thread, &self->task, NULL) == CC_OK;
}

static void log_progress(indexer *self) {
    int64_t now_ms = scheduler_now_ms(self->setup.clock);
    if (self->logged_ms && now_ms - self->logged_ms < LOG_INTERVAL_MS)
        return;
    self->logged_ms = now_ms;
    log_info("indexing the caves: %d of %d files", self->files_read, self->files);
}

static void end_reading(indexer *self) {
    catalog_changes *changes = &self->changes;
    catalog_end_reading(self->setup.sets, file_list_was_unreadable, scan_files(self->reading),
                        changes);
    if (self->is_reload)
        log_info("reloaded the cave sets: %d new, %d changed, %d removed, %d kept as they were",
                 changes->added, changes->changed, changes->removed, changes->kept);
}

static void on_slice_read(worker_task *task);

static void offer_sets_and_go_on(indexer *self) {
    cc_buffer sets = scan_take_sets(self->reading);
    int count = (int)(sets.size / sizeof(catalog_set *));
    self->files_read = scan_files_read(self->reading);
    self->files = scan_files(self->reading)->count;
    if (count > 0)
        catalog_offer(self->setup.sets, (catalog_set **)sets.bytes, count, &self->changes);
    cc_buffer_free(&sets);
    if (scan_is_done(self->reading)) {
        end_reading(self);
        submit(self, tidy_up, on_idle);
    } else {
        log_progress(self);
        submit(self, read_slice, on_slice_read);
    }
    self->setup.on_change(self->setup.context);
}

static void collect_ids(indexer *self) {
    if (self->ids_are_stored)
        set_ids_take_changes(self->ids, self->unsaved);
}

static void on_slice_read(worker_task *task) {
    indexer *self = (indexer *)task;
    if (self->stopping)
        return;
    if (!self->reading) {
        log_error("kept the old cave sets: %s", self->err.message);
        catalog_abandon_reading(self->setup.sets);
        on_idle(task);
        return;
    }
    collect_ids(self);
    save_ids(self);
    offer_sets_and_go_on(self);
}

static cc_status read_at_start(indexer *self, cc_error *err) {
    cc_status status = begin_scan(self, err);
    if (status)
        return status;
    scan_named_files(self->reading);
    if (scan_is_nearly_done(self->reading))
        scan_advance(self->reading, INT32_MAX);
    index_remove_if_damaged(self->setup.index_path, self->index);
    collect_ids(self);
    id_save now = {self, self->unsaved};
    if (self->unsaved->child && store_write_now(self->setup.store, write_ids, &now, NULL))
        save_ids(self);
    else
        forget_unsaved(self);
    catalog_begin_reading(self->setup.sets);
    offer_sets_and_go_on(self);
    return CC_OK;
}

cc_status indexer_start(struct uv_loop_s *loop, indexer_setup setup, indexer **out, cc_error *err) {
    indexer *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->setup = setup;
    wakeup_init(&self->retry_save, setup.clock, save_ids, self);
    if (!(self->unsaved = cJSON_CreateArray()))
        return cc_out_of_memory(err);
    if (setup.path_count == 0)
        return CC_OK;
    worker_config config = {.queue_limit = 1, .background = true};
    cc_status status = worker_create(loop, config, &self->thread, err);
    return status ? status : read_at_start(self, err);
}

/* A file may have changed after a reading that is under way has passed it. */
void indexer_reload(indexer *self) {
    self->asked_again = self->busy;
    if (self->busy || self->stopping || self->setup.path_count == 0)
        return;
    self->is_reload = true;
    self->changes = (catalog_changes){0};
    self->logged_ms = self->files_read = 0;
    catalog_begin_reading(self->setup.sets);
    submit(self, read_slice, on_slice_read);
}

void indexer_progress(const indexer *self, int *files_read, int *files) {
    *files_read = self->files_read;
    *files = self->files;
}

void indexer_stop(indexer *self) {
    if (!self)
        return;
    self->stopping = true;
    wakeup_cancel(&self->retry_save);
    worker_destroy(self->thread);
    scan_destroy(self->reading);
    set_ids_destroy(self->ids);
    db_close(self->index);
}

void indexer_destroy(indexer *self) {
    if (self)
        cJSON_Delete(self->unsaved);
    free(self);
}
