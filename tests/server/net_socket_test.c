/* WebSockets. Every test runs with direct writes, and again with callbacks only. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/wire/record.h"
#include "tests/support/feed_probe.h"
#include "tests/support/net_rig.h"
#include "tests/support/test.h"

#define expect_events(text) assert_string_equal(cc_buffer_text(&rig->events), text)

enum { MAX_SOCKETS = 20 };

static const char KEY[] = "{\"type\":\"key\"}";
static bool callback_writes;
static net_rig *rig;

static int set_up(void **state) {
    (void)state;
    rig =
        rig_start((net_config){.callback_writes = callback_writes, .max_connections = MAX_SOCKETS});
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    rig_finish(rig);
    return 0;
}

static net_counters counters(void) {
    return net_count(rig->server);
}

static void expect_records(rig_client *client, const char *words) {
    assert_int_equal(rig_read_frame(rig, client), WS_BINARY);
    assert_string_equal(probe_describe(cc_buffer_span(&client->body)), words);
}

static void expect_text(rig_client *client, const char *part) {
    assert_int_equal(rig_read_frame(rig, client), WS_TEXT);
    assert_contains(cc_buffer_text(&client->body), part);
}

static void expect_close(rig_client *client, const char *error, int code) {
    if (error)
        expect_text(client, error);
    assert_int_equal(rig_read_frame(rig, client), WS_CLOSE);
    assert_int_equal(client->body.bytes[0] << 8 | client->body.bytes[1], code);
    rig_hang_up(client);
}

/* Also shows that everything sent before has been taken in. */
static void expect_alive(rig_client *client) {
    rig_send_frame(rig, client, WS_TEXT, "{\"type\":\"ping\",\"id\":7}");
    expect_text(client, "{\"type\":\"pong\",\"id\":7}");
}

static rig_client *watch(void) {
    rig_client *client = rig_open(rig, "/ws/watch/room");
    expect_records(client, "reset room=1");
    return client;
}

static rig_client *play(void) {
    rig_client *client = rig_open(rig, "/ws/play/room");
    net_follow(rig->player, rig->room);
    expect_records(client, "reset room=1");
    return client;
}

static void a_spectator_gets_a_snapshot_each_flush_and_a_resync(void **state) {
    (void)state;
    rig_client *client = watch();
    assert_int_equal(feed_viewers(rig->room), 1);
    probe_document(rig->room, "room", "2");
    expect_records(client, "room=2");
    rig_send_frame(rig, client, WS_TEXT, "{\"type\":\"resync\"}");
    expect_records(client, "reset room=2");
    rig_hang_up(client);
    rig_until(rig, feed_viewers(rig->room) == 0 && counters().connections == 0);
}

static void only_a_direct_write_needs_no_turn_of_the_loop(void **state) {
    (void)state;
    rig_client *spectator = watch(), *player = play();
    int64_t before = counters().messages_sent;
    probe_note(rig->room, "2");
    assert_int_equal(counters().messages_sent - before, callback_writes ? 0 : 1);
    if (!callback_writes)
        assert_int_equal(poll(&(struct pollfd){player->fd, POLLIN, 0}, 1, 30000), 1);
    scheduler_advance(rig->clock, 0);
    assert_int_equal(counters().messages_sent - before, callback_writes ? 0 : 2);
    expect_records(player, "note=2");
    expect_records(spectator, "note=2");
    assert_int_equal(feed_viewers(rig->room), 1);
}

static void a_missing_or_closed_room_gives_4004_after_its_last_records(void **state) {
    (void)state;
    expect_close(rig_open(rig, "/ws/watch/other"), "no_room", 4004);
    expect_close(rig_open(rig, "/ws/watch/room?hide"), "no_room", 4004);
    rig_client *clients[] = {watch(), play()};
    probe_note(rig->room, "2");
    feed_close(rig->room);
    rig->room = NULL;
    expect_events("open:room ");
    for (size_t i = 0; i < CC_COUNT_OF(clients); i++) {
        expect_records(clients[i], "note=2");
        expect_close(clients[i], "no_room", 4004);
    }
    expect_events("open:room close ");
}

