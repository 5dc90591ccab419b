#include "server/feed/annotated.h"

#include <stdlib.h>

#include "core/wire/record.h"

struct annotated_feed {
    feed_listener listener;
    feed_cursor cursor;
    feed *output;
    int counted_viewers;
};

static void count_as_sources(annotated_feed *self, int viewers) {
    if (self->listener.source)
        feed_add_viewers(self->listener.source, viewers - self->counted_viewers);
    self->counted_viewers = viewers;
}

static void end(annotated_feed *self) {
    feed *output = self->output;
    count_as_sources(self, 0);
    feed_unlisten(&self->listener);
    self->output = NULL;
    feed_close(output);
}

static void copy_news(void *context) {
    annotated_feed *self = context;
    feed_append(self->output, feed_read(self->listener.source, &self->cursor));
    if (feed_is_closed(self->listener.source))
        end(self);
    else
        feed_flush(self->output);
}

annotated_feed *annotated_feed_create(scheduler *clock, feed *source) {
    annotated_feed *self = malloc(sizeof *self);
    feed *output = self ? feed_create(clock) : NULL;
    if (!output) {
        free(self);
        return NULL;
    }
    *self =
        (annotated_feed){.listener = {.on_flush = copy_news, .context = self}, .output = output};
    feed_listen(source, &self->listener);
    copy_news(self);
    return self;
}

void annotated_feed_destroy(annotated_feed *self) {
    if (self)
        end(self);
    free(self);
}

feed *annotated_feed_source(const annotated_feed *self) {
    return self->listener.source;
}

feed *annotated_feed_output(const annotated_feed *self) {
    return self->output;
}

/* A feed that is empty has no room time yet, and must start with its source's snapshot. */
void annotated_feed_note(annotated_feed *self, const char *topic, const char *json) {
    if (!self->output || !feed_has_news(self->output, (feed_cursor){0}))
        return;
    cc_buffer record = {0};
    cc_write_note(&record, feed_room_ms(self->listener.source), topic, json);
    if (!record.failed)
        feed_append(self->output, cc_buffer_span(&record));
    cc_buffer_free(&record);
    feed_flush(self->output);
}

int annotated_feed_count_viewers(annotated_feed *self) {
    count_as_sources(self, self->output ? feed_viewers(self->output) : 0);
    return self->counted_viewers;
}
