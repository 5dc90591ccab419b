/* Some caves of a set, copied so that their replays can be verified on another thread. */
#pragma once

#include <stdatomic.h>

#include "server/caves/catalog.h"
#include "server/replay/import.h"

enum { IMPORT_BATCH_REPLAYS = 32 }; /* a batch ends with the cave that takes it to this many */

/* Zeroed, it is empty. */
typedef struct {
    cave_ref refs[IMPORT_BATCH_REPLAYS];
    cc_cave caves[IMPORT_BATCH_REPLAYS];
    int cave_count;
    int last_number; /* how far into the set it reaches */

    imported_replay *verified;
    int verified_count, failed_count;
} import_batch;

/* Takes the next caves with replays after number `after`. The set must be loaded. */
cc_status import_batch_take(import_batch *self, const catalog_set *set, int after, cc_error *err);
/* Slow. It returns early once *stop is set. */
void import_batch_verify(import_batch *self, const atomic_bool *stop);
void import_batch_free(import_batch *self);
