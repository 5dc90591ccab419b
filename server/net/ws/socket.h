/* A WebSocket, a player's or a spectator's. */
#pragma once

#include "server/base/allowance.h"
#include "server/net/limits/admission.h"
#include "server/net/ws/long_message.h"

#define SOCKET_PATH "/ws/"
#define SOCKET_WATCH_PATH SOCKET_PATH "watch/"

enum { SOCKET_MAX_QUEUED_BYTES = 64 * 1024 };

/* What differs between players and spectators. */
typedef struct {
    const char *path; /* up to the room's id */
    bool plays;
    int ping_ms, patience; /* it is dropped after this many intervals with no pong */
    int send_buffer_bytes; /* by default the kernel would hold hours of ticks for a stalled client
                            */
} socket_role;

/* There may be a great many, so it is kept small, with what a tick touches first. */
struct net_socket {
    union {
        fanout_viewer viewer;   /* a spectator's */
        feed_listener listener; /* a player's */
    };
    connection *client; /* NULL in the main loop's stand-in for a worker's socket */
    feed *source;
    feed_cursor cursor;
    long_message *unfinished; /* nothing but a ping may be written before it ends */
    cc_buffer texts;          /* waiting to be sent, each followed by a NUL */
    uint16_t close_code;      /* if set, it closes once `texts` are sent */
    bool ping_due, latest_due;
    bool awaits_writable; /* lws has been asked for the callback */

    bool announced; /* play.on_open has run */
    bool joined;    /* it has followed a feed */
    uint8_t unanswered_pings, unjoined_pings;
    uint16_t empty_fragments; /* in `message` */
    budget_claim texts_claim;
    const socket_role *role;
    void *user;
    cc_buffer latest;  /* see net_send_latest */
    cc_buffer message; /* being received */
    allowance rate;
};

bool socket_has_path(const char *path);
objection socket_admit_upgrade(connection *client, const http_head *head);
/* The request with nothing but what lws needs to answer it. */
void socket_write_upgrade(const http_head *head, cc_buffer *out);
/* lws has answered an admitted upgrade. False if out of memory. */
bool socket_open(connection *client, const http_head *head);
int socket_on_data(connection *client, cc_span piece);
int socket_on_pong(connection *client, cc_span unused);
int socket_on_writable(connection *client, cc_span unused);
/* Pings it or, if it has not answered in time, drops it. */
void socket_check_liveness(net_socket *self);
/* Runs on_close and frees the connection's socket, if it has one. */
void socket_release(connection *client);

/* Sends whatever is waiting, as soon as the socket can take it. */
void socket_pump(net_socket *self);
/* Queues messages that are each followed by a NUL, and pumps. */
void socket_send_texts(net_socket *self, cc_span texts);
void socket_serve_viewer(fanout_viewer *viewer);
void socket_discard_output(net_socket *self);
void socket_leave_feed(net_socket *self);
/* Closes once the queued texts are sent. Only the first code counts. */
void socket_close(net_socket *self, int code);
