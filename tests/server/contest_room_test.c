#include <string.h>

#include "server/room/modes/contest.h"
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "server/room/tv.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

#define WINNING_REPLAY "[replay]\nPlayer=bot\nSuccess=true\nScore=10\nMovements=r40\n[/replay]\n"

static const char CAVES[] = CORRIDOR_SET("", CORRIDOR_WITH("One", "", WINNING_REPLAY)
                                                 CORRIDOR_WITH("Two", "", WINNING_REPLAY));

typedef struct {
    arcade *world;
    room *room;
    visitor *ada, *bob;
} scene;

static scene gather(void **state) {
    arcade *world = *state;
    arcade_add_set(world, "corridors", CAVES);
    room *opened = arcade_open(world, &RACE_MODE, "Ada");
    visitor *bob = arcade_join(world, opened, "Bob");
    return (scene){world, opened, arcade_join(world, opened, "Ada"), bob};
}

static void start(scene s) {
    visitor_say(s.ada, "{'type':'ready','ready':true}");
    visitor_say(s.bob, "{'type':'ready','ready':true}");
    assert_sees(s.bob, "room.phase", "'countdown'");
    arcade_await(s.world, s.room, PHASE_PLAYING);
}

static void a_race_runs_from_ready_check_to_rematch(void **state) {
    scene s = gather(state);
    assert_sees(s.bob, "room.seats.0.name", "'Ada'"); /* the owner's seat was kept */
    start(s);
    assert_int_equal(arcade_join(s.world, s.room, "Late")->ending, NET_FULL);
    visitor_hold(s.bob, "right");
    scheduler_advance(s.world->clock, 1000);
    visitor_hold(s.ada, "right");
    arcade_await(s.world, s.room, PHASE_RESULT);
    assert_sees(s.ada, "standings.items.0.name", "'Bob'");
    assert_sees(s.ada, "standings.items.1.rank", "2");
    assert_true(s.world->saved[0].ranked);
    start(s);
    assert_sees(s.ada, "standings.items.0.status", "'playing'");
}

static void a_late_spectator_sees_what_an_early_one_does(void **state) {
    scene s = gather(state);
    visitor *early = arcade_watch(s.world, s.room->out.feed);
    start(s);
    visitor_hold(s.bob, "right");
    for (int i = 0; i < 10; i++) {
        scheduler_advance(s.world->clock, 230);
        visitor *late = arcade_watch(s.world, s.room->out.feed);
        cc_buffer seen[2] = {0};
        cc_mirror_snapshot(early->mirror, &seen[0], 0);
        cc_mirror_snapshot(late->mirror, &seen[1], 0);
        assert_int_equal(seen[0].size, seen[1].size);
        assert_memory_equal(seen[0].bytes, seen[1].bytes, seen[0].size);
        cc_buffer_free(&seen[0]);
        cc_buffer_free(&seen[1]);
    }
}

static void a_change_of_mind_stops_the_countdown(void **state) {
    scene s = gather(state);
    visitor_say(s.ada, "{'type':'ready','ready':true}");
    visitor_say(s.bob, "{'type':'ready','ready':true}");
    visitor_say(s.bob, "{'type':'ready','ready':false}");
    scheduler_advance(s.world->clock, 10000);
    assert_sees(s.ada, "room.phase", "'lobby'");
}

static void a_dropped_racer_keeps_the_seat_for_a_minute(void **state) {
    scene s = gather(state);
    start(s);
    visitor_drop(s.bob);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS - 1000);
    assert_sees(s.ada, "room.seats.1.connected", "false");
    visitor *back = arcade_join(s.world, s.room, "Bob");
    assert_sees(back, "room.seats.1.board", "1");
    visitor_drop(back);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + 1200);
    assert_sees(s.ada, "room.seats.1", "absent");
    assert_sees(s.ada, "standings.items.1.name", "'Bob'");
    assert_sees(s.ada, "standings.items.1.status", "'retired'");
}

static void only_the_owner_kicks_and_the_kicked_stay_out(void **state) {
    scene s = gather(state);
    visitor_say(s.bob, "{'type':'kick','seat':0}");
    assert_string_equal(s.bob->refusal, "only the room's owner can do that");
    visitor_say(s.ada, "{'type':'kick','seat':1}");
    assert_int_equal(s.bob->ending, NET_KICKED);
    assert_int_equal(arcade_join(s.world, s.room, "Bob")->ending, NET_KICKED);
}

static void the_room_passes_to_the_next_player(void **state) {
    scene s = gather(state);
    visitor_say(s.ada, "{'type':'leave'}");
    assert_int_equal(s.ada->ending, CLOSED_NORMALLY);
    visitor_say(s.bob, "{'type':'choose','cave':2,'level':3}");
    assert_sees(s.bob, "room.cave.name", "'Two'");
    assert_sees(s.bob, "room.level", "3");
    visitor_say(s.bob, "{'type':'choose','cave':9}");
    assert_string_equal(s.bob->refusal, "set corridors has caves 1 to 2");
}

