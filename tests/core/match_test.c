/* How each mode ends and is ranked. Ticks are 100 ms, and players from an inbox act from tick 5. */
#include "core/match/playback.h"
#include "core/rules/sim.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

static const char KEYS[] = "DiamondsRequired=1\nCaveTime=100\nTimeValue=0\nDiamondValue=10 10";

static played_match play_under(int rules_version, const char *mode, const char *row,
                               const char *const *moves) {
    int seats = 0;
    while (moves[seats])
        seats++;
    cc_match_setup setup = {cc_mode_find(mode), .level = 1, .seat_count = seats,
                            .rules_version = rules_version};
    played_match played = match_begin_with(setup, (drawing){.rows = ROWS(row), .keys = KEYS});
    match_play(played.match, moves);
    return played;
}

static played_match play(const char *mode, const char *row, const char *const *moves) {
    return play_under(0, mode, row, moves);
}

static void expect_seat(played_match played, int seat, int rank, cc_seat_status status,
                        int32_t time_ms) {
    const cc_standing *standing = &cc_match_standings(played.match)[seat];
    assert_string_equal(cc_seat_status_name(standing->status), cc_seat_status_name(status));
    assert_int_equal(standing->rank, rank);
    assert_int_equal(standing->time_ms, time_ms);
}

static void expect_solo(const char *moves, cc_seat_status status, int32_t time_ms) {
    played_match played = play("solo", "PdX", ROWS(moves));
    assert_true(cc_match_over(played.match));
    expect_seat(played, 0, 1, status, time_ms);
    match_end(&played);
}

static void solo_ends_at_the_exit_after_death_on_timeout_or_by_retiring(void **state) {
    (void)state;
    expect_solo(".5 r9", CC_SEAT_EXITED, 700);
    expect_solo(".5 k .99", CC_SEAT_DEAD, 2100);
    expect_solo(".9999", CC_SEAT_TIMEOUT, 100100);
    expect_solo(".2 ! .9", CC_SEAT_RETIRED, 300);
}

static void a_cave_that_never_hatches_still_ends(void **state) {
    (void)state;
    played_match played =
        match_begin("solo", 1, 0, (drawing){ROWS("P"), .keys = "HatchingDelay=0\nFrameTime=500"});
    match_play(played.match, ROWS(".99999"));
    expect_seat(played, 0, 1, CC_SEAT_TIMEOUT, CC_MAX_MATCH_MS);
    match_end(&played);
}

static void a_race_is_ranked_by_time_and_then_diamonds(void **state) {
    (void)state;
    played_match played =
        play("race", "dPdX", ROWS(".7 r2", ".5 L r2", ".6 r2", ".5 r2", ".5 r2", ".4 !"));
    assert_true(cc_match_over(played.match));
    expect_seat(played, 0, 5, CC_SEAT_EXITED, 900);
    expect_seat(played, 1, 3, CC_SEAT_EXITED, 800);
    expect_seat(played, 2, 4, CC_SEAT_EXITED, 800);
    expect_seat(played, 3, 1, CC_SEAT_EXITED, 700);
    expect_seat(played, 4, 1, CC_SEAT_EXITED, 700);
    expect_seat(played, 5, 6, CC_SEAT_RETIRED, 500);
    match_end(&played);
}

static void mid_race_the_nearest_to_an_open_exit_leads(void **state) {
    (void)state;
    played_match played = play("race", "ddPd..X", ROWS(".7", ".5 l2", ".5 r2"));
    expect_seat(played, 0, 3, CC_SEAT_PLAYING, 0);
    expect_seat(played, 1, 2, CC_SEAT_PLAYING, 0);
    expect_seat(played, 2, 1, CC_SEAT_PLAYING, 0);
    match_end(&played);
}

static void dying_restarts_a_board_while_the_time_runs_on(void **state) {
    (void)state;
    played_match played = play("race", "PdX", ROWS(".5 R k .7", ".14"));
    assert_int_equal(cc_match_standings(played.match)[0].diamonds, 1);
    assert_true(cc_match_step(played.match, (cc_input[2]){0})->restarted);
    assert_int_equal(cc_match_scene(played.match, 0)->tick, 0);
    assert_int_equal(cc_match_standings(played.match)[0].diamonds, 0);
    match_play(played.match, ROWS(".5 r2", "r2"));
    expect_seat(played, 0, 2, CC_SEAT_EXITED, 2200);
    assert_int_equal(cc_match_standings(played.match)[0].deaths, 1);
    match_end(&played);
}

