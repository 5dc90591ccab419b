/* The sets of one of the host's files: from the index if it has seen those bytes, and otherwise
 * parsed and added to it. A set that the index cannot take keeps its caves in memory. It blocks. */
#pragma once

#include <stdatomic.h>

#include "server/caves/file_list.h"
#include "server/caves/set_ids.h"
#include "server/store/database.h"

/* Set the first four fields. */
typedef struct {
    database *index; /* may be NULL */
    file_list *list;
    const listed_file *file;
    const atomic_bool *stopping;

    cc_buffer sets;   /* of found_set */
    cJSON *skipped;   /* the members of a zip that are not sets */
    bool later_kind;  /* release 1.0 could not read it, whatever its name */
    cc_error trouble; /* why the index could not be used, if it could not */

    cc_buffer content; /* the rest is file_sets.c's */
    cJSON *summary;
    int warnings;
} file_sets;

/* Without opening the file. False unless the index has it as it is now. */
bool file_sets_recall(file_sets *self);
/* A file that cannot be read is logged and counted in the list. */
void file_sets_read(file_sets *self);
/* Logs the members that were skipped, and counts them in the list. */
void file_sets_report_skipped(const file_sets *self);

int file_sets_count(const file_sets *self);
found_set *file_sets_at(const file_sets *self, int index);
/* Destroys the sets too, but for those that the caller has taken and set to NULL. */
void file_sets_free(file_sets *self);
