/* Shared caves. Digits are players. Every contest is played with the seats in every rotation, as
 * drawn and mirrored, and must come out the same. */
#include <string.h>

#include "core/rules/sim.h"
#include "tests/support/played_match.h"
#include "tests/support/test.h"

typedef struct {
    const char *keys, *legend;
    const char *const *moves; /* by digit, from the first tick in which the players can act */
    const char *const *rows;  /* before and after */
    int diamonds[3], scores[3], kills[3];
    int quota_met;
} contest;

static int seat_of_digit(const cc_scene *scene, const char *picture, int digit) {
    int offset = strchr(picture, '1' + digit) - picture;
    for (int seat = 0; seat < scene->actor_count; seat++)
        if (scene->actors[seat].y * (scene->width + 1) + scene->actors[seat].x == offset)
            return seat;
    fail_msg("nobody starts at %d", digit + 1);
    return 0;
}

static void write_moves(const char *moves, bool mirrored, cc_buffer *out) {
    static const char SIDES[] = "lrLR", MIRRORED[] = "rlRL";
    cc_buffer_printf(out, ".4 ");
    for (; *moves; moves++) {
        const char *side = strchr(SIDES, *moves);
        cc_buffer_byte(out, side && mirrored ? MIRRORED[side - SIDES] : *moves);
    }
}

static void expect_outcome(const contest *test, const cc_match *match, const int *seats,
                           drawing after) {
    const cc_scene *scene = cc_match_scene(match, 0);
    cc_buffer actual = {0}, expected = {0};
    sim_text((const cc_sim *)cc_match_board(match, 0), test->legend, &actual);
    for (int digit = 0; digit < scene->actor_count; digit++) {
        const cc_actor *actor = &scene->actors[seats[digit]];
        const cc_standing *standing = &cc_match_standings(match)[seats[digit]];
        uint8_t *drawn = &actual.bytes[actor->y * (scene->width + 1) + actor->x];
        *drawn = *drawn == '@' ? '1' + digit : *drawn;
        assert_int_equal(standing->diamonds, test->diamonds[digit]);
        assert_int_equal(standing->score, test->scores[digit]);
        assert_int_equal(standing->kills, test->kills[digit]);
    }
    drawing_text(after, &expected);
    expect_same_picture(&actual, &expected);
    assert_int_equal(scene->counters[CC_COUNTER_DIAMONDS], test->quota_met);
}

static void play_variant(const contest *test, int players, uint32_t seed, bool mirrored) {
    drawing picture = {.rows = test->rows,
                       .keys = test->keys,
                       .legend = test->legend,
                       .columns = 2,
                       .mirrored = mirrored};
    played_match played = match_begin("versus", players, seed, picture);
    cc_buffer before = {0}, moves[3] = {0};
    const char *by_seat[4] = {0};
    int seats[3] = {0};
    drawing_text(picture, &before);
    for (int digit = 0; digit < players; digit++) {
        seats[digit] =
            seat_of_digit(cc_match_scene(played.match, 0), cc_buffer_text(&before), digit);
        write_moves(test->moves[digit], mirrored, &moves[digit]);
        by_seat[seats[digit]] = cc_buffer_text(&moves[digit]);
    }
    match_play(played.match, by_seat);
    picture.column = 1;
    expect_outcome(test, played.match, seats, picture);
    for (int digit = 0; digit < players; digit++)
        cc_buffer_free(&moves[digit]);
    cc_buffer_free(&before);
    match_end(&played);
}

static void expect(contest test) {
    int players = test.moves[2] ? 3 : 2;
    for (int seed = 0; seed < players; seed++) {
        play_variant(&test, players, seed, false);
        play_variant(&test, players, seed, true);
    }
}

// clang-format off
static void nobody_gets_a_contested_cell(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("1.2", "1.2")});
    expect((contest){.moves = ROWS("d", "l", "u"), .rows = ROWS("1.", "1.",
                                                                " 2", " 2",
                                                                "3.", "3.")});
    expect((contest){.moves = ROWS("R", "l"), .rows = ROWS("1.2", "1.2")});
}

static void a_cell_is_free_only_in_the_tick_after_someone_leaves_it(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r", "r"), .rows = ROWS("12.", "1 2")});
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("12", "12")});
}

static void a_contested_diamond_goes_to_both_and_counts_once_for_the_quota(void **state) {
    (void)state;
    expect((contest){.keys = "DiamondValue=10 99", .moves = ROWS("r", "L"),
                     .rows = ROWS("1d2", "1 2"),
                     .diamonds = {1, 1}, .scores = {10, 10}, .quota_met = 1});
}

static void diamonds_of_one_tick_have_one_value(void **state) {
    (void)state;
    expect((contest){.keys = "DiamondsRequired=1\nDiamondValue=10 25", .moves = ROWS("r2", "l ."),
                     .rows = ROWS("1ddd2", "  12 "),
                     .diamonds = {2, 1}, .scores = {35, 10}, .quota_met = 3});
}

