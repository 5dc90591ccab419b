/* The passes that follow the plain ones, on caves that call for each of their skills. */
#include "core/solver/aim.h"
#include "core/solver/atlas.h"
#include "core/solver/attempts.h"
#include "core/solver/planner.h"
#include "core/solver/revision.h"
#include "core/solver/solver.h"
#include "core/solver/wave.h"
#include "tests/support/hatched.h"
#include "tests/support/sketch.h"
#include "tests/support/test.h"

enum { ALLOWED_WORK = 200000 };

static bool wins(cc_sim *sim, const cc_buffer *inputs) {
    for (size_t at = 0; at < inputs->size; at += sizeof(cc_input))
        cc_sim_step(sim, (const cc_input *)(inputs->bytes + at));
    return cc_sim_state(sim) == CC_CAVE_EXITED;
}

/* Runs it to its end and destroys it. */
static cc_pass_state outcome_of(cc_pass *pass, cc_buffer *inputs) {
    int64_t work = 0;
    cc_pass_state outcome;
    do
        outcome = pass->advance(pass, &work);
    while (outcome == CC_PASS_RUNNING);
    cc_pass_replay(pass, inputs);
    pass->destroy(pass);
    return outcome;
}

static void expect_won(const char *keys, const char *map) {
    cc_cave_set *set = sketch_cave(keys, map);
    cc_sim *start;
    assert_ok(cc_sim_create(set->caves, 1, 0, 1, &start, NULL));
    cc_planner *planner = cc_planner_create(start, &set->caves->settings, 1, 0);
    cc_buffer inputs = {0};
    int64_t work = CC_SOLVER_PLAIN_WORK;
    for (cc_pass_state state = CC_PASS_LOST; state != CC_PASS_WON;) {
        assert_in_range(work, 0, CC_SOLVER_PLAIN_WORK + ALLOWED_WORK);
        cc_pass *pass = cc_planner_next(planner, &inputs, &work);
        do
            state = pass->advance(pass, &work);
        while (state == CC_PASS_RUNNING);
        cc_pass_replay(pass, &inputs);
        cc_planner_review(planner, pass, &inputs, work);
        pass->destroy(pass);
    }
    cc_planner_destroy(planner);
    assert_true(wins(start, &inputs));
    cc_buffer_free(&inputs);
    cc_sim_destroy(start);
    cc_cave_set_destroy(set);
}

static void is_not_afraid_of_what_falls_on_the_inbox(void **state) {
    (void)state;
    expect_won("DiamondsRequired=1", "WWWWW\n"
                                     "WdWWW\n"
                                     "W WWW\n"
                                     "W WWW\n"
                                     "WP.XW\n"
                                     "WWWWW\n");
}

