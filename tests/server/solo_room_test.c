#include "server/room/modes/rerun.h"
#include "server/room/modes/solo.h"
#include "server/room/seats.h"
#include "tests/support/arcade.h"
#include "tests/support/corridors.h"

#define BONUS                                                                                      \
    CORRIDOR_WITH("Bonus", "Intermission=true\nIntermissionProperties.rewardlife=true\n", "")

static const char RUN[] =
    CORRIDOR_SET("Lives=2 9\nBonusLife=30\n", CORRIDOR("One") BONUS CORRIDOR("Three"));

typedef struct {
    arcade *world;
    room *room;
    visitor *ada;
} scene;

static scene begin(void **state, const room_mode *mode) {
    arcade *world = *state;
    arcade_add_set(world, "run", RUN);
    room *opened = arcade_open(world, mode, "Ada");
    return (scene){world, opened, arcade_join(world, opened, "Ada")};
}

static void win(scene s) {
    arcade_await(s.world, s.room, PHASE_PLAYING);
    visitor_hold(s.ada, "right");
    arcade_await(s.world, s.room, PHASE_RESULT);
    visitor_release(s.ada);
}

static void die(scene s) {
    arcade_await(s.world, s.room, PHASE_PLAYING);
    scheduler_advance(s.world->clock, 1000);
    visitor_hold(s.ada, "give_up");
    arcade_await(s.world, s.room, PHASE_RESULT);
}

static uint32_t tick_of(const visitor *who) {
    return cc_mirror_scene(who->mirror, 0)->tick;
}

static void a_run_goes_through_the_set_and_earns_lives(void **state) {
    scene s = begin(state, &SOLO_MODE);
    win(s);
    assert_sees(s.ada, "room.run.outcome", "'exited'");
    assert_sees(s.ada, "room.run.score", "10");
    assert_sees(s.ada, "room.run.lives", "2");
    win(s);
    assert_sees(s.ada, "room.cave.name", "'Bonus'");
    assert_sees(s.ada, "room.run.lives", "3"); /* the intermission's reward */
    win(s);
    assert_sees(s.ada, "room.run.lives", "4"); /* 30 points */
    arcade_await(s.world, s.room, PHASE_OVER);
    assert_sees(s.ada, "room.run.outcome", "'completed'");
    assert_int_equal(s.world->saved_count, 3);
    assert_int_equal(s.world->saved[0].unlocked_cave, 2);
    assert_true(s.world->saved[0].ranked);
}

static void the_last_life_ends_the_run_and_retry_starts_another(void **state) {
    scene s = begin(state, &SOLO_MODE);
    die(s);
    assert_sees(s.ada, "room.run.lives", "1");
    die(s);
    arcade_await(s.world, s.room, PHASE_OVER);
    assert_sees(s.ada, "room.run.outcome", "'game_over'");
    visitor_say(s.ada, "{'type':'retry'}");
    assert_sees(s.ada, "room.phase", "'playing'");
    assert_sees(s.ada, "room.run.lives", "2");
}

static void a_self_paced_win_waits_and_can_be_played_again_for_no_gain(void **state) {
    scene s = begin(state, &SOLO_MODE);
    visitor_say(s.ada, "{'type':'self_paced'}");
    win(s);
    scheduler_advance(s.world->clock, 60000);
    assert_sees(s.ada, "room.phase", "'result'");
    visitor_say(s.ada, "{'type':'continue'}");
    for (int i = 0; i < 3; i++) {
        win(s);
        assert_sees(s.ada, "room.run.score", "20");
        assert_sees(s.ada, "room.run.lives", "3"); /* the intermission's reward, once */
        visitor_say(s.ada, "{'type':'again'}");
        assert_sees(s.ada, "room.cave.name", "'Bonus'");
    }
    assert_int_equal(s.world->saved_count, 4);
}

static void a_self_paced_loss_is_followed_by_the_next_try_at_once(void **state) {
    scene s = begin(state, &SOLO_MODE);
    visitor_say(s.ada, "{'type':'self_paced'}");
    die(s);
    scheduler_advance(s.world->clock, 200);
    assert_sees(s.ada, "room.phase", "'playing'");
    assert_sees(s.ada, "room.run.lives", "1");
}

static void losing_an_intermission_is_free(void **state) {
    scene s = begin(state, &SOLO_MODE);
    win(s);
    die(s);
    visitor_say(s.ada, "{'type':'continue'}");
    assert_sees(s.ada, "room.cave.name", "'Three'");
    assert_sees(s.ada, "room.run.lives", "2");
}

