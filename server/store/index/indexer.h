/* Keeps the catalog and the index in step with the host's files, on a thread of low priority. */
#pragma once

#include "server/caves/catalog.h"
#include "server/store/store.h"

typedef struct indexer indexer;

/* All of it must outlive the indexer. */
typedef struct {
    const char *const *paths;
    int path_count;
    const char *index_path;
    store *store;
    catalog *sets;
    struct scheduler *clock;
    void (*on_change)(void *context); /* of the catalog */
    void *context;
} indexer_setup;

/* Blocks while it finds the sets that the index already has, and reads the others too if they are
 * few. It must come before the store's first job. Stop *out, if it is set, even on failure. */
cc_status indexer_start(struct uv_loop_s *loop, indexer_setup setup, indexer **out, cc_error *err);
/* Reads the files again. The outcome is logged. */
void indexer_reload(indexer *self);
/* Of the reading under way, or else the last. */
void indexer_progress(const indexer *self, int *files_read, int *files);
/* Waits for the file that is being read. These two accept NULL. */
void indexer_stop(indexer *self);
/* After the store has closed. */
void indexer_destroy(indexer *self);
