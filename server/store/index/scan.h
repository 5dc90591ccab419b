/* One reading of the host's files, a slice at a time. It blocks, and may move between threads. */
#pragma once

#include <stdatomic.h>

#include "server/caves/file_list.h"
#include "server/caves/set_ids.h"
#include "server/store/database.h"

typedef struct scan scan;

typedef struct {
    const char *const *paths;
    int path_count;
    database *index; /* may be NULL */
    set_ids *ids;
    const atomic_bool *stopping;
} scan_setup;

/* Lists the files, and finds the sets of those that have not changed. */
cc_status scan_begin(scan_setup setup, scan **out, cc_error *err);
/* Accepts NULL. */
void scan_destroy(scan *self);

/* Whether so little is left that a server can read it all before it starts. */
bool scan_is_nearly_done(const scan *self);
/* Reads the next files for as long as they are ones that the host named, and no zips. */
void scan_named_files(scan *self);
/* Reads files for about that long. After the last it finishes. */
void scan_advance(scan *self, int duration_ms);
bool scan_is_done(const scan *self);
int scan_files_read(const scan *self);
const file_list *scan_files(const scan *self);

/* Hands over the sets that have got their ids since the last call, as catalog_set pointers. */
cc_buffer scan_take_sets(scan *self);
/* Once it is done, removes from the index what it did not meet. None of that may be in use. */
void scan_prune_index(const scan *self);
