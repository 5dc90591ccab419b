#include "server/app/play_socket.h"

#include <stdlib.h>

typedef struct {
    player_link link; /* first, so that a link is its play_socket */
    net_socket *socket;
    directory *rooms;
    char room_id[ROOM_ID_SIZE];
} play_socket;

static const char NO_ROOM[] = "this room does not exist, or has closed";

static net_socket *socket_of(player_link *link) {
    return ((play_socket *)link)->socket;
}

static void send_message(player_link *link, const cJSON *message) {
    net_send_json(socket_of(link), message);
}

static void refuse(player_link *link, const char *reason) {
    net_refuse(socket_of(link), reason);
}

static void follow_feed(player_link *link, feed *source) {
    net_follow(socket_of(link), source);
}

static void send_forecast(player_link *link, cc_span record) {
    net_send_latest(socket_of(link), record);
}

static void end_socket(player_link *link, net_failure failure, const char *message) {
    if (message)
        net_fail(socket_of(link), failure, message);
    else
        net_close(socket_of(link));
}

void *play_socket_open(directory *rooms, net_socket *socket, const char *id) {
    if (!directory_find(rooms, id)) {
        net_fail(socket, NET_NO_ROOM, NO_ROOM);
        return NULL;
    }
    play_socket *self = calloc(1, sizeof *self);
    if (!self) {
        net_fail(socket, NET_BUSY, "out of memory");
        return NULL;
    }
    self->link = (player_link){.send = send_message,
                               .refuse = refuse,
                               .follow = follow_feed,
                               .send_forecast = send_forecast,
                               .end = end_socket};
    self->socket = socket;
    self->rooms = rooms;
    net_socket_address(socket, self->link.address);
    text_copy(self->room_id, sizeof self->room_id, id);
    return self;
}

void play_socket_message(void *user, const char *type, const cJSON *message) {
    play_socket *self = user;
    room *target = self->link.room ? self->link.room : directory_find(self->rooms, self->room_id);
    if (target)
        room_receive(target, &self->link, type, message);
    else
        net_fail(self->socket, NET_NO_ROOM, NO_ROOM);
}

void play_socket_closed(void *user) {
    play_socket *self = user;
    if (self)
        room_drop_link(&self->link);
    free(self);
}
