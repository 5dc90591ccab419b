/* Stopping from a wakeup, as a drain does. It needs the real clock: only that one also runs
 * wakeups from inside libwebsockets' callbacks. */
#include <unistd.h>
#include <uv.h>

#include "server/net/net.h"
#include "tests/support/test.h"

typedef struct {
    uv_loop_t loop;
    net *server;
    feed *room;
    wakeup drain;
    bool stopped, stopped_in_callback;
} host;

/* libuv disarms the scheduler's timer before it fires, so wakeups that run while it is armed were
 * run from inside some other callback. */
static void note_armed_timer(uv_handle_t *handle, void *context) {
    host *self = context;
    if (handle->type == UV_TIMER && handle->data == self->drain.clock && uv_is_active(handle))
        self->stopped_in_callback = true;
}

static void on_stopped(void *context) {
    host *self = context;
    self->stopped = true;
    uv_walk(&self->loop, note_armed_timer, self);
}

static void stop_if_empty(void *context) {
    host *self = context;
    if (net_count(self->server).connections == 0)
        net_stop(self->server, on_stopped, self);
    else
        wakeup_in(&self->drain, 0);
}

static feed *find_feed(void *context, const char *id, const net_query *query) {
    (void)id, (void)query;
    return ((host *)context)->room;
}

/* As a spectator, since only WebSockets go through libwebsockets. */
static int connect_to(const net *server) {
    static const char REQUEST[] = "GET /ws/watch/room HTTP/1.1\r\nHost: caves.test\r\n"
                                  "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                                  "Sec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", net_port(server), &address);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(fd, REQUEST, sizeof REQUEST - 1), sizeof REQUEST - 1);
    return fd;
}

static void a_stop_that_is_due_as_the_last_client_leaves_waits_its_turn(void **state) {
    (void)state;
    host self = {0};
    uv_loop_init(&self.loop);
    scheduler *clock = scheduler_create(&self.loop);
    self.room = feed_create(clock);
    net_config config = {.bind = "127.0.0.1", .context = &self, .find_feed = find_feed};
    assert_ok(net_create(&self.loop, clock, &config, &self.server, NULL));
    wakeup_init(&self.drain, clock, stop_if_empty, &self);

    int client = connect_to(self.server);
    while (net_count(self.server).spectators == 0)
        uv_run(&self.loop, UV_RUN_ONCE);
    close(client);
    wakeup_in(&self.drain, 0);
    while (!self.stopped)
        uv_run(&self.loop, UV_RUN_NOWAIT);
    assert_false(self.stopped_in_callback);

    feed_close(self.room);
    scheduler_destroy(clock);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    net_destroy(self.server);
    assert_int_equal(uv_loop_close(&self.loop), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_that_is_due_as_the_last_client_leaves_waits_its_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
