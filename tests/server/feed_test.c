/* Feeds, relays and delays. */
#include <string.h>

#include "core/wire/record.h"
#include "server/feed/copier.h"
#include "server/feed/delay.h"
#include "tests/support/feed_probe.h"
#include "tests/support/test.h"

#define expect_news(from, cursor, words)                                                           \
    assert_string_equal(probe_describe(feed_read(from, cursor)), words)

static scheduler *fake;
static feed *source;
static feed_cursor cursor;
static char told[16];

static int set_up(void **state) {
    (void)state;
    fake = scheduler_create_fake();
    source = feed_create(fake);
    cursor = (feed_cursor){0};
    memset(told, 0, sizeof told);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    feed_close(source);
    assert_int_equal(scheduler_next_ms(fake), INT64_MAX);
    scheduler_destroy(fake);
    return 0;
}

static void close_source(void) {
    feed_close(source);
    source = NULL;
}

static void tell(void *letter) {
    told[strlen(told)] = *(const char *)letter;
}

static void a_new_reader_gets_a_snapshot_and_then_records(void **state) {
    (void)state;
    assert_false(feed_has_news(source, cursor));
    probe_document(source, "room", "1");
    probe_document(source, "room", "2");
    probe_note(source, "3");
    expect_news(source, &cursor, "reset room=2");
    expect_news(source, &cursor, "");
    probe_note(source, "4");
    probe_document(source, "room", "5");
    expect_news(source, &cursor, "note=4 room=5");
}

static void nothing_shows_before_the_flush(void **state) {
    (void)state;
    probe_document(source, "room", "1");
    cc_buffer records = {0};
    cc_write_document(&records, 0, "room", "2");
    feed_append(source, cc_buffer_span(&records));
    cc_buffer_free(&records);
    expect_news(source, &cursor, "reset room=1");
    feed_flush(source);
    expect_news(source, &cursor, "room=2");
}

static int64_t snapshot_time_ms(void) {
    cc_span records = feed_read(source, &(feed_cursor){0});
    cc_record reset;
    assert_true(cc_record_next(&records, &reset));
    return reset.time_ms;
}

static void the_snapshot_of_a_quiet_feed_tells_the_present_time(void **state) {
    (void)state;
    scheduler_advance(fake, 700);
    probe_document(source, "room", "1");
    assert_int_equal(snapshot_time_ms(), 0);
    scheduler_advance(fake, 5000);
    assert_int_equal(snapshot_time_ms(), 5000);
}

static void the_log_keeps_two_to_four_seconds(void **state) {
    (void)state;
    feed_cursor history[100] = {0};
    for (int tick = 0; tick < 100; tick++) {
        probe_note(source, "1");
        feed_read(source, &history[tick]);
        if (tick >= 20)
            assert_false(feed_needs_snapshot(source, history[tick - 20]));
        if (tick >= 42)
            assert_true(feed_needs_snapshot(source, history[tick - 42]));
        scheduler_advance(fake, 100);
    }
    probe_document(source, "room", "2");
    expect_news(source, &history[0], "reset room=2");
    expect_news(source, &history[98], "note=1 room=2");
}

static void the_log_is_bounded_in_bytes_but_never_loses_a_prompt_reader(void **state) {
    (void)state;
    static char large[FEED_KEEP_BYTES + 1];
    memset(large, '1', FEED_KEEP_BYTES);
    probe_note(source, "1");
    feed_read(source, &cursor);
    feed_cursor stalled = cursor;
    for (int i = 0; i < 3; i++) {
        probe_note(source, large);
        assert_true(feed_read(source, &cursor).size > FEED_KEEP_BYTES);
    }
    expect_news(source, &stalled, "reset");
}

static void make_leave(void *listener) {
    feed_unlisten(listener);
}

static void urgent_listeners_go_first_and_any_may_leave_meanwhile(void **state) {
    (void)state;
    feed_listener spectators = {.on_flush = tell, .context = "s"};
    feed_listener victim = {.on_flush = tell, .context = "v"};
    feed_listener remover = {.on_flush = make_leave, .context = &victim};
    feed_listener player = {.on_flush = tell, .context = "p", .urgent = true};
    feed_listener *all[] = {&remover, &victim, &spectators, &player};
    for (size_t i = 0; i < CC_COUNT_OF(all); i++)
        feed_listen(source, all[i]);
    probe_note(source, "1");
    feed_flush(source);
    assert_string_equal(told, "ps");
    for (size_t i = 0; i < CC_COUNT_OF(all); i++)
        feed_unlisten(all[i]);
}

static void a_closed_feed_can_be_read_to_its_end(void **state) {
    (void)state;
    feed_listener listener = {.on_flush = tell, .context = "x"};
    probe_note(source, "1");
    feed_read(source, &cursor);
    feed_listen(source, &listener);
    probe_note(source, "2");
    close_source();
    assert_string_equal(told, "xx");
    assert_true(feed_is_closed(listener.source));
    expect_news(listener.source, &cursor, "note=2");
    feed_unlisten(&listener);
}

