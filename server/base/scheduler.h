/* Absolute deadlines on one clock. Everything timed in the server takes a scheduler, so tests drive
 * it with a fake clock and never sleep. Not thread safe: one scheduler to a loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct scheduler scheduler;
typedef struct wakeup wakeup;
struct uv_loop_s;

/* Embed it in its owner, and cancel it before freeing that. Only `due_ms` is for reading. */
struct wakeup {
    scheduler *clock;
    void (*run)(void *context);
    void *context;
    int64_t due_ms;
    uint64_t order;
    bool pending;
    wakeup *child, *next, *previous;
};

/* The real clock, for code that has no loop. Any thread may call it. */
int64_t monotonic_ms(void);

/* Follows the monotonic clock, on a libuv timer. NULL if out of memory. */
scheduler *scheduler_create(struct uv_loop_s *loop);
/* Starts at 0 and moves only by scheduler_advance and scheduler_stall. */
scheduler *scheduler_create_fake(void);
/* A real scheduler's memory goes when its loop next runs. */
void scheduler_destroy(scheduler *clock);

int64_t scheduler_now_ms(const scheduler *clock);
/* The earliest deadline, or INT64_MAX. */
int64_t scheduler_next_ms(const scheduler *clock);
/* Runs what is due, for a caller that is holding up the loop. Does nothing on a fake scheduler or
 * inside a wakeup. */
void scheduler_run_due(scheduler *clock);
/* Fake only: lets time pass, running each wakeup at its deadline. */
void scheduler_advance(scheduler *clock, int64_t duration_ms);
/* Fake only: lets time pass and runs nothing, as when the process is held up. */
void scheduler_stall(scheduler *clock, int64_t duration_ms);

void wakeup_init(wakeup *self, scheduler *clock, void (*run)(void *context), void *context);
/* Replaces any earlier deadline. Wakeups with the same deadline run in the order they were set. */
void wakeup_at(wakeup *self, int64_t due_ms);
void wakeup_in(wakeup *self, int64_t delay_ms);
void wakeup_cancel(wakeup *self);
