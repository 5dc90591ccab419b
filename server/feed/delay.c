#include "server/feed/delay.h"

#include <stdlib.h>
#include <string.h>

/* One flush of the source, held back. */
typedef struct held_flush {
    STAILQ_ENTRY(held_flush) link;
    int64_t due_ms;
    size_t size;
    uint8_t records[];
} held_flush;

struct feed_delay {
    scheduler *clock;
    int delay_ms;
    feed_listener listener;
    feed_cursor cursor;
    STAILQ_HEAD(, held_flush) held;
    size_t held_bytes;
    int64_t end_ms; /* INT64_MAX while the source is open */
    wakeup release;
    feed *output;
    void (*on_end)(void *context);
    void *context;
};

static void schedule_release(feed_delay *self) {
    const held_flush *first = STAILQ_FIRST(&self->held);
    int64_t due_ms = first ? first->due_ms : self->end_ms;
    if (due_ms != INT64_MAX)
        wakeup_at(&self->release, due_ms);
}

/* With no room, the cursor stays behind, and later catches up by a snapshot. */
static void hold_news(feed_delay *self, int64_t due_ms) {
    if (self->held_bytes >= FEED_DELAY_MAX_BYTES)
        return;
    feed_cursor cursor = self->cursor;
    cc_span news = feed_read(self->listener.source, &cursor);
    held_flush *flush = news.size > 0 ? malloc(sizeof *flush + news.size) : NULL;
    if (!flush)
        return;
    flush->due_ms = due_ms;
    flush->size = news.size;
    memcpy(flush->records, news.bytes, news.size);
    STAILQ_INSERT_TAIL(&self->held, flush, link);
    self->held_bytes += news.size;
    self->cursor = cursor;
}

static void on_source_flush(void *context) {
    feed_delay *self = context;
    int64_t due_ms = scheduler_now_ms(self->clock) + self->delay_ms;
    hold_news(self, due_ms);
    if (feed_is_closed(self->listener.source)) {
        feed_unlisten(&self->listener);
        self->end_ms = due_ms;
    }
    if (!self->release.pending)
        schedule_release(self);
}

static void drop_first(feed_delay *self) {
    held_flush *first = STAILQ_FIRST(&self->held);
    STAILQ_REMOVE_HEAD(&self->held, link);
    self->held_bytes -= first->size;
    free(first);
}

static void release_first(void *context) {
    feed_delay *self = context;
    const held_flush *first = STAILQ_FIRST(&self->held);
    if (!first) {
        self->on_end(self->context);
        return;
    }
    feed_append(self->output, (cc_span){first->records, first->size});
    drop_first(self);
    schedule_release(self);
    feed_flush(self->output);
}

cc_status feed_delay_create(scheduler *clock, feed *source, int delay_ms, void (*on_end)(void *),
                            void *context, feed_delay **out, cc_error *err) {
    *out = NULL;
    if (delay_ms < 0 || delay_ms > FEED_DELAY_MAX_MS)
        return cc_fail(err, CC_LIMIT, "a delay is from 0 to %d seconds", FEED_DELAY_MAX_MS / 1000);
    feed_delay *self = malloc(sizeof *self);
    feed *output = feed_create(clock);
    if (!self || !output) {
        feed_close(output);
        free(self);
        return cc_out_of_memory(err);
    }
    *self = (feed_delay){.clock = clock,
                         .delay_ms = delay_ms,
                         .listener = {.on_flush = on_source_flush, .context = self},
                         .end_ms = INT64_MAX,
                         .output = output,
                         .on_end = on_end,
                         .context = context};
    STAILQ_INIT(&self->held);
    wakeup_init(&self->release, clock, release_first, self);
    feed_listen(source, &self->listener);
    on_source_flush(self);
    *out = self;
    return CC_OK;
}

feed *feed_delay_output(const feed_delay *self) {
    return self->output;
}

void feed_delay_destroy(feed_delay *self) {
    if (!self)
        return;
    feed_unlisten(&self->listener);
    wakeup_cancel(&self->release);
    while (!STAILQ_EMPTY(&self->held))
        drop_first(self);
    feed_close(self->output);
    free(self);
}
