#include "server/feed/fanout.h"

#include <stdlib.h>

enum {
    STEP_MS = 25,       /* how often a rotation moves on */
    VIEWERS_PER_MS = 8, /* an automatic turn grows by 1 ms for this many viewers */
};

/* The viewers of one feed, with the longest unserved first. */
typedef struct audience {
    fanout *owner;
    feed_listener listener;
    TAILQ_HEAD(, fanout_viewer) viewers;
    int size;
    int behind; /* how many, from the front, have not been served since the last flush */
    int due;    /* how many of those have reached their turn */

    wakeup step;
    int64_t stepped_ms;
    int64_t credit; /* in viewer-milliseconds; one viewer's turn costs the batch time */

    bool queued;
    TAILQ_ENTRY(audience) queue_link;
    LIST_ENTRY(audience) link;
} audience;

struct fanout {
    scheduler *clock;
    int batch_ms;
    void (*serve)(fanout_viewer *viewer);
    LIST_HEAD(, audience) audiences;
    TAILQ_HEAD(, audience) queue; /* those with viewers due */
    wakeup slice;
};

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int batch_ms_of(const audience *group) {
    if (feed_is_closed(group->listener.source))
        return 0;
    if (group->owner->batch_ms != FANOUT_AUTOMATIC)
        return group->owner->batch_ms;
    if (group->size <= FANOUT_SMALL_AUDIENCE)
        return 0;
    return (int)smaller(group->size / VIEWERS_PER_MS, FANOUT_MAX_BATCH_MS);
}

static void set_due(audience *group, int64_t due) {
    fanout *self = group->owner;
    group->due = (int)smaller(due, group->behind);
    bool wanted = group->due > 0;
    if (wanted == group->queued)
        return;
    group->queued = wanted;
    if (!wanted) {
        TAILQ_REMOVE(&self->queue, group, queue_link);
        return;
    }
    TAILQ_INSERT_TAIL(&self->queue, group, queue_link);
    if (!self->slice.pending)
        wakeup_in(&self->slice, 0);
}

/* The next slice is due "now", which puts it behind every deadline that has come meanwhile. */
static void serve_slice(void *context) {
    fanout *self = context;
    for (int i = 0; i < FANOUT_SLICE && !TAILQ_EMPTY(&self->queue); i++) {
        audience *group = TAILQ_FIRST(&self->queue);
        fanout_viewer *viewer = TAILQ_FIRST(&group->viewers);
        TAILQ_REMOVE(&group->viewers, viewer, link);
        TAILQ_INSERT_TAIL(&group->viewers, viewer, link);
        group->behind--;
        set_due(group, group->due - 1);
        self->serve(viewer); /* may free the viewer and its audience */
    }
    audience *unfinished = TAILQ_FIRST(&self->queue);
    if (!unfinished)
        return;
    /* A crowd must not keep another room's few viewers waiting. */
    TAILQ_REMOVE(&self->queue, unfinished, queue_link);
    TAILQ_INSERT_TAIL(&self->queue, unfinished, queue_link);
    wakeup_in(&self->slice, 0);
}

static void rotate(void *context) {
    audience *group = context;
    int batch_ms = batch_ms_of(group);
    if (batch_ms == 0) {
        set_due(group, group->behind);
        return;
    }
    int64_t now_ms = scheduler_now_ms(group->owner->clock);
    group->credit += group->size * (now_ms - group->stepped_ms);
    group->stepped_ms = now_ms;
    set_due(group, group->due + group->credit / batch_ms);
    group->credit %= batch_ms;
    if (group->due == group->behind)
        return;
    int64_t next_turn_ms = (batch_ms - group->credit) / group->size;
    wakeup_in(&group->step, next_turn_ms > STEP_MS ? next_turn_ms : smaller(STEP_MS, batch_ms));
}

static void on_flush(void *context) {
    audience *group = context;
    group->behind = group->size;
    if (!group->step.pending) {
        group->stepped_ms = scheduler_now_ms(group->owner->clock);
        group->credit = 0;
    }
    rotate(group);
}

static audience *audience_of(fanout *self, feed *source) {
    const feed_listener *listener = feed_find_listener(source, on_flush);
    if (listener)
        return listener->context;
    audience *group = malloc(sizeof *group);
    if (!group)
        return NULL;
    *group = (audience){.owner = self, .listener = {.on_flush = on_flush, .context = group}};
    TAILQ_INIT(&group->viewers);
    wakeup_init(&group->step, self->clock, rotate, group);
    LIST_INSERT_HEAD(&self->audiences, group, link);
    feed_listen(source, &group->listener);
    return group;
}

bool fanout_join(fanout *self, feed *source, fanout_viewer *viewer) {
    audience *group = audience_of(self, source);
    if (!group)
        return false;
    viewer->audience = group;
    TAILQ_INSERT_TAIL(&group->viewers, viewer, link);
    group->size++;
    feed_add_viewers(source, 1);
    return true;
}

void fanout_leave(fanout_viewer *viewer) {
    audience *group = viewer->audience;
    if (!group)
        return;
    viewer->audience = NULL;
    TAILQ_REMOVE(&group->viewers, viewer, link);
    feed_add_viewers(group->listener.source, -1);
    group->size--;
    group->behind = (int)smaller(group->behind, group->size);
    set_due(group, group->due);
    if (group->size > 0)
        return;
    wakeup_cancel(&group->step);
    feed_unlisten(&group->listener);
    LIST_REMOVE(group, link);
    free(group);
}

fanout_viewer *fanout_upcoming(const fanout_viewer *served, int place) {
    fanout_viewer *viewer = TAILQ_FIRST(&served->audience->viewers);
    for (; viewer && place > 0; place--)
        viewer = TAILQ_NEXT(viewer, link);
    return viewer;
}

int fanout_batch_ms(const fanout *self) {
    int longest = 0;
    for (const audience *group = LIST_FIRST(&self->audiences); group;
         group = LIST_NEXT(group, link)) {
        if (batch_ms_of(group) > longest)
            longest = batch_ms_of(group);
    }
    return longest;
}

fanout *fanout_create(scheduler *clock, int batch_ms, void (*serve)(fanout_viewer *)) {
    fanout *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (fanout){.clock = clock, .batch_ms = batch_ms, .serve = serve};
    TAILQ_INIT(&self->queue);
    wakeup_init(&self->slice, clock, serve_slice, self);
    return self;
}

void fanout_destroy(fanout *self) {
    if (self)
        wakeup_cancel(&self->slice);
    free(self);
}
