/* Loading sets when they are asked for, waiting for them, and dropping the least recently used. */
#include <string.h>

#include "server/base/scheduler.h"
#include "server/base/text.h"
#include "server/caves/catalog_internal.h"

enum {
    USUAL_BYTES = 4 << 20,
    /* Sets that were used a moment ago may take this much, as one request can need many at once. */
    MOST_BYTES = 24 << 20,
    RECENT_MS = 2000,
    RETRY_MS = 5000, /* after a set could not be read */
    WAITER_LIMIT = 4096,
};

static bool has_failed(const catalog_set *set) {
    return set->cache.failed_ms && monotonic_ms() - set->cache.failed_ms < RETRY_MS;
}

/* True if its caves are on their way. */
static bool ask_for(const catalog *self, const catalog_set *wanted) {
    catalog_set *set = (catalog_set *)wanted;
    const set_cache *cache = self->cache;
    set->cache.used_ms = monotonic_ms();
    if (set->caves || !cache->load || has_failed(set))
        return false;
    if (!set->cache.loading)
        set->cache.loading = cache->load(cache->load_context, set->edition, NULL) == CC_OK;
    return set->cache.loading;
}

static void note_miss(const catalog *self, const char *set_id) {
    self->cache->missed = true;
    text_copy(self->cache->missed_id, sizeof self->cache->missed_id, set_id);
}

cc_status set_cache_lack(const catalog *self, const char *set_id, cc_error *err) {
    if (!self->indexing)
        return cc_fail(err, CC_NOT_FOUND, "there is no such %s", *set_id ? "set" : "cave");
    note_miss(self, set_id);
    return cc_fail(err, CC_IO, "the caves are still being indexed; try again shortly");
}

cc_status catalog_require_caves(const catalog *self, const catalog_set *set, cc_error *err) {
    if (ask_for(self, set))
        note_miss(self, set->id);
    return set->caves ? CC_OK
                      : cc_fail(err, CC_IO, "set %s cannot be loaded now; try again", set->id);
}

bool catalog_would_miss(const catalog *self, const char *set_id, const char *key) {
    const catalog_set *set = *set_id ? catalog_find_edition(self, set_id, key) : NULL;
    if (set)
        return ask_for(self, set);
    return self->indexing && self->cache->load && cave_origin_of_set(set_id) == CAVE_HOSTS;
}

bool catalog_await(const catalog *self, const char *set_id, catalog_waiter *waiter) {
    set_cache *cache = self->cache;
    if (!catalog_would_miss(self, set_id, "") || cache->waiter_count == WAITER_LIMIT)
        return false;
    text_copy(waiter->set_id, sizeof waiter->set_id, set_id);
    waiter->waits_in = self;
    TAILQ_INSERT_TAIL(&cache->waiters, waiter, link);
    cache->waiter_count++;
    return true;
}

bool catalog_await_miss(const catalog *self, catalog_waiter *waiter) {
    return self->cache->missed && catalog_await(self, self->cache->missed_id, waiter);
}

void catalog_forget_miss(const catalog *self) {
    self->cache->missed = false;
}

void catalog_cancel(catalog_waiter *waiter) {
    if (!waiter->waits_in)
        return;
    set_cache *cache = waiter->waits_in->cache;
    TAILQ_REMOVE(&cache->waiters, waiter, link);
    cache->waiter_count--;
    waiter->waits_in = NULL;
}

/* Each is taken from the front, since a `done` may cancel or add any other. */
void set_cache_wake(const catalog *self) {
    set_cache *cache = self->cache;
    for (int left = cache->waiter_count; left > 0 && cache->waiter_count > 0; left--) {
        catalog_waiter *waiter = TAILQ_FIRST(&cache->waiters);
        if (catalog_would_miss(self, waiter->set_id, "")) {
            TAILQ_REMOVE(&cache->waiters, waiter, link);
            TAILQ_INSERT_TAIL(&cache->waiters, waiter, link);
        } else {
            catalog_cancel(waiter);
            waiter->done(waiter->context);
        }
    }
}

void catalog_set_loader(catalog *self, catalog_loader *load, void *context) {
    self->cache->load = load;
    self->cache->load_context = context;
    set_cache_wake(self);
}

/* Goes through the current sets and then the old editions. Start with NULL, and *index at 0. */
static catalog_set *next_set(const catalog *self, const catalog_set *previous, int *index) {
    int place = (*index)++;
    if (place < self->count)
        return self->sets[place];
    return place == self->count || !previous ? self->old_editions : previous->older;
}

static void make_room(catalog *self, size_t bytes) {
    for (;;) {
        catalog_set *oldest = NULL, *set = NULL;
        size_t total = bytes;
        for (int index = 0; (set = next_set(self, set, &index));) {
            total += set->cache.bytes;
            if (set->cache.bytes && (!oldest || set->cache.used_ms < oldest->cache.used_ms))
                oldest = set;
        }
        bool recent = oldest && monotonic_ms() - oldest->cache.used_ms < RECENT_MS;
        if (!oldest || total <= (recent ? MOST_BYTES : USUAL_BYTES))
            return;
        cc_cave_set_destroy(oldest->caves);
        oldest->caves = NULL;
        oldest->cache.bytes = 0;
    }
}

void catalog_take_caves(catalog *self, int64_t edition, cc_cave_set *caves, size_t bytes) {
    catalog_set *set = NULL;
    for (int index = 0; (set = next_set(self, set, &index));)
        if (set->edition == edition && set->cache.loading)
            break;
    if (set && caves && caves->cave_count == set->cave_count) {
        make_room(self, bytes);
        set->caves = caves;
        set->cache.bytes = bytes;
    } else {
        cc_cave_set_destroy(caves);
    }
    if (set) {
        set->cache.loading = false;
        set->cache.failed_ms = set->caves ? 0 : monotonic_ms();
    }
    set_cache_wake(self);
}