static void a_push_needs_the_cell_beyond_to_itself(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("1r 2", "1r 2")});
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("1r r2", "1r r2")});
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("1r2", "1r2")});
    expect((contest){.moves = ROWS("r", "l"), .rows = ROWS("1r  r2", " 1rr2 ")});
}

static void the_exit_takes_everyone_and_stays_open(void **state) {
    (void)state;
    expect((contest){.keys = "CaveTime=10", .moves = ROWS("r", "l", "."),
                     .rows = ROWS("1Y2.3", " Y .3"), .scores = {10, 10}});
}

static void whoever_digs_under_a_boulder_is_credited(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("R .3", ".4"), .rows = ROWS(".r.", ". .",
                                                               "1..", "1 .",
                                                               ". .", "***",
                                                               ".2.", "***"), .kills = {1, 0}});
}

static void whoever_pushes_a_boulder_is_credited(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("R .3", ".4"), .rows = ROWS("1r .", "1  .",
                                                               ".. .", ".. .",
                                                               ".. .", ".***",
                                                               "..2.", ".***"), .kills = {1, 0}});
}

static void credit_runs_through_a_chain_of_boulders(void **state) {
    (void)state;
    /* The upper boulder follows the lower one, and rolls off it. */
    expect((contest){.moves = ROWS("R .9", ".10"), .rows = ROWS("..r..", ".. ..",
                                                                "..r..", ".. ..",
                                                                ".1...", ".1 ..",
                                                                "..  .", "..  .",
                                                                "..  .", "..r .",
                                                                "... .", "... .",
                                                                "... .", "..***",
                                                                "...2.", "..***"), .kills = {1, 0}});
}

static void crushing_a_fly_beside_a_rival_is_credited(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("R l .", ".3"), .rows = ROWS("..r.", ".. .",
                                                                ".1..", "1***",
                                                                "..Q.", ".***",
                                                                "...2", ".***"), .kills = {1, 0}});
}

static void crushing_yourself_is_no_kill(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("d .2", ".3"), .rows = ROWS("r..2", " ..2",
                                                               "1...", "**..",
                                                               "....", "**..")});
}

static void the_dead_return_at_their_start_and_the_retired_vanish(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r2 k .24", "! .26", ".27"), .rows = ROWS("1...2W3", "1  . W3")});
}

static void keys_are_shared_and_doors_opened_together_all_open(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r .", ". l"), .legend = "k=KEY1 K=DOOR1",
                     .rows = ROWS("1kWK2", " 1W2 ")});
    expect((contest){.moves = ROWS("r3", ". l2"), .legend = "k=KEY1 K=DOOR1",
                     .rows = ROWS("1kKKWKK2", "  1KWK2 ")});
}

static void two_who_reach_for_one_thing_get_nothing(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r", "l"), .legend = "B=BOMB",
                     .rows = ROWS("1B2", "1B2")});
    expect((contest){.moves = ROWS("R", "D"), .legend = "B=SOKOBANBOX",
                     .rows = ROWS("W2W", "W2W",
                                  "1B ", "1B ",
                                  "W W", "W W")});
}

static void a_switch_thrown_by_two_at_once_flips_once(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r .2", "l .2"), .legend = "S=REPLICATORSWITCH &=REPLICATOR",
                     .keys = "ReplicatorActive=false\nReplicatorDelayFrame=0",
                     .rows = ROWS("1S2d", "1S2d",
                                  "WWW&", "WWW&",
                                  "WWW ", "WWWd")});
}

static void gravity_stays_if_two_throw_it_different_ways(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("d .12", "u .12"), .legend = "G=GRAVITY_SWITCH",
                     .keys = "GravitationSwitchActive=true\nGravitationChangeDelay=1",
                     .rows = ROWS("1W ", "1W ",
                                  "GWr", "GWr",
                                  "2WW", "2WW")});
}

static void weight_returns_when_the_stirrer_dies(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r . k .8", ". r l .8"), .legend = "V=POT",
                     .keys = "SkeletonsForPot=0",
                     .rows = ROWS("1VWWr", "  WW ",
                                  "WW.2.", "WW.2r")});
}

static void a_bomb_kills_for_whoever_laid_it(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r R l .12", ".15"), .legend = "B=BOMB",
                     .keys = "Effect=BOMBEXPLOSIONeffect SPACE",
                     .kills = {1},
                     .rows = ROWS("1B.2", "1   ")});
}

static void a_rocket_kills_for_whoever_fired_it(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r R .10", ".12"), .legend = "i=ROCKET_LAUNCHER",
                     .kills = {1},
                     .rows = ROWS("1i    2", " 1     ")});
}

static void lava_kills_and_the_player_returns(void **state) {
    (void)state;
    expect((contest){.moves = ROWS("r .25", ".26"), .legend = "L=LAVA",
                     .rows = ROWS("1LW2", "1LW2")});
}

