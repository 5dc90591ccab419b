#pragma once

#include <uv.h>

/* Prints the line that says a server is ready, and runs the loop until it has nothing left to do.
 * `on_signal` is told of each SIGHUP, SIGINT and SIGTERM. */
void cli_serve_until_stopped(uv_loop_t *loop, const char *url,
                             void (*on_signal)(void *context, int number), void *context);
