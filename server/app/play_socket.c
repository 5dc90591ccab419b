#include "server/app/play_socket.h"

#include <stdlib.h>

#include "server/room/actions.h"
#include "server/room/seats.h"

typedef struct {
    player_link link; /* first, so that a link is its play_socket */
    net_socket *socket;
    directory *rooms;
    const bans *banned;
    char room_id[ROOM_ID_SIZE];
} play_socket;

static const char NO_ROOM[] = "this room does not exist, or has closed";

static net_socket *socket_of(player_link *link) {
    return ((play_socket *)link)->socket;
}

static void send_message(player_link *link, const cJSON *message) {
    net_send_json(socket_of(link), message);
}

static void follow_feed(player_link *link, feed *source) {
    net_follow(socket_of(link), source);
}

static void end_socket(player_link *link, net_failure failure, const char *message) {
    if (message)
        net_fail(socket_of(link), failure, message);
    else
        net_close(socket_of(link));
}

void *play_socket_open(directory *rooms, const bans *banned, net_socket *socket,
                       const char *room_id) {
    if (!directory_find(rooms, room_id)) {
        net_fail(socket, NET_NO_ROOM, NO_ROOM);
        return NULL;
    }
    play_socket *self = calloc(1, sizeof *self);
    if (!self) {
        net_fail(socket, NET_BUSY, "out of memory");
        return NULL;
    }
    self->link = (player_link){.send = send_message, .follow = follow_feed, .end = end_socket};
    self->socket = socket;
    self->rooms = rooms;
    self->banned = banned;
    net_socket_address(socket, self->link.address);
    text_copy(self->room_id, sizeof self->room_id, room_id);
    return self;
}

void play_socket_message(void *user, const char *type, const cJSON *message) {
    play_socket *self = user;
    room *target = self->link.room ? self->link.room : directory_find(self->rooms, self->room_id);
    const char *token = cJSON_GetStringValue(cJSON_GetObjectItem(message, "token"));
    const char *objection = bans_objection(self->banned, token);
    if (objection)
        net_fail(self->socket, NET_KICKED, objection);
    else if (target)
        actions_handle(target, &self->link, type, message);
    else
        net_fail(self->socket, NET_NO_ROOM, NO_ROOM);
}

void play_socket_closed(void *user) {
    play_socket *self = user;
    if (self)
        seats_drop(&self->link);
    free(self);
}