static void retry_is_instant_and_costs_a_life_only_once_begun(void **state) {
    scene s = begin(state, &SOLO_MODE);
    scheduler_advance(s.world->clock, 1000);
    visitor_say(s.ada, "{'type':'retry'}");
    assert_sees(s.ada, "room.run.lives", "2");
    visitor_hold(s.ada, "down");
    scheduler_advance(s.world->clock, 1000);
    visitor_say(s.ada, "{'type':'retry'}");
    assert_sees(s.ada, "room.run.lives", "1");
    assert_sees(s.ada, "room.phase", "'playing'");
    assert_int_equal(tick_of(s.ada), 0);
}

static void ticks_keep_absolute_deadlines_through_short_stalls(void **state) {
    scene s = begin(state, &SOLO_MODE);
    for (int i = 0; i < 500; i++) {
        scheduler_stall(s.world->clock, 137);
        scheduler_advance(s.world->clock, 63);
    }
    assert_int_equal(tick_of(s.ada), 1000);
}

static void catching_up_after_a_long_stall_is_bounded(void **state) {
    scene s = begin(state, &SOLO_MODE);
    scheduler_stall(s.world->clock, 10000);
    scheduler_advance(s.world->clock, 0);
    assert_int_equal(tick_of(s.ada), 4);
    assert_sees(s.ada, "room.started_ms", "9600");
    scheduler_advance(s.world->clock, 1000);
    assert_int_equal(tick_of(s.ada), 14);
}

static void a_pause_stops_the_clock(void **state) {
    scene s = begin(state, &SOLO_MODE);
    scheduler_advance(s.world->clock, 550);
    visitor_say(s.ada, "{'type':'pause','paused':true}");
    scheduler_advance(s.world->clock, 20000);
    visitor_say(s.ada, "{'type':'pause','paused':false}");
    scheduler_advance(s.world->clock, 49);
    assert_int_equal(tick_of(s.ada), 5);
    scheduler_advance(s.world->clock, 1);
    assert_int_equal(tick_of(s.ada), 6);
}

static void a_dropped_player_comes_back_to_a_paused_game_with_no_key_down(void **state) {
    scene s = begin(state, &SOLO_MODE);
    visitor_hold(s.ada, "right");
    scheduler_advance(s.world->clock, 900);
    int x = cc_mirror_scene(s.ada->mirror, 0)->actors[0].x;
    assert_true(x > 1);
    visitor_drop(s.ada);
    scheduler_advance(s.world->clock, SEAT_HOLD_MS - 1000);
    visitor *back = arcade_join(s.world, s.room, "Ada");
    assert_sees(back, "room.paused", "true");
    visitor_say(back, "{'type':'pause','paused':false}");
    scheduler_advance(s.world->clock, 1000);
    assert_int_equal(cc_mirror_scene(back->mirror, 0)->actors[0].x, x);
}

static void rooms_go_when_their_player_stays_away_or_idle(void **state) {
    scene s = begin(state, &SOLO_MODE);
    arcade_open(s.world, &SOLO_MODE, "NeverCame");
    visitor_say(s.ada, "{'type':'pause','paused':true}");
    scheduler_advance(s.world->clock, SEAT_HOLD_MS + 1000);
    assert_int_equal(directory_count(s.world->rooms), 1);
    scheduler_advance(s.world->clock, 30 * 60 * 1000);
    assert_int_equal(directory_count(s.world->rooms), 0);
    assert_int_equal(s.ada->ending, NET_NO_ROOM);
}

static void only_the_seats_token_takes_it_over(void **state) {
    scene s = begin(state, &SOLO_MODE);
    assert_int_equal(arcade_join(s.world, s.room, "Eve")->ending, NET_FULL);
    assert_int_equal(s.ada->ending, STILL_OPEN);
    assert_int_equal(arcade_join(s.world, s.room, "Ada")->ending, STILL_OPEN);
    assert_int_equal(s.ada->ending, NET_REPLACED);
}

static void a_key_out_of_sequence_closes_the_link(void **state) {
    scene s = begin(state, &SOLO_MODE);
    visitor_say(s.ada, "{'type':'key','seq':2,'key':'up','state':'pressed'}");
    assert_int_equal(s.ada->ending, NET_MALFORMED);
    assert_string_equal(s.ada->refusal, "\"seq\" must be 1");
}

