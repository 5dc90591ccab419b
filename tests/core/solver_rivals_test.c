/* How the solver starts a search, and what it does once one has stalled. */
#include "core/rules/cave_replay.h"
#include "core/solver/par.h"
#include "core/solver/rivals.h"
#include "tests/support/sketch.h"
#include "tests/support/test.h"

enum { AMPLE_WORK = 600000, UNLUCKY_SEED = 0 };

/* With some seeds, the amoeba has taken the way out by the time that the player is there. */
static cc_cave_set *game_of_chance(void) {
    return sketch_cave("DiamondsRequired=1\nAmoebaGrowthProb=0.25 0.25\n"
                       "Effect=AMOEBADIAMONDeffect STEELWALL",
                       "WWWWWWW\n"
                       "WWWaWWW\n"
                       "WPd.XWW\n"
                       "WWWWWWW\n");
}

static void a_seed_that_is_given_is_kept_by_every_newcomer(void **state) {
    (void)state;
    cc_cave_set *set = game_of_chance();
    cc_rivals rivals;
    cc_solver_progress progress = {0};
    assert_ok(cc_rivals_init(&rivals, set->caves, 1, UNLUCKY_SEED, NULL));
    while (rivals.rounds == 0 && progress.work < AMPLE_WORK) {
        assert_int_not_equal(cc_rivals_advance(&rivals, &progress), CC_PASS_WON);
        assert_int_equal(cc_rivals_running(&rivals)->seed, UNLUCKY_SEED);
    }
    assert_int_equal(rivals.rounds, 1);
    assert_int_equal(rivals.searches, 2);
    cc_rivals_free(&rivals);
    cc_cave_set_destroy(set);
}

static cc_solver_progress solve_in_slices(cc_cave *cave, int slice) {
    cc_solver *solver;
    cc_solver_progress progress = {0};
    assert_ok(cc_solver_create(cave, 1, CC_ANY_SEED, &solver, NULL));
    while (progress.state < CC_SOLVER_SOLVED && progress.work < AMPLE_WORK)
        progress = cc_solver_run(solver, slice);
    assert_ok(cc_solver_record(solver, cave, NULL));
    cc_solver_destroy(solver);
    return progress;
}

static void any_seed_finds_the_same_lucky_one_however_the_work_is_sliced(void **state) {
    (void)state;
    cc_cave_set *set = game_of_chance();
    cc_solver_progress whole = solve_in_slices(set->caves, AMPLE_WORK);
    cc_solver_progress sliced = solve_in_slices(set->caves, 1);
    assert_int_not_equal(whole.seed, UNLUCKY_SEED);
    assert_int_equal(sliced.seed, whole.seed);
    assert_int_equal(sliced.work, whole.work);
    assert_int_equal(set->caves->replays->seed, whole.seed);
    assert_true(set->caves->replays->success);
    assert_ok(cc_cave_replay_verify(set->caves, set->caves->replays, NULL));
    cc_cave_set_destroy(set);
}

static void a_cave_that_takes_luck_gets_a_par(void **state) {
    (void)state;
    cc_cave_set *set = game_of_chance();
    cc_par_order order = {.cave = set->caves, .level = 1, .effort = AMPLE_WORK / 1000};
    cc_par par;
    assert_ok(cc_par_from_search(&order, &par, NULL));
    assert_true(par.time_ms > 0);
    cc_cave_set_destroy(set);
}

static void passes_start_once_the_player_has_hatched(void **state) {
    (void)state;
    enum { PASSES = 30 };
    cc_cave_set *set = sketch_cave("DiamondsRequired=2\nHatchingDelay=20", "WWWWWWW\n"
                                                                           "WP.d.XW\n"
                                                                           "WWWWWWW\n");
    cc_sim *start;
    assert_ok(cc_sim_create(set->caves, 1, 0, 1, &start, NULL));
    cc_search *search = cc_search_create(start, 0, &set->caves->settings, 1, 1);
    for (int i = 0; i < PASSES; i++) {
        cc_pass *pass = cc_planner_next(search->planner, &search->inputs, &search->work);
        assert_false(cc_is_unborn(cc_sim_scene(pass->setup.start), 0));
        pass->destroy(pass);
    }
    cc_search_destroy(search);
    cc_cave_set_destroy(set);
}

static int seeds_drawn_for_first_heat(const char *map) {
    cc_cave_set *set = sketch_cave("DiamondsRequired=2", map);
    cc_rivals rivals;
    cc_solver_progress progress = {0};
    assert_ok(cc_rivals_init(&rivals, set->caves, 1, CC_ANY_SEED, NULL));
    while (!rivals.heat && progress.work < AMPLE_WORK)
        cc_rivals_advance(&rivals, &progress);
    int seeds = rivals.searches - 1;
    cc_rivals_free(&rivals);
    cc_cave_set_destroy(set);
    return seeds;
}

static void a_heat_passes_over_a_few_seeds_that_shut_the_player_in(void **state) {
    (void)state;
    assert_int_equal(seeds_drawn_for_first_heat("WWWWWWWWWW\n"
                                                "WP......dW\n"
                                                "W.......XW\n"
                                                "WWWWWWWWWW\n"),
                     1);
    assert_int_equal(seeds_drawn_for_first_heat("WWWWWWWWWW\n"
                                                "WP.W....dW\n"
                                                "W..W....XW\n"
                                                "WWWWWWWWWW\n"),
                     6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_that_is_given_is_kept_by_every_newcomer),
        cmocka_unit_test(any_seed_finds_the_same_lucky_one_however_the_work_is_sliced),
        cmocka_unit_test(a_cave_that_takes_luck_gets_a_par),
        cmocka_unit_test(passes_start_once_the_player_has_hatched),
        cmocka_unit_test(a_heat_passes_over_a_few_seeds_that_shut_the_player_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
