/* A WebSocket's life: the upgrade, opening, pings and release. */
#include "server/net/ws/socket.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLAYERS_SHARE = 20, /* one socket in this many is never given to a spectator */
    JOIN_MS = 30 * 1000,
};

static const socket_role ROLES[] = {
    {.path = SOCKET_WATCH_PATH, .ping_ms = 25000, .patience = 1, .send_buffer_bytes = 16 * 1024},
    {.path = SOCKET_PATH "play/",
     .plays = true,
     .ping_ms = 5000,
     .patience = 4,
     .send_buffer_bytes = 32 * 1024},
};

static const socket_role *find_role(const char *path) {
    for (size_t i = 0; i < CC_COUNT_OF(ROLES); i++) {
        if (strncmp(path, ROLES[i].path, strlen(ROLES[i].path)) == 0)
            return &ROLES[i];
    }
    return NULL;
}

bool socket_has_path(const char *path) {
    return find_role(path) != NULL;
}

static objection refuse_upgrade(const connection *client, int status, const char *message) {
    client->server->counters.refused++;
    return (objection){status, message};
}

objection socket_admit_upgrade(connection *client, const http_head *head) {
    const socket_role *role = find_role(cc_buffer_text(&head->path));
    if (!role)
        return refuse_upgrade(client, 404, "sockets are at /ws/watch/ID and /ws/play/ID");
    if (!*head_field(head, FIELD_SOCKET_KEY))
        return refuse_upgrade(client, 400, "a WebSocket needs a Sec-WebSocket-Key");
    return admission_check(client, head, role->plays);
}

void socket_write_upgrade(const http_head *head, cc_buffer *out) {
    const char *protocols = head_field(head, FIELD_SOCKET_PROTOCOL);
    cc_buffer_printf(out,
                     "GET / HTTP/1.1\r\nHost: cavecast\r\nConnection: Upgrade\r\n"
                     "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n",
                     head_field(head, FIELD_SOCKET_KEY));
    if (*protocols)
        cc_buffer_printf(out, "Sec-WebSocket-Protocol: %s\r\n", protocols);
    cc_buffer_printf(out, "\r\n");
}

/* Only a pong counts as life, since it alone shows that the client still reads. */
void socket_check_liveness(net_socket *self) {
    connection *client = self->client;
    if (self->unanswered_pings++ == self->role->patience) {
        net_counters *counters = &client->server->counters;
        ++*(self->awaits_writable ? &counters->slow_dropped : &counters->silent_dropped);
        connection_drop(client);
        return;
    }
    if (self->role->plays && !self->joined &&
        ++self->unjoined_pings * self->role->ping_ms >= JOIN_MS) {
        net_fail(self, NET_MALFORMED, "a play socket must join within 30 seconds");
        return;
    }
    wakeup_in(&client->deadline, self->role->ping_ms);
    self->ping_due = true;
    socket_pump(self);
}

static void count_socket(const net_socket *self, int change) {
    net *server = self->client->server;
    *(self->role->plays ? &server->counters.players : &server->counters.spectators) += change;
    server->limiter->sockets += change;
}

static bool is_over_limit(const net_socket *self) {
    const limiter *limits = self->client->server->limiter;
    int kept_free = self->role->plays ? 0 : limits->max_sockets / PLAYERS_SHARE;
    return limits->sockets > limits->max_sockets - kept_free;
}

static void start_watching(net_socket *self, const char *id, const net_query *query) {
    net *server = self->client->server;
    feed *source = server->config.find_feed(server->config.context, id, query);
    if (!source) {
        net_fail(self, NET_NO_ROOM, "there is no such room");
    } else if (!fanout_join(server->spectators, source, &self->viewer)) {
        net_fail(self, NET_BUSY, "out of memory");
    } else {
        self->source = source;
        socket_pump(self);
    }
}

static void admit(net_socket *self, const char *id, const net_query *query) {
    net *server = self->client->server;
    if (server->stopping) {
        socket_close(self, LWS_CLOSE_STATUS_GOINGAWAY);
    } else if (is_over_limit(self)) {
        server->counters.refused++;
        net_fail(self, NET_BUSY, "the server is full; try again later");
    } else if (self->role->plays) {
        self->announced = true;
        self->user = server->config.play.on_open(server->config.context, self, id, query);
    } else {
        start_watching(self, id, query);
    }
}

static void open_socket(connection *client, net_socket *self, const socket_role *role) {
    *self =
        (net_socket){.client = client, .role = role, .texts_claim.payer = admission_payer(client)};
    client->socket = self;
    count_socket(self, 1);
    wakeup_in(&client->deadline, role->ping_ms);
    setsockopt(lws_get_socket_fd(client->wsi), SOL_SOCKET, SO_SNDBUF, &role->send_buffer_bytes,
               sizeof(int));
}

bool socket_open(connection *client, const http_head *head) {
    const char *path = cc_buffer_text(&head->path);
    const socket_role *role = find_role(path);
    assert(role); /* it was admitted */
    net_socket *self = malloc(sizeof *self);
    if (!self)
        return false;
    open_socket(client, self, role);
    admit(self, path + strlen(role->path), &head->query);
    return true;
}

void socket_release(connection *client) {
    net_socket *self = client->socket;
    if (!self)
        return;
    client->socket = NULL;
    if (!self->close_code) { /* makes on_close's own sends do nothing */
        self->close_code = LWS_CLOSE_STATUS_ABNORMAL_CLOSE;
        wakeup_in(&client->deadline, NET_GOODBYE_MS);
    }
    socket_leave_feed(self);
    count_socket(self, -1);
    if (self->announced)
        client->server->config.play.on_close(self->user);
    socket_discard_output(self);
    cc_buffer_free(&self->latest);
    cc_buffer_free(&self->message);
    free(self);
}
