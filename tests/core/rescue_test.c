/* Where a lost game went wrong, and how attempts rank. Ticks are 100 ms. */
#include "core/match/rescue.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

static const char KEYS[] = "DiamondsRequired=1\nCaveTime=60\nTimeValue=0\nDiamondValue=10 10";

static played_match play(const char *mode, const char *const *rows, const char *const *moves) {
    int seats = 0;
    while (moves[seats])
        seats++;
    played_match played = match_begin(mode, seats, 0, (drawing){.rows = rows, .keys = KEYS});
    match_play(played.match, moves);
    assert_true(cc_match_over(played.match));
    return played;
}

/* Ends `played`. The seat is -1 if there is nothing to save. */
static cc_deciding_moment moment_of(played_match played) {
    const cc_match_setup *setup = cc_match_setup_of(played.match);
    cc_playback playback = {0};
    for (int seat = 0; seat < setup->seat_count; seat++)
        playback.moves[seat] = cc_match_moves(played.match, seat);
    cc_deciding_moment moment = {.seat = -1};
    cc_find_deciding_moment(setup, playback, cc_match_standings(played.match), &moment, NULL);
    match_end(&played);
    return moment;
}

static void expect_moment(played_match played, int seat, int32_t from_ms, const char *cause) {
    cc_deciding_moment moment = moment_of(played);
    assert_int_equal(moment.seat, seat);
    assert_int_equal(moment.from_ms, from_ms);
    assert_string_equal(cc_loss_cause_name(moment.cause), cause);
}

/* Whoever goes right and then down is crushed. */
#define TRAP ROWS("..r..", "dP.dX", ".....")

static void alone_it_is_the_death_or_the_last_diamond(void **state) {
    (void)state;
    expect_moment(play("solo", TRAP, ROWS(".99 r d .99")), 0, 6300, "death");
    expect_moment(play("solo", TRAP, ROWS(".99 r d .4 !")), 0, 6300, "death");
    expect_moment(play("solo", TRAP, ROWS(".99 l .9999")), 0, 6000, "stalled");
    expect_moment(play("solo", TRAP, ROWS(".99 l .200 k .99")), 0, 6000, "stalled");
    expect_moment(play("solo", TRAP, ROWS(".590 l .9999")), 0, 41100, "stalled");
}

static void against_rivals_it_is_when_the_runner_up_fell_behind_for_good(void **state) {
    (void)state;
    expect_moment(play("race", TRAP, ROWS(".9999", ".99 r3", ".150 r3")), 2, 6100, "overtaken");
    expect_moment(play("race", TRAP, ROWS(".20 L .200 r3", ".10 L .88 r d .9999")), 1, 6300,
                  "death");
    expect_moment(play("versus", ROWS("d1W2ddX"), ROWS(".10 l .9999", ".98 r3")), 0, 6000,
                  "overtaken");
}

static void a_team_can_be_saved_only_if_nobody_got_out(void **state) {
    (void)state;
    expect_moment(play("coop", ROWS("d1W2dX"), ROWS("!", ".99 r .9999")), 1, 6000, "stalled");
    assert_int_equal(moment_of(play("coop", ROWS("d1W2dX"), ROWS(".9999", ".9 r2"))).seat, -1);
}

static void a_win_a_draw_and_a_walkout_have_no_moment(void **state) {
    (void)state;
    assert_int_equal(moment_of(play("solo", TRAP, ROWS(".9 r3"))).seat, -1);
    assert_int_equal(moment_of(play("solo", TRAP, ROWS(".9 l !"))).seat, -1);
    assert_int_equal(moment_of(play("race", TRAP, ROWS(".9 r3", ".9 r3"))).seat, -1);
    assert_int_equal(moment_of(play("race", TRAP, ROWS(".9 !", ".99"))).seat, -1);
}

/* The first seat's `attempts` are in order of rank, and the first `saves` of them save the game. */
static void expect_order(const char *mode, const char *const *rows, const char *other, int saves,
                         const char *const *attempts) {
    int64_t cost_before = INT64_MIN;
    for (int i = 0; attempts[i]; i++) {
        played_match played = play(mode, rows, ROWS(attempts[i], other));
        cc_rescue_result result = cc_judge_rescue(played.match, 0);
        assert_int_equal(result.saved, i < saves);
        assert_true(result.cost > cost_before);
        cost_before = result.cost;
        match_end(&played);
    }
}

static void saves_rank_first_and_then_the_nearest_misses(void **state) {
    (void)state;
    expect_order("race", TRAP, ".50 r3", 2,
                 ROWS(".9 r3", ".49 r3", ".50 r3", ".99 r3", ".9 l .9999", ".9999"));
    expect_order("versus", ROWS("Xddd1W2dX"), ".50 r2", 2,
                 ROWS(".9 l4", ".9 l2 .9999", ".9 l .9999", ".9999"));
    expect_order("coop", ROWS("X1Wd2"), ".9 l .9999", 2, ROWS(".20 l", ".30 l", ".9999"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alone_it_is_the_death_or_the_last_diamond),
        cmocka_unit_test(against_rivals_it_is_when_the_runner_up_fell_behind_for_good),
        cmocka_unit_test(a_team_can_be_saved_only_if_nobody_got_out),
        cmocka_unit_test(a_win_a_draw_and_a_walkout_have_no_moment),
        cmocka_unit_test(saves_rank_first_and_then_the_nearest_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
