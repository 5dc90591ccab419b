/* The checkpoints of the attempt that a revision works on. */
#include "core/solver/draft.h"
#include "tests/support/hatched.h"
#include "tests/support/test.h"

enum { LENGTH = 30 };

static hatched_cave cave;
static cc_pass pass;
static cc_draft draft;
static cc_input inputs[CC_LONGEST_DRAFT];

/* Walks right for so many ticks, and then stands. */
static void adopt_walk(int steps, int first) {
    int64_t work = 0;
    for (int tick = 0; tick < LENGTH; tick++)
        inputs[tick] = (cc_input){.direction = tick < steps ? CC_RIGHT : CC_STILL};
    assert_true(cc_draft_adopt(&draft, inputs, first, LENGTH, &work));
}

static int open_draft(void **state) {
    (void)state;
    cave = hatch_neutral("DiamondsRequired=30", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                                "WPddddddddddddddddddddddddddddddXW\n"
                                                "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    pass = (cc_pass){0};
    memset(&draft, 0, sizeof draft);
    assert_true(cc_pass_init(&pass, &cave.setup));
    assert_true(cc_draft_init(&draft, &pass, LENGTH));
    return 0;
}

static int put_away(void **state) {
    (void)state;
    cc_draft_free(&draft);
    cc_pass_free(&pass);
    hatched_cave_free(&cave);
    return 0;
}

static void it_goes_to_any_tick_of_the_draft(void **state) {
    (void)state;
    adopt_walk(LENGTH, 0);
    for (int tick = LENGTH; tick >= 0; tick--) {
        int64_t work = 0;
        cc_draft_go_to(&draft, tick, inputs, &work);
        assert_int_equal(cc_sim_scene(pass.trial)->counters[CC_COUNTER_DIAMONDS], tick);
        assert_in_range(work, 0, draft.spacing - 1);
    }
}

static void a_change_revalues_only_the_checkpoints_after_it(void **state) {
    (void)state;
    enum { STEPS = 12 };
    adopt_walk(LENGTH, 0);
    int early = cc_draft_checkpoint_after(&draft, 0);
    int late = cc_draft_checkpoint_after(&draft, STEPS);
    int early_value = cc_draft_value_at(&draft, early);
    int late_value = cc_draft_value_at(&draft, late);
    assert_true(early < STEPS && early_value < late_value);
    adopt_walk(STEPS, STEPS);
    assert_int_equal(cc_draft_value_at(&draft, early), early_value);
    assert_in_range(cc_draft_value_at(&draft, late), early_value + 1, late_value - 1);
}

int main(void) {
#define CASE(name) cmocka_unit_test_setup_teardown(name, open_draft, put_away)
    const struct CMUnitTest tests[] = {
        CASE(it_goes_to_any_tick_of_the_draft),
        CASE(a_change_revalues_only_the_checkpoints_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
