#include "server/caves/generated.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "core/generator/generator.h"
#include "server/base/json.h"
#include "server/base/worker.h"
#include "server/caves/cave_json.h"

enum {
    STOCK_LIMIT = 16,
    STOCK_KEPT = 3, /* once fresh caves are in use, so that a rematch never waits */
    WAITER_LIMIT = 256,
    FRESH_DIFFICULTY = 2,
    SECONDS_PER_DAY = 86400,
};

typedef struct {
    http_request *request;
    int fresh_count; /* 0 if it waits for the daily cave */
} waiter;

struct generated_caves {
    worker_task task; /* first, so that a task is its generated_caves */
    worker *digger;
    catalog *sets;
    atomic_bool stopping;

    /* The worker's while `digging`. */
    bool digging;
    cc_cave_order order;
    int64_t order_day; /* 0 for a fresh cave */
    cc_cave dug;
    cc_status status;
    cc_error err;

    int64_t daily_day; /* of the cave in the catalog, counted from 1970 */
    cc_cave stock[STOCK_LIMIT], dealt;
    int stock_count, stock_wanted;
    waiter waiters[WAITER_LIMIT];
    int waiter_count;
};

static int64_t today(void) {
    return time(NULL) / SECONDS_PER_DAY;
}

static cJSON *daily_json(const generated_caves *self) {
    cave_ref cave = catalog_cave(catalog_find(self->sets, DAILY_SET_ID), 1);
    time_t midnight = self->daily_day * SECONDS_PER_DAY;
    struct tm utc;
    char date[16];
    strftime(date, sizeof date, "%F", gmtime_r(&midnight, &utc));
    cJSON *json = cave_json(&cave);
    cJSON_AddStringToObject(json, "date", date);
    return json;
}

static cJSON *stock_json(const generated_caves *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "set", FRESH_SET_ID);
    cJSON_AddNumberToObject(json, "stock", self->stock_count);
    return json;
}

/* Answers those whose wait is over, or everyone if `status` is a failure. */
static void answer_waiters(generated_caves *self, cc_status status, const cc_error *err) {
    int kept = 0;
    for (int i = 0; i < self->waiter_count; i++) {
        waiter one = self->waiters[i];
        if (status)
            api_respond(one.request, status, NULL, err);
        else if (one.fresh_count ? one.fresh_count <= self->stock_count
                                 : self->daily_day == today())
            api_respond(one.request, CC_OK, one.fresh_count ? stock_json(self) : daily_json(self),
                        NULL);
        else
            self->waiters[kept++] = one;
    }
    self->waiter_count = kept;
}

static bool is_stopping(void *context) {
    return ((generated_caves *)context)->stopping;
}

static void dig_if_needed(generated_caves *self) {
    bool daily = false;
    int wanted = self->stock_wanted;
    for (const waiter *one = self->waiters; one < self->waiters + self->waiter_count; one++) {
        daily |= one->fresh_count == 0;
        wanted = one->fresh_count > wanted ? one->fresh_count : wanted;
    }
    if (self->digging || (!daily && self->stock_count >= wanted))
        return;
    self->order_day = daily ? today() : 0;
    self->order = (cc_cave_order){
        .seed = daily ? (uint64_t)self->order_day : (uint64_t)secret_seed() << 32 | secret_seed(),
        .difficulty = daily ? 1 + (int)(self->order_day % CC_MAX_DIFFICULTY) : FRESH_DIFFICULTY,
        .cancelled = is_stopping,
        .context = self};
    self->digging = worker_submit(self->digger, &self->task, NULL) == CC_OK;
}

static void dig(worker_task *task) {
    generated_caves *self = (generated_caves *)task;
    self->status = cc_generate_cave(&self->order, &self->dug, &self->err);
    cc_cave_clear_replays(&self->dug); /* or the TV would show the way */
}

static void on_dug(worker_task *task) {
    generated_caves *self = (generated_caves *)task;
    self->digging = false;
    if (!self->status && self->order_day) {
        self->status = catalog_put_cave(self->sets, DAILY_SET_ID, 1, &self->dug, &self->err);
        self->daily_day = self->status ? 0 : self->order_day;
    } else if (!self->status) {
        self->stock[self->stock_count++] = self->dug;
        self->dug = (cc_cave){0};
    }
    cc_cave_free(&self->dug);
    answer_waiters(self, self->status, &self->err);
    if (!self->status)
        dig_if_needed(self);
}

static cc_status deal(void *context, cave_ref *out, cc_error *err) {
    generated_caves *self = context;
    bool any = self->stock_count > 0;
    if (any) {
        cc_cave_free(&self->dealt);
        self->dealt = self->stock[--self->stock_count];
        *out = (cave_ref){.cave = &self->dealt,
                          .set_id = FRESH_SET_ID,
                          .set_name = "Fresh caves",
                          .number = 1,
                          .count = 1,
                          .sealed = true};
        cave_key(out->cave, out->key);
    }
    self->stock_wanted = STOCK_KEPT;
    dig_if_needed(self);
    return any ? CC_OK
               : cc_fail(err, CC_CONFLICT, "a fresh cave is still being dug; try again shortly");
}

static cc_status wait_for(generated_caves *self, api_call *call, int fresh_count, cc_error *err) {
    if (self->waiter_count == WAITER_LIMIT)
        return cc_fail(err, CC_LIMIT, "too many are waiting for new caves; try again shortly");
    self->waiters[self->waiter_count++] = (waiter){call->request, fresh_count};
    call->answered = true;
    answer_waiters(self, CC_OK, NULL);
    dig_if_needed(self);
    return CC_OK;
}

static cc_status get_daily(void *context, api_call *call, cc_error *err) {
    return wait_for(context, call, 0, err);
}

static cc_status post_fresh(void *context, api_call *call, cc_error *err) {
    int count = 1;
    cc_status status = json_int(call->body, "count", 1, STOCK_LIMIT, &count, err);
    return status ? status : wait_for(context, call, count, err);
}

static const api_route ROUTES[] = {
    {.method = "GET", .pattern = "/api/daily", .handle = get_daily},
    {.method = "POST", .pattern = "/api/fresh", .handle = post_fresh, .guard = API_PLAYER},
    {0},
};

cc_status generated_caves_create(struct uv_loop_s *loop, catalog *sets, api *routes, generated_caves **out,
                        cc_error *err) {
    generated_caves *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->task = (worker_task){.work = dig, .done = on_dug};
    self->sets = sets;
    catalog_set_dealer(sets, deal, self);
    api_add_routes(routes, ROUTES, self);
    return worker_create(loop, (worker_config){.queue_limit = 1, .background = true}, &self->digger,
                         err);
}

void generated_caves_destroy(generated_caves *self) {
    if (!self)
        return;
    self->stopping = true;
    worker_destroy(self->digger);
    answer_waiters(self, CC_IO, &(cc_error){"the server is stopping"});
    catalog_set_dealer(self->sets, NULL, NULL);
    for (int i = 0; i < self->stock_count; i++)
        cc_cave_free(&self->stock[i]);
    cc_cave_free(&self->dealt);
    free(self);
}
