/* Proxies, origins, limits by address and bans. The test's clients are on loopback and play the
 * proxy, so the addresses they name are only text. */
#include <stdio.h>
#include <string.h>

#include "tests/support/net_rig.h"
#include "tests/support/test.h"

#define FROM(address) "X-Forwarded-For: " address "\r\n"
#define ANN FROM("192.0.2.1")
#define BOB FROM("192.0.2.2")

static net_rig *rig;
static char seen_address[NET_ADDRESS_SIZE];

static void start_behind_proxy(net_limits limits) {
    rig = rig_start((net_config){.proxies = {"127.0.0.0/8", "203.0.113.0/24"}, .limits = limits});
}

static int tear_down(void **state) {
    (void)state;
    rig_finish(rig);
    return 0;
}

static bool is_settled(const rig_client *client) {
    return rig->request || recv(client->fd, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
}

static int ask_on(rig_client *client, const char *line, const char *headers) {
    char text[512];
    snprintf(text, sizeof text, "%s HTTP/1.1\r\nHost: caves.test\r\nContent-Length: 0\r\n%s\r\n",
             line, headers);
    rig->request = NULL;
    rig_send(rig, client, text);
    rig_until(rig, is_settled(client));
    if (rig->request) {
        snprintf(seen_address, sizeof seen_address, "%s", rig->request->address);
        http_respond(rig->request, &(http_response){.status = 200});
        rig->request = NULL;
    }
    return rig_read_response(rig, client);
}

/* On a connection of its own, which is gone afterwards. */
static int ask(const char *line, const char *headers) {
    int64_t before = net_count(rig->server).connections;
    rig_client *client = rig_connect(rig);
    int status = ask_on(client, line, headers);
    rig_hang_up(client);
    rig_until(rig, net_count(rig->server).connections == before);
    return status;
}

static rig_client *open_socket(const char *path, const char *headers) {
    rig_client *client = rig_upgrade(rig, path, headers);
    assert_int_equal(rig_read_head(rig, client), 101);
    return client;
}

static void expect_error(rig_client *client, const char *part) {
    while (rig_read_frame(rig, client) != WS_TEXT)
        continue;
    assert_contains(cc_buffer_text(&client->body), part);
    rig_hang_up(client);
}

static void the_client_is_the_last_address_that_is_no_trusted_proxy(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {ANN, "192.0.2.1"},
        {"", "127.0.0.1"},
        {FROM("forged, 192.0.2.7 , 203.0.113.9"), "192.0.2.7"},
        {BOB ANN, "192.0.2.1"},
        {FROM("192.0.2.3:4711"), "192.0.2.3"},
        {FROM("[2001:DB8::1]:80"), "2001:db8::1"},
        {FROM("::ffff:192.0.2.4"), "192.0.2.4"},
    };
    start_behind_proxy((net_limits){0});
    rig_client *proxy = rig_connect(rig);
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        assert_int_equal(ask_on(proxy, "GET /a", CASES[i][0]), 200);
        assert_string_equal(seen_address, CASES[i][1]);
    }
    assert_int_equal(ask("GET /a", FROM("unknown")), 400);
}

static void other_clients_forward_nothing_and_loopback_is_spared(void **state) {
    (void)state;
    rig = rig_start((net_config){.proxies = {"203.0.113.9"}, .limits.rooms_per_address = 1});
    for (int i = 0; i < 3; i++)
        assert_int_equal(ask("POST /api/rooms", ANN), 200);
    assert_string_equal(seen_address, "127.0.0.1");
    assert_int_equal(ask("POST /a", "Origin: http://caves.test\r\nX-Forwarded-Proto: https\r\n"),
                     200);
}

static void only_this_site_may_change_things_or_show_a_token(void **state) {
    (void)state;
    static const struct {
        const char *line, *headers;
        int status;
    } CASES[] = {
        {"GET /a", "Origin: http://other.test\r\n", 200},
        {"GET /a", "Origin: http://other.test\r\nAuthorization: Bearer t\r\n", 403},
        {"POST /a", "Origin: http://other.test\r\n", 403},
        {"DELETE /a", "Origin: null\r\n", 403},
        {"POST /a", "Origin: http://caves.test\r\n", 200},
        {"POST /a", "Origin: http://caves.test\r\nX-Forwarded-Proto: https\r\n", 403},
        {"POST /a", "Origin: https://caves.test\r\nX-Forwarded-Proto: https\r\n", 200},
        {"POST /a", "Origin: https://public.test\r\nX-Forwarded-Host: public.test\r\n", 200},
        {"POST /a", "Origin: https://public.test\r\nX-Forwarded-Host: public.test:443\r\n", 200},
        {"POST /a", "Origin: http://public.test\r\nX-Forwarded-Host: Public.test:80\r\n", 200},
        {"POST /a", "Origin: https://caves.test:443\r\n", 200},
        {"POST /a", "Origin: https://[::1]\r\nX-Forwarded-Host: [::1]:443\r\n", 200},
        {"POST /a", "Origin: http://public.test\r\nX-Forwarded-Host: public.test:443\r\n", 403},
        {"POST /a", "Origin: https://public.test\r\nX-Forwarded-Host: public.test:8443\r\n", 403},
        {"POST http://public.test/a", "Origin: http://caves.test\r\n", 403},
        {"POST /a?q=%0AOrigin:http://caves.test", "Origin: http://other.test\r\n", 403},
        {"POST /a?q=%0AX-Forwarded-Host:other.test", "Origin: http://other.test\r\n", 403},
        {"POST /a", "X:\r\nOrigin: http://other.test\r\n", 403},
    };
    start_behind_proxy((net_limits){0});
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++)
        assert_int_equal(ask(CASES[i].line, CASES[i].headers), CASES[i].status);
}

