/* Which of the host's sets has which id. An id is never given to another set, even when its own has
 * gone, and it follows a set that is edited, renamed or moved. */
#pragma once

#include <cjson/cJSON.h>

#include "server/base/key_tree.h"
#include "server/caves/catalog.h"

typedef struct set_ids set_ids;

/* A set of the present reading, with its path and no id. */
typedef struct {
    catalog_set *set;
    const char *below; /* the end of its path, below the host's folder */
} found_set;

/* The first id that the file's name leads to which is not in `taken`, nor one of the server's own.
 */
void set_id_choose(const key_tree *taken, const char *file_name, char out[SET_ID_SIZE]);

/* `stored` is an array of what set_ids_take_changes has given. NULL if out of memory. */
set_ids *set_ids_create(const cJSON *stored);
/* Accepts NULL. */
void set_ids_destroy(set_ids *self);
/* From now on, every id may be claimed once. */
void set_ids_begin_reading(set_ids *self);

/* Whether the set was at this very path before, with the same caves. */
bool set_ids_is_unchanged(set_ids *self, found_set found);
/* Gives the set its id, unless that could depend on sets that have not been found yet. */
void set_ids_give_if_certain(set_ids *self, found_set found);
/* Gives ids to the last sets of a reading. Those at paths that it `keeps` stay as they are. */
void set_ids_give_rest(set_ids *self, const found_set *found, int count,
                       bool (*keeps)(const void *context, const char *path), const void *context);

/* Adds a record for each id that is new or has changed to the array `records`. */
void set_ids_take_changes(set_ids *self, cJSON *records);