static void a_bot_fills_a_seat_and_makes_the_game_unranked(void **state) {
    scene s = gather(state);
    visitor_say(s.ada, "{'type':'add_bot','strength':'hard'}");
    start(s);
    arcade_await(s.world, s.room, PHASE_RESULT);
    assert_sees(s.ada, "standings.items.0.name", "'Bot 3'");
    assert_sees(s.ada, "standings.items.0.status", "'exited'");
    assert_false(s.world->saved[0].ranked);
}

static void chat_is_limited_in_rate_and_length(void **state) {
    scene s = gather(state);
    for (int i = 0; i < 10; i++)
        visitor_say(s.ada, "{'type':'chat','text':'<b>hello</b>'}");
    assert_int_equal(s.bob->notes, 4);
    assert_string_equal(s.ada->refusal, "you are chatting too fast");
    scheduler_advance(s.world->clock, 2000);
    visitor_say(s.ada, "{'type':'chat','text':'%0201d'}", 0);
    assert_contains(s.ada->refusal, "1 to 200 characters");
    visitor_say(s.ada, "{'type':'chat','text':'%0200d'}", 0);
    assert_int_equal(s.bob->notes, 5);
}

static void quick_match_fills_a_waiting_room_before_opening_another(void **state) {
    scene s = gather(state);
    player cy = arcade_player("Cy"), di = arcade_player("Di");
    room_options options = {
        .mode = &RACE_MODE, .owner = &cy, .cave = &s.room->cave.ref, .level = 1};
    room *found;
    assert_ok(directory_quick_match(s.world->rooms, &options, &found, NULL));
    assert_ptr_equal(found, s.room);
    start(s);
    options.owner = &di;
    assert_ok(directory_quick_match(s.world->rooms, &options, &found, NULL));
    assert_ptr_not_equal(found, s.room);
}

static void the_tv_goes_from_demo_to_demo_without_a_gap(void **state) {
    scene s = gather(state);
    tv *channel;
    assert_ok(tv_create(&s.world->host, s.world->rooms, &channel, NULL));
    visitor *viewer = arcade_watch(s.world, tv_feed(channel));
    int changes = 0;
    char shown[16] = "'One'";
    for (int i = 0; i < 100; i++) {
        int64_t before_ms = cc_mirror_time_ms(viewer->mirror);
        scheduler_advance(s.world->clock, 100);
        assert_true(cc_mirror_time_ms(viewer->mirror) > before_ms);
        assert_sees(viewer, "tv.demo", "true");
        changes += strcmp(shown, visitor_sees(viewer, "room.cave.name")) != 0;
        text_copy(shown, sizeof shown, visitor_sees(viewer, "room.cave.name"));
    }
    assert_true(changes >= 4);
    assert_int_equal(s.world->saved_count, 0);
    tv_destroy(channel);
}

static void the_tv_follows_the_best_public_game(void **state) {
    scene s = gather(state);
    tv *channel;
    assert_ok(tv_create(&s.world->host, s.world->rooms, &channel, NULL));
    visitor *viewer = arcade_watch(s.world, tv_feed(channel));
    room *alone = arcade_open(s.world, &SOLO_MODE, "Cy");
    alone->state.visibility = ROOM_UNLISTED;
    visitor *cy = arcade_join(s.world, alone, "Cy");
    scheduler_advance(s.world->clock, 1000);
    assert_sees(viewer, "tv.demo", "true");
    alone->state.visibility = ROOM_PUBLIC;
    scheduler_advance(s.world->clock, 1000);
    assert_sees(viewer, "room.seats.0.name", "'Cy'");
    assert_sees(viewer, "tv.demo", "false");
    start(s);
    scheduler_advance(s.world->clock, 1000);
    assert_sees(viewer, "room.mode", "'race'");
    visitor_say(cy, "{'type':'leave'}");
    visitor_say(s.ada, "{'type':'leave'}");
    visitor_say(s.bob, "{'type':'leave'}");
    scheduler_advance(s.world->clock, 1000);
    assert_sees(viewer, "tv.demo", "true");
    tv_destroy(channel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arcade_test(a_race_runs_from_ready_check_to_rematch),
        arcade_test(a_late_spectator_sees_what_an_early_one_does),
        arcade_test(a_change_of_mind_stops_the_countdown),
        arcade_test(a_dropped_racer_keeps_the_seat_for_a_minute),
        arcade_test(only_the_owner_kicks_and_the_kicked_stay_out),
        arcade_test(the_room_passes_to_the_next_player),
        arcade_test(a_bot_fills_a_seat_and_makes_the_game_unranked),
        arcade_test(chat_is_limited_in_rate_and_length),
        arcade_test(quick_match_fills_a_waiting_room_before_opening_another),
        arcade_test(the_tv_goes_from_demo_to_demo_without_a_gap),
        arcade_test(the_tv_follows_the_best_public_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