static void connections_are_counted_by_address_and_ipv6_by_its_64(void **state) {
    (void)state;
    start_behind_proxy((net_limits){.connections_per_address = 2});
    open_socket("/ws/watch/room", FROM("2001:db8::1"));
    rig_client *second = open_socket("/ws/play/room", FROM("2001:db8::ffff:0:0:2"));
    assert_int_equal(ask("GET /a", FROM("2001:db8::3")), 429);
    assert_int_equal(ask("GET /a", FROM("2001:db8:0:1::3")), 200);
    rig_hang_up(second);
    rig_until(rig, net_count(rig->server).connections == 1);
    assert_int_equal(ask("GET /a", FROM("2001:db8::3")), 200);
}

static void requests_are_limited_by_address_and_in_total(void **state) {
    (void)state;
    start_behind_proxy((net_limits){.requests_per_address = 1, .requests = 5});
    rig_client *proxy = rig_connect(rig);
    for (int i = 0; i < 40; i++)
        assert_int_equal(ask_on(proxy, "GET /a", ANN), 200);
    assert_int_equal(ask("GET /a", ANN), 429);
    for (int i = 0; i < 10; i++)
        assert_int_equal(ask_on(proxy, "GET /a", BOB), 200);
    assert_int_equal(ask("GET /a", BOB), 503);
    assert_int_equal(ask("GET /a", ""), 200);
    scheduler_advance(rig->clock, 1000);
    assert_int_equal(ask("GET /a", ANN), 200);
}

static void reconnecting_brings_no_more_rooms(void **state) {
    (void)state;
    start_behind_proxy((net_limits){.rooms_per_address = 2});
    assert_int_equal(ask("POST /api/rooms", ANN), 200);
    assert_int_equal(ask("POST /api/quick-match", ANN), 200);
    assert_int_equal(ask("POST /api/rooms", ANN), 429);
    assert_int_equal(ask("GET /api/rooms", ANN), 200);
    assert_int_equal(ask("POST /api/rooms", BOB), 200);
    scheduler_advance(rig->clock, 30000);
    assert_int_equal(ask("POST /api/rooms", ANN), 200);
}

static void message_size_and_rate_follow_their_settings(void **state) {
    (void)state;
    start_behind_proxy((net_limits){.messages_per_address = 1, .message_bytes = 16});
    rig_client *first = open_socket("/ws/play/room", ANN);
    rig_client *second = open_socket("/ws/play/room", ANN);
    for (int i = 0; i < 10; i++)
        rig_send_frame(rig, first, WS_TEXT, "{\"type\":\"key\"}");
    rig_until(rig, net_count(rig->server).messages_received == 10);
    assert_int_equal(net_count(rig->server).protocol_errors, 0);
    rig_send_frame(rig, second, WS_TEXT, "{\"type\":\"key\"}");
    expect_error(second, "flooding");
    rig_send_frame(rig, first, WS_TEXT, "{\"type\":\"resync\"}");
    expect_error(first, "at most 16 bytes");
}

static void a_ban_disconnects_and_refuses_until_it_is_lifted(void **state) {
    (void)state;
    start_behind_proxy((net_limits){0});
    rig_client *player = open_socket("/ws/play/room", ANN);
    net_socket_address(rig->player, seen_address);
    assert_string_equal(seen_address, "192.0.2.1");
    assert_int_equal(net_ban(rig->server, "192.0.2.1", NULL), CC_OK);
    expect_error(player, "banned");
    rig_until(rig, net_count(rig->server).connections == 0);
    scheduler_advance(rig->clock, 3600000);
    assert_int_equal(ask("GET /a", BOB), 200);
    assert_int_equal(ask("GET /a", ANN), 403);
    net_unban(rig->server, "192.0.2.1");
    assert_int_equal(ask("GET /a", ANN), 200);
    assert_int_equal(net_ban(rig->server, "203.0.113.9", NULL), CC_CONFLICT);
    assert_int_equal(net_ban(rig->server, "Ann", NULL), CC_INVALID);
}

static void answer_pings(rig_client *client, int count) {
    for (int i = 0; i < count; i++) {
        scheduler_advance(rig->clock, 5000);
        assert_int_equal(rig_read_frame(rig, client), WS_PING);
        rig_send_frame(rig, client, WS_PONG, "?");
        rig_send_frame(rig, client, WS_TEXT, "{\"type\":\"ping\"}");
        assert_int_equal(rig_read_frame(rig, client), WS_TEXT);
    }
}

static void a_play_socket_must_join_in_time(void **state) {
    (void)state;
    start_behind_proxy((net_limits){0});
    rig_client *client = open_socket("/ws/play/room", "");
    answer_pings(client, 5);
    scheduler_advance(rig->clock, 5000);
    expect_error(client, "must join");

    client = open_socket("/ws/play/room", "");
    net_follow(rig->player, rig->room);
    assert_int_equal(rig_read_frame(rig, client), WS_BINARY);
    answer_pings(client, 8);
}

#define TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_client_is_the_last_address_that_is_no_trusted_proxy),
        TEST(other_clients_forward_nothing_and_loopback_is_spared),
        TEST(only_this_site_may_change_things_or_show_a_token),
        TEST(connections_are_counted_by_address_and_ipv6_by_its_64),
        TEST(requests_are_limited_by_address_and_in_total),
        TEST(reconnecting_brings_no_more_rooms),
        TEST(message_size_and_rate_follow_their_settings),
        TEST(a_ban_disconnects_and_refuses_until_it_is_lifted),
        TEST(a_play_socket_must_join_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
