#include "server/base/worker.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#include <uv.h>

enum { LOWEST_PRIORITY = 19 };

typedef struct {
    worker_task *first, *last;
} task_queue;

struct worker {
    worker_config config;
    int outstanding; /* the loop's own count, from submitted to done */
    uv_thread_t thread;
    uv_async_t finished_signal;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    task_queue waiting, finished;
    bool stopping;
};

static void push(task_queue *queue, worker_task *task) {
    task->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = task;
    queue->last = task;
}

/* NULL once the worker is stopping and nothing is left. */
static worker_task *await_task(worker *self) {
    uv_mutex_lock(&self->lock);
    while (!self->waiting.first && !self->stopping)
        uv_cond_wait(&self->wake, &self->lock);
    worker_task *task = self->waiting.first;
    if (task)
        self->waiting.first = task->next;
    uv_mutex_unlock(&self->lock);
    return task;
}

static void run_thread(void *context) {
    worker *self = context;
    if (self->config.background) /* on Linux, niceness belongs to a thread */
        setpriority(PRIO_PROCESS, (id_t)gettid(), LOWEST_PRIORITY);
    for (worker_task *task; (task = await_task(self));) {
        task->work(task);
        uv_mutex_lock(&self->lock);
        push(&self->finished, task);
        uv_mutex_unlock(&self->lock);
        uv_async_send(&self->finished_signal);
    }
}

static void deliver_finished(uv_async_t *handle) {
    worker *self = handle->data;
    uv_mutex_lock(&self->lock);
    worker_task *task = self->finished.first;
    self->finished.first = NULL;
    uv_mutex_unlock(&self->lock);
    for (worker_task *next; task; task = next) {
        next = task->next;
        self->outstanding--;
        task->done(task);
    }
}

static void free_worker(uv_handle_t *handle) {
    worker *self = handle->data;
    uv_cond_destroy(&self->wake);
    uv_mutex_destroy(&self->lock);
    free(self);
}

cc_status worker_create(uv_loop_t *loop, worker_config config, worker **out, cc_error *err) {
    *out = NULL;
    worker *self = calloc(1, sizeof *self);
    if (!self || uv_mutex_init(&self->lock) || uv_cond_init(&self->wake) ||
        uv_async_init(loop, &self->finished_signal, deliver_finished)) {
        free(self);
        return cc_out_of_memory(err);
    }
    self->config = config;
    self->finished_signal.data = self;
    int failure = uv_thread_create(&self->thread, run_thread, self);
    if (failure) {
        uv_close((uv_handle_t *)&self->finished_signal, free_worker);
        return cc_fail(err, CC_IO, "could not start a thread: %s", uv_strerror(failure));
    }
    *out = self;
    return CC_OK;
}

cc_status worker_submit(worker *self, worker_task *task, cc_error *err) {
    if (self->stopping)
        return cc_fail(err, CC_IO, "the server is stopping");
    if (self->outstanding >= self->config.queue_limit)
        return cc_fail(err, CC_LIMIT, "the server is too busy for this; try again shortly");
    self->outstanding++;
    uv_mutex_lock(&self->lock);
    push(&self->waiting, task);
    uv_cond_signal(&self->wake);
    uv_mutex_unlock(&self->lock);
    return CC_OK;
}

void worker_destroy(worker *self) {
    if (!self)
        return;
    uv_mutex_lock(&self->lock);
    self->stopping = true;
    uv_cond_signal(&self->wake);
    uv_mutex_unlock(&self->lock);
    uv_thread_join(&self->thread);
    deliver_finished(&self->finished_signal);
    uv_close((uv_handle_t *)&self->finished_signal, free_worker);
}