static void steps_diagonally_where_the_cave_allows_it(void **state) {
    (void)state;
    expect_won("DiamondsRequired=1\nCaveTime=8\nFrameTime=200\nDiagonalMovement=true",
               "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
               "WPWWW.WWW.WWW.WWW.WWW.WWW.WWW.WWWXW\n"
               "WW.W.W.W.W.W.W.W.W.W.W.W.W.W.W.W.WW\n"
               "WWW.WWW.WWW.WWWdWWW.WWW.WWW.WWW.WWW\n"
               "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
}

static void dams_an_amoeba_in_the_open(void **state) {
    (void)state;
    expect_won("DiamondsRequired=24\nCaveTime=400\nAmoebaTime=100\nAmoebaThreshold=60",
               "WWWWWWWWWWWWWWWWWWWWWW\n"
               "WP...r.....r....r...XW\n"
               "W....................W\n"
               "W..r.....r....r......W\n"
               "W....................W\n"
               "W....................W\n"
               "W.ww.www.www.w.......W\n"
               "W.w..........w.......W\n"
               "W.w..........w.......W\n"
               "W.w....a.....w.......W\n"
               "WWWWWWWWWWWWWWWWWWWWWW\n");
}

static void waits_minutes_for_an_amoeba_to_fill_its_room(void **state) {
    (void)state;
    expect_won("DiamondsRequired=11\nCaveTime=999\nAmoebaTime=999", "WWWWWWWWWWWWWWWWW\n"
                                                                    "Wa..........rP.XW\n"
                                                                    "WWWWWWWWWWWW..WWW\n"
                                                                    "WWWWWWWWWWWWWWWWW\n");
}

static void leads_a_firefly_across_the_cave_to_the_wall_round_the_exit(void **state) {
    (void)state;
    expect_won("DiamondsRequired=1", "WWWWWWWWWWWWWWWWWWWW\n"
                                     "WP.d...........r.wwW\n"
                                     "W................wwW\n"
                                     "W................wwW\n"
                                     "W................wwW\n"
                                     "W................wXW\n"
                                     "W.q .............wwW\n"
                                     "W.  .............wwW\n"
                                     "WWWWWWWWWWWWWWWWWWWW\n");
}

static void digs_a_tunnel_from_butterflies_to_an_amoeba(void **state) {
    (void)state;
    expect_won("DiamondsRequired=12\nAmoebaTime=999", "WWWWWWWWWWWWWWWWWWWW\n"
                                                      "WP................XW\n"
                                                      "W..................W\n"
                                                      "W..c .........aa...W\n"
                                                      "W.. c.........aa...W\n"
                                                      "W..................W\n"
                                                      "W..................W\n"
                                                      "WWWWWWWWWWWWWWWWWWWW\n");
}

static void prepares_every_boulder_for_a_brief_magic_wall(void **state) {
    (void)state;
    expect_won("DiamondsRequired=5\nMagicWallTime=2", "WWWWWWWWWWWW\n"
                                                      "WP.rrrrr...W\n"
                                                      "W..........W\n"
                                                      "W..........W\n"
                                                      "W..........W\n"
                                                      "W.wMMMMMw..W\n"
                                                      "W..........W\n"
                                                      "W..........W\n"
                                                      "W.........XW\n"
                                                      "WWWWWWWWWWWW\n");
}

static void pushes_a_boulder_along_to_a_magic_wall(void **state) {
    (void)state;
    expect_won("DiamondsRequired=1\nMagicWallTime=5", "WWWWWWWWWWWWWWWWWWWW\n"
                                                      "WP.................W\n"
                                                      "W.r................W\n"
                                                      "W..................W\n"
                                                      "W..................W\n"
                                                      "W...............wMwW\n"
                                                      "W.................XW\n"
                                                      "WWWWWWWWWWWWWWWWWWWW\n");
}

static void times_a_grab_so_that_the_boulder_hits_a_butterfly(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=1", "WWWWWWWWWWWW\n"
                                                    "WWWrWWWWWWWW\n"
                                                    "W.P.WWWWWWWW\n"
                                                    "W.W WWWWWWWW\n"
                                                    "W.W WWWWWWWW\n"
                                                    "W.W WWWWWWWW\n"
                                                    "W.W       cW\n"
                                                    "WWWWWWWWWWWW\n");
    cc_pass pass = {0};
    assert_true(cc_pass_init(&pass, &cave.setup));
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = cc_pass_runner(&pass, inputs, 0, CC_LONGEST_TACTIC);
    run.start = cave.start;
    run.aims = true;
    cc_grab(&run, CC_EAST);
    cc_pause(&run, 10);
    cc_pass_appraise(&pass, pass.trial);
    assert_int_equal(pass.after.census[CC_KIND_BUTTERFLY], 1);
    cc_aim(&run);
    cc_pass_appraise(&pass, pass.trial);
    assert_false(run.fatal);
    assert_int_equal(pass.after.census[CC_KIND_BUTTERFLY], 0);
    assert_true(pass.after.census[CC_KIND_DIAMOND] > 0);
    cc_pass_free(&pass);
    hatched_cave_free(&cave);
}

