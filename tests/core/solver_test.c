#include "core/solver/solver.h"

#include <string.h>

#include "core/rules/cave_replay.h"
#include "tests/support/drawn_cave.h"
#include "tests/support/sketch.h"
#include "tests/support/test.h"

enum { AMPLE_WORK = 1000000, SEED = 7 };

static const char BUTTERFLY_PIT[] = "WWWWWWWWWWWW\n"
                                    "WP...r.....W\n"
                                    "W..........W\n"
                                    "W..........W\n"
                                    "W...   ....W\n"
                                    "W... c ....W\n"
                                    "W...   ...XW\n"
                                    "W..........W\n"
                                    "WWWWWWWWWWWW\n";

static cc_solver *solver_for(const cc_cave_set *set) {
    cc_solver *solver;
    assert_ok(cc_solver_create(set->caves, 1, SEED, &solver, NULL));
    return solver;
}

/* Plays the cave's recorded replay afresh, and returns in how many ticks the player acts. */
static int expect_recorded_win(const cc_cave *cave) {
    assert_int_equal(cave->replay_count, 1);
    const cc_cave_replay *replay = cave->replays;
    cc_sim *sim;
    assert_ok(cc_sim_create(cave, replay->level, replay->seed, 1, &sim, NULL));
    cc_moves_cursor cursor = {0};
    int actions = 0;
    for (cc_input input; cc_moves_next(&replay->moves, &cursor, &input);) {
        assert_int_not_equal(cc_sim_state(sim), CC_CAVE_EXITED);
        cc_sim_step(sim, &input);
        actions += input.direction != CC_STILL;
    }
    assert_int_equal(cc_sim_state(sim), CC_CAVE_EXITED);
    assert_true(replay->success);
    assert_int_equal(replay->score, cc_player_counter_of(cc_sim_scene(sim), 0, CC_PLAYER_SCORE));
    cc_sim_destroy(sim);
    return actions;
}

static int expect_solved(const char *keys, const char *map) {
    cc_cave_set *set = sketch_cave(keys, map);
    cc_solver *solver = solver_for(set);
    assert_int_equal(cc_solver_run(solver, AMPLE_WORK).state, CC_SOLVER_SOLVED);
    assert_ok(cc_solver_record(solver, set->caves, NULL));
    int actions = expect_recorded_win(set->caves);
    cc_solver_destroy(solver);
    cc_cave_set_destroy(set);
    return actions;
}

static void walks_a_plain_cave_without_a_wasted_step(void **state) {
    (void)state;
    assert_int_equal(expect_solved("DiamondsRequired=2", "WWWWWWWWWWW\n"
                                                         "W.........W\n"
                                                         "WP..d..d.XW\n"
                                                         "W.........W\n"
                                                         "WWWWWWWWWWW\n"),
                     8);
}

static void pushes_a_boulder_into_its_pit(void **state) {
    (void)state;
    expect_solved("DiamondsRequired=1", "WWWWWWWWWW\n"
                                        "WP.r   dXW\n"
                                        "WWWWWW WWW\n"
                                        "WWWWWWWWWW\n");
}

static void crushes_a_butterfly_for_its_diamonds(void **state) {
    (void)state;
    expect_solved("DiamondsRequired=6", BUTTERFLY_PIT);
}

static void clears_the_way_under_a_magic_wall_before_using_it(void **state) {
    (void)state;
    expect_solved("DiamondsRequired=2\nMagicWallTime=2", "WWWWWWWWW\n"
                                                         "WP..rr..W\n"
                                                         "W.......W\n"
                                                         "W.......W\n"
                                                         "W..wMMw.W\n"
                                                         "W.......W\n"
                                                         "W......XW\n"
                                                         "WWWWWWWWW\n");
}

static void blasts_through_a_wall_with_a_firefly(void **state) {
    (void)state;
    expect_solved("DiamondsRequired=1", "WWWWWWWWWW\n"
                                        "WP..rw...W\n"
                                        "W....w.d.W\n"
                                        "W....w...W\n"
                                        "W....w...W\n"
                                        "W...Qw..XW\n"
                                        "WWWWWWWWWW\n");
}

static void walks_round_the_edge(void **state) {
    (void)state;
    const char *map = "WWWWWWW\n"
                      ".PWWWd.\n"
                      "WWWWWXW\n"
                      "WWWWWWW\n";
    expect_solved("DiamondsRequired=1\nBorderProperties.lineshift=false", map);
}

static void finds_the_same_replay_however_the_work_is_sliced(void **state) {
    (void)state;
    cc_cave_set *set = sketch_cave("DiamondsRequired=6", BUTTERFLY_PIT);
    cc_solver *whole = solver_for(set), *sliced = solver_for(set);
    cc_solver_progress once = cc_solver_run(whole, AMPLE_WORK), often;
    do
        often = cc_solver_run(sliced, 1);
    while (often.work < once.work);
    assert_int_equal(often.state, CC_SOLVER_SOLVED);
    assert_int_equal(often.work, once.work);
    int length, sliced_length;
    const cc_input *inputs = cc_solver_replay(whole, &length);
    const cc_input *sliced_inputs = cc_solver_replay(sliced, &sliced_length);
    assert_int_equal(length, sliced_length);
    assert_memory_equal(inputs, sliced_inputs, length * sizeof *inputs);
    cc_solver_destroy(whole);
    cc_solver_destroy(sliced);
    cc_cave_set_destroy(set);
}

