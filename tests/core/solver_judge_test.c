/* How the solver tells a good attempt from one that only looks it. */
#include "core/solver/damsite.h"
#include "core/solver/judge.h"
#include "core/solver/neglect.h"
#include "core/solver/schemes.h"
#include "tests/support/hatched.h"
#include "tests/support/test.h"

static hatched_cave cave;
static cc_judge judge;

static void open_cave(const char *keys, const char *map) {
    cave = hatch(keys, map);
    assert_true(cc_judge_init(&judge, cave.start, &cave.set->caves->settings, 1));
}

static int put_away(void **state) {
    (void)state;
    cc_judge_free(&judge);
    hatched_cave_free(&cave);
    return 0;
}

static void enter_walk(cc_direction direction, int steps) {
    cc_buffer inputs = {0};
    for (int i = 0; i < steps; i++)
        cc_buffer_append(&inputs, &(cc_input){.direction = direction}, sizeof(cc_input));
    cc_judge_rank(&judge, &inputs, 0, &cave.setup.temper, CC_OVERALL, NULL);
    cc_buffer_free(&inputs);
}

static void the_way_out_keeps_an_attempt_only_until_a_wall_grows_behind_it(void **state) {
    (void)state;
    open_cave("DiamondsRequired=6", "WWWWWvWWWWWWW\n"
                                    "WXPdd.ddddWWW\n"
                                    "WWWWWWWWWWWWW\n");
    enter_walk(CC_RIGHT, 7);
    const cc_attempt *overall = judge.attempts[CC_OVERALL].ranked;
    assert_true(overall->has_quota);
    assert_int_equal(cc_ticks_in(&overall->inputs), 7);
    assert_in_range(cc_ticks_in(&judge.attempts[CC_WAY_OUT].ranked->inputs), 2, 4);
}

