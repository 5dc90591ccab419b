#include "server/feed/relay.h"

#include <stdlib.h>

#include "core/wire/record.h"

struct feed_relay {
    feed *target;
    feed_relay_hooks hooks;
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
    feed_relay *self = context;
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

feed_relay *feed_relay_create(feed *target, feed_relay_hooks hooks) {
    feed_relay *self = malloc(sizeof *self);
    if (self)
        *self = (feed_relay){
            .target = target, .hooks = hooks, .listener = {.on_flush = copy_news, .context = self}};
    return self;
}

void feed_relay_switch(feed_relay *self, feed *source) {
    feed_unlisten(&self->listener);
    self->cursor = (feed_cursor){0};
    if (!source)
        return;
    feed_listen(source, &self->listener);
    copy_news(self);
}

void feed_relay_destroy(feed_relay *self) {
    if (self)
        feed_unlisten(&self->listener);
    free(self);
}
