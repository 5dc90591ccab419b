/* Loads what the store holds for a running server: published caves, rooms, tournaments and bans. A
 * server starts even if the store cannot be read, as on a full disk, so this keeps trying. */
#pragma once

#include "server/api/call.h"

/* Embed it in its owner, which must last until the store has closed. */
typedef struct {
    const api_services *services; /* NULL once stopped */
    size_t parts_loaded;
    bool failed_before;
    wakeup retry;
} stored_data;

void stored_data_init(stored_data *self, const api_services *services);
/* Loads whatever is still missing. Bans wait for a call after `net` has been made. */
void stored_data_load(stored_data *self);
/* Accepts one that is zeroed. */
void stored_data_stop(stored_data *self);
