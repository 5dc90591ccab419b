/* The listening socket and HTTP. */
#include <poll.h>
#include <string.h>
#include <sys/resource.h>

#include "server/base/assets/assets.h"
#include "tests/support/net_rig.h"
#include "tests/support/test.h"

#define HTTP(line, rest) line " HTTP/1.1\r\nHost: caves.test\r\n" rest
#define expect_header(line) assert_contains(cc_buffer_text(&client->head), "\r\n" line)
#define expect_body(text) assert_string_equal(cc_buffer_text(&client->body), text)

enum { MIB = 1024 * 1024, LARGE = 8 * MIB /* more than the kernel buffers */ };

static net_rig *rig;
static rig_client *client;

static int set_up(void **state) {
    (void)state;
    rig = rig_start((net_config){0});
    client = rig_connect(rig);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_finish(rig);
    return 0;
}

static http_request *await_request(void) {
    rig_until(rig, rig->request);
    http_request *request = rig->request;
    rig->request = NULL;
    return request;
}

static http_request *ask(const char *text) {
    rig_send(rig, client, text);
    return await_request();
}

static void answer(http_request *request, const char *text) {
    http_respond(request, &(http_response){.status = 200,
                                           .content_type = "text/plain",
                                           .body = {(const uint8_t *)text, strlen(text)}});
}

static const char *letters(size_t count) {
    static char text[LARGE + 1];
    for (size_t i = 0; i < count; i++)
        text[i] = (char)('a' + i % 23);
    text[count] = '\0';
    return text;
}

/* Fails if the loop always has something to do, which would be a spin. */
static void await_idle_loop(void) {
    struct pollfd backend = {.fd = uv_backend_fd(&rig->loop), .events = POLLIN};
    rig_turn(rig, uv_hrtime());
    rig_until(rig, poll(&backend, 1, 0) == 0 && uv_backend_timeout(&rig->loop) != 0);
}

static void the_handler_sees_a_decoded_request(void **state) {
    (void)state;
    http_request *request = ask(HTTP("POST /api/a%20b?q=two+words%26%3D%3B%C3%A9&flag&q=2&qq=",
                                     "authorization: bearer  secret\r\n"
                                     "Content-Length: 4\r\n\r\nbody"));
    assert_string_equal(request->method, "POST");
    assert_string_equal(request->path, "/api/a b");
    assert_string_equal(net_query_get(&request->query, "q"), "two words&=;é");
    assert_string_equal(net_query_get(&request->query, "flag"), "");
    assert_string_equal(net_query_get(&request->query, "qq"), "");
    assert_null(net_query_get(&request->query, "f"));
    assert_string_equal(request->token, "secret");
    assert_string_equal(request->address, "127.0.0.1");
    assert_string_equal(request->body.bytes, "body");
    http_respond_error(request, 409, "a \"clash\"");
    assert_int_equal(rig_read_response(rig, client), 409);
    expect_body("{\"error\":\"a \\\"clash\\\"\"}");
    expect_header("Content-Security-Policy: default-src 'self';");
    expect_header("X-Content-Type-Options: nosniff");
}

static void one_connection_serves_every_kind_of_request_in_turn(void **state) {
    (void)state;
    static const char *const REQUESTS[] = {
        HTTP("GET /a", "\r\n"),
        HTTP("POST /a", "Content-Length: 0\r\n\r\n"),
        HTTP("PUT /a", "Content-Length: 2\r\n\r\n{}"),
        HTTP("DELETE /a", "\r\n"),
        HTTP("PATCH /a", "Content-Length: 2\r\n\r\n{}"),
        HTTP("GET /a", "Content-Length: 2\r\n\r\n{}"),
        HTTP("GET /a", "\r\n"),
    };
    for (size_t i = 0; i < CC_COUNT_OF(REQUESTS); i++) {
        http_request *request = ask(REQUESTS[i]);
        assert_memory_equal(request->method, REQUESTS[i], strlen(request->method));
        assert_null(request->token);
        answer(request, "hello");
        assert_int_equal(rig_read_response(rig, client), 200);
        expect_body("hello");
    }
}

static void head_gives_the_length_and_no_body(void **state) {
    (void)state;
    answer(ask(HTTP("HEAD /a", "\r\n")), "hello");
    assert_int_equal(rig_read_head(rig, client), 200);
    expect_header("Content-Length: 5\r\n");
    answer(ask(HTTP("GET /a", "\r\n")), "next");
    assert_int_equal(rig_read_response(rig, client), 200);
}

static void a_request_sent_early_waits_its_turn_without_a_spin(void **state) {
    (void)state;
    http_request *first = ask(HTTP("GET /1", "\r\n"));
    rig_send(rig, client, HTTP("GET /2", "\r\n"));
    await_idle_loop();
    answer(first, "one");
    assert_int_equal(rig_read_response(rig, client), 200);
    expect_body("one");
    answer(await_request(), "two");
    assert_int_equal(rig_read_response(rig, client), 200);
}

