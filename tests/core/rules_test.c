/* Each rule as a cave before, on the left, and after, on the right. */
#include "core/rules/sim.h"
#include "tests/support/drawn_cave.h"
#include "tests/support/test.h"

static void expect(const char *moves, const char *keys, const char *const *rows) {
    expect_drawing((drawing){.rows = rows, .keys = keys}, moves);
}

// clang-format off
static void objects_fall_a_cell_a_tick_and_then_land(void **state) {
    (void)state;
    expect(".", "", ROWS("r d", "   ",
                         "   ", "R D",
                         "   ", "   "));
    expect(".3", "", ROWS("r d", "   ",
                          "   ", "   ",
                          "   ", "r d"));
}

static void objects_roll_left_before_right_and_only_off_round_things(void **state) {
    (void)state;
    expect(".", "", ROWS(" r W r W r W r ", "R  W  RW r W r ",
                         " w W.d W W W M ", " w W.d W W W M "));
}

static void a_resting_boulder_wakes_when_the_way_to_roll_is_cleared(void **state) {
    (void)state;
    expect(".5 L .", "", ROWS("r  ", " R ",
                              "w.@", "w @"));
}

static void a_falling_boulder_kills_and_a_resting_one_does_not(void **state) {
    (void)state;
    expect(".", "", ROWS(".R...r", "***..r",
                         ".@...@", "***..@",
                         ".Ww...", "*W*..."));
}

static void explosions_clear_and_a_butterfly_leaves_diamonds(void **state) {
    (void)state;
    expect(".5", "", ROWS("wRw.wRw", "   .ddd",
                          "wQw.wCw", "   .ddd"));
}

static void long_explosions_last_a_tick_more(void **state) {
    (void)state;
    expect(".5", "ShortExplosions=false", ROWS("R", "*",
                                               "Q", "*"));
}

static void explosions_do_not_chain(void **state) {
    (void)state;
    expect(".", "", ROWS(".R..", "***.",
                         ".QC.", "***."));
}

static void a_firefly_keeps_left_and_a_butterfly_right(void **state) {
    (void)state;
    expect(".", "", ROWS(". .W. .", ". .W. .",
                         " o W b ", "Q  W  B"));
    expect(".", "", ROWS(" W ", "oWb",
                         "oWb", " W "));
    expect(".", "", ROWS("oWb", "OWC"));
}

static void a_fly_explodes_beside_a_player_or_amoeba_but_not_diagonally(void **state) {
    (void)state;
    expect(".", "AmoebaGrowthProb=0 0", ROWS("@QWaCW@.", "**W++W@.",
                                             "..W..W.Q", "**W++W.o"));
}

static void a_magic_wall_swaps_what_falls_through_it(void **state) {
    (void)state;
    expect(".", "", ROWS("R D R r", "      r",
                         "MMMMMMM", "MMMMMMM",
                         "    .  ", "D R .  "));
}

static void an_expired_magic_wall_swallows(void **state) {
    (void)state;
    const char *const *rows = ROWS("RWr", " W ",
                                   "MW ", "MW ",
                                   " W ", "dW ",
                                   "WW ", "WW ",
                                   "WWM", "WWM",
                                   "WW ", "WW ");
    expect(".6", "MagicWallTime=1\nFrameTime=500", rows);
    expect(".6", "MagicWallTime=0\nMagicWallProperties.zeroisinfinite=false", rows);
}

static void an_enclosed_amoeba_turns_to_diamonds_once_it_has_been_awake(void **state) {
    (void)state;
    expect(".40", "AmoebaGrowthProb=1 1", ROWS("a. Wa", "dddWd"));
    expect(".40", "AmoebaGrowthProb=1 1", ROWS("aa", "aa"));
}

static void an_amoeba_that_is_too_big_turns_to_boulders(void **state) {
    (void)state;
    expect(".2", "AmoebaGrowthProb=0 0\nAmoebaThreshold=0.1", ROWS("aaa.", "rrr."));
}

static void an_active_magic_wall_converts_the_amoeba(void **state) {
    (void)state;
    expect(".2", "AmoebaGrowthProb=0 0", ROWS("R.a.", " .d.",
                                              "M...", "M..."));
}

static void slime_lets_resting_objects_through_when_it_is_permeable(void **state) {
    (void)state;
    expect(".", "", ROWS("rdw", "  w",
                         "sss", "sss",
                         "   ", "RD "));
    expect(".9", "SlimePermeability=0", ROWS("r", "r",
                                             "s", "s",
                                             " ", " "));
}

static void expanding_walls_grow_their_own_way(void **state) {
    (void)state;
    expect(".", "", ROWS("   W W   ", "   WvW e ",
                         " x WvW e ", "xx WvWeee",
                         "   W W   ", "   W W e "));
    expect(".", "ExpandingWallDirection.changed=true", ROWS(" v ", "vv "));
}

static void a_lone_inbox_opens_on_an_even_tick_after_hatching(void **state) {
    (void)state;
    expect(".3", "HatchingDelay=2", ROWS("P", "P"));
    expect(".4", "HatchingDelay=2", ROWS("P", "p"));
    expect(".7", "HatchingDelay=2", ROWS("P", "@"));
}

static void the_player_digs_collects_and_is_stopped_by_walls(void **state) {
    (void)state;
    expect("r9", "", ROWS("@. dw.", "   @w."));
}

