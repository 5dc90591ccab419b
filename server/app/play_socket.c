#include "server/app/play_socket.h"

#include <stdlib.h>

#include "server/base/json.h"

enum { HELD_LIMIT = 256 };

typedef struct {
    player_link link; /* first, so that a link is its play_socket */
    net_socket *socket;
    directory *rooms;
    char room_id[ROOM_ID_SIZE];
    const catalog *sets;
    catalog_waiter loading;
    cJSON *held; /* while a set is loading: the message that needs it, and those that followed */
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

void *play_socket_open(directory *rooms, const catalog *sets, net_socket *socket, const char *id) {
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
    self->sets = sets;
    net_socket_address(socket, self->link.address);
    text_copy(self->room_id, sizeof self->room_id, id);
    return self;
}

static void pass_on(play_socket *self, const char *type, const cJSON *message) {
    room *target = self->link.room ? self->link.room : directory_find(self->rooms, self->room_id);
    if (target)
        room_receive(target, &self->link, type, message);
    else
        net_fail(self->socket, NET_NO_ROOM, NO_ROOM);
}

/* A link that loses its seat meanwhile has been ended, and has no more to say. */
static void on_set_loaded(void *context) {
    play_socket *self = context;
    cJSON *held = self->held;
    self->held = NULL;
    for (const cJSON *each = cJSON_GetArrayItem(held, 0); each && self->link.room;
         each = each->next) {
        if (each == held->child)
            pass_on(self, json_text(each, "type"), each);
        else
            play_socket_message(self, json_text(each, "type"), each);
    }
    cJSON_Delete(held);
}

static bool awaits_set(play_socket *self, const char *type, const cJSON *message) {
    const char *id = self->link.room ? room_set_chosen_by(self->link.room, type, message) : NULL;
    if (!id || !catalog_find(self->sets, id))
        return false;
    self->loading = (catalog_waiter){.done = on_set_loaded, .context = self};
    return catalog_await(self->sets, id, &self->loading);
}

void play_socket_message(void *user, const char *type, const cJSON *message) {
    play_socket *self = user;
    if (!self->loading.waits_in && !awaits_set(self, type, message)) {
        pass_on(self, type, message);
        return;
    }
    if (!self->held)
        self->held = cJSON_CreateArray();
    if (!self->held || cJSON_GetArraySize(self->held) == HELD_LIMIT ||
        !cJSON_AddItemToArray(self->held, cJSON_Duplicate(message, true)))
        net_fail(self->socket, NET_BUSY, "too many messages while a set was loading");
}

void play_socket_closed(void *user) {
    play_socket *self = user;
    if (!self)
        return;
    catalog_cancel(&self->loading);
    cJSON_Delete(self->held);
    room_drop_link(&self->link);
    free(self);
}
