/* A socket on /ws/play/ID. No handler ever runs inside a net_* or feed_* call, so these functions
 * are safe anywhere on the loop's thread. */
#pragma once

#include <cjson/cJSON.h>

#include "server/feed/feed.h"
#include "server/net/http/query.h"

typedef struct net_socket net_socket;

enum { NET_ADDRESS_SIZE = 46 };

/* Each has an error code and a close code; see docs/reference/protocol.md. */
typedef enum {
    NET_BINARY,
    NET_MALFORMED,
    NET_FLOODING,
    NET_TOO_LARGE,
    NET_BUSY,
    NET_REPLACED,
    NET_KICKED,
    NET_NO_ROOM,
    NET_FULL,
} net_failure;

typedef struct {
    /* Returns the `user` of the other two. It may fail the socket at once. */
    void *(*on_open)(void *context, net_socket *socket, const char *id, const net_query *query);
    /* A JSON object and its "type", both borrowed. Net answers `ping` and `resync` itself. */
    void (*on_message)(void *user, const char *type, const cJSON *message);
    /* Runs exactly once after on_open, also after net_fail, net_close and net_stop. The socket is
     * valid until it returns. */
    void (*on_close)(void *user);
} net_play_handlers;

/* The client's IP address, as text: the forwarded one behind a trusted proxy. */
void net_socket_address(const net_socket *socket, char out[NET_ADDRESS_SIZE]);
/* Sends a text message, ahead of any feed records not yet sent. A player who lets too much pile
 * up is dropped. */
void net_send_json(net_socket *socket, const cJSON *message);
/* Sends records to this player alone, after those of the feed that it follows. If the socket is
 * too far behind to take them, the next call replaces them. */
void net_send_latest(net_socket *socket, cc_span records);
/* Sends the error `refused`; the socket stays open. */
void net_refuse(net_socket *socket, const char *message);
/* Sends a snapshot and then every flush, ahead of all spectators. NULL stops. If the feed closes,
 * the socket fails with NET_NO_ROOM. */
void net_follow(net_socket *socket, feed *source);
/* Sends the error and closes. From then on no message arrives and sends do nothing. */
void net_fail(net_socket *socket, net_failure failure, const char *message);
/* The same with no error and the close code 1000. */
void net_close(net_socket *socket);
