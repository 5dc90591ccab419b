/* What slow clients can make the server hold. They are on loopback and play the proxy, so the
 * addresses they name are only text. */
#include <stdio.h>
#include <string.h>

#include "tests/support/feed_probe.h"
#include "tests/support/net_rig.h"
#include "tests/support/test.h"

enum {
    MIB = 1024 * 1024,
    BUDGET_MIB = 16,
    DOCUMENT = 250000,
    SLACK = 64 * 1024 /* for heads and small records */
};

static net_rig *rig;

static int set_up(void **state) {
    (void)state;
    rig = rig_start((net_config){.proxies = {"127.0.0.1"}, .limits.buffered_mib = BUDGET_MIB});
    return 0;
}

static int64_t held(void) {
    return net_count(rig->server).buffered_bytes;
}

static int tear_down(void **state) {
    (void)state;
    for (int i = 0; i < rig->client_count; i++)
        rig_hang_up(&rig->clients[i]);
    rig_until(rig, held() == 0);
    rig_finish(rig);
    return 0;
}

/* A JSON string of `size` bytes, which differs by `letter`. */
static const char *large_text(size_t size, char letter) {
    static char text[2 * MIB + 1];
    memset(text, letter, size);
    text[0] = text[size - 1] = '"';
    text[size] = 0;
    return text;
}

static rig_client *send_from(int host, const char *line, const char *headers) {
    char text[256];
    snprintf(text, sizeof text, "%s HTTP/1.1\r\nX-Forwarded-For: 192.0.2.%d\r\n%s\r\n", line, host,
             headers);
    rig_client *client = rig_connect(rig);
    rig_send(rig, client, text);
    return client;
}

/* Reads no more than the head of the answer. */
static int fetch(int host, const char *line, size_t size, char letter) {
    rig_client *client = send_from(host, line, "");
    rig_until(rig, rig->request);
    http_respond(
        rig->request,
        &(http_response){.status = 200, .body = {(const uint8_t *)large_text(size, letter), size}});
    rig->request = NULL;
    return rig_read_head(rig, client);
}

static int begin_upload(int host) {
    return rig_read_head(rig, send_from(host, "POST /api/editor/import",
                                        "Expect: 100-continue\r\nContent-Length: 2000000\r\n"));
}

static void readers_of_one_answer_share_it(void **state) {
    (void)state;
    for (int i = 0; i < 30; i++)
        assert_int_equal(fetch(1, "GET /a", 2 * MIB, 'a'), 200);
    assert_in_range(held(), 2 * MIB, 2 * MIB + SLACK);
}

static void one_address_is_held_to_its_share_and_keeps_its_small_requests(void **state) {
    (void)state;
    assert_int_equal(fetch(1, "GET /a", 2 * MIB, 'a'), 200);
    assert_int_equal(fetch(1, "GET /a", 2 * MIB, 'b'), 200);
    assert_int_equal(fetch(1, "GET /a", 2 * MIB, 'c'), 503);
    assert_int_equal(begin_upload(1), 503);
    assert_int_equal(fetch(1, "GET /a", 10000, 'c'), 200);
    assert_int_equal(fetch(1, "POST /a", 2 * MIB, 'c'), 200); /* it may have changed something */
    assert_int_equal(fetch(2, "GET /a", 2 * MIB, 'd'), 200);
}

static void unfinished_bodies_and_answers_draw_on_one_budget(void **state) {
    (void)state;
    for (int host = 1; host <= 6; host++)
        assert_int_equal(begin_upload(host), 100);
    assert_int_equal(begin_upload(7), 503);
    assert_int_equal(fetch(7, "GET /a", 2 * MIB, 'a'), 503);
    assert_int_equal(fetch(7, "GET /a", 10000, 'a'), 200);
    rig_hang_up(&rig->clients[0]);
    rig_until(rig, held() < 11000000);
    assert_int_equal(begin_upload(7), 100);
}

/* Eight different documents, of about 2 MB together. */
static void write_documents(char letter) {
    for (char topic[] = "0"; *topic < '8'; ++*topic)
        probe_document(rig->room, topic, large_text(DOCUMENT + *topic - '0', letter));
}

static void viewers_share_a_large_document_though_their_snapshots_differ(void **state) {
    (void)state;
    write_documents('a');
    for (int i = 0; i < 30; i++) {
        rig_open(rig, "/ws/watch/room");
        scheduler_advance(rig->clock, 100);
    }
    assert_in_range(held(), 8 * DOCUMENT, 8 * DOCUMENT + SLACK);

    rig_client *viewer = &rig->clients[7];
    rig_send_frame(rig, viewer, WS_TEXT, "{\"type\":\"ping\"}");
    probe_note(rig->room, "2");
    assert_int_equal(rig_read_frame(rig, viewer), WS_BINARY);
    assert_non_null(
        memmem(viewer->body.bytes, viewer->body.size, large_text(DOCUMENT, 'a'), DOCUMENT));
    assert_in_range(viewer->body.size, 8 * DOCUMENT, 8 * DOCUMENT + 300);
}

static void a_viewer_past_the_budget_is_told_to_come_back(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        write_documents((char)('a' + i));
        rig_open(rig, "/ws/watch/room");
    }
    write_documents('z');
    rig_client *late = rig_open(rig, "/ws/watch/room");
    assert_int_equal(rig_read_frame(rig, late), WS_TEXT);
    assert_contains(cc_buffer_text(&late->body), "\"busy\"");
}

static void texts_that_wait_for_a_player_are_counted(void **state) {
    (void)state;
    rig_open(rig, "/ws/play/room");
    while (held() == 0)
        net_refuse(rig->player, large_text(1000, 'a'));
    assert_int_equal(net_count(rig->server).slow_dropped, 0);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(readers_of_one_answer_share_it),
        TEST(one_address_is_held_to_its_share_and_keeps_its_small_requests),
        TEST(unfinished_bodies_and_answers_draw_on_one_budget),
        TEST(viewers_share_a_large_document_though_their_snapshots_differ),
        TEST(a_viewer_past_the_budget_is_told_to_come_back),
        TEST(texts_that_wait_for_a_player_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