static void a_chasing_boulder_follows_the_nearest_player(void **state) {
    (void)state;
    expect((contest){.moves = ROWS(".9", ".9"), .legend = "Z=CHASINGBOULDER",
                     .rows = ROWS("1  Z    2", "1Z      2")});
}
// clang-format on

static played_match coop(int seats, uint32_t seed, const char *const *rows) {
    return match_begin("coop", seats, seed, (drawing){.rows = rows, .columns = 2});
}

static void expect_starts(int seats, const char *const *rows) {
    played_match played = coop(seats, 0, rows);
    cc_buffer actual = {0}, expected = {0};
    sim_text((const cc_sim *)cc_match_board(played.match, 0), NULL, &actual);
    drawing_text((drawing){.rows = rows, .columns = 2, .column = 1}, &expected);
    expect_same_picture(&actual, &expected);
    match_end(&played);
}

// clang-format off
static void own_starts_are_used_first_and_as_far_apart_as_can_be(void **state) {
    (void)state;
    expect_starts(2, ROWS("P.P.P.P", "P.....P"));
}

static void extra_starts_are_the_nearest_safe_cells_on_this_side_of_the_walls(void **state) {
    (void)state;
    expect_starts(3, ROWS("..wP....", "..wPPP.."));
    expect_starts(3, ROWS("Q..P....", "Q..PPP.."));
    expect_starts(2, ROWS("WrWWW", "WrWWW",
                          "W WWW", "W WWW",
                          "P....", "P.P.."));
}
// clang-format on

static void the_seed_decides_who_gets_which_start(void **state) {
    (void)state;
    for (int seed = 0; seed < 3; seed++) {
        played_match played = coop(3, seed, ROWS("P...", "P..."));
        assert_int_equal(cc_match_scene(played.match, 0)->actors[seed].x, 1);
        match_end(&played);
    }
}

static void a_player_with_no_room_is_born_once_there_is_some(void **state) {
    (void)state;
    played_match played = coop(2, 0, ROWS("Pd", "Pd"));
    const cc_actor *second = &cc_match_scene(played.match, 0)->actors[1];
    match_play(played.match, ROWS(".9", ".9"));
    assert_int_equal(second->pose, CC_POSE_UNBORN);
    match_play(played.match, ROWS("r .3", ".4"));
    assert_int_equal(second->pose, CC_POSE_STANDING);
    match_end(&played);
}

static void a_cave_with_no_entrance_cannot_be_shared(void **state) {
    (void)state;
    cc_cave_set *set = drawing_set((drawing){.rows = ROWS("..X")});
    cc_sim *sim;
    cc_error err;
    assert_int_equal(cc_sim_create(&set->caves[0], 1, 0, 2, &sim, &err), CC_UNSUPPORTED);
    assert_contains(err.message, "no entrance");
    cc_cave_set_destroy(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_gets_a_contested_cell),
        cmocka_unit_test(a_cell_is_free_only_in_the_tick_after_someone_leaves_it),
        cmocka_unit_test(a_contested_diamond_goes_to_both_and_counts_once_for_the_quota),
        cmocka_unit_test(diamonds_of_one_tick_have_one_value),
        cmocka_unit_test(a_push_needs_the_cell_beyond_to_itself),
        cmocka_unit_test(the_exit_takes_everyone_and_stays_open),
        cmocka_unit_test(whoever_digs_under_a_boulder_is_credited),
        cmocka_unit_test(whoever_pushes_a_boulder_is_credited),
        cmocka_unit_test(credit_runs_through_a_chain_of_boulders),
        cmocka_unit_test(crushing_a_fly_beside_a_rival_is_credited),
        cmocka_unit_test(crushing_yourself_is_no_kill),
        cmocka_unit_test(the_dead_return_at_their_start_and_the_retired_vanish),
        cmocka_unit_test(own_starts_are_used_first_and_as_far_apart_as_can_be),
        cmocka_unit_test(extra_starts_are_the_nearest_safe_cells_on_this_side_of_the_walls),
        cmocka_unit_test(the_seed_decides_who_gets_which_start),
        cmocka_unit_test(a_player_with_no_room_is_born_once_there_is_some),
        cmocka_unit_test(a_cave_with_no_entrance_cannot_be_shared),
        cmocka_unit_test(keys_are_shared_and_doors_opened_together_all_open),
        cmocka_unit_test(two_who_reach_for_one_thing_get_nothing),
        cmocka_unit_test(a_switch_thrown_by_two_at_once_flips_once),
        cmocka_unit_test(gravity_stays_if_two_throw_it_different_ways),
        cmocka_unit_test(weight_returns_when_the_stirrer_dies),
        cmocka_unit_test(a_bomb_kills_for_whoever_laid_it),
        cmocka_unit_test(a_rocket_kills_for_whoever_fired_it),
        cmocka_unit_test(lava_kills_and_the_player_returns),
        cmocka_unit_test(a_chasing_boulder_follows_the_nearest_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