/* The pass first plays the attempt that it was given, which takes them. Destroys it. */
static void expect_win_from_two_diamonds(cc_pass *pass, cc_sim *start) {
    int64_t work = 0;
    assert_int_equal(pass->advance(pass, &work), CC_PASS_RUNNING);
    assert_int_equal(pass->diamonds, 2);
    cc_buffer inputs = {0};
    assert_int_equal(outcome_of(pass, &inputs), CC_PASS_WON);
    assert_true(wins(start, &inputs));
    cc_buffer_free(&inputs);
}

static void revises_an_attempt_that_shut_a_diamond_in_long_before_it_ended(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=3", "WWWWrWWWWWWWW\n"
                                                    "Wd.P.....d.dW\n"
                                                    "WWWWWWWWWWWXW\n"
                                                    "WWWWWWWWWWWWW\n");
    cc_input draft[8];
    for (size_t i = 0; i < CC_COUNT_OF(draft); i++)
        draft[i] = (cc_input){.direction = CC_RIGHT};
    cc_pass *pass = cc_revision_create(&cave.setup, draft, CC_COUNT_OF(draft));
    expect_win_from_two_diamonds(pass, cave.start);
    hatched_cave_free(&cave);
}

static void a_wave_slips_in_between_the_flies_on_a_ring(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=2", "WWWWWWWWWWWWWWWWWWWWWWWW\n"
                                                    "WP.  q     q     q    WW\n"
                                                    "WWW WWWWWWWWWWWWWWWWW dW\n"
                                                    "Wd.                   WW\n"
                                                    "WWWWWWWWWWWXWWWWWWWWWWWW\n"
                                                    "WWWWWWWWWWWWWWWWWWWWWWWW\n");
    cc_buffer inputs = {0};
    assert_int_equal(outcome_of(cc_wave_create(&cave.setup), &inputs), CC_PASS_WON);
    assert_true(wins(cave.start, &inputs));
    cc_buffer_free(&inputs);
    hatched_cave_free(&cave);
}

static void a_wave_with_more_cells_than_places_gives_up_with_its_best(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=3", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                                    "WP.............................W\n"
                                                    "W..............................W\n"
                                                    "W..............................W\n"
                                                    "W..............................W\n"
                                                    "Wd....................d.......XW\n"
                                                    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    cave.setup.width = 1;
    cc_buffer inputs = {0};
    assert_int_equal(outcome_of(cc_wave_create(&cave.setup), &inputs), CC_PASS_LOST);
    assert_false(wins(cave.start, &inputs));
    assert_int_equal(cc_sim_scene(cave.start)->counters[CC_COUNTER_DIAMONDS], 2);
    cc_buffer_free(&inputs);
    hatched_cave_free(&cave);
}

static void an_atlas_goes_on_from_the_end_of_its_guide(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=2", "WWWWWWWWWWWW\n"
                                                    "WP.......ddW\n"
                                                    "WWWWWWWWWWXW\n"
                                                    "WWWWWWWWWWWW\n");
    cc_buffer inputs = {0};
    for (int i = 0; i < 9; i++)
        cc_buffer_append(&inputs, &(cc_input){.direction = CC_RIGHT}, sizeof(cc_input));
    const cc_buffer *guide = &inputs;
    cc_pass *pass = cc_atlas_create(&cave.setup, &guide, 1, 0);
    expect_win_from_two_diamonds(pass, cave.start);
    cc_buffer_free(&inputs);
    hatched_cave_free(&cave);
}

