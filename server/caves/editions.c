/* A set whose caves have changed or gone stays for a while as an old edition, so that a run ends on
 * the caves it began with. */
#include "server/caves/editions.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/base/scheduler.h"
#include "server/caves/catalog_internal.h"
#include "server/caves/set_outline.h"

/* Twice as long as a run waits for its player. */
enum { OLD_EDITION_MS = 48 * 3600 * 1000 };

static void retire(catalog *self, catalog_set *set) {
    set->replaced_ms = monotonic_ms();
    set->older = self->old_editions;
    self->old_editions = set;
}

static void forget_old_editions(catalog *self) {
    catalog_set **link = &self->old_editions;
    while (*link && monotonic_ms() - (*link)->replaced_ms < OLD_EDITION_MS)
        link = &(*link)->older;
    for (catalog_set *set; (set = *link);) {
        *link = set->older;
        catalog_set_destroy(set);
    }
}

void catalog_begin_reading(catalog *self) {
    forget_old_editions(self);
    self->indexing = true;
    for (int i = 0; i < self->count; i++)
        self->sets[i]->stale = self->sets[i]->path != NULL;
}

/* `current` keeps its address, and `fresh` is left with what that held. */
static void replace(catalog *self, catalog_set *current, catalog_set *fresh,
                    catalog_changes *changes) {
    bool same_edition = fresh->edition && fresh->edition == current->edition;
    if (same_edition) {
        fresh->caves = current->caves;
        fresh->cache = current->cache;
        current->caves = NULL;
    }
    if (same_edition && strcmp(fresh->path, current->path) == 0)
        fresh->version = current->version;
    catalog_set old = *current;
    *current = *fresh;
    *fresh = old;
    if (strcmp(fresh->key, current->key) == 0) {
        catalog_set_destroy(fresh);
    } else {
        changes->changed++;
        retire(self, fresh);
    }
}

static int by_position(const void *a, const void *b) {
    const catalog_set *one = *(catalog_set *const *)a, *other = *(catalog_set *const *)b;
    return (one->position > other->position) - (one->position < other->position);
}

void catalog_offer(catalog *self, catalog_set *const *sets, int count, catalog_changes *changes) {
    self->version++;
    for (int i = 0; i < count; i++) {
        catalog_set *fresh = sets[i], *current = key_tree_find(&self->by_id, fresh->id);
        cc_error err;
        fresh->version = self->version;
        if (current) {
            replace(self, current, fresh, changes);
        } else if (catalog_append(self, fresh, &err)) {
            log_warn("skipped a cave file: %s: %s", fresh->path, err.message);
            catalog_set_destroy(fresh);
        } else {
            changes->added++;
        }
    }
    qsort((void *)self->sets, (size_t)self->count, sizeof *self->sets, by_position);
    set_cache_wake(self);
}

void catalog_abandon_reading(catalog *self) {
    self->indexing = false;
    set_cache_wake(self);
}

void catalog_end_reading(catalog *self, bool (*keeps)(const void *, const char *),
                         const void *context, catalog_changes *changes) {
    int staying = 0;
    for (int i = 0; i < self->count; i++) {
        catalog_set *set = self->sets[i];
        if (set->stale && !keeps(context, set->path)) {
            key_tree_remove(&self->by_id, set);
            retire(self, set);
            changes->removed++;
            continue;
        }
        if (set->stale)
            log_warn("kept the set %s as it was, since %s cannot be read", set->id, set->path);
        changes->kept += set->stale;
        self->sets[staying++] = set;
    }
    self->count = staying;
    self->version++;
    catalog_abandon_reading(self);
}

const catalog_set *catalog_find_edition(const catalog *self, const char *id, const char *key) {
    const catalog_set *current = catalog_find(self, id);
    if (current && strcmp(current->key, key) == 0)
        return current;
    for (const catalog_set *old = self->old_editions; old; old = old->older) {
        if (strcmp(old->id, id) == 0 && strcmp(old->key, key) == 0)
            return old;
    }
    return current;
}
