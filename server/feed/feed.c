#include "server/feed/feed.h"

#include <stdlib.h>
#include <string.h>

#include "core/wire/mirror.h"
#include "server/base/log.h"

enum {
    FIRST_POSITION = 1,
    /* A snapshot tells the time, so even that of an unchanged feed goes stale. */
    SNAPSHOT_FRESH_MS = 20,
};

/* A position counts the bytes ever flushed. */
struct feed {
    scheduler *clock;
    cc_buffer pending, log;
    uint64_t tail, head;
    uint64_t mark; /* the next tail */
    int64_t marked_ms, flushed_ms;

    cc_mirror *mirror;
    cc_buffer snapshot;
    uint64_t snapshot_position;
    int64_t snapshot_ms;

    TAILQ_HEAD(, feed_listener) listeners;
    feed_listener *next_to_tell;
    bool telling, closed;
    int viewers, extra_viewers;
};

feed *feed_create(scheduler *clock) {
    feed *self = calloc(1, sizeof *self);
    cc_mirror *mirror = cc_mirror_create();
    if (!self || !mirror) {
        cc_mirror_destroy(mirror);
        free(self);
        return NULL;
    }
    self->clock = clock;
    self->mirror = mirror;
    self->tail = self->head = self->mark = FIRST_POSITION;
    self->marked_ms = scheduler_now_ms(clock);
    TAILQ_INIT(&self->listeners);
    return self;
}

static void free_if_unused(feed *self) {
    if (!self->closed || self->telling || !TAILQ_EMPTY(&self->listeners))
        return;
    cc_mirror_destroy(self->mirror);
    cc_buffer_free(&self->pending);
    cc_buffer_free(&self->log);
    cc_buffer_free(&self->snapshot);
    free(self);
}

/* A listener that flushes or closes this same feed starts the round again. */
static void tell_listeners(feed *self) {
    self->next_to_tell = TAILQ_FIRST(&self->listeners);
    if (self->telling)
        return;
    self->telling = true;
    while (self->next_to_tell) {
        feed_listener *listener = self->next_to_tell;
        self->next_to_tell = TAILQ_NEXT(listener, link);
        listener->on_flush(listener->context);
    }
    self->telling = false;
    free_if_unused(self);
}

/* Drops a generation at a time, so each byte is moved at most once. */
static void trim_log(feed *self, int64_t now_ms) {
    if (now_ms - self->marked_ms < FEED_KEEP_MS && self->head - self->mark < FEED_KEEP_BYTES)
        return;
    size_t dropped = self->mark - self->tail;
    self->log.size -= dropped;
    if (self->log.size > 0)
        memmove(self->log.bytes, self->log.bytes + dropped, self->log.size);
    self->tail = self->mark;
    self->mark = self->head;
    self->marked_ms = now_ms;
}

/* One bad record must not cost the mirror the good ones after it. */
static void update_mirror(feed *self) {
    cc_span rest = cc_buffer_span(&self->pending);
    cc_error err;
    for (cc_record record; cc_record_next(&rest, &record);) {
        if (cc_mirror_apply_record(self->mirror, &record, &err) != CC_OK)
            log_warn("a feed's record does not apply: %s", err.message);
    }
}

static void publish(feed *self) {
    self->flushed_ms = scheduler_now_ms(self->clock);
    trim_log(self, self->flushed_ms);
    update_mirror(self);
    cc_buffer_append(&self->log, self->pending.bytes, self->pending.size);
    self->head += self->pending.size;
    if (self->log.failed) { /* every reader falls off the log, and gets a snapshot */
        cc_buffer_clear(&self->log);
        self->tail = self->mark = self->head;
    }
    cc_buffer_clear(&self->pending);
}

void feed_append(feed *self, cc_span records) {
    cc_buffer_append(&self->pending, records.bytes, records.size);
}

void feed_flush(feed *self) {
    if (self->pending.size == 0 && !self->pending.failed)
        return;
    publish(self);
    tell_listeners(self);
}

void feed_close(feed *self) {
    if (!self)
        return;
    if (self->pending.size > 0)
        publish(self);
    self->closed = true;
    tell_listeners(self);
}

bool feed_is_closed(const feed *self) {
    return self->closed;
}

bool feed_has_listeners(const feed *self) {
    return !TAILQ_EMPTY(&self->listeners);
}

int feed_viewers(const feed *self) {
    return self->viewers + self->extra_viewers;
}

void feed_set_extra_viewers(feed *self, int count) {
    self->extra_viewers = count;
}

void feed_add_viewers(feed *self, int change) {
    self->viewers += change;
}

void feed_listen(feed *self, feed_listener *listener) {
    listener->source = self;
    if (listener->urgent)
        TAILQ_INSERT_HEAD(&self->listeners, listener, link);
    else
        TAILQ_INSERT_TAIL(&self->listeners, listener, link);
}

void feed_unlisten(feed_listener *listener) {
    feed *self = listener->source;
    if (!self)
        return;
    if (self->next_to_tell == listener)
        self->next_to_tell = TAILQ_NEXT(listener, link);
    TAILQ_REMOVE(&self->listeners, listener, link);
    listener->source = NULL;
    free_if_unused(self);
}

feed_listener *feed_find_listener(const feed *self, void (*on_flush)(void *)) {
    feed_listener *listener = TAILQ_FIRST(&self->listeners);
    while (listener && listener->on_flush != on_flush)
        listener = TAILQ_NEXT(listener, link);
    return listener;
}

int64_t feed_room_ms(const feed *self) {
    return cc_mirror_time_ms(self->mirror) + (scheduler_now_ms(self->clock) - self->flushed_ms);
}

bool feed_has_news(const feed *self, feed_cursor cursor) {
    return cursor.position != self->head && self->head != FIRST_POSITION;
}

bool feed_needs_snapshot(const feed *self, feed_cursor cursor) {
    return cursor.position < self->tail;
}

static cc_span snapshot(feed *self) {
    int64_t now_ms = scheduler_now_ms(self->clock);
    if (self->snapshot_position != self->head || now_ms - self->snapshot_ms >= SNAPSHOT_FRESH_MS) {
        cc_buffer_clear(&self->snapshot);
        cc_mirror_snapshot(self->mirror, &self->snapshot, feed_room_ms(self));
        self->snapshot_position = self->head;
        self->snapshot_ms = now_ms;
    }
    return self->snapshot.failed ? (cc_span){0} : cc_buffer_span(&self->snapshot);
}

cc_span feed_read(feed *self, feed_cursor *cursor) {
    if (!feed_has_news(self, *cursor))
        return (cc_span){0};
    uint64_t from = cursor->position;
    cc_span news = feed_needs_snapshot(self, *cursor)
                       ? snapshot(self)
                       : (cc_span){self->log.bytes + (from - self->tail), self->head - from};
    if (news.size > 0)
        cursor->position = self->head;
    return news;
}
