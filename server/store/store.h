/* The database, behind threads: the loop hands over jobs and hears back. */
#pragma once

#include "server/store/database.h"

typedef struct store store;
struct uv_loop_s;

/* Each lane is a thread with its own connection, so none waits for another. */
typedef enum {
    STORE_WRITE, /* in order, each job one durable transaction */
    STORE_READ,
    STORE_HEAVY, /* reads that go on to long computation, at low priority */
    STORE_LANE_COUNT,
} store_lane;

typedef struct {
    cc_status (*work)(database *db, void *context, cc_error *err); /* on the lane's thread */
    /* On the loop. A write has been committed if `status` is CC_OK, and otherwise undone. */
    void (*done)(void *context, cc_status status, const cc_error *err);
    void *context;
} store_job;

/* Fails for a database that is damaged, in use by another server or not this version's to touch. A
 * disk that cannot be written is no failure: see store_trouble. */
cc_status store_open(struct uv_loop_s *loop, const char *directory, store **out, cc_error *err);
/* Waits for the jobs already submitted, and runs their `done`. Accepts NULL. */
void store_close(store *self);

/* `done` runs exactly once, and inside this call if the lane is too busy to take the job. */
void store_submit(store *self, store_lane lane, store_job job);
/* Waits for the oldest write, which must exist, and runs its `done`. Only for a stop. */
void store_await_write(store *self);
/* Reads on the calling thread, which is for start-up alone. */
cc_status store_read_now(store *self, cc_status (*work)(database *db, void *context, cc_error *err),
                         void *context, cc_error *err);
/* One durable transaction on the calling thread. Only for start-up, before any job is submitted. */
cc_status store_write_now(store *self,
                          cc_status (*work)(database *db, void *context, cc_error *err),
                          void *context, cc_error *err);
/* A read-only connection for a thread outside the store, which closes it before the store. */
cc_status store_connect(const store *self, database **out, cc_error *err);
/* The damage that has been met, or else why the latest write failed; NULL if all is well. */
const char *store_trouble(const store *self);
bool store_is_damaged(const store *self);

/* Writes a consistent copy of the database in `directory`, which may be in use, to a new file. */
cc_status store_backup(const char *directory, const char *path, cc_error *err);
