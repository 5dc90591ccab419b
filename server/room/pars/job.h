/* Works out one par: reads what is stored, tries on a thread whatever might do better, and stores
 * the result. */
#pragma once

#include <stdatomic.h>

#include "server/base/worker.h"
#include "server/caves/cave_ref.h"
#include "server/store/caves/pars.h"
#include "server/store/store.h"

typedef struct par_job par_job;

typedef struct {
    store *store;
    worker *thread;
    int effort;
    /* On the loop, exactly once, perhaps inside par_job_start. It may destroy the job. */
    void (*done)(void *context, cc_status status);
    void *context;
} par_job_setup;

struct par_job {
    worker_task task; /* first, so that a task is its job */
    cave_ref ref;     /* its cave is the one below */
    cc_cave cave;
    int level;
    stored_par par; /* the outcome */

    /* The rest is job.c's. */
    par_job_setup setup;
    cc_buffer published; /* the BDCFF that holds a published cave's winning replay */
    atomic_bool cancelled;
    cc_status status;
};

/* Copies the cave with its replays. NULL if out of memory. */
par_job *par_job_create(const cave_ref *cave, int level);
/* Not between its start and its `done`. Accepts NULL. */
void par_job_destroy(par_job *self);
/* A job that is done may be started again with more effort. */
void par_job_start(par_job *self, par_job_setup setup);
/* It fails within moments, and no longer touches its thread. Accepts NULL. */
void par_job_cancel(par_job *self);
