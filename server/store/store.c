#include "server/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/log.h"
#include "server/base/worker.h"
#include "server/store/schema.h"

static const worker_config LANES[STORE_LANE_COUNT] = {
    [STORE_WRITE] = {.queue_limit = 10000},
    [STORE_READ] = {.queue_limit = 1000},
    [STORE_HEAVY] = {.queue_limit = 32, .background = true},
};

struct store {
    char directory[PATH_MAX], path[PATH_MAX];
    worker *workers[STORE_LANE_COUNT];
    database *connections[STORE_LANE_COUNT]; /* each its thread's; opened when needed */
    bool failed[STORE_LANE_COUNT];           /* likewise: its last job met a disk's failure */
    int locked_folder;                       /* the writer's; -1 until it has the lock */
    cc_error trouble, damage;                /* the loop's */
};

typedef struct {
    worker_task task; /* first, so that a task is its queued_job */
    store *store;
    store_lane lane;
    store_job job;
    cc_status status;
    cc_error err, damage;
} queued_job;

static cc_status database_path(const char *directory, char path[PATH_MAX], cc_error *err) {
    if (!*directory || snprintf(path, PATH_MAX, "%s/" DATABASE_FILE_NAME, directory) >= PATH_MAX)
        return cc_fail(err, CC_INVALID, "the data folder's name is empty or too long");
    return CC_OK;
}

static cc_status make_directories(const char *directory) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", directory);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST ? CC_OK : CC_IO;
}

