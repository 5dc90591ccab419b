/* Requests as clients of every kind send them, and what RFC 9110 and 9112 ask of the answers. */
#include <string.h>
#include <time.h>

#include "tests/support/net_rig.h"
#include "tests/support/test.h"

#define HTTP(line, rest) line " HTTP/1.1\r\nHost: caves.test\r\n" rest
#define TOKEN "Authorization: Bearer t\r\n"
#define expect_header(line) assert_contains(cc_buffer_text(&client->head), "\r\n" line)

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

/* Answers with what the handler saw, as "METHOD PATH Q TOKEN BODY". */
static void expect_seen(const char *seen) {
    rig_until(rig, rig->request);
    http_request *request = rig->request;
    rig->request = NULL;
    const char *q = net_query_get(&request->query, "q");
    cc_buffer text = {0};
    cc_buffer_printf(&text, "%s %s %s %s %s", request->method, request->path, q ? q : "-",
                     request->token ? request->token : "-", (const char *)request->body.bytes);
    http_respond(request, &(http_response){.status = 200, .body = cc_buffer_span(&text)});
    cc_buffer_free(&text);
    assert_int_equal(rig_read_response(rig, client), 200);
    assert_string_equal(cc_buffer_text(&client->body), seen);
}

static const char *const SERVED[][2] = {
    {HTTP("POST /a", TOKEN "\r\n"), "POST /a - t "},
    {HTTP("POST /a",
          "Transfer-Encoding: Chunked\r\n\r\n1;x=y\r\n{\r\n1\r\n}\r\n0\r\n" TOKEN "\r\n"),
     "POST /a - - {}"},
    {HTTP("POST /a", "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n"
                     "HTTP2-Settings: AAMAAABk\r\nContent-Length: 2\r\n\r\n{}"),
     "POST /a - - {}"},
    {HTTP("GET /a", "Upgrade: TLS/1.2\r\nConnection: Upgrade\r\n\r\n"), "GET /a - - "},
    {HTTP("GET /a", "Cookie:\r\nOrigin:\r\nAccept: \r\nX-Empty:\r\n" TOKEN "\r\n"), "GET /a - t "},
    {HTTP("GET /a", "Acc: 1\r\nX:\r\n" TOKEN "\r\n"), "GET /a - t "},
    {HTTP("GET /a", "AUTHORIZATION:\tBEARER t \t\r\nAuthorization:\r\n\r\n"), "GET /a - t "},
    {HTTP("GET /a?q=one%0D%0AAuthorization:Bearer", "\r\n"),
     "GET /a one\r\nAuthorization:Bearer - "},
    {HTTP("GET /a?q%3Dx=1&q=100%;é[]|", "\r\n"), "GET /a 100%;é[]| - "},
    {HTTP("GET http://caves.test/a?q=1", "\r\n"), "GET /a 1 - "},
    {HTTP("GET //b/.././/a+b/c/%2e%2e", "\r\n"), "GET /a+b/ - - "},
    {HTTP("GET /../../a?", "\r\n"), "GET /a - - "},
    {"\r\n" HTTP("PROPFIND /a", "\r\n"), "PROPFIND /a - - "},
    {"GET /a HTTP/1.1\n" TOKEN "\n", "GET /a - t "},
    {"GET /a HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n", "GET /a - - "},
};

static void one_connection_serves_whatever_clients_offer_or_leave_out(void **state) {
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(SERVED); i++) {
        rig_send(rig, client, SERVED[i][0]);
        expect_seen(SERVED[i][1]);
    }
    expect_header("Connection: keep-alive\r\n");
    rig_send(rig, client, "GET /a HTTP/1.0\r\n\r\n");
    expect_seen("GET /a - - ");
    rig_await_end(rig, client);
}

static void trickle(const char *text) {
    for (; *text; text++) {
        rig_send(rig, client, (char[]){*text, 0});
        rig_turn(rig, uv_hrtime());
    }
}

static void the_same_are_served_a_byte_at_a_time(void **state) {
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(SERVED); i++) {
        trickle(SERVED[i][0]);
        expect_seen(SERVED[i][1]);
    }
    trickle(HTTP("GET /ws/watch/room?q=%0A",
                 "X:\r\nUpgrade: WebSocket\r\n"
                 "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"));
    assert_int_equal(rig_read_head(rig, client), 101);
    expect_header("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    assert_int_equal(rig_read_frame(rig, client), WS_BINARY);
}

static void a_client_that_has_closed_its_sending_half_is_answered(void **state) {
    (void)state;
    rig_send(rig, client, HTTP("GET /a", "\r\n"));
    shutdown(client->fd, SHUT_WR);
    expect_seen("GET /a - - ");
}

static void expect_refusal(const char *request, int status) {
    client = rig_connect(rig);
    rig_send(rig, client, request);
    assert_int_equal(rig_read_response(rig, client), status);
    assert_contains(cc_buffer_text(&client->body), "{\"error\":");
    expect_header("Connection: close");
    rig_await_end(rig, client);
    assert_null(rig->request);
}