static void a_race_closes_after_the_first_exit_or_at_twice_the_cave_time(void **state) {
    (void)state;
    played_match played = play("race", "PdX", ROWS(".5 r2", ".5 r .9999", ".9999"));
    expect_seat(played, 1, 2, CC_SEAT_TIMEOUT, 30700);
    expect_seat(played, 2, 3, CC_SEAT_TIMEOUT, 30700);
    match_end(&played);
    played = play("race", "PdX", ROWS(".9999", ".9999"));
    expect_seat(played, 0, 1, CC_SEAT_TIMEOUT, 200000);
    match_end(&played);
}

static void coop_shares_the_quota_and_the_rank(void **state) {
    (void)state;
    played_match played = play("coop", "dPXP", ROWS(".4 L .9999", ".5 l"));
    expect_seat(played, 1, 1, CC_SEAT_EXITED, 600);
    expect_seat(played, 0, 1, CC_SEAT_TIMEOUT, 30600);
    match_end(&played);
}

static void a_doomed_team_does_not_respawn(void **state) {
    (void)state;
    played_match played = play("coop", "P...P...FQ", ROWS(".99", ".99"));
    assert_true(cc_match_over(played.match));
    expect_seat(played, 0, 1, CC_SEAT_DEAD, 1100);
    match_end(&played);
}

static void versus_goes_to_the_most_diamonds_whoever_leaves_first(void **state) {
    (void)state;
    played_match played = play("versus", "ddPXPd", ROWS(".4 l2 .9999", ".4 R l"));
    expect_seat(played, 0, 1, CC_SEAT_TIMEOUT, 10600);
    expect_seat(played, 1, 2, CC_SEAT_EXITED, 600);
    match_end(&played);
}

static void expect_lead(const char *mode, const char *row, const char *const *moves,
                        cc_lead wanted) {
    played_match played = play(mode, row, moves);
    cc_lead lead = cc_match_lead(played.match);
    assert_int_equal(lead.by, wanted.by);
    assert_int_equal(lead.seat, wanted.seat);
    assert_int_equal(lead.over, wanted.over);
    assert_int_equal(lead.margin, wanted.margin);
    match_end(&played);
}

static void a_lead_is_the_first_thing_that_the_leader_has_more_of(void **state) {
    (void)state;
    const char *lane = "Pd   X";
    expect_lead("race", lane, ROWS(".9", ".9"), (cc_lead){0});
    expect_lead("race", lane, ROWS(".9", ".5 r .3"), (cc_lead){CC_LEAD_QUOTA, 1, 0, 0});
    expect_lead("race", lane, ROWS(".5 r4", ".5 r .3"), (cc_lead){CC_LEAD_CELLS, 0, 1, 3});
    expect_lead("race", lane, ROWS(".5 r5", ".5 r .9"), (cc_lead){CC_LEAD_EXIT, 0, 1, 0});
    expect_lead("race", lane, ROWS(".8 r5", ".5 r5"), (cc_lead){CC_LEAD_TIME_MS, 1, 0, 300});
    expect_lead("race", lane, ROWS(".5 r5", ".5 r5", ".20"), (cc_lead){0});
    expect_lead("race", lane, ROWS(".5 r !", ".9"), (cc_lead){CC_LEAD_STAYED, 1, 0, 0});
    expect_lead("versus", "dddPXPd", ROWS(".4 l3", ".4 R .2"),
                (cc_lead){CC_LEAD_DIAMONDS, 0, 1, 2});
    expect_lead("coop", "dddPXPd", ROWS(".4 l3", ".7"), (cc_lead){0});
    expect_lead("solo", lane, ROWS(".5 r"), (cc_lead){0});
}

static void under_rules_1_the_last_one_left_plays_on_and_leavers_rank_by_merit(void **state) {
    (void)state;
    played_match played = play_under(1, "versus", "dP.P", ROWS(".4 l !", ".9"));
    expect_seat(played, 0, 2, CC_SEAT_RETIRED, 600);
    expect_seat(played, 1, 1, CC_SEAT_PLAYING, 0);
    match_play(played.match, ROWS("", "!"));
    assert_true(cc_match_over(played.match));
    expect_seat(played, 0, 1, CC_SEAT_RETIRED, 600);
    match_end(&played);
}

static void the_last_one_left_wins_at_once(void **state) {
    (void)state;
    for (const char *const *mode = ROWS("race", "versus"); *mode; mode++) {
        played_match played = play(*mode, "dP.P.P", ROWS(".4 l2 !", ".8 !", ".99"));
        assert_true(cc_match_over(played.match));
        expect_seat(played, 0, 3, CC_SEAT_RETIRED, 700);
        expect_seat(played, 1, 2, CC_SEAT_RETIRED, 900);
        expect_seat(played, 2, 1, CC_SEAT_UNOPPOSED, 900);
        match_end(&played);
    }
}

