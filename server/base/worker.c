/* A task travels by two mailboxes: to the thread, and back to the loop. */
#include "server/base/worker.h"

#include <assert.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/base/mailbox.h"

enum { LOWEST_PRIORITY = 19 };

struct worker {
    worker_config config;
    uv_thread_t thread;
    mailbox to_thread, to_loop;
    int outstanding; /* the loop's count, from submitted to done */
    bool stopping;   /* the loop's */
    bool ended;      /* the thread's */
};

static void finish_task(const letter *mail) {
    worker_task *task = mail->to;
    task->owner->outstanding--;
    task->done(task);
}

static void do_task(const letter *mail) {
    worker_task *task = mail->to;
    task->work(task);
    mailbox_post(&task->owner->to_loop, (letter){.open = finish_task, .to = task});
}

static void end_thread(const letter *mail) {
    ((worker *)mail->to)->ended = true;
}

static void run_thread(void *context) {
    worker *self = context;
    if (self->config.background) /* on Linux, niceness belongs to a thread */
        setpriority(PRIO_PROCESS, (id_t)gettid(), LOWEST_PRIORITY);
    if (self->config.idle)
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    while (!self->ended)
        mailbox_open_next(&self->to_thread);
}

static void release(worker *self) {
    mailbox_close(&self->to_thread, NULL, NULL);
    mailbox_close(&self->to_loop, free, self);
    assert(self->outstanding == 0);
}

cc_status worker_create(uv_loop_t *loop, worker_config config, worker **out, cc_error *err) {
    *out = NULL;
    worker *self = calloc(1, sizeof *self);
    if (!self || !mailbox_init(&self->to_thread, NULL) || !mailbox_init(&self->to_loop, loop)) {
        free(self);
        return cc_out_of_memory(err);
    }
    self->config = config;
    int failure = uv_thread_create(&self->thread, run_thread, self);
    if (failure) {
        release(self);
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
    task->owner = self;
    mailbox_post(&self->to_thread, (letter){.open = do_task, .to = task});
    return CC_OK;
}

void worker_await_next(worker *self) {
    assert(self->outstanding > 0);
    mailbox_open_next(&self->to_loop);
}

void worker_destroy(worker *self) {
    if (!self)
        return;
    self->stopping = true;
    mailbox_post(&self->to_thread, (letter){.open = end_thread, .to = self});
    uv_thread_join(&self->thread);
    release(self);
}