static void the_thrifty_keep_an_attempt_only_until_it_shuts_a_diamond_off(void **state) {
    (void)state;
    open_cave("DiamondsRequired=21", "WWWWvWWWWWWWWWWWWWWWWWWWWWWW\n"
                                     "WdP..ddddddddddddddddddddXWW\n"
                                     "WWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    enter_walk(CC_RIGHT, 22);
    assert_int_equal(cc_ticks_in(&judge.attempts[CC_OVERALL].ranked->inputs), 22);
    assert_in_range(cc_ticks_in(&judge.attempts[CC_THRIFTY].ranked->inputs), 1, 3);
}

static int hurried_passes(int passes) {
    cc_dice dice = {1};
    int hurried = 0;
    for (int i = 0; i < passes; i++) {
        cc_temper temper = {0};
        cc_judge_incline(&judge, CC_OVERALL, &temper, &dice);
        hurried += temper.haste > 0;
    }
    return hurried;
}

static void most_passes_hurry_once_the_best_attempt_is_short_of_time(void **state) {
    (void)state;
    open_cave("DiamondsRequired=30\nCaveTime=5\nFrameTime=200",
              "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
              "WPddddddddddddddddddddddddddddddXW\n"
              "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    enter_walk(CC_RIGHT, 3);
    assert_int_equal(hurried_passes(100), 0);
    enter_walk(CC_RIGHT, 19);
    assert_in_range(hurried_passes(100), 60, 90);
}

static int cost_of_leavings(cc_direction direction) {
    cc_sim_copy(judge.sim, cave.start);
    cc_sim_step(judge.sim, &(cc_input){.direction = direction});
    cc_survey_take(&judge.survey, judge.sim, CC_NORTH);
    return cc_neglect_cost(judge.neglect, &judge.survey, 100);
}

static void a_diamond_that_attempts_keep_leaving_comes_to_cost_more(void **state) {
    (void)state;
    open_cave("DiamondsRequired=2", "WWWWWW\n"
                                    "WdPdXW\n"
                                    "WWWWWW\n");
    enter_walk(CC_RIGHT, 1);
    int at_first = cost_of_leavings(CC_RIGHT);
    enter_walk(CC_RIGHT, 1);
    assert_in_range(at_first, 1, cost_of_leavings(CC_RIGHT) - 1);
    assert_int_equal(cost_of_leavings(CC_LEFT), 0);
}

static int cost_of_ruts_after(cc_direction direction) {
    cc_sim_copy(judge.sim, cave.start);
    cc_sim_step(judge.sim, &(cc_input){.direction = direction});
    cc_survey_take(&judge.survey, judge.sim, CC_NORTH);
    return cc_ruts_cost(&judge.ruts, &judge.survey, 1000);
}

static void a_boulder_comes_to_cost_more_where_attempts_keep_leaving_it(void **state) {
    (void)state;
    open_cave("DiamondsRequired=1\nPushingBoulderProb=1 1", "WWWWWWW\n"
                                                            "W rPr W\n"
                                                            "WWWdXWW\n"
                                                            "WWWWWWW\n");
    assert_int_equal(cost_of_ruts_after(CC_RIGHT), 0);
    enter_walk(CC_RIGHT, 1);
    int at_first = cost_of_ruts_after(CC_RIGHT);
    enter_walk(CC_RIGHT, 1);
    assert_in_range(at_first, 1, cost_of_ruts_after(CC_RIGHT) - 1);
    assert_int_equal(cost_of_ruts_after(CC_LEFT), 0);
    assert_int_equal(cost_of_ruts_after(CC_STILL), 0);
}

static int value_after_waiting(int ticks, const cc_temper *temper) {
    cc_sim_copy(judge.sim, cave.start);
    for (int i = 0; i < ticks; i++)
        cc_sim_step(judge.sim, &(cc_input){0});
    cc_survey_take(&judge.survey, judge.sim, CC_NORTH);
    return cc_appraise(&judge.survey, cc_sim_scene(judge.sim), temper).value;
}

static void only_a_pass_gains_by_watching_an_amoeba_grow(void **state) {
    (void)state;
    open_cave("DiamondsRequired=9\nAmoebaGrowthProb=0.25 0.25", "WWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                                                "WXP.wa...................W\n"
                                                                "WWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    const cc_temper *measure = &judge.measures[CC_OVERALL];
    assert_int_equal(value_after_waiting(60, measure), value_after_waiting(0, measure));
    assert_true(value_after_waiting(60, &cave.setup.temper) >
                value_after_waiting(0, &cave.setup.temper));
}

static int cost_of_loss_with(const char *keys) {
    open_cave(keys, "WWWWWW\nWdPdXW\nWWWWWW\n");
    cc_pass pass = {0};
    assert_true(cc_pass_init(&pass, &cave.setup));
    cc_pass_free(&pass);
    return pass.cost_of_loss;
}

static void too_few_diamonds_are_ruin_unless_there_never_were_enough(void **state) {
    assert_true(cost_of_loss_with("DiamondsRequired=2") > 0);
    put_away(state);
    assert_int_equal(cost_of_loss_with("DiamondsRequired=3"), 0);
}

static void a_dead_end_with_a_fly_coming_cannot_be_survived(void **state) {
    (void)state;
    open_cave("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                    "WPd           qW\n"
                                    "WWWWWWWWWWWWWWXW\n"
                                    "WWWWWWWWWWWWWWWW\n");
    cc_pass pass = {0};
    assert_true(cc_pass_init(&pass, &cave.setup));
    const cc_scene *scene = cc_sim_scene(pass.trial);
    while (!cc_is_fly(scene->cells[scene->width + 4]))
        cc_sim_step(pass.trial, &(cc_input){0});
    assert_true(cc_pass_can_survive(&pass));
    cc_sim_step(pass.trial, &(cc_input){.direction = CC_RIGHT, .buttons = CC_BUTTON_GRAB});
    assert_int_not_equal(scene->actors[0].pose, CC_POSE_DEAD);
    assert_false(cc_pass_can_survive(&pass));
    cc_pass_free(&pass);
}

static int value_if_amoeba_passes(bool passes) {
    judge.survey.rules.amoeba_passes = passes;
    cc_survey_take(&judge.survey, cave.start, CC_NORTH);
    assert_int_not_equal(judge.survey.census[CC_KIND_AMOEBA], 0);
    return cc_appraise(&judge.survey, cc_sim_scene(cave.start), &judge.measures[CC_THRIFTY]).value;
}

static void a_wall_before_an_amoeba_counts_the_same_however_soft_the_amoeba_is(void **state) {
    (void)state;
    open_cave("DiamondsRequired=5\nAmoebaGrowthProb=0 0", "WWWWWWWWWWWWW\n"
                                                          "WXP..wa.....W\n"
                                                          "W...WWWWWWWWW\n"
                                                          "WWWWWWWWWWWWW\n");
    assert_int_equal(value_if_amoeba_passes(true), value_if_amoeba_passes(false));
}

static cc_dam *site_dam(cc_dams *dams, int amoeba_limit, cc_dice *dice) {
    int64_t work = 0;
    judge.survey.rules.amoeba_limit = amoeba_limit;
    return cc_dams_site(dams, &judge.survey, judge.sim, dice, &work);
}

static void a_siting_that_fails_spoils_no_dam_that_is_kept(void **state) {
    (void)state;
    enum { CELLS = 20 * 5, ROOMY = 20, CRAMPED = 2 };
    open_cave("DiamondsRequired=8\nAmoebaGrowthProb=0 0", "WWWWWWWWWWWWWWWWWWWW\n"
                                                          "W....Wr............W\n"
                                                          "W.aa...............W\n"
                                                          "W....W...........PXW\n"
                                                          "WWWWWWWWWWWWWWWWWWWW\n");
    cc_dams dams = {0};
    cc_dice dice = {1};
    for (int i = 0; i < CC_KEPT_DAMS; i++)
        assert_non_null(site_dam(&dams, ROOMY, &dice));
    uint8_t oldest[CELLS];
    memcpy(oldest, cc_dam_zones(dams.kept[0]), CELLS);
    assert_null(site_dam(&dams, CRAMPED, &dice));
    assert_memory_equal(cc_dam_zones(dams.kept[0]), oldest, CELLS);
    cc_dams_free(&dams);
}

static bool is_worth_a_wait_with(const char *map) {
    open_cave("DiamondsRequired=1", map);
    cc_survey_take(&judge.survey, cave.start, CC_NORTH);
    return cc_is_worth_a_wait(&judge.survey, judge.survey.player);
}

static void slime_is_worth_a_long_wait_and_a_wall_is_not(void **state) {
    assert_true(is_worth_a_wait_with("WWWWW\nWdPXW\nWs..W\nWWWWW\n"));
    put_away(state);
    assert_false(is_worth_a_wait_with("WWWWW\nWdPXW\nWw..W\nWWWWW\n"));
}

static cc_appraisal appraisal_with(const char *map) {
    open_cave("DiamondsRequired=1\nHatchingDelay=1", map);
    cc_survey_take(&judge.survey, cave.start, CC_NORTH);
    cc_appraisal appraisal =
        cc_appraise(&judge.survey, cc_sim_scene(cave.start), &judge.measures[CC_OVERALL]);
    put_away(NULL);
    return appraisal;
}

static void a_fly_on_its_way_to_a_doll_is_doom_and_the_nearer_the_worse(void **state) {
    (void)state;
    cc_appraisal penned = appraisal_with("WWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                         "WPdXWF .                 QW\n"
                                         "WWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    cc_appraisal far = appraisal_with("WWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                      "WPdXWF                   QW\n"
                                      "WWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    cc_appraisal near = appraisal_with("WWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                       "WPdXWF          Q         W\n"
                                       "WWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    assert_false(penned.is_doomed);
    assert_true(far.is_doomed);
    assert_true(near.value < far.value);
}

static int best_opening_with(const char *keys) {
    open_cave(keys, "WWWWWWWWWWWWWW\n"
                    "W.....rWWWWWWW\n"
                    "WP...........W\n"
                    "WWWWWW WWWWW.W\n"
                    "WWWWWWMWWWWW.W\n"
                    "WWWWWW       W\n"
                    "WWWWWW      XW\n"
                    "WWWWWWWWWWWWWW\n");
    enter_walk(CC_RIGHT, 13);
    return cc_ticks_in(&judge.attempts[CC_OPENINGS].ranked->inputs);
}

static void an_opening_stops_short_of_starting_a_brief_magic_wall(void **state) {
    assert_in_range(best_opening_with("DiamondsRequired=1\nMagicWallTime=2"), 1, 7);
    put_away(state);
    assert_in_range(best_opening_with("DiamondsRequired=1\nMagicWallTime=999"), 8, 13);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, put_away)
    const struct CMUnitTest tests[] = {
        CASE(the_way_out_keeps_an_attempt_only_until_a_wall_grows_behind_it),
        CASE(the_thrifty_keep_an_attempt_only_until_it_shuts_a_diamond_off),
        CASE(a_diamond_that_attempts_keep_leaving_comes_to_cost_more),
        CASE(a_boulder_comes_to_cost_more_where_attempts_keep_leaving_it),
        CASE(only_a_pass_gains_by_watching_an_amoeba_grow),
        CASE(too_few_diamonds_are_ruin_unless_there_never_were_enough),
        CASE(most_passes_hurry_once_the_best_attempt_is_short_of_time),
        CASE(a_dead_end_with_a_fly_coming_cannot_be_survived),
        CASE(a_wall_before_an_amoeba_counts_the_same_however_soft_the_amoeba_is),
        CASE(a_siting_that_fails_spoils_no_dam_that_is_kept),
        CASE(slime_is_worth_a_long_wait_and_a_wall_is_not),
        cmocka_unit_test(a_fly_on_its_way_to_a_doll_is_doom_and_the_nearer_the_worse),
        CASE(an_opening_stops_short_of_starting_a_brief_magic_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
