#include "core/match/fingerprint.h"

#include <stdio.h>

#include "tests/support/drawn_cave.h"
#include "tests/support/test.h"

#define MIDDLE " d l d r3 u r l d l d r3 d3 l d2 "
#define RUN ".4 l3" MIDDLE "r2"

enum { UNBORN_TICKS = 4 };

static int64_t hash_of(const char *text) {
    cc_moves moves = {0};
    assert_ok(cc_moves_parse(&moves, text, NULL));
    int64_t hash = cc_fingerprint_of(&moves, UNBORN_TICKS).hash;
    cc_moves_free(&moves);
    return hash;
}

static void padding_does_not_disguise_a_copy(void **state) {
    (void)state;
    assert_int_not_equal(hash_of(RUN), 0);
    assert_int_equal(hash_of(".40 l3" MIDDLE "r2 .9"), hash_of(RUN));
    assert_int_equal(hash_of("u d u d l3" MIDDLE "r2"), hash_of(RUN));
    assert_int_equal(hash_of(".4 l3 d l d r .5 r2 u r l . d l d r3 d3 l d2 r2"), hash_of(RUN));
}

static void one_step_more_is_another_run(void **state) {
    (void)state;
    assert_int_not_equal(hash_of(".4 l3 d l d r4 u r l d l d r3 d3 l d2 r2"), hash_of(RUN));
    assert_int_not_equal(hash_of(".4 l3 D l d r3 u r l d l d r3 d3 l d2 r2"), hash_of(RUN));
}

static void a_run_with_few_turns_has_none(void **state) {
    (void)state;
    assert_int_equal(hash_of(".4" MIDDLE "r200"), 0);
}

static int column_after(drawing picture, uint32_t idle_ticks) {
    char moves[32];
    snprintf(moves, sizeof moves, ".%u r .9", idle_ticks);
    cc_sim *sim = drawing_played(picture, moves);
    int x = cc_sim_scene(sim)->actors[0].x;
    cc_sim_destroy(sim);
    return x;
}

static void the_unborn_ticks_are_those_whose_input_does_nothing(void **state) {
    (void)state;
    drawing picture = {.rows = ROWS("P..X"), .keys = "HatchingDelay=5"};
    cc_cave_set *set = drawing_set(picture);
    uint32_t ticks;
    assert_ok(cc_unborn_ticks(set->caves, 1, 0, &ticks, NULL));
    cc_cave_set_destroy(set);
    assert_int_equal(column_after(picture, ticks), column_after(picture, ticks - 1) + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_unborn_ticks_are_those_whose_input_does_nothing),
        cmocka_unit_test(padding_does_not_disguise_a_copy),
        cmocka_unit_test(one_step_more_is_another_run),
        cmocka_unit_test(a_run_with_few_turns_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