static void a_pipeline_is_answered_in_order(void **state) {
    (void)state;
#define POST(body) HTTP("POST /a", "Content-Length: 1\r\n\r\n" body)
    rig_send(rig, client, POST("1") HTTP("GET /a", "\r\n") POST("2") POST("3"));
    static const char *const BODIES[] = {"1", "", "2", "3"};
    for (size_t i = 0; i < CC_COUNT_OF(BODIES); i++) {
        http_request *request = await_request();
        await_idle_loop();
        assert_null(rig->request);
        answer(request, (const char *)request->body.bytes);
        assert_int_equal(rig_read_response(rig, client), 200);
        expect_body(BODIES[i]);
    }
}

static void large_bodies_pass_both_ways(void **state) {
    (void)state;
    rig_send(
        rig, client,
        HTTP("POST /api/editor/import", "Expect: 100-continue\r\nContent-Length: 1048576\r\n\r\n"));
    assert_int_equal(rig_read_head(rig, client), 100);
    http_request *request = ask(letters(MIB));
    assert_string_equal(request->body.bytes, letters(MIB));
    answer(request, letters(LARGE));
    assert_int_equal(rig_read_response(rig, client), 200);
    expect_body(letters(LARGE));
}

static void a_client_that_sends_ahead_and_does_not_read_is_dropped_with_no_spin(void **state) {
    (void)state;
    answer(ask(HTTP("GET /1", "\r\n")), letters(LARGE));
    rig_send(rig, client, HTTP("GET /2", "\r\n"));
    await_idle_loop();
    assert_null(rig->request);
    rig_until(rig, (scheduler_advance(rig->clock, 1000), net_count(rig->server).connections == 0));
    assert_int_equal(net_count(rig->server).buffered_bytes, 0);
}

static void a_closing_answer_reaches_a_slow_reader_whole(void **state) {
    (void)state;
    answer(ask(HTTP("GET /a", "Connection: TE, close\r\n\r\n")), letters(100000));
    rig_until(rig, net_count(rig->server).buffered_bytes == 0);
    scheduler_advance(rig->clock, 2000);
    rig_until(rig, net_count(rig->server).connections == 0);
    assert_int_equal(rig_read_response(rig, client), 200);
    expect_header("Connection: close");
    expect_body(letters(100000));
}

static void a_file_name_cannot_break_out_of_its_header(void **state) {
    (void)state;
    http_respond(ask(HTTP("GET /a", "\r\n")),
                 &(http_response){.status = 200, .filename = "a\"\r\n/b 1.bd"});
    rig_read_response(rig, client);
    expect_header("Content-Disposition: attachment; filename=\"a____b 1.bd\"\r\n");
}

static void a_request_outlives_its_client_and_the_server(void **state) {
    (void)state;
    http_request *first = ask(HTTP("GET /gone", "\r\n"));
    rig_hang_up(client);
    await_idle_loop();
    scheduler_advance(rig->clock, 60000);
    rig_until(rig, net_count(rig->server).connections == 0);
    assert_string_equal(first->path, "/gone");
    answer(first, "too late");

    client = rig_connect(rig);
    http_request *second = ask(HTTP("GET /a", "\r\n"));
    rig_finish(rig);
    answer(second, "far too late");
    rig = rig_start((net_config){0});
}

static void a_handler_learns_of_a_hang_up_and_of_a_stop(void **state) {
    (void)state;
    http_request *request = ask(HTTP("GET /a", "\r\n"));
    scheduler_advance(rig->clock, 1000);
    assert_false(request->abandoned);
    rig_hang_up(client);
    rig_until(rig, (scheduler_advance(rig->clock, 1), request->abandoned));
    assert_true(scheduler_now_ms(rig->clock) < 30000);
    answer(request, "too late");

    client = rig_connect(rig);
    request = ask(HTTP("GET /a", "\r\n"));
    rig_finish(rig);
    assert_true(request->abandoned);
    answer(request, "too late");
    rig = rig_start((net_config){0});
}

static void shared_bytes_last_until_they_are_sent(void **state) {
    (void)state;
    shared_bytes *bytes = shared_bytes_copy((cc_span){(const uint8_t *)letters(MIB), MIB});
    http_respond(ask(HTTP("GET /a", "\r\n")), &(http_response){.status = 200, .shared = bytes});
    shared_bytes_release(bytes);
    assert_int_equal(rig_read_response(rig, client), 200);
    expect_body(letters(MIB));
}

static void a_slow_request_is_cut_off(void **state) {
    (void)state;
    rig_send(rig, client, "GET /a HT");
    rig_client *slow_body = rig_connect(rig);
    rig_send(rig, slow_body, HTTP("POST /a", "Content-Length: 9\r\n\r\n1"));
    rig_until(rig, net_count(rig->server).http_requests == 1);
    scheduler_advance(rig->clock, 15000);
    rig_await_end(rig, client);
    scheduler_advance(rig->clock, 15000);
    rig_await_end(rig, slow_body);
    rig_until(rig, net_count(rig->server).connections == 0);
}

