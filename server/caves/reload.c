#include "server/caves/reload.h"

#include "server/base/log.h"
#include "server/base/scheduler.h"
#include "server/caves/load.h"

static void read_files(uv_work_t *work) {
    cave_reload *self = work->data;
    self->fresh = catalog_create();
    cc_status status =
        self->fresh ? catalog_load_paths(self->fresh, self->paths, self->path_count, &self->err)
                    : cc_out_of_memory(&self->err);
    if (status) {
        catalog_destroy(self->fresh);
        self->fresh = NULL;
    }
}

static void take_files(uv_work_t *work, int status) {
    (void)status;
    cave_reload *self = work->data;
    catalog_changes changes;
    if (self->fresh &&
        catalog_take_files(self->sets, self->fresh, monotonic_ms(), &changes, &self->err) == CC_OK)
        log_info("reloaded the cave sets: %d new, %d changed, %d removed, %d kept as they were",
                 changes.added, changes.changed, changes.removed, changes.kept);
    else
        log_error("kept the old cave sets: %s", self->err.message);
    catalog_destroy(self->fresh);
    self->running = false;
    if (self->asked_again)
        cave_reload_begin(self);
}

/* A file may have changed after a reading that is under way has passed it. */
void cave_reload_begin(cave_reload *self) {
    self->asked_again = self->running;
    if (self->running || self->path_count == 0)
        return;
    self->running = true;
    self->work.data = self;
    uv_queue_work(self->loop, &self->work, read_files, take_files);
}
