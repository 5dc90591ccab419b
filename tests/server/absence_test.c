/* People leaving, staying away and arriving, in every phase of a room. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/room/modes/contest.h"
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

#define LEAVE "{'type':'leave'}"
#define READY "{'type':'ready','ready':true}"

enum { MOMENT_MS = 2000 };

typedef struct {
    arcade *world;
    room *room;
    visitor *ada, *bob, *watcher;
} scene;

static int set_up(void **state) {
    int failed = arcade_set_up(state);
    arcade_add_set(*state, "corridors", CORRIDOR_SET("", CORRIDOR("One")));
    return failed;
}

static scene gather(arcade *world, room_phase phase) {
    scene s = {.world = world, .room = arcade_open(world, &RACE_MODE, "Ada")};
    s.ada = arcade_join(world, s.room, "Ada");
    s.bob = arcade_join(world, s.room, "Bob");
    s.watcher = arcade_watch(world, room_feed(s.room));
    if (phase != PHASE_LOBBY) {
        visitor_say(s.ada, READY);
        visitor_say(s.bob, READY);
    }
    if (phase == PHASE_RESULT) { /* which Ada wins */
        arcade_await(world, s.room, PHASE_PLAYING);
        visitor_hold(s.ada, "right");
    }
    arcade_await(world, s.room, phase);
    return s;
}

static void close_room(scene s) {
    room_close(s.room);
    scheduler_advance(s.world->clock, 1);
}

static room *quick_match(arcade *world, const char *name) {
    player who = arcade_player(name);
    cave_ref cave;
    room *found;
    assert_ok(catalog_pick(world->catalog, NULL, 0, &cave, NULL));
    room_options options = {.mode = &RACE_MODE, .owner = &who, .cave = &cave, .level = 1};
    assert_ok(directory_quick_match(world->rooms, &options, &found, NULL));
    return found;
}

static void in_every_phase_one_can_leave_and_the_rest_play_again(void **state) {
    static const char *const AFTERWARDS[] = {"'lobby'", "'lobby'", "'result'", "'result'"};
    for (room_phase phase = PHASE_LOBBY; phase <= PHASE_RESULT; phase++) {
        scene s = gather(*state, phase);
        visitor_say(s.ada, LEAVE);
        scheduler_advance(s.world->clock, MOMENT_MS);
        assert_sees(s.bob, "room.phase", AFTERWARDS[phase]);
        assert_sees(s.bob, "room.owner", "1");
        visitor *cy = arcade_join(s.world, s.room, "Cy");
        assert_sees(cy, "room.seats.0.board", "null");
        assert_sees(cy, "room.departed.0.name", phase >= PHASE_PLAYING ? "'Ada'" : "absent");
        visitor_say(cy, READY);
        visitor_say(s.bob, READY);
        arcade_await(s.world, s.room, PHASE_PLAYING);
        assert_sees(s.watcher, "standings.items.0.name", "'Cy'");
        assert_sees(s.watcher, "room.departed", "[]");
        close_room(s);
    }
}

static void in_every_phase_one_can_drop_and_come_back(void **state) {
    static const char *const AFTERWARDS[] = {"'lobby'", "'lobby'", "'playing'", "'result'"};
    for (room_phase phase = PHASE_LOBBY; phase <= PHASE_RESULT; phase++) {
        scene s = gather(*state, phase);
        visitor_drop(s.ada);
        scheduler_advance(s.world->clock, SEAT_HOLD_MS - MOMENT_MS);
        visitor *back = arcade_join(s.world, s.room, "Ada");
        assert_sees(back, "room.phase", AFTERWARDS[phase]);
        assert_sees(back, "room.owner", "0");
        assert_sees(back, "room.seats.0.board", phase >= PHASE_PLAYING ? "0" : "null");
        close_room(s);
    }
}

static void a_newcomer_is_seated_only_between_games(void **state) {
    for (room_phase phase = PHASE_LOBBY; phase <= PHASE_RESULT; phase++) {
        scene s = gather(*state, phase);
        bool between = phase == PHASE_LOBBY || phase == PHASE_RESULT;
        assert_string_equal(arcade_join(s.world, s.room, "Cy")->refusal,
                            between ? "" : "the game has already begun");
        close_room(s);
    }
}

static void the_last_one_left_wins_at_once(void **state) {
    scene s = gather(*state, PHASE_PLAYING);
    visitor_say(s.ada, LEAVE);
    scheduler_advance(s.world->clock, 300);
    assert_sees(s.bob, "room.phase", "'result'");
    assert_sees(s.bob, "standings.items.0.name", "'Bob'");
    assert_sees(s.bob, "standings.items.0.status", "'unopposed'");
    assert_true(s.world->saved[0].ranked);
}

static void whoever_stayed_longer_wins_by_however_little(void **state) {
    for (int round = 0; round < 4; round++) {
        scene s = gather(*state, PHASE_PLAYING);
        int first = round % 2;
        bool drops = round >= 2;
        for (int i = 0; i < 2; i++) {
            visitor *next = (first + i) % 2 ? s.bob : s.ada;
            if (drops)
                visitor_drop(next);
            else
                visitor_say(next, LEAVE);
            scheduler_advance(s.world->clock, 1);
        }
        scheduler_advance(s.world->clock, SEAT_HOLD_MS + MOMENT_MS);
        assert_int_equal(s.world->saved_count, round + 1);
        assert_int_equal(s.world->saved[round].standings[first].rank, 2);
    }
}

