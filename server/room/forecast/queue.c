#include "server/room/forecast/queue.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

enum {
    NS_PER_MS = 1000 * 1000,
    /* With full buckets. The first is also how late a forecast can make a tick. */
    FORECAST_NS = 3 * NS_PER_MS / 2,
    FORECAST_BYTES = 6 * 1024,
    BUCKET_MS = 1000, /* how long an empty bucket takes to fill */
    SLICE_MS = 2,     /* of forecasts in a row, before the sockets are read */
    /* A longer wait in the queue means that the loop is busy with something else. */
    SLOW_WAIT_MS = 15,
    SLOW_WAIT_FINE_MS = 5,
    /* Guesses for a board that has not been timed. */
    FIRST_BRANCH_NS = 2000,
    FIRST_CELL_NS = 2,
    FIRST_BRANCH_MILLIBYTES = 8000,
};

typedef struct {
    int64_t level, gain_per_ms;
} bucket;

struct forecast_queue {
    scheduler *clock;
    cc_forecaster *forecaster;
    cc_buffer out;
    wakeup work;
    forecast_job *first, **end;
    int64_t slice_began_ms, refilled_ms;
    bucket cpu_ns, bytes;
    int fixed_branch_ns;
    forecast_counters counters;
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static void refill(bucket *self, int64_t elapsed_ms) {
    self->level = least(self->level + self->gain_per_ms * least(elapsed_ms, BUCKET_MS),
                        self->gain_per_ms * BUCKET_MS);
}

static void spend(bucket *self, int64_t amount) {
    self->level -= least(amount, self->level + self->gain_per_ms * BUCKET_MS);
}

/* Squared, so that it settles well above empty, where its level is steady. */
static int64_t allowance_of(const bucket *self, int64_t when_full) {
    if (self->level <= 0)
        return 0;
    double fill = (double)self->level / (double)(self->gain_per_ms * BUCKET_MS);
    return least((int64_t)((double)when_full * fill * fill), self->level);
}

static int64_t thread_cpu_ns(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

static void run_first_job(void *context) {
    forecast_queue *self = context;
    forecast_job *job = self->first;
    if (!job)
        return;
    forecast_queue_cancel(self, job);
    int64_t now_ms = scheduler_now_ms(self->clock);
    refill(&self->cpu_ns, now_ms - self->refilled_ms);
    refill(&self->bytes, now_ms - self->refilled_ms);
    self->refilled_ms = now_ms;
    if (now_ms - job->queued_ms > SLOW_WAIT_MS && self->cpu_ns.level > 0)
        spend(&self->cpu_ns, self->cpu_ns.level * SLOW_WAIT_FINE_MS / BUCKET_MS);
    job->run(job);
    if (!self->first)
        return;
    /* A wakeup runs after all that were due before it was set, which lets ticks go first. */
    now_ms = scheduler_now_ms(self->clock);
    if (now_ms - self->slice_began_ms >= SLICE_MS)
        self->slice_began_ms = ++now_ms;
    wakeup_at(&self->work, now_ms);
}

forecast_queue *forecast_queue_create(scheduler *clock, forecast_budget budget) {
    forecast_queue *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (forecast_queue){
        .clock = clock,
        .forecaster = cc_forecaster_create(),
        .end = &self->first,
        .cpu_ns.gain_per_ms = (int64_t)budget.cpu_percent * NS_PER_MS / 100,
        .bytes.gain_per_ms = (int64_t)budget.megabits * 1000 / 8,
        .fixed_branch_ns = budget.branch_ns,
    };
    refill(&self->cpu_ns, BUCKET_MS);
    refill(&self->bytes, BUCKET_MS);
    wakeup_init(&self->work, clock, run_first_job, self);
    if (self->forecaster)
        return self;
    free(self);
    return NULL;
}

void forecast_queue_destroy(forecast_queue *self) {
    if (!self)
        return;
    assert(!self->first);
    wakeup_cancel(&self->work);
    cc_forecaster_destroy(self->forecaster);
    cc_buffer_free(&self->out);
    free(self);
}

forecast_counters *forecast_queue_counters(forecast_queue *self) {
    return &self->counters;
}

void forecast_queue_add(forecast_queue *self, forecast_job *job) {
    if (job->pointed_at_by)
        return;
    job->queued_ms = scheduler_now_ms(self->clock);
    job->next = NULL;
    job->pointed_at_by = self->end;
    *self->end = job;
    self->end = &job->next;
    if (self->work.pending)
        return;
    self->slice_began_ms = job->queued_ms;
    wakeup_in(&self->work, 0);
}

void forecast_queue_cancel(forecast_queue *self, forecast_job *job) {
    if (!job->pointed_at_by)
        return;
    *job->pointed_at_by = job->next;
    if (job->next)
        job->next->pointed_at_by = job->pointed_at_by;
    else
        self->end = job->pointed_at_by;
    job->pointed_at_by = NULL;
}

cc_buffer *forecast_queue_buffer(forecast_queue *self) {
    cc_buffer_clear(&self->out);
    return &self->out;
}

/* Follows a rise faster than a fall. With nothing measured it falls, so that a board which was too
 * dear to forecast is tried again. */
static void learn(int64_t *estimate, int64_t total, int branches) {
    int64_t measured = branches > 0 ? total / branches : *estimate * 9 / 10;
    *estimate += (measured - *estimate) / (measured > *estimate ? 2 : 4);
    *estimate += *estimate == 0;
}

static void guess_costs(forecast_job *job, const cc_match *match) {
    const cc_scene *scene = cc_match_scene(match, 0);
    job->branch_ns = FIRST_BRANCH_NS + (int64_t)FIRST_CELL_NS * scene->width * scene->height;
    job->branch_millibytes = FIRST_BRANCH_MILLIBYTES;
}

void forecast_queue_write(forecast_queue *self, forecast_job *job, cc_forecast_request *request,
                          cc_buffer *out) {
    if (job->branch_ns == 0)
        guess_costs(job, request->match);
    int64_t bytes = least(allowance_of(&self->bytes, FORECAST_BYTES), (int64_t)request->max_bytes);
    request->max_branches = (int)least(allowance_of(&self->cpu_ns, FORECAST_NS) / job->branch_ns,
                                       bytes * 1000 / job->branch_millibytes);
    request->max_bytes = (size_t)(2 * bytes); /* as the size is only estimated */

    int64_t began_ns = thread_cpu_ns();
    cc_forecast_cost cost = cc_forecast_write(self->forecaster, request, out);
    int64_t took_ns = self->fixed_branch_ns ? (int64_t)self->fixed_branch_ns * cost.branches
                                            : thread_cpu_ns() - began_ns;
    if (request->depth > 0) {
        learn(&job->branch_ns, took_ns, cost.branches);
        learn(&job->branch_millibytes, (int64_t)cost.bytes * 1000, cost.branches);
    }
    spend(&self->cpu_ns, took_ns);
    spend(&self->bytes, (int64_t)out->size);
    self->counters.forecasts++;
    self->counters.cut_short += cost.cut_short;
    self->counters.bytes += (int64_t)out->size;
    self->counters.cpu_ns += took_ns;
}
