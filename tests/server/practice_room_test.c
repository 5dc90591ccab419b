#include "core/match/rewind.h"
#include "server/room/modes/practice.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

typedef struct {
    arcade *world;
    room *room;
    visitor *ada;
} scene;

static scene begin(void **state) {
    arcade *world = *state;
    arcade_add_set(world, "run", CORRIDOR_SET("Lives=1 9\n", CORRIDOR("One") CORRIDOR("Two")));
    room *opened = arcade_open(world, &PRACTICE_MODE, "Ada");
    return (scene){world, opened, arcade_join(world, opened, "Ada")};
}

static const cc_scene *board_of(const visitor *who) {
    return cc_mirror_scene(who->mirror, 0);
}

static uint64_t digest_of(scene s) {
    return cc_match_digest(game_match(s.room->game));
}

static void rewind_by(scene s, int ms) {
    visitor_say(s.ada, "{'type':'rewind','ms':%d}", ms);
    scheduler_advance(s.world->clock, 200);
}

static void a_rewind_gives_the_game_as_it_was_and_waits(void **state) {
    scene s = begin(state);
    visitor *spectator = arcade_watch(s.world, room_feed(s.room));
    scheduler_advance(s.world->clock, 1000);
    uint64_t earlier = digest_of(s);
    visitor_hold(s.ada, "right");
    scheduler_advance(s.world->clock, 500);
    visitor_release(s.ada);
    assert_true(board_of(s.ada)->actors[0].x > 1);

    rewind_by(s, 500);
    scheduler_advance(s.world->clock, 5000);
    assert_int_equal(digest_of(s), earlier);
    assert_sees(s.ada, "room.paused", "true");
    assert_sees(arcade_watch(s.world, room_feed(s.room)), "room.stopped_at_ms", "1000");
    assert_sees(s.ada, "room.round", "3");
    assert_sees(s.ada, "room.practice.attempt", "1");
    assert_int_equal(board_of(spectator)->tick, 10);
    assert_int_equal(board_of(spectator)->actors[0].x, 1);
    rewind_by(s, 60000);
    assert_int_equal(board_of(s.ada)->tick, 0);
}

static void a_death_is_taken_back_and_nothing_is_stored(void **state) {
    scene s = begin(state);
    scheduler_advance(s.world->clock, 1000);
    visitor_hold(s.ada, "give_up");
    arcade_await(s.world, s.room, PHASE_OVER);
    visitor_release(s.ada);
    assert_sees(s.ada, "room.run.outcome", "'dead'");
    assert_sees(s.ada, "room.run.lives", "null");
    rewind_by(s, 100);
    assert_int_equal(board_of(s.ada)->tick, 10);

    visitor_say(s.ada, "{'type':'pause','paused':false}");
    visitor_hold(s.ada, "right");
    arcade_await(s.world, s.room, PHASE_OVER);
    assert_sees(s.ada, "room.run.outcome", "'exited'");
    assert_sees(s.ada, "room.ranked", "false");
    assert_int_equal(s.world->saved_count, 0);
}

static void half_speed_doubles_each_tick_but_not_the_time_played(void **state) {
    scene s = begin(state);
    scheduler_advance(s.world->clock, 1000);
    visitor_say(s.ada, "{'type':'speed','half':true}");
    scheduler_advance(s.world->clock, 1000);
    assert_int_equal(board_of(s.ada)->tick, 15);
    assert_int_equal(board_of(s.ada)->next_tick_ms, 200);
    assert_int_equal(cc_match_time_ms(game_match(s.room->game)), 1500);
    visitor_say(s.ada, "{'type':'speed','half':false}");
    scheduler_advance(s.world->clock, 1000);
    assert_int_equal(board_of(s.ada)->tick, 25);
}

/* Gives the cells that it took. */
static int64_t step_back(cc_rewind *rewind, cc_match **match, int ms) {
    int64_t total = 0;
    assert_int_equal(cc_rewind_begin(rewind, *match, cc_match_time_ms(*match) - ms, NULL), CC_OK);
    for (;;) {
        int64_t cells = 1000;
        cc_match *earlier = cc_rewind_run(rewind, *match, &cells);
        total += cells;
        if (earlier) {
            cc_match_destroy(*match);
            *match = earlier;
            return total;
        }
    }
}

static void further_rewinds_start_from_a_copy_and_agree_with_the_game(void **state) {
    enum { TICKS = 1500, TICK_MS = 100, CELLS = 12 * 5 };
    scene s = begin(state);
    cc_match *match;
    assert_int_equal(cc_match_create(cc_match_setup_of(game_match(s.room->game)), &match, NULL), 0);
    static uint64_t digests[TICKS + 1];
    for (int tick = 1; tick <= TICKS; tick++) {
        cc_match_step(match, &(cc_input){.direction = tick % 7 < 3 ? CC_DOWN : CC_UP});
        digests[tick] = cc_match_digest(match);
    }
    cc_rewind rewind = {0};
    int64_t cells = 0;
    for (int tick = TICKS - 10; tick > 0; tick -= 10) {
        cells += step_back(&rewind, &match, 10 * TICK_MS);
        assert_int_equal(cc_match_digest(match), digests[tick]);
    }
    int64_t without_copies = (int64_t)CELLS * (TICKS / 10) * TICKS / 2;
    assert_true(cells < without_copies / 5);
    cc_rewind_free(&rewind);
    cc_match_destroy(match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arcade_test(a_rewind_gives_the_game_as_it_was_and_waits),
        arcade_test(a_death_is_taken_back_and_nothing_is_stored),
        arcade_test(half_speed_doubles_each_tick_but_not_the_time_played),
        arcade_test(further_rewinds_start_from_a_copy_and_agree_with_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
