/* Replacing a catalog's sets from files with those of a new reading. A set is known by its path,
 * and keeps its id. One whose caves have changed or gone stays for a while as an old edition, so
 * that a run ends on the caves it began with. */
#include <stdlib.h>
#include <string.h>

#include "server/base/log.h"
#include "server/caves/catalog_internal.h"

/* Twice as long as a run waits for its player. */
enum { OLD_EDITION_MS = 48 * 3600 * 1000 };

void catalog_note_unreadable(catalog *self, const char *path) {
    cc_buffer_append(&self->unreadable, path, strlen(path) + 1);
}

/* What could not be read may be the folder or the zip that it is in. */
static bool was_unreadable(const catalog *fresh, const char *path) {
    const char *each = cc_buffer_text(&fresh->unreadable), *end = each + fresh->unreadable.size;
    for (; each < end; each += strlen(each) + 1) {
        size_t size = strlen(each);
        if (strncmp(path, each, size) == 0 &&
            (!path[size] || path[size] == '/' || each[size - 1] == '/'))
            return true;
    }
    return false;
}

/* The host may name one path twice, so a set that has its id is passed over. */
static catalog_set *find_successor(const catalog *fresh, const char *path, int likely_place) {
    for (int i = 0; i < fresh->count; i++) {
        catalog_set *set = fresh->sets[(likely_place + i) % fresh->count];
        if (!set->id[0] && strcmp(set->path, path) == 0)
            return set;
    }
    return NULL;
}

static void retire(catalog *self, catalog_set *set, int64_t now_ms) {
    set->replaced_ms = now_ms;
    set->older = self->old_editions;
    self->old_editions = set;
}

static void forget_old_editions(catalog *self, int64_t now_ms) {
    catalog_set **link = &self->old_editions;
    while (*link && now_ms - (*link)->replaced_ms < OLD_EDITION_MS)
        link = &(*link)->older;
    for (catalog_set *set; (set = *link);) {
        *link = set->older;
        catalog_set_destroy(set);
    }
}

/* False if the set stays. */
static bool supersede(catalog *self, catalog_set *old, catalog_set *successor, const catalog *fresh,
                      int64_t now_ms, catalog_changes *changes) {
    if (!successor && was_unreadable(fresh, old->path)) {
        log_warn("kept the set %s as it was, since %s cannot be read", old->id, old->path);
        changes->kept++;
        return false;
    }
    if (successor)
        catalog_set_id(successor, old->id);
    if (successor && strcmp(successor->key, old->key) == 0) {
        catalog_set_destroy(old);
    } else {
        ++*(successor ? &changes->changed : &changes->removed);
        retire(self, old, now_ms);
    }
    return true;
}

/* Leaves in `self` only the sets that stay, and gives the others' ids to their successors. */
static void remove_superseded(catalog *self, catalog *fresh, int64_t now_ms,
                              catalog_changes *changes) {
    for (int i = 0; i < fresh->count; i++)
        fresh->sets[i]->id[0] = 0;
    int staying = 0;
    for (int i = 0; i < self->count; i++) {
        catalog_set *old = self->sets[i];
        if (!old->path ||
            !supersede(self, old, find_successor(fresh, old->path, i), fresh, now_ms, changes))
            self->sets[staying++] = old;
    }
    self->count = staying;
}

static int count_files(const catalog *self, const catalog *fresh) {
    int count = 0;
    for (int i = 0; i < self->count; i++)
        count += self->sets[i]->path && !was_unreadable(fresh, self->sets[i]->path);
    return count;
}

cc_status catalog_take_files(catalog *self, catalog *fresh, int64_t now_ms,
                             catalog_changes *changes, cc_error *err) {
    if (fresh->unreadable.failed)
        return cc_out_of_memory(err);
    if (self->count - count_files(self, fresh) + fresh->count > SET_LIMIT)
        return cc_fail(err, CC_LIMIT, "a server holds at most %d sets", SET_LIMIT);
    *changes = (catalog_changes){0};
    forget_old_editions(self, now_ms);
    remove_superseded(self, fresh, now_ms, changes);
    for (int i = self->count - 1; i >= 0; i--) /* the host's sets come first */
        self->sets[fresh->count + i] = self->sets[i];
    for (int i = 0; i < fresh->count; i++)
        self->sets[i] = fresh->sets[i];
    self->count += fresh->count;
    for (int i = 0; i < fresh->count; i++) {
        catalog_set *set = self->sets[i];
        changes->added += !set->id[0];
        if (!set->id[0])
            catalog_name_set(self, set, basename(set->path), false);
    }
    fresh->count = 0;
    self->version++;
    return CC_OK;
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
