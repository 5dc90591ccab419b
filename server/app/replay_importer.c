/* After each change of the catalog it walks the sets. One whose stamp is stored is passed over. Of
 * any other, a batch of caves at a time is copied on the loop, verified on a worker and saved; the
 * last batch saves the stamp. Saving a run twice stores it once, so a walk may stop anywhere. */
#include "server/app/replay_importer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/base/worker.h"
#include "server/replay/import_batch.h"
#include "server/store/caves/imported_replays.h"

enum { STEP_MS = 1, IDLE_MS = 1000, RETRY_MS = 10 * 1000, STAMP_SIZE = 64 };

struct replay_importer {
    worker_task task; /* first, so that a task is its importer */
    const catalog *sets;
    store *store;
    worker *verifier;
    wakeup next;
    catalog_waiter loading;
    atomic_bool stopping;

    cJSON *stamps;    /* by set id; NULL until they have been read */
    uint32_t process; /* a random number */
    uint32_t walked_version;
    int place; /* in the catalog */

    struct {
        char id[SET_ID_SIZE], stamp[STAMP_SIZE];
        int cave_count, caves_done, added, failed;
    } set;
    import_batch batch;
    int batch_added;
};

static void step_in(replay_importer *self, int ms) {
    if (!self->stopping)
        wakeup_in(&self->next, ms);
}

static cc_status save_batch(database *db, void *context, cc_error *err) {
    replay_importer *self = context;
    cc_status status = CC_OK;
    self->batch_added = 0;
    for (int i = 0; !status && i < self->batch.verified_count; i++) {
        int64_t match_id;
        status = imported_replay_save(db, &self->batch.verified[i], NULL, &match_id, err);
        self->batch_added += match_id != 0;
    }
    if (!status && self->batch.last_number == self->set.cave_count)
        status = imported_stamp_save(db, self->set.id, self->set.stamp, err);
    return status;
}

static void finish_set(replay_importer *self) {
    cJSON_DeleteItemFromObjectCaseSensitive(self->stamps, self->set.id);
    cJSON_AddStringToObject(self->stamps, self->set.id, self->set.stamp);
    if (self->set.failed)
        log_warn("set %s: imported %d replays, and left out %d that do not verify", self->set.id,
                 self->set.added, self->set.failed);
    memset(&self->set, 0, sizeof self->set);
}

static void on_saved(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    replay_importer *self = context;
    if (!status) {
        self->set.caves_done = self->batch.last_number;
        self->set.added += self->batch_added;
        self->set.failed += self->batch.failed_count;
        if (self->set.caves_done == self->set.cave_count)
            finish_set(self);
    }
    import_batch_free(&self->batch);
    step_in(self, status ? RETRY_MS : STEP_MS);
}

static void verify_batch(worker_task *task) {
    replay_importer *self = (replay_importer *)task;
    import_batch_verify(&self->batch, &self->stopping);
}

static void on_verified(worker_task *task) {
    replay_importer *self = (replay_importer *)task;
    if (!self->stopping)
        store_submit(self->store, STORE_WRITE, (store_job){save_batch, on_saved, self});
}

static void begin_batch(replay_importer *self, const catalog_set *set, const char *stamp) {
    if (strcmp(self->set.id, set->id) != 0 || strcmp(self->set.stamp, stamp) != 0) {
        memset(&self->set, 0, sizeof self->set);
        text_copy(self->set.id, sizeof self->set.id, set->id);
        text_copy(self->set.stamp, sizeof self->set.stamp, stamp);
        self->set.cave_count = set->cave_count;
    }
    if (import_batch_take(&self->batch, set, self->set.caves_done, NULL) ||
        worker_submit(self->verifier, &self->task, NULL)) {
        import_batch_free(&self->batch);
        step_in(self, RETRY_MS);
    }
}

/* A set that is not in the index may have changed whenever the catalog has. */
static void write_stamp(const replay_importer *self, const catalog_set *set, char out[STAMP_SIZE]) {
    if (set->edition)
        snprintf(out, STAMP_SIZE, "%" PRId64 " %s", set->edition, set->key);
    else
        snprintf(out, STAMP_SIZE, "process %" PRIu32 " %" PRIu32, self->process,
                 self->walked_version);
}

/* False if there is nothing to do for it, or it cannot be loaded. */
static bool work_on(replay_importer *self, const catalog_set *set) {
    char stamp[STAMP_SIZE];
    write_stamp(self, set, stamp);
    const char *known =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(self->stamps, set->id));
    if (known && strcmp(known, stamp) == 0)
        return false;
    if (catalog_await(self->sets, set->id, &self->loading))
        return true;
    if (set->caves)
        begin_batch(self, set, stamp);
    return set->caves != NULL;
}

static bool holds_replays(const catalog_set *set) {
    for (int i = 0; set->origin == CAVE_HOSTS && i < set->cave_count; i++)
        if (set->outlines[i].has_replay)
            return true;
    return false;
}

static void walk(replay_importer *self) {
    int count = catalog_count(self->sets);
    if (self->walked_version != catalog_version(self->sets)) {
        self->walked_version = catalog_version(self->sets);
        self->place = 0;
    }
    while (self->place < count && !holds_replays(catalog_at(self->sets, self->place)))
        self->place++;
    if (self->place >= count) {
        step_in(self, IDLE_MS);
    } else if (!work_on(self, catalog_at(self->sets, self->place))) {
        self->place++;
        step_in(self, STEP_MS);
    }
}

static cc_status read_stamps(database *db, void *context, cc_error *err) {
    replay_importer *self = context;
    return imported_stamps_read(db, &self->stamps, err);
}

static void on_stamps_read(void *context, cc_status status, const cc_error *err) {
    (void)err;
    step_in(context, status ? RETRY_MS : STEP_MS);
}

static void step(void *context) {
    replay_importer *self = context;
    if (!self->stamps)
        store_submit(self->store, STORE_READ, (store_job){read_stamps, on_stamps_read, self});
    else if (catalog_is_indexing(self->sets))
        step_in(self, IDLE_MS);
    else
        walk(self);
}

cc_status replay_importer_start(struct uv_loop_s *loop, scheduler *clock, const catalog *sets,
                                store *into, replay_importer **out, cc_error *err) {
    replay_importer *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->task = (worker_task){.work = verify_batch, .done = on_verified};
    self->sets = sets;
    self->store = into;
    self->process = secret_seed();
    self->loading = (catalog_waiter){.done = step, .context = self};
    wakeup_init(&self->next, clock, step, self);
    step_in(self, STEP_MS);
    worker_config config = {.queue_limit = 1, .background = true};
    return worker_create(loop, config, &self->verifier, err);
}

void replay_importer_stop(replay_importer *self) {
    if (!self)
        return;
    self->stopping = true;
    wakeup_cancel(&self->next);
    catalog_cancel(&self->loading);
    worker_destroy(self->verifier);
}

void replay_importer_destroy(replay_importer *self) {
    if (!self)
        return;
    import_batch_free(&self->batch);
    cJSON_Delete(self->stamps);
    free(self);
}
