#include <stdlib.h>

#include "server/base/key_tree.h"
#include "server/base/text.h"
#include "server/feed/remote.h"

enum { CHECK_MS = 200 };

typedef struct {
    char key[FEED_KEY_SIZE];
    feed_importer *owner;
    feed *copy;
    bool in_step; /* false while it waits for a snapshot */
    uint64_t sequence;
    int reported_viewers;
    int64_t reported_ms;
    wakeup check;
} imported;

struct feed_importer {
    scheduler *clock;
    feed_importer_hooks hooks;
    key_tree imports;
};

static void request(imported *self) {
    const feed_importer *owner = self->owner;
    self->reported_viewers = feed_viewers(self->copy);
    self->reported_ms = scheduler_now_ms(owner->clock);
    owner->hooks.send(owner->hooks.context,
                      &(feed_request){self->in_step ? FEED_WATCH : FEED_WATCH_AFRESH, self->key,
                                      self->reported_viewers});
}

static void drop(feed_importer *owner, imported *self) {
    key_tree_remove(&owner->imports, self);
    wakeup_cancel(&self->check);
    owner->hooks.send(owner->hooks.context, &(feed_request){FEED_UNWATCH, self->key, 0});
    feed_close(self->copy);
    free(self);
}

static void check(void *context) {
    imported *self = context;
    if (!feed_has_listeners(self->copy)) {
        drop(self->owner, self);
        return;
    }
    if (feed_viewers(self->copy) != self->reported_viewers ||
        scheduler_now_ms(self->owner->clock) - self->reported_ms >= FEED_RENEW_MS)
        request(self);
    wakeup_in(&self->check, CHECK_MS);
}

static imported *open_import(feed_importer *owner, const char *key) {
    imported *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    *self = (imported){.owner = owner, .copy = feed_create(owner->clock)};
    text_copy(self->key, sizeof self->key, key);
    if (!self->copy || !key_tree_add(&owner->imports, self)) {
        feed_close(self->copy);
        free(self);
        return NULL;
    }
    wakeup_init(&self->check, owner->clock, check, self);
    wakeup_in(&self->check, CHECK_MS);
    request(self);
    return self;
}

feed *feed_importer_find(feed_importer *self, const char *key) {
    imported *found = key_tree_find(&self->imports, key);
    if (!found && strlen(key) < FEED_KEY_SIZE)
        found = open_import(self, key);
    return found ? found->copy : NULL;
}

/* A snapshot that another importer asked for is no news to one that is in step. */
static bool is_next(const imported *self, const feed_update *update) {
    if (update->kind == FEED_SNAPSHOT)
        return !self->in_step || update->sequence != self->sequence;
    return self->in_step && update->sequence == self->sequence + 1;
}

void feed_importer_receive(feed_importer *self, const feed_update *update) {
    imported *target = key_tree_find(&self->imports, update->key);
    if (!target)
        return;
    if (update->kind == FEED_ENDED) {
        drop(self, target);
    } else if (is_next(target, update)) {
        target->in_step = true;
        target->sequence = update->sequence;
        feed_append(target->copy, update->records);
        feed_flush(target->copy);
    } else if (update->kind == FEED_RECORDS && target->in_step) {
        target->in_step = false;
        request(target);
    }
}

feed_importer *feed_importer_create(scheduler *clock, feed_importer_hooks hooks) {
    feed_importer *self = malloc(sizeof *self);
    if (self)
        *self = (feed_importer){.clock = clock, .hooks = hooks};
    return self;
}

void feed_importer_destroy(feed_importer *self) {
    for (imported *each; self && (each = key_tree_any(&self->imports));)
        drop(self, each);
    free(self);
}
