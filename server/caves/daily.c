#include "server/caves/daily.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/generator/generator.h"
#include "server/base/worker.h"

enum {
    DAYS_IN_MEMORY = 64,
    WAITER_LIMIT = 512,
    /* Those who wait for other days than today leave the rest of the places free. */
    PAST_WAITER_LIMIT = 128,
    PAST_WAITERS_PER_ADDRESS = 32,
};

struct daily_caves {
    worker_task task; /* first, so that a task is its daily_caves */
    worker *thread;
    catalog *sets;
    catalog *dated;  /* emptied whenever it is full */
    int64_t current; /* the day of the set `daily`, or 0 */
    atomic_bool stopping;

    /* The worker's while `generating`. */
    bool generating;
    int64_t order_day;
    cc_cave made;
    cc_status status;
    cc_error err;

    daily_request waiters[WAITER_LIMIT];
    int waiter_count;
};

bool daily_caves_have(const daily_caves *self, const daily_request *request) {
    char id[SET_ID_SIZE];
    day_to_set_id(request->day, id);
    return request->as_today ? self->current == request->day
                             : catalog_find(self->dated, id) != NULL;
}

static cc_status put_dated(daily_caves *self, int64_t day, cc_cave *cave, cc_error *err) {
    if (catalog_count(self->dated) == DAYS_IN_MEMORY) {
        catalog *empty = catalog_create();
        if (!empty)
            return cc_out_of_memory(err);
        catalog_destroy(self->dated);
        self->dated = empty;
        catalog_set_unlisted(self->sets, empty);
    }
    char id[SET_ID_SIZE], date[DATE_SIZE];
    day_to_set_id(day, id);
    day_to_date(day, date);
    cc_status status = catalog_put_cave(self->dated, id, 1, cave, err);
    if (!status)
        snprintf(catalog_find(self->dated, id)->name, SET_NAME_SIZE, "Daily %s", date);
    return status;
}

/* Puts a copy of `cave` where the request will look for it. */
static cc_status put(daily_caves *self, const daily_request *request, const cc_cave *cave,
                     cc_error *err) {
    if (daily_caves_have(self, request))
        return CC_OK;
    cc_cave copy = {0};
    cc_status status = cc_cave_copy(&copy, cave, false, err); /* a replay would show the way */
    if (!status)
        status = day_mark_cave(&copy, request->day, err);
    if (!status)
        status = request->as_today ? catalog_put_cave(self->sets, DAILY_SET_ID, 1, &copy, err)
                                   : put_dated(self, request->day, &copy, err);
    if (!status && request->as_today)
        self->current = request->day;
    cc_cave_free(&copy);
    return status;
}

static daily_request take_waiter(daily_caves *self, int index) {
    daily_request taken = self->waiters[index];
    memmove(self->waiters + index, self->waiters + index + 1,
            (size_t)(--self->waiter_count - index) * sizeof taken);
    return taken;
}

static void generate_next(daily_caves *self) {
    for (int i = self->waiter_count - 1; i >= 0; i--) {
        if (self->stopping || !self->waiters[i].is_wanted(self->waiters[i].context)) {
            daily_request gone = take_waiter(self, i);
            gone.done(gone.context, CC_IO,
                      &(cc_error){"the connection was closed, or the server is stopping"});
        }
    }
    if (self->generating || self->waiter_count == 0)
        return;
    self->order_day = self->waiters[0].day;
    for (int i = 0; i < self->waiter_count; i++)
        if (self->waiters[i].as_today)
            self->order_day = self->waiters[i].day;
    self->generating = worker_submit(self->thread, &self->task, NULL) == CC_OK;
}

static bool is_stopping(void *context) {
    return ((daily_caves *)context)->stopping;
}

static void generate(worker_task *task) {
    daily_caves *self = (daily_caves *)task;
    uint64_t seed = (uint64_t)self->order_day;
    cc_cave_order order = {.seed = seed,
                           .difficulty = 1 + (int)(seed % CC_MAX_DIFFICULTY),
                           .cancelled = is_stopping,
                           .context = self};
    self->status = cc_generate_cave(&order, &self->made, &self->err);
}

static void on_generated(worker_task *task) {
    daily_caves *self = (daily_caves *)task;
    for (int i = 0; i < self->waiter_count;) {
        if (self->waiters[i].day != self->order_day) {
            i++;
            continue;
        }
        daily_request served = take_waiter(self, i);
        cc_error err = self->err;
        cc_status status = self->status ? self->status : put(self, &served, &self->made, &err);
        served.done(served.context, status, &err);
    }
    cc_cave_free(&self->made);
    self->generating = false;
    generate_next(self);
}

static bool has_place_for(const daily_caves *self, const daily_request *request) {
    if (request->as_today)
        return self->waiter_count < WAITER_LIMIT;
    int own = 0;
    for (int i = 0; i < self->waiter_count; i++)
        own += strcmp(self->waiters[i].address, request->address) == 0;
    return self->waiter_count < PAST_WAITER_LIMIT && own < PAST_WAITERS_PER_ADDRESS;
}

static cc_status put_stored(daily_caves *self, const daily_request *request, cc_error *err) {
    cave_copy read = {0};
    cc_status status = cave_copy_read(&read, &(cave_ref){0}, request->bdcff, err);
    if (!status)
        status = put(self, request, read.owned, err);
    cave_copy_free(&read);
    return status;
}

void daily_caves_await(daily_caves *self, daily_request request) {
    cc_error err = {"too many daily caves are being dug; try again shortly"};
    if (daily_caves_have(self, &request)) {
        request.done(request.context, CC_OK, NULL);
    } else if (*request.bdcff) {
        request.done(request.context, put_stored(self, &request, &err), &err);
    } else if (!has_place_for(self, &request)) {
        request.done(request.context, CC_LIMIT, &err);
    } else {
        self->waiters[self->waiter_count++] = request;
        generate_next(self);
    }
}

cc_status daily_caves_create(struct uv_loop_s *loop, catalog *sets, daily_caves **out,
                             cc_error *err) {
    daily_caves *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->task = (worker_task){.work = generate, .done = on_generated};
    self->sets = sets;
    self->dated = catalog_create();
    if (!self->dated)
        return cc_out_of_memory(err);
    catalog_set_unlisted(sets, self->dated);
    return worker_create(loop, (worker_config){.queue_limit = 1, .background = true}, &self->thread,
                         err);
}

void daily_caves_destroy(daily_caves *self) {
    if (!self)
        return;
    self->stopping = true;
    worker_destroy(self->thread);
    generate_next(self);
    catalog_set_unlisted(self->sets, NULL);
    catalog_destroy(self->dated);
    free(self);
}