static void the_room_says_whether_the_game_was_saved(void **state) {
    scene s = begin(state, &SOLO_MODE);
    win(s);
    assert_sees(s.ada, "room.match.saved", "'pending'");
    directory_report_saved(s.world->rooms, s.room->state.id, s.world->saved[0].round, NULL,
                           "disk full");
    assert_sees(s.ada, "room.match", "{'id':null,'saved':'no','error':'disk full'}");
    win(s);
    directory_report_saved(s.world->rooms, s.room->state.id, s.world->saved[0].round, "stale",
                           NULL);
    directory_report_saved(s.world->rooms, s.room->state.id, s.world->saved[1].round, "7", NULL);
    assert_sees(s.ada, "room.match", "{'id':'7','saved':'yes','error':null}");
}

static void a_speedrun_counts_every_attempt_and_must_win_every_cave(void **state) {
    scene s = begin(state, &SPEEDRUN_MODE);
    win(s);
    die(s);
    win(s);
    assert_sees(s.ada, "room.cave.name", "'Bonus'");
    assert_sees(s.ada, "room.run.lives", "null");
    win(s);
    int64_t total_ms = 0;
    for (int i = 0; i < 4; i++)
        total_ms += s.world->saved[i].standings[0].time_ms;
    assert_int_equal(s.world->saved[2].speedrun_ms, 0);
    assert_int_equal(s.world->saved[3].speedrun_ms, total_ms);
}

static scene begin_rerun(void **state, rerun_details details) {
    arcade *world = *state;
    arcade_add_set(world, "run", RUN);
    game_script script = {.rules = cc_mode_find("solo"), .level = 1, .seed = 77, .seat_count = 1};
    assert_ok(cc_moves_parse(&script.moves[0], ".10 r3 d2 .50", NULL));
    details.script = &script;
    details.match_id = "42";
    player owner = arcade_player("Ada");
    cave_ref cave = catalog_cave(catalog_at(world->catalog, 0), 1);
    room_options options = {
        .mode = &RERUN_MODE, .owner = &owner, .cave = &cave, .level = 1, .details = &details};
    room *opened;
    assert_ok(directory_open(world->rooms, &options, &opened, NULL));
    cc_moves_free(&script.moves[0]);
    return (scene){world, opened, arcade_join(world, opened, "Ada")};
}

static void taking_over_starts_paused_at_that_moment_and_is_unranked(void **state) {
    scene s = begin_rerun(state, (rerun_details){.take_over = true, .time_ms = 1300});
    scheduler_advance(s.world->clock, 5000);
    assert_int_equal(tick_of(s.ada), 13);
    assert_int_equal(cc_mirror_scene(s.ada->mirror, 0)->actors[0].x, 4);
    visitor_say(s.ada, "{'type':'pause','paused':false}");
    visitor_hold(s.ada, "right");
    arcade_await(s.world, s.room, PHASE_OVER);
    assert_int_equal(s.world->saved[0].standings[0].status, CC_SEAT_EXITED);
    assert_false(s.world->saved[0].ranked);
}

static void a_ghost_race_uses_the_ghosts_seed(void **state) {
    scene s = begin_rerun(state, (rerun_details){0});
    assert_sees(s.ada, "room.run.ghost", "'42'");
    assert_int_equal(cc_match_setup_of(game_match(s.room->game))->seed, 77);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arcade_test(a_run_goes_through_the_set_and_earns_lives),
        arcade_test(the_last_life_ends_the_run_and_retry_starts_another),
        arcade_test(a_self_paced_win_waits_and_can_be_played_again_for_no_gain),
        arcade_test(a_self_paced_loss_is_followed_by_the_next_try_at_once),
        arcade_test(losing_an_intermission_is_free),
        arcade_test(retry_is_instant_and_costs_a_life_only_once_begun),
        arcade_test(ticks_keep_absolute_deadlines_through_short_stalls),
        arcade_test(catching_up_after_a_long_stall_is_bounded),
        arcade_test(a_pause_stops_the_clock),
        arcade_test(a_dropped_player_comes_back_to_a_paused_game_with_no_key_down),
        arcade_test(rooms_go_when_their_player_stays_away_or_idle),
        arcade_test(only_the_seats_token_takes_it_over),
        arcade_test(a_key_out_of_sequence_closes_the_link),
        arcade_test(the_room_says_whether_the_game_was_saved),
        arcade_test(a_speedrun_counts_every_attempt_and_must_win_every_cave),
        arcade_test(taking_over_starts_paused_at_that_moment_and_is_unranked),
        arcade_test(a_ghost_race_uses_the_ghosts_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