static void a_player_talks_both_ways_until_it_is_failed(void **state) {
    (void)state;
    rig_client *client = play();
    rig_send_frame(rig, client, WS_TEXT & ~WS_FINAL, "{\"type\":");
    rig_send_frame(rig, client, WS_MORE, "");
    rig_send_frame(rig, client, WS_FINAL, "\"join\"}");
    expect_alive(client);
    net_refuse(rig->player, "not now");
    net_fail(rig->player, NET_KICKED, "goodbye");
    net_fail(rig->player, NET_FULL, "only the first counts");
    net_refuse(rig->player, "unheard");
    probe_note(rig->room, "2");
    rig_send_frame(rig, client, WS_TEXT, KEY);
    expect_events("open:room join ");
    expect_text(client, "{\"type\":\"error\",\"code\":\"refused\",\"message\":\"not now\"}");
    expect_close(client, "kicked", 4003);
    expect_events("open:room join close ");
}

static void either_side_may_close(void **state) {
    (void)state;
    rig_client *client = play();
    net_close(rig->player);
    expect_close(client, NULL, 1000);
    client = play();
    rig_send_frame(rig, client, WS_CLOSE, "\x03\xe8");
    rig_until(rig, !rig->player);
    probe_note(rig->room, "2");
    expect_close(client, NULL, 1000);
    expect_events("open:room close open:room close ");
    rig_until(rig, counters().connections == 0);
}

static const char *padded_key(int size) {
    static char text[8192];
    snprintf(text, sizeof text, "%-*s", size, KEY);
    return text;
}

static void bad_messages_close_only_their_sender(void **state) {
    (void)state;
    const struct {
        int first;
        const char *payload, *error;
        int code;
    } CASES[] = {
        {WS_BINARY, KEY, "binary", 1003},
        {WS_TEXT, "", "malformed", 1008},
        {WS_TEXT, "{\"type\":", "malformed", 1008},
        {WS_TEXT, "[]", "malformed", 1008},
        {WS_TEXT, "{\"type\":3}", "malformed", 1008},
        {WS_TEXT, "{\"type\":\"\xff\"}", NULL, 1007},
        {WS_TEXT, padded_key(4097), "too_large", 1009},
    };
    rig_client *bystander = watch();
    for (size_t i = 0; i < 2 * CC_COUNT_OF(CASES); i++) {
        rig_client *client = i % 2 ? watch() : play();
        rig_send_frame(rig, client, CASES[i / 2].first, CASES[i / 2].payload);
        expect_close(client, CASES[i / 2].error, CASES[i / 2].code);
    }
    assert_null(strstr(cc_buffer_text(&rig->events), "key"));
    expect_alive(bystander);
    rig_send_frame(rig, bystander, WS_TEXT, KEY);
    expect_close(bystander, "a spectator may send only", 1008);

    rig_client *client = play();
    rig_send_frame(rig, client, WS_TEXT, padded_key(4096));
    expect_alive(client);
    assert_contains(cc_buffer_text(&rig->events), "key");
}

static void send_keys(rig_client *client, int count) {
    for (int i = 0; i < count; i++)
        rig_send_frame(rig, client, WS_TEXT, KEY);
}

static void a_burst_of_keys_passes_and_a_flood_does_not(void **state) {
    (void)state;
    rig_client *client = play();
    send_keys(client, 1249);
    expect_alive(client);
    scheduler_advance(rig->clock, 1000);
    send_keys(client, 124);
    expect_alive(client);
    send_keys(client, 1);
    expect_close(client, "flooding", 1008);

    client = watch();
    for (int i = 0; i < 40; i++)
        expect_alive(client);
    rig_send_frame(rig, client, WS_TEXT, "{\"type\":\"resync\"}");
    expect_close(client, "flooding", 1008);
}