static void a_winner_who_leaves_early_keeps_the_lead_and_the_board(void **state) {
    scene s = gather(*state, PHASE_PLAYING);
    visitor_hold(s.ada, "right");
    scheduler_advance(s.world->clock, 5000);
    visitor_say(s.ada, LEAVE);
    scheduler_advance(s.world->clock, MOMENT_MS);
    assert_sees(s.watcher, "room.phase", "'playing'");
    assert_sees(s.watcher, "standings.items.0.name", "'Ada'");
    assert_sees(s.watcher, "room.departed.0.board", "0");
}

static void a_lapsed_seat_is_explained(void **state) {
    scene s = gather(*state, PHASE_LOBBY);
    visitor_drop(s.bob);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + MOMENT_MS);
    visitor_say(s.ada, "{'type':'add_bot'}");
    visitor_say(s.ada, READY);
    visitor *back = arcade_join(s.world, s.room, "Bob");
    assert_int_equal(back->ending, NET_FULL);
    assert_contains(back->refusal, "away too long");
}

static void a_waiting_room_outlasts_its_owner_by_a_quarter_of_an_hour(void **state) {
    arcade *world = *state;
    room *waiting = arcade_open(world, &RACE_MODE, "Ada");
    visitor *ada = arcade_join(world, waiting, "Ada");
    visitor_say(ada, "{'type':'add_bot'}");
    visitor_say(ada, "{'type':'add_bot'}");
    scheduler_advance(world->clock, 25 * 60 * 1000);
    visitor_drop(ada);
    scheduler_advance(world->clock, OWNER_WAIT_MS - MOMENT_MS);
    assert_int_equal(directory_count(world->rooms), 1);
    assert_int_equal(waiting->state.round.seat_count, 0); /* the bots did not start alone */
    room **listed = directory_list_public(world->rooms);
    assert_null(listed[0]);
    free(listed);
    scheduler_advance(world->clock, 2 * MOMENT_MS);
    assert_int_equal(directory_count(world->rooms), 0);
}

static void a_guest_stands_in_until_the_owner_is_back(void **state) {
    scene s = gather(*state, PHASE_LOBBY);
    visitor_drop(s.ada);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + MOMENT_MS);
    assert_sees(s.bob, "room.owner", "1");
    assert_sees(s.bob, "room.seats.0.connected", "false");
    arcade_join(s.world, s.room, "Ada");
    assert_sees(s.bob, "room.owner", "0");
}

static void guests_can_start_without_an_awaited_owner(void **state) {
    scene s = gather(*state, PHASE_RESULT);
    visitor_drop(s.ada);
    visitor_say(s.bob, READY);
    visitor_say(arcade_join(s.world, s.room, "Cy"), READY);
    assert_sees(s.bob, "room.phase", "'result'");
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + MOMENT_MS);
    assert_sees(s.bob, "room.phase", "'countdown'");
    assert_sees(s.bob, "standings.items.2", "absent");
    assert_contains(arcade_join(s.world, s.room, "Ada")->refusal, "away too long");
}

static void a_stand_in_cannot_bar_the_owner(void **state) {
    scene s = gather(*state, PHASE_LOBBY);
    visitor_drop(s.ada);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + MOMENT_MS);
    visitor_say(s.bob, "{'type':'kick','seat':0}");
    assert_sees(s.bob, "room.seats.1", "absent");
    assert_int_equal(arcade_join(s.world, s.room, "Ada")->ending, STILL_OPEN);
}

static void quick_match_passes_over_an_absent_owner(void **state) {
    scene s = gather(*state, PHASE_RESULT);
    visitor_drop(s.ada);
    room *other = quick_match(s.world, "Cy");
    assert_ptr_not_equal(other, s.room);
    assert_ptr_equal(quick_match(s.world, "Di"), other); /* Cy is on the way */
    scheduler_advance(s.world->clock, 20000);
    assert_ptr_not_equal(quick_match(s.world, "Ed"), other); /* and never came */
}

static room *open_and_desert(arcade *world, const char *address) {
    room *opened = arcade_open(world, &RACE_MODE, "Ada");
    visitor *ada = arcade_join(world, opened, "Ada");
    text_copy(opened->connections[0].last_address, NET_ADDRESS_SIZE, address);
    visitor_drop(ada);
    scheduler_advance(world->clock, 1);
    return opened;
}

static void one_address_keeps_only_so_many_rooms_waiting(void **state) {
    arcade *world = *state;
    directory_destroy(world->rooms);
    world->rooms = directory_create(&world->host, 100);
    for (int i = 0; i < DIRECTORY_AWAITED_PER_ADDRESS + 5; i++) {
        char address[NET_ADDRESS_SIZE];
        snprintf(address, sizeof address, "2001:db8::%d", i + 1);
        open_and_desert(world, address);
    }
    open_and_desert(world, "192.0.2.1");
    scheduler_advance(world->clock, SEAT_HOLD_MS + MOMENT_MS);
    assert_int_equal(directory_count(world->rooms), DIRECTORY_AWAITED_PER_ADDRESS + 1);
}

