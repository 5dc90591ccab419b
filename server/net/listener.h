/* Our own listening socket. That of lws can bind the wrong interface, accepts a whole storm in one
 * loop turn, and spins when file descriptors run out. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "core/base/status.h"
#include "server/base/scheduler.h"

/* Only `port` and `url` are for reading. */
typedef struct {
    int fd, port;
    char url[sizeof "https://[]:65535/" + INET6_ADDRSTRLEN];
    uv_poll_t poll;
    wakeup retry;
    bool paused;
    void (*on_accept)(void *context, int fd);
    void *context;
} net_listener;

/* On failure there is nothing to close. */
cc_status listener_bind(net_listener *self, const char *scheme, const char *address, int port,
                        cc_error *err);
/* `on_accept` takes over each new socket, which is non-blocking. */
void listener_start(net_listener *self, uv_loop_t *loop, scheduler *clock,
                    void (*on_accept)(void *context, int fd), void *context);
/* While paused, new clients wait in the kernel's queue. */
void listener_pause(net_listener *self, bool paused);
/* If it was started, its memory must last until the loop has run again. */
void listener_close(net_listener *self);
