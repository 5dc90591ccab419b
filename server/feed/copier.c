#include "server/feed/copier.h"

#include <stdlib.h>

#include "core/wire/record.h"

struct feed_copier {
    feed *target;
    feed_copier_hooks hooks;
    feed_listener listener;
    feed_cursor cursor;
};

/* A snapshot starts with a reset, and the source's writer may have sent one of its own. */
static bool holds_reset(cc_span records) {
    for (cc_record record; cc_record_next(&records, &record);) {
        if (record.kind == CC_RECORD_RESET)
            return true;
    }
    return false;
}

static void copy_news(void *context) {
    feed_copier *self = context;
    cc_span news = feed_read(self->listener.source, &self->cursor);
    feed_append(self->target, news);
    if (self->hooks.after_snapshot && holds_reset(news))
        self->hooks.after_snapshot(self->hooks.context, self->target);
    feed_flush(self->target);

    if (self->listener.source && feed_is_closed(self->listener.source)) {
        feed_unlisten(&self->listener);
        if (self->hooks.on_source_closed)
            self->hooks.on_source_closed(self->hooks.context);
    }
}

feed_copier *feed_copier_create(feed *target, feed_copier_hooks hooks) {
    feed_copier *self = malloc(sizeof *self);
    if (self)
        *self = (feed_copier){
            .target = target, .hooks = hooks, .listener = {.on_flush = copy_news, .context = self}};
    return self;
}

void feed_copier_switch(feed_copier *self, feed *source) {
    feed_unlisten(&self->listener);
    self->cursor = (feed_cursor){0};
    if (!source)
        return;
    feed_listen(source, &self->listener);
    copy_news(self);
}

void feed_copier_destroy(feed_copier *self) {
    if (self)
        feed_unlisten(&self->listener);
    free(self);
}
