/* A net on loopback with a fake clock, and raw clients for it, all on the test's own thread. */
#pragma once

#include <uv.h>

#include "server/net/net.h"

enum { WS_MORE = 0x00, WS_FINAL = 0x80 };
enum { WS_TEXT = 0x81, WS_BINARY = 0x82, WS_CLOSE = 0x88, WS_PING = 0x89, WS_PONG = 0x8a };

typedef struct {
    int fd;
    cc_buffer unread;
    cc_buffer head, body; /* of the last response; `body` is also that of the last frame */
} rig_client;

typedef struct {
    uv_loop_t loop;
    scheduler *clock;
    net *server;
    bool stopped;
    feed *room;            /* at /ws/watch/room; it starts with the document room=1 */
    http_request *request; /* the last one, which the test must answer */
    net_socket *player;    /* the last one opened, until it closes */
    cc_buffer events;      /* such as "open:ID key close " */
    rig_client clients[32];
    int client_count;
} net_rig;

/* Fills in the address and the play handlers if there are none, and the other handlers. */
net_rig *rig_start(net_config config);
/* Stops the server, and checks that it leaves nothing on the loop or the clock. */
void rig_finish(net_rig *rig);
void rig_stop(net_rig *rig);

/* Runs the loop until the condition holds; fails the test after many seconds. */
#define rig_until(rig, condition)                                                                  \
    for (uint64_t began_ns = uv_hrtime(); !(condition);)                                           \
    rig_turn(rig, began_ns)
void rig_turn(net_rig *rig, uint64_t began_ns);

rig_client *rig_connect(net_rig *rig);
void rig_hang_up(rig_client *client);
void rig_send(net_rig *rig, rig_client *client, const char *text);
/* Reads a response's head, and returns its status. */
int rig_read_head(net_rig *rig, rig_client *client);
/* The same, and reads its body. */
int rig_read_response(net_rig *rig, rig_client *client);
/* Reads until the server closes, dropping what comes. */
void rig_await_end(net_rig *rig, rig_client *client);

/* Asks for a WebSocket, with any further header lines. */
rig_client *rig_upgrade(net_rig *rig, const char *path, const char *headers);
/* The same, and expects to get it. */
rig_client *rig_open(net_rig *rig, const char *path);
/* `first` is the frame's first byte. */
void rig_send_frame(net_rig *rig, rig_client *client, int first, const char *payload);
/* Reads a message, whole, or a control frame, and returns its first byte. */
int rig_read_frame(net_rig *rig, rig_client *client);
