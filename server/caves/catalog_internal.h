/* What catalog.c, editions.c and set_cache.c share. */
#pragma once

#include "server/base/key_tree.h"
#include "server/caves/catalog.h"

enum { HOST_SET_LIMIT = 10000, SET_LIMIT = HOST_SET_LIMIT + 32 };

/* It changes when the catalog is only read, so the catalog holds it by pointer. */
typedef struct {
    catalog_loader *load;
    void *load_context;
    TAILQ_HEAD(, catalog_waiter) waiters;
    int waiter_count;
    bool missed;
    char missed_id[SET_NAME_SIZE]; /* empty for a cave that may be in any set to come */
} set_cache;

struct catalog {
    catalog_set *sets[SET_LIMIT];
    int count;
    key_tree by_id;
    uint32_t version;
    bool indexing;
    char featured_id[SET_ID_SIZE];
    const catalog *unlisted;
    catalog_fresh_source *take_fresh;
    void *fresh_context;
    catalog_set *old_editions; /* the newest first, linked by `older` */
    set_cache *cache;
};

/* Takes over `set`, whose id must be free, unless it fails. */
cc_status catalog_append(catalog *self, catalog_set *set, cc_error *err);

/* The failure for a set, or with "" a cave, that is not in the catalog: a miss while indexing. */
cc_status set_cache_lack(const catalog *self, const char *set_id, cc_error *err);
/* Ends the waits that have nothing more to wait for. */
void set_cache_wake(const catalog *self);
