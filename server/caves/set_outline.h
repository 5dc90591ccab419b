/* Making a catalog_set that is in no catalog yet, and so has no id. Safe on any thread. */
#pragma once

#include <cjson/cJSON.h>

#include "server/caves/catalog.h"

/* Takes over `caves`, even on failure. NULL if out of memory. */
catalog_set *catalog_set_create(cc_cave_set *caves);
/* Accepts NULL. */
void catalog_set_destroy(catalog_set *set);
/* It also becomes the name of a set whose file has none. */
void catalog_set_id(catalog_set *set, const char *id);

/* All that is known of the set without its caves, for the index to keep. */
cJSON *catalog_set_write_outline(const catalog_set *set);
/* A set that is not loaded. NULL if `outline` is not one, or memory ran out. */
catalog_set *catalog_set_read_outline(const cJSON *outline);

/* Moves *cave to place `number`, adding withdrawn caves before it if need be. NULL withdraws. */
cc_status catalog_set_put_cave(catalog_set *set, int number, cc_cave *cave, cc_error *err);