static void bad_requests_are_told_why_and_closed(void **state) {
    (void)state;
    expect_refusal(HTTP("POST /a", "Content-Length: 1x\r\n\r\n"), 400);
    expect_refusal(HTTP("POST /a", "Content-Length: 1\r\nContent-Length: 2\r\n\r\n"), 400);
    expect_refusal(HTTP("POST /a", "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n"), 400);
    expect_refusal(HTTP("POST /a", "Transfer-Encoding: chunked\r\n\r\nzz\r\n"), 400);
    expect_refusal(HTTP("POST /a", "Transfer-Encoding: gzip, chunked\r\n\r\n"), 501);
    expect_refusal(HTTP("POST /a", "Content-Encoding: gzip\r\n\r\n"), 415);
    expect_refusal(HTTP("GET /a", "Host: other.test\r\n\r\n"), 400);
    expect_refusal(HTTP("GET /a", "Origin : http://other.test\r\n\r\n"), 400);
    expect_refusal(HTTP("GET /a%0Ab", "\r\n"), 400);
    expect_refusal(HTTP("GET /a?q=%00", "\r\n"), 400);
    expect_refusal(HTTP("BREW /a", "\r\n"), 501);
    expect_refusal(HTTP("CONNECT caves.test:1", "\r\n"), 501);
    expect_refusal("GET /a HTTP/2.0\r\n\r\n", 505);
    expect_refusal(HTTP("GET /ws/watch/room", "Connection: upgrade\r\nUpgrade: websocket\r\n\r\n"),
                   400);
    expect_refusal(HTTP("GET /ws/watch/room", "\r\n"), 426);
    expect_header("Upgrade: websocket\r\n");
}

static void expect_padded_refusal(const char *before, const char *after, int status) {
    cc_buffer request = {0};
    cc_buffer_printf(&request, "%s%0*d%s", before, 0x4001, 0, after);
    expect_refusal(cc_buffer_text(&request), status);
    cc_buffer_free(&request);
}

static void a_long_head_is_told_so(void **state) {
    (void)state;
    expect_padded_refusal("GET /", " HTTP/1.1\r\n\r\n", 414);
    expect_padded_refusal(HTTP("GET /a", "Cookie: "), "\r\n\r\n", 431);
}

static void each_route_has_a_body_limit_that_needs_no_body_to_refuse(void **state) {
    (void)state;
#define POST(path, length)                                                                         \
    HTTP("POST " path, "Expect: 100-continue\r\nContent-Length: " length "\r\n\r\n")
    static const char *const CASES[][3] = {
        {POST("/api/me", "16384"), POST("/api/me", "16385"), "16 KiB"},
        {POST("/api/tournaments/t/entrants", "1048576"),
         POST("/api/tournaments/t/entrants", "1048577"), "1 MiB"},
        {POST("/api/editor/import", "8388608"), POST("/api/editor/import", "8388609"), "8 MiB"},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        client = rig_connect(rig);
        rig_send(rig, client, CASES[i][0]);
        assert_int_equal(rig_read_head(rig, client), 100);
        expect_refusal(CASES[i][1], 413);
        assert_contains(cc_buffer_text(&client->body), CASES[i][2]);
    }
    expect_padded_refusal(HTTP("POST /api/me", "Transfer-Encoding: chunked\r\n\r\n4001\r\n"), "",
                          413);
}

static void answer_with(const char *request, int status) {
    rig_send(rig, client, request);
    rig_until(rig, rig->request);
    http_respond_error(rig->request, status, "no");
    rig->request = NULL;
    assert_int_equal(rig_read_response(rig, client), status);
}

static void answers_carry_the_headers_that_their_status_needs(void **state) {
    (void)state;
    time_t before = time(NULL);
    answer_with(HTTP("GET /api/me", "\r\n"), 401);
    expect_header("WWW-Authenticate: Bearer realm=");
    struct tm date = {0};
    assert_non_null(strptime(strstr(cc_buffer_text(&client->head), "Date: "),
                             "Date: %a, %d %b %Y %H:%M:%S GMT", &date));
    assert_in_range(timegm(&date), before, time(NULL));

    answer_with(HTTP("PUT /api/qr", "\r\n"), 405);
    expect_header("Allow: GET, HEAD, POST, OPTIONS\r\n");
    rig_send(rig, client, HTTP("OPTIONS /api/quick-match", "\r\n"));
    assert_int_equal(rig_read_response(rig, client), 204);
    expect_header("Allow: POST, OPTIONS\r\n");
    rig_send(rig, client, HTTP("POST /", "\r\n"));
    assert_int_equal(rig_read_response(rig, client), 405);
    expect_header("Allow: GET, HEAD, OPTIONS\r\n");
    rig_send(rig, client, HTTP("OPTIONS *", "\r\n"));
    assert_int_equal(rig_read_response(rig, client), 204);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_connection_serves_whatever_clients_offer_or_leave_out),
        TEST(the_same_are_served_a_byte_at_a_time),
        TEST(a_client_that_has_closed_its_sending_half_is_answered),
        TEST(bad_requests_are_told_why_and_closed),
        TEST(a_long_head_is_told_so),
        TEST(each_route_has_a_body_limit_that_needs_no_body_to_refuse),
        TEST(answers_carry_the_headers_that_their_status_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