static void an_atlas_with_no_guide_gets_past_the_hatching(void **state) {
    (void)state;
    hatched_cave cave = hatch("DiamondsRequired=2", "WWWWWWW\n"
                                                    "WP.ddXW\n"
                                                    "WWWWWWW\n");
    cc_sim *unborn;
    assert_ok(cc_sim_create(cave.set->caves, 1, 0, 1, &unborn, NULL));
    cave.setup.start = unborn;
    cc_pass *pass = cc_atlas_create(&cave.setup, NULL, 0, 0);
    cc_pass_state outcome = CC_PASS_RUNNING;
    for (int64_t work = 0; outcome == CC_PASS_RUNNING;)
        outcome = pass->advance(pass, &work);
    assert_int_equal(outcome, CC_PASS_WON);
    pass->destroy(pass);
    cc_sim_destroy(unborn);
    hatched_cave_free(&cave);
}

static void an_attempt_replaces_its_parent_and_the_others_get_their_turn(void **state) {
    (void)state;
    enum { MANY_PASSES_WORK = 1000000 };
    cc_input input = {0};
    cc_attempt made = {.inputs = {.bytes = (uint8_t *)&input, .size = sizeof input}, .value = 500};
    cc_attempts kept = {0};
    cc_attempts_add(&kept, &made, NULL);
    input.direction = CC_LEFT;
    made.stage = 1;
    made.value = 100;
    cc_attempt *second = cc_attempts_add(&kept, &made, NULL);
    made.stage = 2;
    made.value = 900;
    assert_ptr_equal(cc_attempts_add(&kept, &made, second), kept.ranked);
    assert_null(cc_attempts_add(&kept, &made, NULL));
    assert_int_equal(kept.count, 2);
    assert_int_equal(cc_attempts_choose(&kept, 1)->value, 900);
    kept.ranked[0].spent_work = MANY_PASSES_WORK;
    assert_int_equal(cc_attempts_choose(&kept, 1)->value, 500);
    assert_null(cc_attempts_choose(&kept, 2));
    cc_attempts_free(&kept);
}

static void an_attempt_replaces_one_that_is_mostly_the_same(void **state) {
    (void)state;
    cc_input inputs[10] = {{0}};
    cc_attempt made = {.inputs = {.bytes = (uint8_t *)inputs, .size = sizeof inputs}, .value = 100};
    cc_attempts kept = {0};
    cc_attempts_add(&kept, &made, NULL);
    inputs[8].direction = CC_LEFT;
    made.stage = 1;
    made.value = 200;
    cc_attempts_add(&kept, &made, NULL);
    assert_int_equal(kept.count, 1);
    assert_int_equal(kept.ranked[0].value, 200);
    inputs[2].direction = CC_LEFT;
    made.stage = 2;
    cc_attempts_add(&kept, &made, NULL);
    assert_int_equal(kept.count, 2);
    cc_attempts_free(&kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_not_afraid_of_what_falls_on_the_inbox),
        cmocka_unit_test(steps_diagonally_where_the_cave_allows_it),
        cmocka_unit_test(dams_an_amoeba_in_the_open),
        cmocka_unit_test(waits_minutes_for_an_amoeba_to_fill_its_room),
        cmocka_unit_test(leads_a_firefly_across_the_cave_to_the_wall_round_the_exit),
        cmocka_unit_test(digs_a_tunnel_from_butterflies_to_an_amoeba),
        cmocka_unit_test(prepares_every_boulder_for_a_brief_magic_wall),
        cmocka_unit_test(pushes_a_boulder_along_to_a_magic_wall),
        cmocka_unit_test(times_a_grab_so_that_the_boulder_hits_a_butterfly),
        cmocka_unit_test(revises_an_attempt_that_shut_a_diamond_in_long_before_it_ended),
        cmocka_unit_test(a_wave_slips_in_between_the_flies_on_a_ring),
        cmocka_unit_test(a_wave_with_more_cells_than_places_gives_up_with_its_best),
        cmocka_unit_test(an_atlas_goes_on_from_the_end_of_its_guide),
        cmocka_unit_test(an_atlas_with_no_guide_gets_past_the_hatching),
        cmocka_unit_test(an_attempt_replaces_its_parent_and_the_others_get_their_turn),
        cmocka_unit_test(an_attempt_replaces_one_that_is_mostly_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
