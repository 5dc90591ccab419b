/* A thread that does tasks one after another, for work that must not hold up the loop. */
#pragma once

#include <stdbool.h>

#include "core/base/status.h"

typedef struct worker worker;
typedef struct worker_task worker_task;
struct uv_loop_s;

/* Embed it in its owner. It is the worker's from worker_submit until `done` runs. */
struct worker_task {
    void (*work)(worker_task *task); /* on the worker's thread */
    void (*done)(worker_task *task); /* then on the loop's */
    worker *owner;                   /* set by worker_submit */
};

typedef struct {
    int queue_limit;
    bool background; /* yields the processor to everything else */
    bool idle;       /* even to other background threads */
} worker_config;

cc_status worker_create(struct uv_loop_s *loop, worker_config config, worker **out, cc_error *err);
/* CC_LIMIT if the queue is full; the task then stays the caller's. */
cc_status worker_submit(worker *self, worker_task *task, cc_error *err);
/* Holds up the loop until the oldest task, which must exist, is through, and runs its `done`. */
void worker_await_next(worker *self);
/* Waits for the tasks already submitted and runs their `done`. Accepts NULL. The memory goes when
 * the loop next runs. */
void worker_destroy(worker *self);
