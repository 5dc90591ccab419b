#include "tests/support/net_rig.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/api/router.h"
#include "tests/support/feed_probe.h"
#include "tests/support/test.h"

enum { PATIENCE_S = 30 };

static void on_request(void *context, http_request *request) {
    ((net_rig *)context)->request = request;
}

static feed *find_feed(void *context, const char *id, const net_query *query) {
    return strcmp(id, "room") == 0 && !net_query_get(query, "hide") ? ((net_rig *)context)->room
                                                                    : NULL;
}

static void *on_open(void *context, net_socket *socket, const char *id, const net_query *query) {
    (void)query;
    net_rig *rig = context;
    rig->player = socket;
    cc_buffer_printf(&rig->events, "open:%s ", id);
    return rig;
}

static void on_message(void *user, const char *type, const cJSON *message) {
    (void)message;
    cc_buffer_printf(&((net_rig *)user)->events, "%s ", type);
}

static void on_close(void *user) {
    net_rig *rig = user;
    rig->player = NULL;
    cc_buffer_printf(&rig->events, "close ");
}

net_rig *rig_start(net_config config) {
    net_rig *rig = calloc(1, sizeof *rig);
    uv_loop_init(&rig->loop);
    rig->clock = scheduler_create_fake();
    rig->room = feed_create(rig->clock);
    probe_document(rig->room, "room", "1");
    config.bind = config.bind ? config.bind : "127.0.0.1";
    config.context = rig;
    config.limits_of = api_limits_of;
    config.on_request = on_request;
    config.find_feed = find_feed;
    if (!config.play.on_open)
        config.play = (net_play_handlers){on_open, on_message, on_close};
    assert_ok(net_create(&rig->loop, rig->clock, &config, &rig->server, NULL));
    return rig;
}

static void on_stopped(void *context) {
    ((net_rig *)context)->stopped = true;
}

void rig_stop(net_rig *rig) {
    net_stop(rig->server, on_stopped, rig);
}

void rig_finish(net_rig *rig) {
    rig_stop(rig);
    scheduler_advance(rig->clock, 1000);
    assert_true(rig->stopped);
    assert_int_equal(scheduler_next_ms(rig->clock), INT64_MAX);
    feed_close(rig->room);
    scheduler_destroy(rig->clock);
    uv_run(&rig->loop, UV_RUN_DEFAULT);
    net_destroy(rig->server);
    assert_int_equal(uv_loop_close(&rig->loop), 0);
    for (int i = 0; i < rig->client_count; i++) {
        rig_client *client = &rig->clients[i];
        rig_hang_up(client);
        cc_buffer_free(&client->unread);
        cc_buffer_free(&client->head);
        cc_buffer_free(&client->body);
    }
    cc_buffer_free(&rig->events);
    free(rig);
}

void rig_turn(net_rig *rig, uint64_t began_ns) {
    uv_run(&rig->loop, UV_RUN_NOWAIT);
    scheduler_advance(rig->clock, 0);
    if (uv_hrtime() - began_ns > PATIENCE_S * 1000000000ULL)
        fail_msg("waited for %d s in vain", PATIENCE_S);
}