static void deserted_rooms_give_way_on_a_full_server(void **state) {
    arcade *world = *state;
    directory_destroy(world->rooms);
    world->rooms = directory_create(&world->host, 2);
    char oldest[ROOM_ID_SIZE];
    text_copy(oldest, sizeof oldest, room_id(open_and_desert(world, "192.0.2.1")));
    open_and_desert(world, "192.0.2.2");
    scheduler_advance(world->clock, SEAT_HOLD_MS + MOMENT_MS);
    arcade_open(world, &SOLO_MODE, "Cy");
    assert_int_equal(directory_count(world->rooms), 2);
    assert_null(directory_find(world->rooms, oldest));
}

static void a_kick_from_an_unlisted_room_changes_the_id_to_watch_by(void **state) {
    scene s = gather(*state, PHASE_LOBBY);
    visitor_say(s.ada, "{'type':'kick','seat':1}");
    assert_ptr_equal(directory_find_watched(s.world->rooms, room_id(s.room)), s.room);
    s.room->state.visibility = ROOM_UNLISTED;
    arcade_join(s.world, s.room, "Cy");
    visitor_say(s.ada, "{'type':'kick','seat':1}");
    visitor_say(s.ada, "{'type':'chat','text':'at last'}");
    assert_int_equal(s.ada->notes, 1);
    assert_int_equal(s.watcher->notes, 0);
    assert_null(directory_find_watched(s.world->rooms, room_id(s.room)));
    char watch_id[ROOM_WATCH_ID_SIZE];
    text_copy(watch_id, sizeof watch_id, visitor_sees(s.ada, "room.watch_id") + 1);
    assert_ptr_equal(directory_find_watched(s.world->rooms, watch_id), s.room);
    assert_null(strstr(visitor_sees(s.watcher, "room.watch_id"), watch_id));
}

static void pause_and_resume(visitor *who, int times) {
    for (int i = 0; i < times; i++) {
        visitor_say(who, "{'type':'pause','paused':true}");
        visitor_say(who, "{'type':'pause','paused':true}"); /* changes nothing, so is free */
        visitor_say(who, "{'type':'pause','paused':false}");
    }
}

static void a_fourth_pause_leaves_that_game_unranked(void **state) {
    arcade *world = *state;
    room *alone = arcade_open(world, &SOLO_MODE, "Ada");
    visitor *ada = arcade_join(world, alone, "Ada");
    pause_and_resume(ada, 3);
    assert_sees(ada, "room.pauses", "{'used':3,'allowed':3}");
    assert_sees(ada, "room.ranked", "true");
    pause_and_resume(ada, 1);
    visitor_hold(ada, "right");
    arcade_await(world, alone, PHASE_OVER);
    assert_false(world->saved[0].ranked);
    visitor_say(ada, "{'type':'retry'}");
    assert_sees(ada, "room.pauses.used", "0");
    assert_sees(ada, "room.ranked", "true");
}

static void lost_connections_have_an_allowance_of_their_own(void **state) {
    arcade *world = *state;
    room *alone = arcade_open(world, &SOLO_MODE, "Ada");
    visitor *ada = arcade_join(world, alone, "Ada");
    for (int outages = 1; outages <= 11; outages++) {
        visitor_drop(ada);
        ada = arcade_join(world, alone, "Ada");
        visitor_say(ada, "{'type':'pause','paused':false}");
        assert_sees(ada, "room.pauses.used", "0");
        assert_sees(ada, "room.ranked", outages <= 10 ? "true" : "false");
    }
}

#define room_test(test) cmocka_unit_test_setup_teardown(test, set_up, arcade_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        room_test(in_every_phase_one_can_leave_and_the_rest_play_again),
        room_test(in_every_phase_one_can_drop_and_come_back),
        room_test(a_newcomer_is_seated_only_between_games),
        room_test(the_last_one_left_wins_at_once),
        room_test(whoever_stayed_longer_wins_by_however_little),
        room_test(a_winner_who_leaves_early_keeps_the_lead_and_the_board),
        room_test(a_lapsed_seat_is_explained),
        room_test(a_waiting_room_outlasts_its_owner_by_a_quarter_of_an_hour),
        room_test(a_guest_stands_in_until_the_owner_is_back),
        room_test(guests_can_start_without_an_awaited_owner),
        room_test(a_stand_in_cannot_bar_the_owner),
        room_test(quick_match_passes_over_an_absent_owner),
        room_test(one_address_keeps_only_so_many_rooms_waiting),
        room_test(deserted_rooms_give_way_on_a_full_server),
        room_test(a_kick_from_an_unlisted_room_changes_the_id_to_watch_by),
        room_test(a_fourth_pause_leaves_that_game_unranked),
        room_test(lost_connections_have_an_allowance_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