static void viewers_include_those_downstream(void **state) {
    (void)state;
    feed_add_viewers(source, 2);
    feed_set_extra_viewers(source, 40);
    feed_set_extra_viewers(source, 30);
    assert_int_equal(feed_viewers(source), 32);
}

typedef struct {
    feed_copier *relay;
    feed *next;
} channel;

static void add_label(void *context, feed *target) {
    (void)context;
    cc_buffer records = {0};
    cc_write_document(&records, 0, "tv", "0");
    feed_append(target, cc_buffer_span(&records));
    cc_buffer_free(&records);
}

static void switch_to_next(void *context) {
    channel *tv = context;
    feed_copier_switch(tv->relay, tv->next);
}

static void a_relay_moves_on_without_a_gap_when_its_source_closes(void **state) {
    (void)state;
    feed *screen = feed_create(fake);
    channel tv = {.next = feed_create(fake)};
    tv.relay = feed_copier_create(screen, (feed_copier_hooks){add_label, switch_to_next, &tv});
    probe_document(source, "first", "1");
    probe_document(tv.next, "second", "2");
    feed_copier_switch(tv.relay, source);
    expect_news(screen, &cursor, "reset first=1 tv=0");

    probe_note(source, "3");
    close_source();
    probe_note(tv.next, "4");
    expect_news(screen, &cursor, "note=3 reset second=2 tv=0 note=4");
    expect_news(screen, &(feed_cursor){0}, "reset second=2 tv=0");

    feed_copier_switch(tv.relay, NULL);
    probe_note(tv.next, "5");
    expect_news(screen, &cursor, "");
    feed_copier_destroy(tv.relay);
    feed_close(tv.next);
    feed_close(screen);
}

static void a_delay_is_never_ahead_and_plays_the_game_out(void **state) {
    (void)state;
    feed_delay *delay;
    probe_document(source, "score", "1");
    assert_ok(feed_delay_create(fake, source, FEED_DELAY_MAX_MS, tell, "e", &delay, NULL));
    feed *output = feed_delay_output(delay);
    scheduler_advance(fake, 1000);
    probe_document(source, "score", "2");
    scheduler_advance(fake, 1000);
    probe_document(source, "score", "3");
    scheduler_advance(fake, 1000);
    close_source();

    scheduler_advance(fake, FEED_DELAY_MAX_MS - 3001);
    expect_news(output, &cursor, "");
    scheduler_advance(fake, 1);
    expect_news(output, &cursor, "reset score=1");
    scheduler_advance(fake, 1999);
    expect_news(output, &(feed_cursor){0}, "reset score=2");
    scheduler_advance(fake, 1);
    expect_news(output, &cursor, "score=2 score=3");
    scheduler_advance(fake, 999);
    assert_string_equal(told, "");
    scheduler_advance(fake, 1);
    assert_string_equal(told, "e");
    feed_delay_destroy(delay);
}

static void a_full_delay_skips_ahead_by_a_snapshot(void **state) {
    (void)state;
    static char large[FEED_KEEP_BYTES + 1];
    memset(large, '1', FEED_KEEP_BYTES);
    feed_delay *delay;
    assert_ok(feed_delay_create(fake, source, 1000, tell, "e", &delay, NULL));
    for (int i = 0; i < FEED_DELAY_MAX_BYTES / FEED_KEEP_BYTES + 5; i++)
        probe_note(source, large);
    scheduler_advance(fake, 1000);
    feed_read(feed_delay_output(delay), &cursor);
    probe_document(source, "score", "9");
    scheduler_advance(fake, 1000);
    expect_news(feed_delay_output(delay), &cursor, "reset score=9");
    probe_note(source, "1");
    feed_delay_destroy(delay);
}

static void a_delay_past_the_limit_is_refused(void **state) {
    (void)state;
    feed_delay *delay;
    cc_error err;
    assert_int_equal(feed_delay_create(fake, source, 300001, tell, "e", &delay, &err), CC_LIMIT);
    assert_contains(err.message, "0 to 300 seconds");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_new_reader_gets_a_snapshot_and_then_records),
        TEST(nothing_shows_before_the_flush),
        TEST(the_snapshot_of_a_quiet_feed_tells_the_present_time),
        TEST(the_log_keeps_two_to_four_seconds),
        TEST(the_log_is_bounded_in_bytes_but_never_loses_a_prompt_reader),
        TEST(urgent_listeners_go_first_and_any_may_leave_meanwhile),
        TEST(a_closed_feed_can_be_read_to_its_end),
        TEST(viewers_include_those_downstream),
        TEST(a_relay_moves_on_without_a_gap_when_its_source_closes),
        TEST(a_delay_is_never_ahead_and_plays_the_game_out),
        TEST(a_full_delay_skips_ahead_by_a_snapshot),
        TEST(a_delay_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
