#include "core/solver/par.h"

#include "tests/support/sketch.h"
#include "tests/support/test.h"

static const char KEYS[] = "DiamondsRequired=1\nFrameTime=100\nHatchingDelay=2";
static const char TWO_TURNS[] = "WWWWWW\n"
                                "WPdWWW\n"
                                "WW..XW\n"
                                "WWWWWW\n";

static cc_par par_with_replay(const char *player, const char *moves) {
    cc_cave_set *set = sketch_cave(KEYS, TWO_TURNS);
    cc_cave_replay replay = {.level = 1, .player = (char *)player};
    assert_ok(cc_moves_parse(&replay.moves, moves, NULL));
    assert_ok(cc_cave_add_replay(set->caves, &replay, NULL));
    cc_par par;
    assert_ok(cc_par_from_replays(&(cc_par_order){set->caves, 1, 1, NULL, NULL}, &par, NULL));
    cc_moves_free(&replay.moves);
    cc_cave_set_destroy(set);
    return par;
}

static void only_the_solvers_time_gets_an_allowance_for_each_turn(void **state) {
    (void)state;
    assert_int_equal(par_with_replay("Ada", ".20 r d . r2 .50").time_ms, 2500);
    assert_int_equal(par_with_replay("Solver", ".20 r d . r2 .50").time_ms, 2500 + 2 * 120);
    assert_int_equal(par_with_replay("Ada", ".20 r d . r .50").time_ms, 0);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void a_search_ends_with_its_effort_or_when_it_is_cancelled(void **state) {
    (void)state;
    cc_cave_set *set = sketch_cave("DiamondsRequired=2", TWO_TURNS);
    cc_par_order order = {.cave = set->caves, .level = 1, .effort = 3};
    cc_par par;
    assert_ok(cc_par_from_search(&order, &par, NULL));
    assert_int_equal(par.time_ms, 0);
    order.cancelled = always;
    assert_int_equal(cc_par_from_search(&order, &par, NULL), CC_CONFLICT);
    cc_cave_set_destroy(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_solvers_time_gets_an_allowance_for_each_turn),
        cmocka_unit_test(a_search_ends_with_its_effort_or_when_it_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