rig_client *rig_connect(net_rig *rig) {
    assert_true(rig->client_count < (int)CC_COUNT_OF(rig->clients));
    rig_client *client = &rig->clients[rig->client_count++];
    struct sockaddr_in server;
    uv_ip4_addr("127.0.0.1", net_port(rig->server), &server);
    client->fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(client->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    assert_int_equal(connect(client->fd, (struct sockaddr *)&server, sizeof server), 0);
    return client;
}

void rig_hang_up(rig_client *client) {
    if (client->fd >= 0)
        close(client->fd);
    client->fd = -1;
}

static bool send_some(rig_client *client, cc_span *rest) {
    ssize_t sent = send(client->fd, rest->bytes, rest->size, MSG_DONTWAIT);
    assert_true(sent >= 0 || errno == EAGAIN);
    if (sent > 0)
        *rest = (cc_span){rest->bytes + sent, rest->size - (size_t)sent};
    return rest->size == 0;
}

static void send_bytes(net_rig *rig, rig_client *client, cc_span rest) {
    rig_until(rig, send_some(client, &rest));
}

void rig_send(net_rig *rig, rig_client *client, const char *text) {
    send_bytes(rig, client, (cc_span){(const uint8_t *)text, strlen(text)});
}

/* False once the server has closed. */
static bool receive(rig_client *client) {
    uint8_t bytes[65536];
    ssize_t size = recv(client->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0)
        cc_buffer_append(&client->unread, bytes, (size_t)size);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

static bool has_received(rig_client *client, size_t size) {
    if (client->unread.size < size && !receive(client))
        fail_msg("the server closed the connection");
    return client->unread.size >= size;
}

static void take(net_rig *rig, rig_client *client, size_t size, cc_buffer *into) {
    rig_until(rig, has_received(client, size));
    cc_buffer_append(into, client->unread.bytes, size);
    client->unread.size -= size;
    memmove(client->unread.bytes, client->unread.bytes + size, client->unread.size);
}

int rig_read_head(net_rig *rig, rig_client *client) {
    cc_buffer_clear(&client->head);
    while (!strstr(cc_buffer_text(&client->head), "\r\n\r\n"))
        take(rig, client, 1, &client->head);
    assert_memory_equal(client->head.bytes, "HTTP/1.1 ", strlen("HTTP/1.1 "));
    return (int)strtol(cc_buffer_text(&client->head) + strlen("HTTP/1.1 "), NULL, 10);
}

int rig_read_response(net_rig *rig, rig_client *client) {
    static const char LENGTH[] = "Content-Length: ";
    int status = rig_read_head(rig, client);
    const char *length = strstr(cc_buffer_text(&client->head), LENGTH);
    cc_buffer_clear(&client->body);
    if (length)
        take(rig, client, strtoul(length + strlen(LENGTH), NULL, 10), &client->body);
    return status;
}

void rig_await_end(net_rig *rig, rig_client *client) {
    rig_until(rig, !receive(client));
}

rig_client *rig_upgrade(net_rig *rig, const char *path, const char *headers) {
    rig_client *client = rig_connect(rig);
    cc_buffer request = {0};
    cc_buffer_printf(&request,
                     "GET %s HTTP/1.1\r\nHost: caves.test:81\r\nUpgrade: websocket\r\n"
                     "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s\r\n",
                     path, headers);
    send_bytes(rig, client, cc_buffer_span(&request));
    cc_buffer_free(&request);
    return client;
}

rig_client *rig_open(net_rig *rig, const char *path) {
    rig_client *client = rig_upgrade(rig, path, "");
    assert_int_equal(rig_read_head(rig, client), 101);
    return client;
}

/* The mask is all zeros. */
void rig_send_frame(net_rig *rig, rig_client *client, int first, const char *payload) {
    size_t size = strlen(payload);
    uint8_t head[8] = {first, 0x80 | (size < 126 ? size : 126)};
    if (size >= 126) {
        head[2] = size >> 8;
        head[3] = size & 0xff;
    }
    cc_buffer frame = {0};
    cc_buffer_append(&frame, head, size < 126 ? 6 : 8);
    cc_buffer_append(&frame, payload, size);
    send_bytes(rig, client, cc_buffer_span(&frame));
    cc_buffer_free(&frame);
}

static int append_frame(net_rig *rig, rig_client *client) {
    cc_buffer *head = &client->head;
    cc_buffer_clear(head);
    take(rig, client, 2, head);
    size_t size = head->bytes[1];
    if (size >= 126) {
        take(rig, client, size == 126 ? 2 : 8, head);
        size = 0;
        for (size_t i = 2; i < head->size; i++)
            size = size << 8 | head->bytes[i];
    }
    take(rig, client, size, &client->body);
    return head->bytes[0];
}

/* A pong may come between two fragments of a message. */
static int append_fragment(net_rig *rig, rig_client *client) {
    size_t size = client->body.size;
    int first;
    while ((first = append_frame(rig, client)) == WS_PONG)
        client->body.size = size;
    return first;
}

int rig_read_frame(net_rig *rig, rig_client *client) {
    cc_buffer_clear(&client->body);
    int first = append_frame(rig, client);
    for (int latest = first; !(latest & WS_FINAL);) {
        latest = append_fragment(rig, client);
        assert_int_equal(latest & ~WS_FINAL, WS_MORE);
    }
    return first | WS_FINAL;
}
