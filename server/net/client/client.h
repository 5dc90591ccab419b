/* The other end of net.h: HTTP requests and WebSockets to one server, on a libuv loop. */
#pragma once

#include "core/base/buffer.h"
#include "core/base/status.h"
#include "server/base/scheduler.h"

typedef struct net_client net_client;
typedef struct client_link client_link; /* one request or one WebSocket */

enum {
    CLIENT_SILENCE_MS = 30000,   /* a link that hears nothing for this long fails */
    CLIENT_MAX_BYTES = 16 << 20, /* in one answer or message */
};

typedef struct {
    int status;   /* HTTP's, or the WebSocket's close code; 0 if there was none */
    cc_span body; /* of an HTTP answer */
    cc_error why; /* empty if an HTTP answer came in whole */
} client_ending;

/* No handler runs inside a call of this header. Arguments are borrowed for the call. */
typedef struct {
    void (*on_message)(void *context, cc_span message, bool binary); /* WebSockets only */
    void (*on_end)(void *context, const client_ending *ending);      /* the link is then gone */
    void *context;
} client_handlers;

/* `base_url` is http://HOST[:PORT][/SUB/PATH]. Ignores SIGPIPE, for the process. */
cc_status net_client_create(struct uv_loop_s *loop, scheduler *clock, const char *base_url,
                            net_client **out, cc_error *err);
/* Closes every link, with no further call of a handler, and makes no use of the scheduler after
 * `on_stopped`. */
void net_client_stop(net_client *self, void (*on_stopped)(void *context), void *context);
/* Call it after net_client_stop, once uv_run has returned. Accepts NULL. */
void net_client_destroy(net_client *self);

/* `path` follows the base URL, as in "api/rooms". A NULL `json` makes a GET, any other a POST.
 * `token` may be NULL. */
cc_status net_client_request(net_client *self, const char *path, const char *token,
                             const char *json, client_handlers handlers, cc_error *err);
cc_status net_client_socket(net_client *self, const char *path, client_handlers handlers,
                            client_link **out, cc_error *err);
/* Text messages go out in order, once the socket is open. */
void client_link_send(client_link *link, const char *text);
/* Sends what is queued, and closes when the server does or within two seconds. No handler runs
 * again. Accepts NULL. */
void client_link_close(client_link *link);
