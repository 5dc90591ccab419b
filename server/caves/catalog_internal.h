/* What catalog.c and editions.c share. */
#pragma once

#include "server/caves/catalog.h"

enum { SET_LIMIT = 10000 };

struct catalog {
    catalog_set *sets[SET_LIMIT];
    int count;
    catalog_fresh_source *take_fresh;
    void *fresh_context;
    cc_buffer unreadable;      /* paths, each followed by a NUL */
    catalog_set *old_editions; /* the newest first, linked by `older` */
};

void catalog_set_destroy(catalog_set *set);
/* Gives the set the first free id that `file_name` leads to, and its name if its file has none. */
void catalog_name_set(const catalog *self, catalog_set *set, const char *file_name, bool builtin);
void catalog_set_id(catalog_set *set, const char *id);
