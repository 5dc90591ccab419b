#include "server/caves/generated.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/generator/generator.h"
#include "server/base/secret.h"
#include "server/base/worker.h"

enum {
    STOCK_KEPT = 3, /* once fresh caves are in use, so that a rematch never waits */
    WAITER_LIMIT = 256,
    FRESH_DIFFICULTY = 2,
};

struct generated_caves {
    worker_task task; /* first, so that a task is its generated_caves */
    worker *thread;
    catalog *sets;
    atomic_bool stopping;

    /* The worker's while `generating`. */
    bool generating;
    cc_cave_order order;
    cc_cave made;
    cc_status status;
    cc_error err;

    cc_cave stock[FRESH_STOCK_LIMIT], taken;
    int stock_count, stock_wanted;
    generated_waiter waiters[WAITER_LIMIT];
    int waiter_count;
};

/* Answers those whose wait is over, or everyone if `status` is a failure. */
static void answer_waiters(generated_caves *self, cc_status status, const cc_error *err) {
    int kept = 0;
    for (int i = 0; i < self->waiter_count; i++) {
        generated_waiter one = self->waiters[i];
        if (status || one.fresh_count <= self->stock_count)
            one.done(one.context, status, err);
        else
            self->waiters[kept++] = one;
    }
    self->waiter_count = kept;
}

static bool is_stopping(void *context) {
    return ((generated_caves *)context)->stopping;
}

static void generate_if_needed(generated_caves *self) {
    int wanted = self->stock_wanted;
    for (const generated_waiter *one = self->waiters; one < self->waiters + self->waiter_count;
         one++)
        wanted = one->fresh_count > wanted ? one->fresh_count : wanted;
    if (self->generating || self->stock_count >= wanted)
        return;
    self->order = (cc_cave_order){.seed = (uint64_t)secret_seed() << 32 | secret_seed(),
                                  .difficulty = FRESH_DIFFICULTY,
                                  .cancelled = is_stopping,
                                  .context = self};
    self->generating = worker_submit(self->thread, &self->task, NULL) == CC_OK;
}

static void generate(worker_task *task) {
    generated_caves *self = (generated_caves *)task;
    self->status = cc_generate_cave(&self->order, &self->made, &self->err);
    cc_cave_clear_replays(&self->made); /* or the TV would show the way */
}

static void on_generated(worker_task *task) {
    generated_caves *self = (generated_caves *)task;
    self->generating = false;
    if (!self->status) {
        self->stock[self->stock_count++] = self->made;
        self->made = (cc_cave){0};
    }
    cc_cave_free(&self->made);
    answer_waiters(self, self->status, &self->err);
    if (!self->status)
        generate_if_needed(self);
}

static cc_status take_fresh(void *context, cave_ref *out, cc_error *err) {
    generated_caves *self = context;
    bool any = self->stock_count > 0;
    if (any) {
        cc_cave_free(&self->taken);
        self->taken = self->stock[--self->stock_count];
        *out = cave_ref_alone(&self->taken, FRESH_SET_ID, "Fresh caves");
        out->sealed = true;
    }
    self->stock_wanted = STOCK_KEPT;
    generate_if_needed(self);
    return any ? CC_OK
               : cc_fail(err, CC_CONFLICT, "a fresh cave is still being dug; try again shortly");
}

void generated_caves_await(generated_caves *self, generated_waiter wanted) {
    if (self->waiter_count == WAITER_LIMIT) {
        wanted.done(wanted.context, CC_LIMIT,
                    &(cc_error){"too many are waiting for new caves; try again shortly"});
        return;
    }
    self->waiters[self->waiter_count++] = wanted;
    answer_waiters(self, CC_OK, NULL);
    generate_if_needed(self);
}

int generated_caves_stock(const generated_caves *self) {
    return self->stock_count;
}

cc_status generated_caves_create(struct uv_loop_s *loop, catalog *sets, generated_caves **out,
                                 cc_error *err) {
    generated_caves *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->task = (worker_task){.work = generate, .done = on_generated};
    self->sets = sets;
    catalog_set_fresh_source(sets, take_fresh, self);
    return worker_create(loop, (worker_config){.queue_limit = 1, .background = true}, &self->thread,
                         err);
}

void generated_caves_destroy(generated_caves *self) {
    if (!self)
        return;
    self->stopping = true;
    worker_destroy(self->thread);
    answer_waiters(self, CC_IO, &(cc_error){"the server is stopping"});
    catalog_set_fresh_source(self->sets, NULL, NULL);
    for (int i = 0; i < self->stock_count; i++)
        cc_cave_free(&self->stock[i]);
    cc_cave_free(&self->taken);
    free(self);
}
