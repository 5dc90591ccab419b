#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/base/secret.h"
#include "server/base/text.h"
#include "server/feed/remote.h"

/* One importer's interest in one feed. */
typedef struct lease {
    char importer[FEED_IMPORTER_NAME_SIZE];
    int viewers;
    int64_t renewed_ms;
    LIST_ENTRY(lease) link;
} lease;

typedef struct {
    char key[FEED_KEY_SIZE];
    feed_exporter *owner;
    feed_listener listener;
    feed_cursor cursor;
    uint64_t sequence;
    bool quiet; /* nothing was sent since the last check */
    LIST_HEAD(, lease) leases;
    wakeup check;
} exported;

struct feed_exporter {
    scheduler *clock;
    feed_exporter_hooks hooks;
    key_tree exports;
};

static void send_update(exported *self, feed_update update) {
    update.key = self->key;
    update.sequence = self->sequence;
    self->quiet = false;
    self->owner->hooks.send(self->owner->hooks.context, &update);
}

static void set_viewers(exported *self, lease *held, int viewers) {
    feed_add_viewers(self->listener.source, viewers - held->viewers);
    held->viewers = viewers;
}

/* Ends those that were last renewed before the given time. */
static void end_leases(exported *self, int64_t before_ms) {
    for (lease *held = LIST_FIRST(&self->leases), *next; held; held = next) {
        next = LIST_NEXT(held, link);
        if (held->renewed_ms >= before_ms)
            continue;
        set_viewers(self, held, 0);
        LIST_REMOVE(held, link);
        free(held);
    }
}

static void drop(feed_exporter *owner, exported *self) {
    end_leases(self, INT64_MAX);
    key_tree_remove(&owner->exports, self);
    wakeup_cancel(&self->check);
    feed_unlisten(&self->listener);
    free(self);
}

static void send_news(exported *self) {
    feed *source = self->listener.source;
    bool whole = feed_needs_snapshot(source, self->cursor);
    cc_span news = feed_read(source, &self->cursor);
    if (news.size == 0)
        return;
    self->sequence++;
    send_update(self, (feed_update){.kind = whole ? FEED_SNAPSHOT : FEED_RECORDS, .records = news});
}

static void on_flush(void *context) {
    exported *self = context;
    send_news(self);
    if (feed_is_closed(self->listener.source)) {
        send_update(self, (feed_update){.kind = FEED_ENDED});
        drop(self->owner, self);
    }
}

/* A quiet feed sends an empty update, which shows an importer if it lost the last real one. */
static void check(void *context) {
    exported *self = context;
    end_leases(self, scheduler_now_ms(self->owner->clock) - FEED_LEASE_MS);
    if (LIST_EMPTY(&self->leases)) {
        drop(self->owner, self);
        return;
    }
    if (self->quiet) {
        self->sequence++;
        send_update(self, (feed_update){.kind = FEED_RECORDS});
    }
    self->quiet = true;
    wakeup_in(&self->check, FEED_RENEW_MS);
}

static exported *open_export(feed_exporter *owner, const char *key) {
    feed *source =
        strlen(key) < FEED_KEY_SIZE ? owner->hooks.find(owner->hooks.context, key) : NULL;
    exported *self = source ? malloc(sizeof *self) : NULL;
    if (!self)
        return NULL;
    *self = (exported){.owner = owner,
                       .listener = {.on_flush = on_flush, .context = self},
                       .sequence = (uint64_t)secret_seed() << 32};
    text_copy(self->key, sizeof self->key, key);
    if (!key_tree_add(&owner->exports, self)) {
        free(self);
        return NULL;
    }
    feed_listen(source, &self->listener);
    wakeup_init(&self->check, owner->clock, check, self);
    wakeup_in(&self->check, FEED_RENEW_MS);
    return self;
}

static lease *lease_of(exported *self, const char *importer) {
    for (lease *held = LIST_FIRST(&self->leases); held; held = LIST_NEXT(held, link)) {
        if (strncmp(held->importer, importer, sizeof held->importer - 1) == 0)
            return held;
    }
    lease *held = calloc(1, sizeof *held);
    if (held) {
        text_copy(held->importer, sizeof held->importer, importer);
        LIST_INSERT_HEAD(&self->leases, held, link);
    }
    return held;
}

static void send_snapshot(exported *self) {
    feed_cursor fresh = {0};
    cc_span whole = feed_read(self->listener.source, &fresh);
    self->sequence += fresh.position != self->cursor.position;
    self->cursor = fresh;
    send_update(self, (feed_update){.kind = FEED_SNAPSHOT, .records = whole});
}

void feed_exporter_receive(feed_exporter *self, const char *importer, const feed_request *request) {
    exported *target = key_tree_find(&self->exports, request->key);
    bool watches = request->kind != FEED_UNWATCH, is_new = !target && watches;
    if (is_new && !(target = open_export(self, request->key)))
        self->hooks.send(self->hooks.context,
                         &(feed_update){.kind = FEED_ENDED, .key = request->key});
    lease *held = target ? lease_of(target, importer) : NULL;
    if (!held)
        return;
    set_viewers(target, held, watches ? request->viewers : 0);
    held->renewed_ms = watches ? scheduler_now_ms(self->clock) : INT64_MIN;
    if (is_new || request->kind == FEED_WATCH_AFRESH)
        send_snapshot(target);
}

feed_exporter *feed_exporter_create(scheduler *clock, feed_exporter_hooks hooks) {
    feed_exporter *self = malloc(sizeof *self);
    if (self)
        *self = (feed_exporter){.clock = clock, .hooks = hooks};
    return self;
}

void feed_exporter_destroy(feed_exporter *self) {
    for (exported *each; self && (each = key_tree_any(&self->exports));)
        drop(self, each);
    free(self);
}
