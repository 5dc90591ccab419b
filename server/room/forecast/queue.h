/* Makes every player's forecasts, within one budget of CPU time and bytes for the whole server.
 * They wait in a queue that gives way to any tick that is due. Each budget is a bucket that
 * refills steadily, and the emptier it is, the less any one forecast may take. So the dearest
 * forecasts shrink first, until the total is what the bucket gains. */
#pragma once

#include "core/forecast/tree.h"
#include "server/base/scheduler.h"

enum { FORECAST_DEFAULT_CPU_PERCENT = 50, FORECAST_DEFAULT_MEGABITS = 100 };

typedef struct forecast_queue forecast_queue;
typedef struct forecast_job forecast_job;

typedef struct {
    int cpu_percent; /* of one core */
    int megabits;    /* a second */
    int branch_ns;   /* if set, a branch is charged this and not its real time, for a fake clock */
} forecast_budget;

/* Embed it, zeroed, in its owner, and cancel it before freeing that. */
struct forecast_job {
    void (*run)(forecast_job *job);
    forecast_job *next, **pointed_at_by;
    int64_t queued_ms;
    int64_t branch_ns, branch_millibytes; /* what this player's branches have lately cost */
};

typedef struct {
    int64_t forecasts, cut_short; /* of them, those made shallower than was wanted */
    int64_t bytes, cpu_ns;
    int64_t inputs, late_inputs;
} forecast_counters;

/* NULL if out of memory. */
forecast_queue *forecast_queue_create(scheduler *clock, forecast_budget budget);
void forecast_queue_destroy(forecast_queue *self);
forecast_counters *forecast_queue_counters(forecast_queue *self);

/* Runs the job soon. One that is already waiting keeps its place. */
void forecast_queue_add(forecast_queue *self, forecast_job *job);
void forecast_queue_cancel(forecast_queue *self, forecast_job *job);
/* For a running job: an empty buffer, which lasts until the job returns. */
cc_buffer *forecast_queue_buffer(forecast_queue *self);
/* For a running job: appends the tree, as full as the budget and `request->max_bytes` allow. */
void forecast_queue_write(forecast_queue *self, forecast_job *job, cc_forecast_request *request,
                          cc_buffer *out);
