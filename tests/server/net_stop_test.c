/* Stopping from a wakeup, as a drain does. It needs the real clock: only that one also runs
 * wakeups from inside libwebsockets' callbacks. */
#include <unistd.h>
#include <uv.h>

#include "server/net/net.h"
#include "tests/support/test.h"

typedef struct {
    uv_loop_t loop;
    net *server;
    wakeup drain;
    bool stopped;
} host;

static void on_stopped(void *context) {
    ((host *)context)->stopped = true;
}

static void stop_if_empty(void *context) {
    host *self = context;
    if (net_count(self->server).connections == 0)
        net_stop(self->server, on_stopped, self);
    else
        wakeup_in(&self->drain, 0);
}

static int connect_to(const net *server) {
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", net_port(server), &address);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(fd, "G", 1), 1); /* a silent client is not accepted */
    return fd;
}

static void a_stop_that_is_due_as_the_last_client_leaves_waits_its_turn(void **state) {
    (void)state;
    host self = {0};
    uv_loop_init(&self.loop);
    scheduler *clock = scheduler_create(&self.loop);
    assert_ok(
        net_create(&self.loop, clock, &(net_config){.bind = "127.0.0.1"}, &self.server, NULL));
    wakeup_init(&self.drain, clock, stop_if_empty, &self);

    int client = connect_to(self.server);
    while (net_count(self.server).connections == 0)
        uv_run(&self.loop, UV_RUN_ONCE);
    close(client);
    wakeup_in(&self.drain, 0);
    while (net_count(self.server).connections > 0)
        uv_run(&self.loop, UV_RUN_NOWAIT);
    assert_false(self.stopped); /* or the context was destroyed inside its own callback */
    while (!self.stopped)
        uv_run(&self.loop, UV_RUN_NOWAIT);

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
