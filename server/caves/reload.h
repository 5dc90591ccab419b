/* Reads the host's cave files again while the server runs. */
#pragma once

#include <uv.h>

#include "server/caves/catalog.h"

/* Set the first four fields. It must last until the loop has returned, which waits for it. */
typedef struct {
    uv_loop_t *loop;
    catalog *sets;
    const char *const *paths;
    int path_count;

    uv_work_t work;
    bool running, asked_again;
    catalog *fresh; /* NULL if the files could not be read, and then `err` says why */
    cc_error err;
} cave_reload;

/* The files are read on another thread. Then `sets` changes at once, and the outcome is logged. */
void cave_reload_begin(cave_reload *self);
