#include "core/generator/generator.h"

#include <string.h>

#include "core/advice/problems.h"
#include "core/cave/grid.h"
#include "core/generator/compose.h"
#include "core/rules/sim.h"
#include "tests/support/test.h"

static bool holds(const cc_cave *cave, cc_element first, cc_element last) {
    for (unsigned element = first; element <= last; element++)
        if (memchr(cave->map, (int)element, (size_t)cave->width * (size_t)cave->height))
            return true;
    return false;
}

static void count_problem(void *count, bool fatal, const char *message) {
    (void)fatal;
    print_error("%s\n", message);
    ++*(int *)count;
}

static void every_candidate_is_sound_and_the_pool_grows_with_difficulty(void **state) {
    (void)state;
    for (int difficulty = 1; difficulty <= CC_MAX_DIFFICULTY; difficulty++) {
        bool flies = false, amoeba = false;
        for (uint64_t seed = 0; seed < 60; seed++) {
            cc_cave cave;
            int problems = 0;
            assert_ok(
                cc_compose_cave(cc_cave_style_at(seed), difficulty, &(cc_dice){seed}, &cave, NULL));
            assert_ok(cc_find_problems(&cave, (cc_problem_sink){count_problem, &problems}, NULL));
            assert_int_equal(problems, 0);
            flies |= holds(&cave, CC_FIREFLY_LEFT, CC_BUTTERFLY_DOWN);
            amoeba |= holds(&cave, CC_AMOEBA, CC_AMOEBA);
            cc_cave_free(&cave);
        }
        assert_int_equal(flies, difficulty >= 2);
        assert_int_equal(amoeba, difficulty == 5);
    }
}

/* The figures are pinned: every server must offer the same daily cave. */
static void a_seed_gives_one_cave_and_its_replay_wins(void **state) {
    (void)state;
    cc_cave cave;
    assert_ok(cc_generate_cave(&(cc_cave_order){.seed = 2, .difficulty = 1}, &cave, NULL));
    assert_int_equal(cc_grid_checksum(cave.map, cave.width * cave.height), 0xf4920c11);
    const cc_cave_replay *win = &cave.replays[0];
    assert_int_equal(win->moves.ticks, 133);

    cc_sim *sim;
    assert_ok(cc_sim_create(&cave, win->level, win->seed, 1, &sim, NULL));
    cc_moves_cursor cursor = {0};
    for (cc_input input; cc_moves_next(&win->moves, &cursor, &input);)
        cc_sim_step(sim, &input);
    assert_int_equal(cc_sim_state(sim), CC_CAVE_EXITED);
    cc_sim_destroy(sim);
    cc_cave_free(&cave);
}

static bool always(void *context) {
    (void)context;
    return true;
}

static void it_can_be_cancelled(void **state) {
    (void)state;
    cc_cave cave;
    cc_cave_order order = {.difficulty = 5, .cancelled = always};
    assert_int_equal(cc_generate_cave(&order, &cave, NULL), CC_CONFLICT);
    assert_null(cave.map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_candidate_is_sound_and_the_pool_grows_with_difficulty),
        cmocka_unit_test(a_seed_gives_one_cave_and_its_replay_wins),
        cmocka_unit_test(it_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