static void only_pages_of_this_site_may_play(void **state) {
    (void)state;
    static const struct {
        const char *path, *headers;
        int status;
    } CASES[] = {
        {"/ws/play/room", "Origin: https://Caves.test:81\r\n", 101},
        {"/ws/play/room", "Origin: https://proxy.test\r\nX-Forwarded-Host: proxy.test\r\n", 403},
        {"/ws/play/room", "Origin: http://caves.test\r\n", 403},
        {"/ws/play/room", "Origin: http://other.test:81\r\n", 403},
        {"/ws/play/room", "Origin: null\r\n", 403},
        {"/ws/watch/room", "Origin: http://other.test\r\n", 101},
        {"/ws/other/room", "", 404},
    };
    for (size_t i = 0; i < CC_COUNT_OF(CASES); i++) {
        rig_client *client = rig_upgrade(rig, CASES[i].path, CASES[i].headers);
        assert_int_equal(rig_read_response(rig, client), CASES[i].status);
    }
}

static void past_the_limit_spectators_are_turned_away_before_players(void **state) {
    (void)state;
    rig_client *first = watch();
    for (int i = 2; i < MAX_SOCKETS; i++)
        watch();
    expect_close(rig_open(rig, "/ws/watch/room"), "busy", 1013);
    play();
    expect_close(rig_open(rig, "/ws/play/room"), "busy", 1013);
    expect_events("open:room ");
    rig_hang_up(first);
    rig_until(rig, counters().spectators == MAX_SOCKETS - 2);
    play();
}

static void a_ping_frame_of_48_bytes_is_echoed_whole(void **state) {
    (void)state;
    char payload[48 + 1] = "";
    memset(payload, 'p', sizeof payload - 1);
    rig_client *client = watch();
    rig_send_frame(rig, client, WS_PING, payload);
    assert_int_equal(rig_read_frame(rig, client), WS_PONG);
    assert_string_equal(cc_buffer_text(&client->body), payload);
}

static void answering_pings_keeps_a_socket_and_silence_ends_it(void **state) {
    (void)state;
    rig_client *client = watch();
    play();
    for (int i = 0; i < 3; i++) {
        scheduler_advance(rig->clock, 25000);
        assert_int_equal(rig_read_frame(rig, client), WS_PING);
        rig_send_frame(rig, client, WS_PONG, cc_buffer_text(&client->body));
        expect_alive(client);
        expect_events("open:room close ");
    }
    scheduler_advance(rig->clock, 25000);
    assert_int_equal(rig_read_frame(rig, client), WS_PING);
    scheduler_advance(rig->clock, 25000);
    rig_await_end(rig, client);
    rig_until(rig, counters().connections == 0);
    assert_int_equal(counters().silent_dropped + counters().slow_dropped, 2);
}

/* Flushes 3 MB of numbered documents, far more than the kernel and the log will hold. */
static int overwhelm(rig_client *reader, rig_client *pinger) {
    enum { COUNT = 1000 };
    char json[3001];
    for (int i = 2; i <= COUNT; i++) {
        snprintf(json, sizeof json, "%-3000d", i);
        probe_document(rig->room, "room", json);
        assert_int_equal(rig_read_frame(rig, reader), WS_BINARY);
        if (i % 100 == 0)
            rig_send_frame(rig, pinger, WS_PING, "still here");
    }
    return COUNT;
}

static void a_stalled_viewer_resumes_with_whole_records_and_a_snapshot(void **state) {
    (void)state;
    rig_client *stalled = watch();
    int last = overwhelm(watch(), stalled), seen = 1, snapshots = 0, received = 0;
    while (seen < last) {
        int first = rig_read_frame(rig, stalled);
        if (first == WS_PONG)
            continue;
        assert_int_equal(first, WS_BINARY);
        cc_span rest = cc_buffer_span(&stalled->body);
        bool reset = false;
        for (cc_record record; cc_record_next(&rest, &record);) {
            reset |= record.kind == CC_RECORD_RESET;
            if (record.kind != CC_RECORD_DOCUMENT)
                continue;
            int number = (int)strtol((const char *)record.body.bytes, NULL, 10);
            assert_true(reset || number == seen + 1);
            seen = number;
            received++;
        }
        assert_int_equal(rest.size, 0);
        snapshots += reset;
    }
    assert_true(snapshots > 0);
    assert_true(received < last / 4);
}