static void goes_on_from_a_game_in_progress(void **state) {
    (void)state;
    cc_cave_set *set = sketch_cave("DiamondsRequired=2", "WWWWWWWW\nWd.P.dXW\nWWWWWWWW\n");
    cc_moves played = {0};
    cc_solver *solver;
    assert_ok(cc_moves_parse(&played, ".30 l2", NULL));
    assert_ok(cc_solver_resume(set->caves, 1, SEED, &played, &solver, NULL));
    assert_int_equal(cc_solver_run(solver, AMPLE_WORK).state, CC_SOLVER_SOLVED);
    int length;
    const cc_input *inputs = cc_solver_replay(solver, &length);
    assert_int_equal(length, 5);
    for (int tick = 0; tick < length; tick++)
        assert_int_equal(inputs[tick].direction, CC_RIGHT);
    assert_int_equal(cc_solver_record(solver, set->caves, NULL), CC_CONFLICT);
    cc_solver_destroy(solver);

    assert_ok(cc_moves_parse(&played, "r5", NULL));
    assert_int_equal(cc_solver_resume(set->caves, 1, SEED, &played, &solver, NULL), CC_CONFLICT);
    assert_null(solver);
    cc_moves_free(&played);
    cc_cave_set_destroy(set);
}

static void expect_unsolved(const char *keys, const char *map, int diamonds) {
    enum { WORK = 20000 };
    cc_cave_set *set = sketch_cave(keys, map);
    cc_solver *solver = solver_for(set);
    cc_solver_progress progress = cc_solver_run(solver, WORK);
    assert_int_equal(progress.state, CC_SOLVER_SEARCHING);
    assert_in_range(progress.work, WORK, WORK + 1000);
    assert_int_equal(progress.diamonds, diamonds);
    assert_int_equal(cc_solver_record(solver, set->caves, NULL), CC_NOT_FOUND);
    assert_int_equal(set->caves->replay_count, 0);
    cc_solver_destroy(solver);
    cc_cave_set_destroy(set);
}

static void claims_nothing_for_impossible_caves_and_stops_on_time(void **state) {
    (void)state;
    expect_unsolved("DiamondsRequired=2", "WWWWWWW\nWPdXWdW\nWWWWWWW\n", 1);
    expect_unsolved("DiamondsRequired=1\nHatchingDelay=0", "WWWWW\nWPdXW\nWWWWW\n", 0);
    expect_unsolved("DiamondsRequired=1", "WWWWW\nW.dXW\nWWWWW\n", 0);
    expect_unsolved("DiamondsRequired=1\nCaveTime=0", "WWWWW\nWPdXW\nWWWWW\n", 0);
}

static void expect_later_solved(const char *legend, const char *keys, const char *const *rows) {
    cc_cave_set *set = drawing_set((drawing){rows, keys, .legend = legend});
    cc_solver *solver = solver_for(set);
    if (cc_solver_run(solver, AMPLE_WORK).state != CC_SOLVER_SOLVED)
        fail_msg("no win in the cave with %s", legend);
    assert_ok(cc_solver_record(solver, set->caves, NULL));
    assert_ok(cc_cave_replay_verify(set->caves, set->caves->replays, NULL));
    cc_solver_destroy(solver);
    cc_cave_set_destroy(set);
}

// clang-format off
static void uses_keys_teleporters_boxes_and_tools(void **state) {
    (void)state;
    const char *one = "DiamondsRequired=1";
    expect_later_solved("k=KEY1 K=DOOR1 t=TRAPPEDDIAMOND j=DIAMONDRELEASEKEY", one, ROWS("k..P.KjtX"));
    expect_later_solved("T=TELEPORTER", one, ROWS("P..TWWT .dX"));
    expect_later_solved("B=SOKOBANBOX", one, ROWS("P.B  W",
                                                  "WWWdXW"));
    expect_later_solved("B=BOMB", "DiamondsRequired=1\nEffect=BOMBEXPLOSIONeffect SPACE",
                        ROWS("B.P...wd.X"));
    expect_later_solved("i=ROCKET_LAUNCHER", one, ROWS("i.P..   w.d.X"));
    expect_later_solved("j=PNEUMATIC_HAMMER", one, ROWS("j.P..W",
                                                        "WWWwWW",
                                                        "WWWdXW"));
}

static void turns_gravity_to_bring_a_diamond_within_reach(void **state) {
    (void)state;
    expect_later_solved("&=SKELETON V=POT G=GRAVITY_SWITCH",
                        "DiamondsRequired=1\nSkeletonsForPot=1\nGravitationChangeDelay=1",
                        ROWS("WWGWWWW",
                             "&P.V. X",
                             "WWWWWsW",
                             "WWWWWdW"));
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_a_plain_cave_without_a_wasted_step),
        cmocka_unit_test(pushes_a_boulder_into_its_pit),
        cmocka_unit_test(crushes_a_butterfly_for_its_diamonds),
        cmocka_unit_test(clears_the_way_under_a_magic_wall_before_using_it),
        cmocka_unit_test(blasts_through_a_wall_with_a_firefly),
        cmocka_unit_test(walks_round_the_edge),
        cmocka_unit_test(finds_the_same_replay_however_the_work_is_sliced),
        cmocka_unit_test(goes_on_from_a_game_in_progress),
        cmocka_unit_test(claims_nothing_for_impossible_caves_and_stops_on_time),
        cmocka_unit_test(uses_keys_teleporters_boxes_and_tools),
        cmocka_unit_test(turns_gravity_to_bring_a_diamond_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