static void grabbing_clears_a_cell_without_moving(void **state) {
    (void)state;
    expect("L R", "", ROWS(".@d", " @ "));
}

static void a_push_needs_room_beyond_and_luck(void **state) {
    (void)state;
    expect("r3", "", ROWS("@r r ", " @rr "));
    expect("R", "", ROWS("@r ", "@ r"));
    expect("r9", "PushingBoulderProb=0", ROWS("@r ", "@r "));
}

static void a_diagonal_counts_as_sideways_unless_the_cave_allows_it(void **state) {
    (void)state;
    expect("dr", "", ROWS("@.", " @",
                          "..", ".."));
    expect("dr", "DiagonalMovement=true", ROWS("@.", " .",
                                               "..", ".@"));
}

static void exits_open_when_the_quota_is_met(void **state) {
    (void)state;
    expect("r", "DiamondsRequired=2", ROWS("@ddXH", " @dXH"));
    expect("r2", "DiamondsRequired=2", ROWS("@ddXH", "  @Yh"));
    expect("r2", "DiamondsRequired=-1", ROWS("@.ddXH", "  @dYh"));
}

static void giving_up_takes_one_cell(void **state) {
    (void)state;
    expect(". k", "", ROWS(".@.", ".*."));
}

static void a_fly_beside_the_doll_dooms_the_player(void **state) {
    (void)state;
    expect(".2", "", ROWS("FQW.@.", "**W***"));
}

static void a_doll_can_collect_diamonds_or_be_crushed(void **state) {
    (void)state;
    expect(".", "DummyProperties.diamondcollector=true\nDiamondsRequired=1", ROWS("D.", " .",
                                                                                  "FX", "FY"));
    expect(".", "DummyProperties.penalty=true", ROWS(".R.", "###",
                                                     ".F.", "#G#",
                                                     ".W.", "###"));
}

static void effects_replace_what_a_rule_would_write(void **state) {
    (void)state;
    expect(".", "Effect=BOULDERbouncingeffect DIAMOND", ROWS("R", "d"));
    expect("R", "SnapEffect=WALL", ROWS("@.", "@w"));
    expect(".5", "Effect=EXPLOSIONEffect DIRT", ROWS("*W%", ".Wr"));
}

static void edges_wrap_and_line_shift_joins_the_rows(void **state) {
    (void)state;
    expect_drawing((drawing){.unframed = true, .rows = ROWS("..@", "@. ",
                                                            "...", "...")}, "r");
    expect_drawing((drawing){.unframed = true, .keys = "BorderProperties.lineshift=true",
                             .rows = ROWS("..@", ".. ",
                                          "...", "@..")}, "r");
}

static void unscanned_rows_take_no_turns(void **state) {
    (void)state;
    expect_drawing((drawing){.unframed = true, .keys = "BorderProperties.scan=false",
                             .rows = ROWS("r.", "r.",
                                          " r", "  ",
                                          ". ", ".R")}, ".3");
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_fall_a_cell_a_tick_and_then_land),
        cmocka_unit_test(objects_roll_left_before_right_and_only_off_round_things),
        cmocka_unit_test(a_resting_boulder_wakes_when_the_way_to_roll_is_cleared),
        cmocka_unit_test(a_falling_boulder_kills_and_a_resting_one_does_not),
        cmocka_unit_test(explosions_clear_and_a_butterfly_leaves_diamonds),
        cmocka_unit_test(long_explosions_last_a_tick_more),
        cmocka_unit_test(explosions_do_not_chain),
        cmocka_unit_test(a_firefly_keeps_left_and_a_butterfly_right),
        cmocka_unit_test(a_fly_explodes_beside_a_player_or_amoeba_but_not_diagonally),
        cmocka_unit_test(a_magic_wall_swaps_what_falls_through_it),
        cmocka_unit_test(an_expired_magic_wall_swallows),
        cmocka_unit_test(an_enclosed_amoeba_turns_to_diamonds_once_it_has_been_awake),
        cmocka_unit_test(an_amoeba_that_is_too_big_turns_to_boulders),
        cmocka_unit_test(an_active_magic_wall_converts_the_amoeba),
        cmocka_unit_test(slime_lets_resting_objects_through_when_it_is_permeable),
        cmocka_unit_test(expanding_walls_grow_their_own_way),
        cmocka_unit_test(a_lone_inbox_opens_on_an_even_tick_after_hatching),
        cmocka_unit_test(the_player_digs_collects_and_is_stopped_by_walls),
        cmocka_unit_test(grabbing_clears_a_cell_without_moving),
        cmocka_unit_test(a_push_needs_room_beyond_and_luck),
        cmocka_unit_test(a_diagonal_counts_as_sideways_unless_the_cave_allows_it),
        cmocka_unit_test(exits_open_when_the_quota_is_met),
        cmocka_unit_test(giving_up_takes_one_cell),
        cmocka_unit_test(a_fly_beside_the_doll_dooms_the_player),
        cmocka_unit_test(a_doll_can_collect_diamonds_or_be_crushed),
        cmocka_unit_test(effects_replace_what_a_rule_would_write),
        cmocka_unit_test(edges_wrap_and_line_shift_joins_the_rows),
        cmocka_unit_test(unscanned_rows_take_no_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