static void those_who_leave_together_rank_by_merit(void **state) {
    (void)state;
    played_match played = play("race", "dP.X", ROWS(".5 l !", ".6 !"));
    expect_seat(played, 0, 1, CC_SEAT_RETIRED, 700);
    expect_seat(played, 1, 2, CC_SEAT_RETIRED, 700);
    match_end(&played);
}

static void play_goes_on_in_coop_and_against_someone_who_has_finished(void **state) {
    (void)state;
    played_match played = play("coop", "dP.P", ROWS("!", ".9"));
    expect_seat(played, 1, 1, CC_SEAT_PLAYING, 0);
    match_end(&played);
    played = play("race", "PdX", ROWS(".5 r2", ".8 !", ".20"));
    expect_seat(played, 2, 2, CC_SEAT_PLAYING, 0);
    match_end(&played);
}

static void every_released_version_of_the_rules_is_accepted(void **state) {
    (void)state;
    assert_true(cc_rules_released(1) && cc_rules_released(CC_RULES_VERSION));
    assert_false(cc_rules_released(0) || cc_rules_released(CC_RULES_VERSION + 1));
    cc_match_setup setup = {cc_mode_find("expedition"), .level = 1, .seat_count = 1,
                            .rules_version = 1};
    assert_ok(cc_match_check(&setup, NULL));
    setup.rules_version = CC_RULES_VERSION + 1;
    assert_int_equal(cc_match_check(&setup, NULL), CC_UNSUPPORTED);
    played_match played = play("solo", "P", ROWS(""));
    assert_int_equal(cc_match_setup_of(played.match)->rules_version, CC_RULES_VERSION);
    match_end(&played);
}

static void recorded_inputs_play_back_to_any_moment(void **state) {
    (void)state;
    played_match live = play("race", "Pd..X", ROWS(".5 r k .20 r4", ".9 r4"));
    played_match again = play("race", "Pd..X", ROWS("", ""));
    cc_playback playback = {
        .moves = {cc_match_moves(live.match, 0), cc_match_moves(live.match, 1)}};
    cc_playback_seek(&playback, again.match, 1050);
    assert_int_equal(cc_match_time_ms(again.match), 1000);
    assert_int_not_equal(cc_match_digest(again.match), cc_match_digest(live.match));
    cc_playback_seek(&playback, again.match, CC_MAX_MATCH_MS);
    assert_true(cc_match_over(again.match));
    assert_int_equal(cc_match_digest(again.match), cc_match_digest(live.match));
    match_end(&live);
    match_end(&again);
}

static void a_mode_refuses_the_wrong_number_of_seats(void **state) {
    (void)state;
    cc_match *match;
    cc_error err;
    cc_match_setup setup = {.mode = cc_mode_find("race"), .seat_count = 1};
    assert_int_equal(cc_match_create(&setup, &match, &err), CC_INVALID);
    assert_contains(err.message, "2 to 8");
    assert_null(cc_mode_find("tag"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solo_ends_at_the_exit_after_death_on_timeout_or_by_retiring),
        cmocka_unit_test(a_cave_that_never_hatches_still_ends),
        cmocka_unit_test(a_race_is_ranked_by_time_and_then_diamonds),
        cmocka_unit_test(mid_race_the_nearest_to_an_open_exit_leads),
        cmocka_unit_test(dying_restarts_a_board_while_the_time_runs_on),
        cmocka_unit_test(a_race_closes_after_the_first_exit_or_at_twice_the_cave_time),
        cmocka_unit_test(coop_shares_the_quota_and_the_rank),
        cmocka_unit_test(a_doomed_team_does_not_respawn),
        cmocka_unit_test(versus_goes_to_the_most_diamonds_whoever_leaves_first),
        cmocka_unit_test(a_lead_is_the_first_thing_that_the_leader_has_more_of),
        cmocka_unit_test(under_rules_1_the_last_one_left_plays_on_and_leavers_rank_by_merit),
        cmocka_unit_test(the_last_one_left_wins_at_once),
        cmocka_unit_test(those_who_leave_together_rank_by_merit),
        cmocka_unit_test(play_goes_on_in_coop_and_against_someone_who_has_finished),
        cmocka_unit_test(every_released_version_of_the_rules_is_accepted),
        cmocka_unit_test(recorded_inputs_play_back_to_any_moment),
        cmocka_unit_test(a_mode_refuses_the_wrong_number_of_seats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