static int get_first_asset(const char *header, const char *value) {
    cc_buffer request = {0};
    cc_buffer_printf(&request, HTTP("GET /%s?v=1", "%s: %s\r\n\r\n"), WEB_ASSETS[0].name, header,
                     value);
    rig_send(rig, client, cc_buffer_text(&request));
    cc_buffer_free(&request);
    return rig_read_response(rig, client);
}

static void assets_are_compressed_only_on_request_and_revalidate(void **state) {
    (void)state;
    const asset *file = &WEB_ASSETS[0];
    assert_int_equal(get_first_asset("Accept-Encoding", "br, gzip;q=0.5"), 200);
    expect_header("Content-Encoding: gzip");
    assert_int_equal(client->body.size, file->gzip.size);
    assert_int_equal(get_first_asset("Accept-Encoding", "gzip;q=0, identity"), 200);
    expect_body(file->plain.bytes);
    assert_contains(cc_buffer_text(&client->head), file->hash);
    assert_int_equal(get_first_asset("If-None-Match", file->hash), 304);
    assert_int_equal(get_first_asset("If-None-Match", "\"other\""), 200);
    expect_body(file->plain.bytes);
    answer(ask(HTTP("GET /package.json", "\r\n")), "not an asset");
}

static void it_binds_only_the_address_asked_for(void **state) {
    (void)state;
    assert_contains(net_url(rig->server), "http://127.0.0.1:");
    /* This would clash if the first had taken every interface. */
    net_rig *other = rig_start((net_config){.bind = "127.0.0.2", .port = net_port(rig->server)});
    assert_contains(net_url(other->server), "http://127.0.0.2:");
    rig_finish(other);
}

static void it_binds_ipv6(void **state) {
    (void)state;
    struct sockaddr_in6 loopback;
    uv_ip6_addr("::1", 0, &loopback);
    rig_client probe = {.fd = socket(AF_INET6, SOCK_STREAM, 0)};
    bool has_ipv6 = bind(probe.fd, (struct sockaddr *)&loopback, sizeof loopback) == 0;
    rig_hang_up(&probe);
    if (!has_ipv6)
        skip();
    net_rig *other = rig_start((net_config){.bind = "::1"});
    assert_contains(net_url(other->server), "http://[::1]:");
    rig_finish(other);
}

static void expect_no_start(net_config config, const char *message) {
    net *server;
    cc_error err;
    assert_int_not_equal(net_create(&rig->loop, rig->clock, &config, &server, &err), CC_OK);
    assert_contains(err.message, message);
}

static void a_failure_to_start_names_its_cause(void **state) {
    (void)state;
    expect_no_start((net_config){.bind = "localhost", .port = net_port(rig->server)},
                    "address already in use");
    expect_no_start((net_config){.bind = "cave"}, "\"cave\": not an IP address");
    expect_no_start((net_config){.bind = "127.0.0.1", .max_connections = INT32_MAX}, "open files");
}

static void out_of_descriptors_it_rests_and_then_recovers(void **state) {
    (void)state;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){.rlim_cur = 3, .rlim_max = files.rlim_max});
    rig_send(rig, client, HTTP("GET /a", "\r\n"));
    rig_until(rig, scheduler_next_ms(rig->clock) != INT64_MAX);
    setrlimit(RLIMIT_NOFILE, &files);
    await_idle_loop();
    scheduler_advance(rig->clock, 250);
    answer(await_request(), "hello");
    assert_int_equal(rig_read_response(rig, client), 200);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_handler_sees_a_decoded_request),
        TEST(one_connection_serves_every_kind_of_request_in_turn),
        TEST(head_gives_the_length_and_no_body),
        TEST(a_request_sent_early_waits_its_turn_without_a_spin),
        TEST(a_pipeline_is_answered_in_order),
        TEST(large_bodies_pass_both_ways),
        TEST(a_client_that_sends_ahead_and_does_not_read_is_dropped_with_no_spin),
        TEST(a_closing_answer_reaches_a_slow_reader_whole),
        TEST(a_file_name_cannot_break_out_of_its_header),
        TEST(a_request_outlives_its_client_and_the_server),
        TEST(a_handler_learns_of_a_hang_up_and_of_a_stop),
        TEST(shared_bytes_last_until_they_are_sent),
        TEST(a_slow_request_is_cut_off),
        TEST(assets_are_compressed_only_on_request_and_revalidate),
        TEST(it_binds_only_the_address_asked_for),
        TEST(it_binds_ipv6),
        TEST(a_failure_to_start_names_its_cause),
        TEST(out_of_descriptors_it_rests_and_then_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