/* The lock is on the folder itself, so it needs no room on the disk, and goes with the process. */
static cc_status lock_folder(store *self, cc_error *err) {
    if (self->locked_folder >= 0)
        return CC_OK;
    int folder = make_directories(self->directory)
                     ? -1
                     : open(self->directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return cc_fail(err, CC_IO, "cannot make the data folder: %m");
    if (flock(folder, LOCK_EX | LOCK_NB) == 0) {
        self->locked_folder = folder;
        return CC_OK;
    }
    cc_status status =
        errno == EWOULDBLOCK
            ? cc_fail(err, CC_CONFLICT, "another cavecast is serving from its folder")
            : cc_fail(err, CC_IO, "cannot lock the data folder: %m");
    close(folder);
    return status;
}

static cc_status open_for(store *self, store_lane lane, database **db, cc_error *err) {
    if (lane != STORE_WRITE)
        return db_open(self->path, DB_READ_ONLY, db, err);
    cc_status status = lock_folder(self, err);
    if (!status)
        status = db_open(self->path, DB_READ_WRITE, db, err);
    return status ? status : schema_migrate(*db, err);
}

/* Tried again for every job after a failure, so storage comes back when the disk does. The failed
 * connection stays until then: the last to close takes SQLite's shared index with it, and on a full
 * disk readers could not make another. */
static cc_status connect_lane(store *self, store_lane lane, cc_error *err) {
    if (self->connections[lane] && !self->failed[lane])
        return CC_OK;
    database *fresh = NULL;
    cc_status status = open_for(self, lane, &fresh, err);
    db_close(status ? fresh : self->connections[lane]);
    if (!status)
        self->connections[lane] = fresh;
    return status;
}

static void run_job(worker_task *task) {
    queued_job *queued = (queued_job *)task;
    store *self = queued->store;
    cc_error *err = &queued->err;
    cc_status status = connect_lane(self, queued->lane, err);
    database *db = self->connections[queued->lane];
    if (!status)
        status = db_script(db, queued->lane == STORE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", err);
    bool began = !status;
    if (began)
        status = db_end_transaction(db, queued->job.work(db, queued->job.context, err), err);
    self->failed[queued->lane] = !began || status == CC_IO;
    queued->status = began ? status : CC_IO;
    if (db_damage(db))
        cc_describe(&queued->damage, "%s", db_damage(db));
}

static void note_trouble(store *self, const char *trouble) {
    if (trouble && strcmp(trouble, self->trouble.message) != 0)
        log_error("results cannot be saved in %s: %s; play goes on", self->directory, trouble);
    else if (!trouble && self->trouble.message[0])
        log_info("results are being saved again");
    cc_describe(&self->trouble, "%s", trouble ? trouble : "");
}

/* A later success shows nothing about it, so it stays. */
static void note_damage(store *self, const char *damage) {
    if (!damage || !*damage || self->damage.message[0])
        return;
    log_error("%s: %s; restore a backup", self->path, damage);
    cc_describe(&self->damage, "%s", damage);
}

static void finish_job(worker_task *task) {
    queued_job *queued = (queued_job *)task;
    note_damage(queued->store, queued->damage.message);
    if (queued->lane == STORE_WRITE && (queued->status == CC_OK || queued->status == CC_IO))
        note_trouble(queued->store, queued->status ? queued->err.message : NULL);
    queued->job.done(queued->job.context, queued->status, &queued->err);
    free(queued);
}

void store_submit(store *self, store_lane lane, store_job job) {
    cc_error err;
    queued_job *queued = malloc(sizeof *queued);
    if (queued)
        *queued = (queued_job){
            .task = {.work = run_job, .done = finish_job}, .store = self, .lane = lane, .job = job};
    cc_status status =
        queued ? worker_submit(self->workers[lane], &queued->task, &err) : cc_out_of_memory(&err);
    if (status) {
        free(queued);
        job.done(job.context, status, &err);
    }
}

void store_await_write(store *self) {
    worker_await_next(self->workers[STORE_WRITE]);
}

cc_status store_read_now(store *self, cc_status (*work)(database *, void *, cc_error *),
                         void *context, cc_error *err) {
    database *db;
    cc_status status = db_open(self->path, DB_READ_ONLY, &db, err);
    if (!status)
        status = work(db, context, err);
    note_damage(self, db_damage(db));
    db_close(db);
    return status;
}

cc_status store_write_now(store *self, cc_status (*work)(database *, void *, cc_error *),
                          void *context, cc_error *err) {
    queued_job queued = {.store = self, .lane = STORE_WRITE, .job = {work, NULL, context}};
    run_job(&queued.task);
    note_damage(self, queued.damage.message);
    return queued.status ? cc_fail(err, queued.status, "%s", queued.err.message) : CC_OK;
}

cc_status store_connect(const store *self, database **out, cc_error *err) {
    return db_open(self->path, DB_READ_ONLY, out, err);
}

static cc_status inspect(database *db, void *context, cc_error *err) {
    (void)context;
    return schema_check(db, err);
}

static cc_status prepare(store *self, cc_error *err) {
    cc_error why;
    /* Read-only first, which cannot even checkpoint a database that is not ours. */
    cc_status status = store_read_now(self, inspect, NULL, &why);
    if (self->damage.message[0])
        status = CC_INVALID;
    if (status == CC_OK || status == CC_IO)
        status = connect_lane(self, STORE_WRITE, &why);
    if (status == CC_IO)
        note_trouble(self, why.message);
    else if (status)
        return cc_fail(err, status, "%s was left untouched: %s", self->path, why.message);
    return CC_OK;
}

cc_status store_open(struct uv_loop_s *loop, const char *directory, store **out, cc_error *err) {
    store *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->locked_folder = -1;
    snprintf(self->directory, sizeof self->directory, "%s", directory);
    cc_status status = database_path(directory, self->path, err);
    if (!status)
        status = prepare(self, err);
    for (int lane = 0; lane < STORE_LANE_COUNT && !status; lane++)
        status = worker_create(loop, LANES[lane], &self->workers[lane], err);
    if (status) {
        store_close(self);
        *out = NULL;
    }
    return status;
}

void store_close(store *self) {
    if (!self)
        return;
    /* The writer goes last: a reader's `done` may still write, and the last one out checkpoints. */
    for (int lane = STORE_LANE_COUNT - 1; lane >= 0; lane--) {
        worker_destroy(self->workers[lane]);
        db_close(self->connections[lane]);
    }
    if (self->locked_folder >= 0)
        close(self->locked_folder);
    free(self);
}

bool store_is_damaged(const store *self) {
    return self->damage.message[0] != 0;
}

const char *store_trouble(const store *self) {
    if (store_is_damaged(self))
        return self->damage.message;
    return self->trouble.message[0] ? self->trouble.message : NULL;
}

static cc_status copy_database(const char *from, const char *to, cc_error *err) {
    database *db;
    cc_status status = db_open(from, DB_READ_ONLY, &db, err);
    /* VACUUM INTO syncs its output only if the connection is set to. */
    if (!status)
        status = db_script(db, "PRAGMA synchronous = FULL", err);
    if (!status)
        status = db_run(db, "VACUUM INTO ?1", DB_ARGS(DB_TEXT(to)), err);
    db_close(db);
    return status;
}

/* A file's name is on the disk only once its folder is. Overwrites `path`. */
static cc_status sync_folder_of(char *path, cc_error *err) {
    const char *name = dirname(path);
    int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    cc_status status =
        folder >= 0 && fsync(folder) == 0 ? CC_OK : cc_fail(err, CC_IO, "%s: %m", name);
    if (folder >= 0)
        close(folder);
    return status;
}

cc_status store_backup(const char *directory, const char *path, cc_error *err) {
    char source[PATH_MAX], partial[PATH_MAX];
    if (database_path(directory, source, err))
        return CC_INVALID;
    if (access(source, F_OK) != 0)
        return cc_fail(err, CC_NOT_FOUND, "%s: %m", source);
    if (access(path, F_OK) == 0)
        return cc_fail(err, CC_CONFLICT, "%s already exists", path);
    /* It gets its name only when whole, so that a failed backup never looks like a good one. */
    int file =
        snprintf(partial, sizeof partial, "%s.XXXXXX", path) < PATH_MAX ? mkstemp(partial) : -1;
    if (file < 0)
        return cc_fail(err, CC_IO, "%s: %m", path);
    close(file);
    cc_status status = copy_database(source, partial, err);
    if (!status && rename(partial, path) != 0)
        status = cc_fail(err, CC_IO, "%s: %m", path);
    if (status)
        unlink(partial);
    return status ? status : sync_folder_of(partial, err);
}
