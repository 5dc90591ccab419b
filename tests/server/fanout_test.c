#include <string.h>

#include "server/feed/fanout.h"
#include "tests/support/feed_probe.h"
#include "tests/support/test.h"

enum { CROWD = 10000, TICK_MS = 100 };

typedef struct {
    fanout_viewer link; /* first, so that it leads back to the viewer */
    feed *source;
    feed_cursor cursor;
    int64_t waiting_since_ms; /* since the oldest flush it has not read */
    int messages;
} viewer;

static struct {
    scheduler *clock;
    fanout *fanout;
    feed *source;
    viewer viewers[CROWD];
    int count, served;
    int64_t longest_wait_ms;
    int sends_per_ms; /* if set, serving takes time */
} world;

static void serve(fanout_viewer *link) {
    viewer *self = (viewer *)link;
    if (feed_read(self->source, &self->cursor).size > 0) {
        int64_t wait_ms = scheduler_now_ms(world.clock) - self->waiting_since_ms;
        if (wait_ms > world.longest_wait_ms)
            world.longest_wait_ms = wait_ms;
        self->messages++;
        world.served++;
        if (world.sends_per_ms && world.served % world.sends_per_ms == 0)
            scheduler_stall(world.clock, 1);
    }
    if (feed_is_closed(self->source))
        fanout_leave(link);
}

static void add_viewers(feed *source, int count) {
    for (int i = 0; i < count; i++) {
        viewer *self = &world.viewers[world.count++];
        self->source = source;
        assert_true(fanout_join(world.fanout, source, &self->link));
        feed_read(source, &self->cursor);
    }
}

static void start(int batch_ms, int viewers) {
    memset(&world, 0, sizeof world);
    world.clock = scheduler_create_fake();
    world.fanout = fanout_create(world.clock, batch_ms, serve);
    world.source = feed_create(world.clock);
    probe_note(world.source, "0");
    add_viewers(world.source, viewers);
}

static int tear_down(void **state) {
    (void)state;
    for (int i = 0; i < world.count; i++)
        fanout_leave(&world.viewers[i].link);
    feed_close(world.source);
    fanout_destroy(world.fanout);
    assert_int_equal(scheduler_next_ms(world.clock), INT64_MAX);
    scheduler_destroy(world.clock);
    return 0;
}

static void tick(void) {
    for (int i = 0; i < world.count; i++) {
        viewer *self = &world.viewers[i];
        if (!feed_has_news(self->source, self->cursor))
            self->waiting_since_ms = scheduler_now_ms(world.clock);
    }
    probe_note(world.source, "1");
}

static void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        tick();
        scheduler_advance(world.clock, TICK_MS);
    }
}

static void expect_messages_each(int fewest, int most) {
    for (int i = 0; i < world.count; i++)
        assert_in_range(world.viewers[i].messages, fewest, most);
}

static void a_small_audience_gets_every_tick_at_once(void **state) {
    (void)state;
    start(FANOUT_AUTOMATIC, FANOUT_SMALL_AUDIENCE);
    play(20);
    expect_messages_each(20, 20);
    assert_int_equal(world.longest_wait_ms, 0);
    assert_int_equal(feed_viewers(world.source), FANOUT_SMALL_AUDIENCE);
}

static void with_batching_off_so_does_a_crowd(void **state) {
    (void)state;
    start(0, CROWD);
    play(5);
    expect_messages_each(5, 5);
    assert_int_equal(world.longest_wait_ms, 0);
}

static void a_crowd_gets_staggered_batches_of_half_a_second(void **state) {
    (void)state;
    start(FANOUT_AUTOMATIC, CROWD);
    for (int i = 0; i < 20; i++) {
        int before = world.served;
        play(1);
        assert_int_equal(world.served - before, CROWD / 5);
    }
    expect_messages_each(4, 4);
    scheduler_advance(world.clock, 500);
    assert_in_range(world.longest_wait_ms, 400, 500);
    for (int i = 0; i < CROWD; i++)
        assert_false(feed_has_news(world.source, world.viewers[i].cursor));
    assert_int_equal(scheduler_next_ms(world.clock), INT64_MAX);
}

static void the_batch_grows_and_shrinks_with_the_audience(void **state) {
    (void)state;
    start(FANOUT_AUTOMATIC, 100);
    assert_int_equal(fanout_batch_ms(world.fanout), 0);
    add_viewers(world.source, 1900);
    assert_int_equal(fanout_batch_ms(world.fanout), 250);
    play(3);
    while (world.count > 100)
        fanout_leave(&world.viewers[--world.count].link);
    play(1);
    world.longest_wait_ms = 0;
    play(3);
    assert_int_equal(world.longest_wait_ms, 0);
}

static void a_fixed_batch_applies_to_a_lone_viewer(void **state) {
    (void)state;
    start(300, 1);
    play(30);
    expect_messages_each(10, 10);
    assert_int_equal(world.longest_wait_ms, 300);
}

static void note_lateness(void *context) {
    wakeup *board = context;
    assert_in_range(scheduler_now_ms(world.clock) - board->due_ms, 0, 2);
    tick();
    if (board->due_ms < 10 * TICK_MS)
        wakeup_at(board, board->due_ms + TICK_MS);
}

static void overload_delays_spectators_evenly_and_never_a_board(void **state) {
    (void)state;
    start(0, CROWD);
    world.sends_per_ms = 50; /* a round takes two ticks */
    wakeup board;
    wakeup_init(&board, world.clock, note_lateness, &board);
    wakeup_at(&board, 0);
    scheduler_advance(world.clock, 20 * TICK_MS);
    expect_messages_each(5, 7);
}

static void a_crowd_does_not_hold_up_a_small_room(void **state) {
    (void)state;
    start(0, CROWD - 1);
    world.sends_per_ms = 50;
    feed *small = feed_create(world.clock);
    add_viewers(small, 1);
    tick();
    probe_note(small, "1");
    scheduler_advance(world.clock, 3);
    assert_int_equal(world.viewers[CROWD - 1].messages, 1);
    assert_true(world.served < CROWD / 10);
    feed_close(small);
}

static void closing_serves_everyone_the_end_at_once(void **state) {
    (void)state;
    start(FANOUT_AUTOMATIC, CROWD);
    tick();
    feed_close(world.source);
    world.source = NULL;
    scheduler_advance(world.clock, 0);
    expect_messages_each(1, 1);
    assert_null(world.viewers[CROWD - 1].link.audience);
}

static void the_upcoming_viewers_are_the_longest_unserved(void **state) {
    (void)state;
    start(0, 3);
    fanout_viewer *last = &world.viewers[2].link;
    for (int place = 0; place < 3; place++)
        assert_ptr_equal(fanout_upcoming(last, place), &world.viewers[place].link);
    assert_null(fanout_upcoming(last, 3));
    assert_null(fanout_upcoming(last, 4));
}

#define TEST(name) cmocka_unit_test_teardown(name, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_small_audience_gets_every_tick_at_once),
        TEST(with_batching_off_so_does_a_crowd),
        TEST(a_crowd_gets_staggered_batches_of_half_a_second),
        TEST(the_batch_grows_and_shrinks_with_the_audience),
        TEST(a_fixed_batch_applies_to_a_lone_viewer),
        TEST(overload_delays_spectators_evenly_and_never_a_board),
        TEST(a_crowd_does_not_hold_up_a_small_room),
        TEST(closing_serves_everyone_the_end_at_once),
        TEST(the_upcoming_viewers_are_the_longest_unserved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