static void a_viewer_that_never_reads_is_dropped(void **state) {
    (void)state;
    rig_client *stalled = watch(), *reader = watch();
    overwhelm(reader, stalled);
    rig_hang_up(reader);
    rig_until(rig, counters().connections == 1);
    scheduler_advance(rig->clock, 50000);
    rig_until(rig, counters().connections == 0);
    assert_int_equal(counters().slow_dropped, 1);
    assert_int_equal(feed_viewers(rig->room), 0);
}

static void text_for_a_player_that_never_reads_is_bounded(void **state) {
    (void)state;
    play();
    for (int i = 0; i < 1000 && counters().slow_dropped == 0; i++)
        net_refuse(rig->player, padded_key(4000));
    assert_int_equal(counters().slow_dropped, 1);
    expect_events("open:room ");
    rig_until(rig, counters().connections == 0);
    expect_events("open:room close ");
}

static void a_stalled_player_gets_only_the_latest_of_what_is_theirs_alone(void **state) {
    (void)state;
    rig_client *player = play();
    net_socket *socket = rig->player;
    overwhelm(watch(), player);
    net_send_latest(socket, (cc_span){(const uint8_t *)"stale", 5});
    net_send_latest(socket, (cc_span){(const uint8_t *)"fresh", 5});
    do
        rig_read_frame(rig, player);
    while (player->body.size != 5);
    assert_string_equal(cc_buffer_text(&player->body), "fresh");
    expect_alive(player);
}

static void stopping_says_1001_and_ends_when_all_have_gone(void **state) {
    (void)state;
    rig_client *spectator = watch(), *player = play();
    rig_stop(rig);
    expect_close(spectator, NULL, 1001);
    expect_close(player, NULL, 1001);
    rig_until(rig, rig->stopped);
    expect_events("open:room close ");
}

static void stopping_does_not_wait_long_for_a_stalled_client(void **state) {
    (void)state;
    overwhelm(watch(), play());
    rig_stop(rig);
    rig_until(rig, counters().spectators == 0);
    scheduler_advance(rig->clock, 1000);
    assert_true(rig->stopped);
    expect_events("open:room close ");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_spectator_gets_a_snapshot_each_flush_and_a_resync),
        TEST(only_a_direct_write_needs_no_turn_of_the_loop),
        TEST(a_missing_or_closed_room_gives_4004_after_its_last_records),
        TEST(a_player_talks_both_ways_until_it_is_failed),
        TEST(either_side_may_close),
        TEST(bad_messages_close_only_their_sender),
        TEST(a_burst_of_keys_passes_and_a_flood_does_not),
        TEST(only_pages_of_this_site_may_play),
        TEST(past_the_limit_spectators_are_turned_away_before_players),
        TEST(a_ping_frame_of_48_bytes_is_echoed_whole),
        TEST(answering_pings_keeps_a_socket_and_silence_ends_it),
        TEST(a_stalled_viewer_resumes_with_whole_records_and_a_snapshot),
        TEST(a_viewer_that_never_reads_is_dropped),
        TEST(text_for_a_player_that_never_reads_is_bounded),
        TEST(a_stalled_player_gets_only_the_latest_of_what_is_theirs_alone),
        TEST(stopping_says_1001_and_ends_when_all_have_gone),
        TEST(stopping_does_not_wait_long_for_a_stalled_client),
    };
    int failures = cmocka_run_group_tests_name("direct writes", tests, NULL, NULL);
    callback_writes = true;
    return failures + cmocka_run_group_tests_name("callback writes", tests, NULL, NULL);
}
