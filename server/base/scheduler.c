/* Wakeups form an intrusive pairing heap, so setting one never allocates and cannot fail. */
#include "server/base/scheduler.h"

#include <stdlib.h>
#include <uv.h>

enum { NS_PER_MS = 1000000, LONGEST_RUN_MS = 10 };

struct scheduler {
    wakeup *first;
    uint64_t wakeups_set;
    bool fake, running;
    int64_t fake_now_ms;
    uv_timer_t timer;
};

static bool is_earlier(const wakeup *a, const wakeup *b) {
    return a->due_ms != b->due_ms ? a->due_ms < b->due_ms : a->order < b->order;
}

/* Both are roots without siblings. */
static wakeup *meld(wakeup *a, wakeup *b) {
    if (!a || !b)
        return a ? a : b;
    wakeup *root = is_earlier(a, b) ? a : b;
    wakeup *child = root == a ? b : a;
    child->next = root->child;
    child->previous = root;
    if (root->child)
        root->child->previous = child;
    root->child = child;
    return root;
}

static wakeup *take_sibling(wakeup **list) {
    wakeup *taken = *list;
    if (taken) {
        *list = taken->next;
        taken->next = taken->previous = NULL;
    }
    return taken;
}

static wakeup *meld_siblings(wakeup *siblings) {
    wakeup *pairs = NULL;
    while (siblings) {
        wakeup *one = take_sibling(&siblings);
        wakeup *pair = meld(one, take_sibling(&siblings));
        pair->next = pairs;
        pairs = pair;
    }
    wakeup *root = NULL;
    while (pairs)
        root = meld(root, take_sibling(&pairs));
    return root;
}

void wakeup_cancel(wakeup *self) {
    if (!self->pending)
        return;
    scheduler *clock = self->clock;
    if (!self->previous)
        clock->first = NULL;
    else if (self->previous->child == self)
        self->previous->child = self->next;
    else
        self->previous->next = self->next;
    if (self->next)
        self->next->previous = self->previous;
    clock->first = meld(clock->first, meld_siblings(self->child));
    self->child = self->next = self->previous = NULL;
    self->pending = false;
}

static void run_first(scheduler *clock) {
    wakeup *due = clock->first;
    wakeup_cancel(due);
    due->run(due->context);
}

static void arm_timer(scheduler *clock);

/* A long backlog is run in slices, so that sockets are read in between. */
static void on_timer(uv_timer_t *timer) {
    scheduler *clock = timer->data;
    int64_t start_ms = scheduler_now_ms(clock), now_ms = start_ms;
    clock->running = true;
    while (scheduler_next_ms(clock) <= now_ms && now_ms - start_ms < LONGEST_RUN_MS) {
        run_first(clock);
        now_ms = scheduler_now_ms(clock);
    }
    clock->running = false;
    arm_timer(clock);
}

/* One-shot, because a repeating timer drifts by its callback's run time. At least 1 ms, because a
 * timer restarted with 0 runs again before any I/O. */
static void arm_timer(scheduler *clock) {
    if (clock->fake || clock->running || !clock->first)
        return;
    uv_update_time(clock->timer.loop);
    int64_t wait_ms = clock->first->due_ms - scheduler_now_ms(clock);
    uv_timer_start(&clock->timer, on_timer, wait_ms < 1 ? 1 : (uint64_t)wait_ms, 0);
}

void scheduler_run_due(scheduler *clock) {
    if (!clock->fake && !clock->running && scheduler_next_ms(clock) <= scheduler_now_ms(clock))
        on_timer(&clock->timer);
}

void wakeup_init(wakeup *self, scheduler *clock, void (*run)(void *), void *context) {
    *self = (wakeup){.clock = clock, .run = run, .context = context};
}

void wakeup_at(wakeup *self, int64_t due_ms) {
    scheduler *clock = self->clock;
    wakeup_cancel(self);
    self->due_ms = due_ms;
    self->order = clock->wakeups_set++;
    self->pending = true;
    clock->first = meld(clock->first, self);
    if (clock->first == self)
        arm_timer(clock);
}

void wakeup_in(wakeup *self, int64_t delay_ms) {
    wakeup_at(self, scheduler_now_ms(self->clock) + delay_ms);
}

scheduler *scheduler_create(uv_loop_t *loop) {
    scheduler *clock = calloc(1, sizeof *clock);
    if (!clock)
        return NULL;
    uv_timer_init(loop, &clock->timer);
    clock->timer.data = clock;
    return clock;
}

scheduler *scheduler_create_fake(void) {
    scheduler *clock = calloc(1, sizeof *clock);
    if (clock)
        clock->fake = true;
    return clock;
}

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

void scheduler_destroy(scheduler *clock) {
    if (clock && !clock->fake)
        uv_close((uv_handle_t *)&clock->timer, on_timer_closed);
    else
        free(clock);
}

int64_t monotonic_ms(void) {
    return (int64_t)(uv_hrtime() / NS_PER_MS);
}

int64_t scheduler_now_ms(const scheduler *clock) {
    return clock->fake ? clock->fake_now_ms : monotonic_ms();
}

int64_t scheduler_next_ms(const scheduler *clock) {
    return clock->first ? clock->first->due_ms : INT64_MAX;
}

void scheduler_advance(scheduler *clock, int64_t duration_ms) {
    int64_t end_ms = clock->fake_now_ms + duration_ms;
    while (clock->first && clock->first->due_ms <= end_ms) {
        if (clock->first->due_ms > clock->fake_now_ms)
            clock->fake_now_ms = clock->first->due_ms;
        run_first(clock);
    }
    clock->fake_now_ms = end_ms;
}

void scheduler_stall(scheduler *clock, int64_t duration_ms) {
    clock->fake_now_ms += duration_ms;
}
