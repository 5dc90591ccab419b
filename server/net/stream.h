/* A client's bytes, plain or through TLS, for as long as it speaks HTTP.
 *
 * lws is given a connection only once it is to become a WebSocket, because its own reading of HTTP
 * cannot be trusted: it ends the request line at a %0A, loses the header after one whose name is
 * the start of a name it knows, refuses any offer to upgrade, and spins on pipelined requests.
 *
 * Input is looked at first and then consumed, so whatever follows a request waits in the kernel. */
#pragma once

#include <uv.h>

#include "server/net/connection.h"

typedef struct http_exchange http_exchange;

struct stream {
    uv_poll_t poll;
    connection *client;      /* NULL once it has been freed, or is lws's alone */
    http_exchange *exchange; /* the request in progress, if any */
    int fd;
    SSL *tls; /* lws's; NULL on a plain connection */
    int events;
    bool shown_to_lws; /* see stream_show_to_lws */
    bool output_ended;
};

enum { STREAM_RECORD_BYTES = 16 * 1024 /* the most that TLS carries in one piece */ };

/* Sets client->stream, and waits for a request. On failure the descriptor is closed. */
bool stream_open(connection *client, int fd);
/* Waits for UV_READABLE, UV_WRITABLE or, with 0, nothing. */
void stream_watch(stream *self, int events);
/* These two give how many bytes passed: 0 if none can yet, and -1 if the connection has ended. */
ssize_t stream_peek(stream *self, uint8_t *into, size_t size);
/* After a 0, the next write must be of the same bytes. */
ssize_t stream_write(stream *self, cc_span bytes);
/* At most what the last peek gave. */
void stream_consume(stream *self, size_t size);
/* Tells the client that no more is coming, and drops whatever it still sends. To close with bytes
 * unread would reset the connection, and could lose the last answer. */
void stream_end_output(stream *self);

/* Under TLS, lws cannot be handed a request, and has to read it off the connection. So this takes
 * the place of stream_consume for the early pieces of what may be a request to upgrade. */
void stream_show_to_lws(stream *self);
/* Lets lws answer a request to upgrade, whose last `unconsumed` bytes have only been peeked at. On
 * a plain connection, lws is given `request` in place of the client's own words. */
void stream_upgrade(stream *self, size_t unconsumed, cc_span request);

/* The connection is freed in a later turn of the loop. */
void stream_close(stream *self);
/* For a connection that is being freed now. */
void stream_detach(stream *self);
