/* The index as the loop sees it: three threads, which read the host's files, load sets for the
 * catalog, and answer searches. */
#pragma once

#include "server/base/worker.h"
#include "server/store/index/search.h"

typedef struct cave_index cave_index;

/* All of it must outlive the index. */
typedef struct {
    const char *const *paths; /* the host's */
    int path_count;
    const char *data_dir;
    store *store;
    catalog *sets;
    struct scheduler *clock;
} cave_index_setup;

/* Blocks as indexer_start does. Stop *out, if it is set, even on failure. */
cc_status cave_index_start(struct uv_loop_s *loop, cave_index_setup setup, cave_index **out,
                           cc_error *err);
void cave_index_reload(cave_index *self);
/* Ends every wait for a set. It goes before the store closes. These two accept NULL. */
void cave_index_stop(cave_index *self);
void cave_index_destroy(cave_index *self);

/* Tells the search thread of changes to the catalog now, so that no search waits for that. */
void cave_index_catch_up(cave_index *self);
/* The thread for searches. A task that is submitted to it now sees the catalog as it is now. */
cc_status cave_index_search_thread(cave_index *self, worker **out, cc_error *err);
/* Only on that thread. */
cc_status cave_index_ask(cave_index *self, search_question *question, search_terms terms,
                         cJSON **out, cc_error *err);

/* {"indexing", "files_read", "files", "sets", "caves", "default_set", "play_set"} */
cJSON *cave_index_status_json(const cave_index *self);
