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

void wakeup_cancel(wakeup *wakeup) {
    if (!wakeup->pending)
        return;
    scheduler *scheduler = wakeup->scheduler;
    if (!wakeup->previous)
        scheduler->first = NULL;
    else if (wakeup->previous->child == wakeup)
        wakeup->previous->child = wakeup->next;
    else
        wakeup->previous->next = wakeup->next;
    if (wakeup->next)
        wakeup->next->previous = wakeup->previous;
    scheduler->first = meld(scheduler->first, meld_siblings(wakeup->child));
    wakeup->child = wakeup->next = wakeup->previous = NULL;
    wakeup->pending = false;
}

static void run_first(scheduler *scheduler) {
    wakeup *due = scheduler->first;
    wakeup_cancel(due);
    due->run(due->context);
}

static void arm_timer(scheduler *scheduler);

/* A long backlog is run in slices, so that sockets are read in between. */
static void on_timer(uv_timer_t *timer) {
    scheduler *scheduler = timer->data;
    int64_t start_ms = scheduler_now_ms(scheduler), now_ms = start_ms;
    scheduler->running = true;
    while (scheduler_next_ms(scheduler) <= now_ms && now_ms - start_ms < LONGEST_RUN_MS) {
        run_first(scheduler);
        now_ms = scheduler_now_ms(scheduler);
    }
    scheduler->running = false;
    arm_timer(scheduler);
}

/* One-shot, because a repeating timer drifts by its callback's run time. At least 1 ms, because a
 * timer restarted with 0 runs again before any I/O. */
static void arm_timer(scheduler *scheduler) {
    if (scheduler->fake || scheduler->running || !scheduler->first)
        return;
    uv_update_time(scheduler->timer.loop);
    int64_t wait_ms = scheduler->first->due_ms - scheduler_now_ms(scheduler);
    uv_timer_start(&scheduler->timer, on_timer, wait_ms < 1 ? 1 : (uint64_t)wait_ms, 0);
}

void wakeup_init(wakeup *wakeup, scheduler *scheduler, void (*run)(void *), void *context) {
    *wakeup = (struct wakeup){.scheduler = scheduler, .run = run, .context = context};
}

void wakeup_at(wakeup *wakeup, int64_t due_ms) {
    scheduler *scheduler = wakeup->scheduler;
    wakeup_cancel(wakeup);
    wakeup->due_ms = due_ms;
    wakeup->order = scheduler->wakeups_set++;
    wakeup->pending = true;
    scheduler->first = meld(scheduler->first, wakeup);
    if (scheduler->first == wakeup)
        arm_timer(scheduler);
}

void wakeup_in(wakeup *wakeup, int64_t delay_ms) {
    wakeup_at(wakeup, scheduler_now_ms(wakeup->scheduler) + delay_ms);
}

scheduler *scheduler_create(uv_loop_t *loop) {
    scheduler *scheduler = calloc(1, sizeof *scheduler);
    if (!scheduler)
        return NULL;
    uv_timer_init(loop, &scheduler->timer);
    scheduler->timer.data = scheduler;
    return scheduler;
}

scheduler *scheduler_create_fake(void) {
    scheduler *scheduler = calloc(1, sizeof *scheduler);
    if (scheduler)
        scheduler->fake = true;
    return scheduler;
}

static void on_timer_closed(uv_handle_t *timer) {
    free(timer->data);
}

void scheduler_destroy(scheduler *scheduler) {
    if (scheduler && !scheduler->fake)
        uv_close((uv_handle_t *)&scheduler->timer, on_timer_closed);
    else
        free(scheduler);
}

int64_t scheduler_now_ms(const scheduler *scheduler) {
    return scheduler->fake ? scheduler->fake_now_ms : (int64_t)(uv_hrtime() / NS_PER_MS);
}

int64_t scheduler_next_ms(const scheduler *scheduler) {
    return scheduler->first ? scheduler->first->due_ms : INT64_MAX;
}

void scheduler_advance(scheduler *scheduler, int64_t duration_ms) {
    int64_t end_ms = scheduler->fake_now_ms + duration_ms;
    while (scheduler->first && scheduler->first->due_ms <= end_ms) {
        if (scheduler->first->due_ms > scheduler->fake_now_ms)
            scheduler->fake_now_ms = scheduler->first->due_ms;
        run_first(scheduler);
    }
    scheduler->fake_now_ms = end_ms;
}

void scheduler_stall(scheduler *scheduler, int64_t duration_ms) {
    scheduler->fake_now_ms += duration_ms;
}
