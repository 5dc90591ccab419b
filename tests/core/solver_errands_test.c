/* How the solver reads a position, and the errands that it plans from that. */
#include "core/solver/aim.h"
#include "core/solver/clearing.h"
#include "core/solver/errands.h"
#include "core/solver/goals.h"
#include "core/solver/haulage.h"
#include "core/solver/load.h"
#include "core/solver/mill.h"
#include "core/solver/obstacles.h"
#include "core/solver/quarry.h"
#include "core/solver/records.h"
#include "core/solver/schemes.h"
#include "core/solver/travel.h"
#include "tests/support/hatched.h"
#include "tests/support/test.h"

static hatched_cave cave;
static cc_pass pass;

/* Leaves the survey in `pass.after`. */
static cc_appraisal look_at(const char *keys, const char *map) {
    cave = hatch_neutral(keys, map);
    pass = (cc_pass){0};
    assert_true(cc_pass_init(&pass, &cave.setup));
    return cc_pass_appraise(&pass, pass.trial);
}

static int put_away(void **state) {
    (void)state;
    cc_pass_free(&pass);
    hatched_cave_free(&cave);
    return 0;
}

static int at(int x, int y) {
    return y * pass.after.width + x;
}

static const cc_haulage *haulage_to(int cell) {
    cc_haulage *map = &pass.after.haulage;
    cc_haulage_clear(map, pass.after.size);
    cc_haulage_want(map, cell, 0);
    cc_haulage_spread(map, &pass.after, true);
    return map;
}

static cc_runner runner_at_start(cc_input inputs[CC_LONGEST_TACTIC]) {
    cc_tactic_setup setup = cc_pass_prepare(&pass, cave.start, -1, CC_LONGEST_TACTIC);
    cc_sim_copy(pass.trial, cave.start);
    return cc_tactic_runner(&setup, pass.trial, inputs);
}

/* Plays the errand from the start many times, and checks that it often leaves the player alive and
 * within a plain walk of a diamond. */
static void expect_often_pays(void (*errand)(cc_runner *, int)) {
    enum { TRIES = 1000, OFTEN = 50, SETTLING_TICKS = 8 };
    int paid = 0;
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        errand(&run, -1);
        cc_aim(&run);
        cc_pause(&run, SETTLING_TICKS);
        cc_look_round(&run, INT32_MAX);
        paid += !run.fatal && cc_choose(&run, cc_is_diamond, 1) >= 0;
    }
    assert_in_range(paid, OFTEN, TRIES);
}

static void a_nudge_moves_a_boulder_and_leaves_the_player_where_he_is(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWW\n"
                                  "WPr  XW\n"
                                  "WWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_nudge(&run, CC_EAST);
    assert_int_equal(cc_here(&run), at(1, 1));
    assert_int_equal(cc_seen(&run, at(2, 1)), CC_SPACE);
    assert_int_equal(cc_seen(&run, at(3, 1)), CC_BOULDER);
}

static void an_errand_brings_a_boulder_round_two_walls_to_a_mill(void **state) {
    (void)state;
    look_at("DiamondsRequired=1\nMagicWallTime=99", "WWWWWWWWWWWWWWWW\n"
                                                    "WP.r...........W\n"
                                                    "W..............W\n"
                                                    "W.WWWWWW.......W\n"
                                                    "W..............W\n"
                                                    "W......WWWWW...W\n"
                                                    "W..............W\n"
                                                    "W...........M..W\n"
                                                    "W.............XW\n"
                                                    "WWWWWWWWWWWWWWWW\n");
    expect_often_pays(cc_mill_errand);
}

static void an_errand_brings_a_boulder_and_a_butterfly_together(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                  "WP.r...........W\n"
                                  "W..............W\n"
                                  "W..............W\n"
                                  "W..............W\n"
                                  "W..............W\n"
                                  "W..........c ..W\n"
                                  "W..........  ..W\n"
                                  "WX.............W\n"
                                  "WWWWWWWWWWWWWWWW\n");
    expect_often_pays(cc_hunt_errand);
}

static void an_errand_blows_up_the_wall_round_a_diamond(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                  "WP.r.......w...W\n"
                                  "W..........w...W\n"
                                  "W..........w...W\n"
                                  "W..........w...W\n"
                                  "W..........w..dW\n"
                                  "W...q .....w...W\n"
                                  "W...  .....w...W\n"
                                  "W..........w..XW\n"
                                  "WWWWWWWWWWWWWWWW\n");
    expect_often_pays(cc_blast_errand);
}

static void a_blast_for_the_exit_is_planned_only_at_the_wall_before_it(void **state) {
    (void)state;
    enum { TRIES = 100 };
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                  "WP.r.......WWWWW\n"
                                  "W..........WWWWW\n"
                                  "W..........WWWWW\n"
                                  "Ww.........WWWWW\n"
                                  "Ww.........wXWWW\n"
                                  "Ww..q .....WWWWW\n"
                                  "Ww..  ....dWWWWW\n"
                                  "WWWWWWWWWWWWWWWW\n");
    int planned = 0;
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        cc_blast_errand(&run, -1);
        if (run.length == 0)
            continue;
        planned++;
        assert_int_equal(run.load_to % pass.after.width, 10);
    }
    assert_in_range(planned, TRIES / 4, TRIES);
}

static int exits_chosen(int tries) {
    cc_survey_take(&pass.before, pass.trial, CC_NORTH);
    int exits = 0;
    for (int i = 0; i < tries; i++)
        exits += cc_choose_goal(&pass.before, cc_sim_scene(pass.trial), &pass.dice,
                                CC_UNREACHABLE) == at(1, 1);
    return exits;
}

static void the_exit_is_the_main_goal_once_the_quota_is_in_reach(void **state) {
    const char *map = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                      "WXwPdwdddddddddddddddddddddddddddddW\n"
                      "WWWWWWdddddddddddddddddddddddddddddW\n"
                      "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n";
    look_at("DiamondsRequired=2", map);
    assert_in_range(exits_chosen(1000), 300, 420);
    put_away(state);
    look_at("DiamondsRequired=1", map);
    assert_in_range(exits_chosen(1000), 730, 850);
}

static void a_pit_lets_down_a_heap_before_the_exit(void **state) {
    (void)state;
    enum { TRIES = 100, BOULDERS_BEFORE = 12 };
    look_at("DiamondsRequired=1", "WWWWWWWWWWWW\n"
                                  "WP......rrrW\n"
                                  "W.......rrrW\n"
                                  "W.......rrrW\n"
                                  "W.......rrrX\n"
                                  "W.......rrrW\n"
                                  "W.......rrrW\n"
                                  "W.......rrrW\n"
                                  "Wd......rrrW\n"
                                  "WWWWWWWWWWWW\n");
    assert_int_equal(cc_overburden(&pass.after, at(11, 4)), BOULDERS_BEFORE);
    int lightened = 0;
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        run.obstacle = at(8, 4);
        cc_pit_errand(&run, -1);
        cc_pass_appraise(&pass, pass.trial);
        lightened += !run.fatal && cc_overburden(&pass.after, at(11, 4)) < BOULDERS_BEFORE;
    }
    assert_in_range(lightened, TRIES / 10, TRIES);
}

static void a_long_wait_often_ends_just_as_a_shut_in_amoeba_turns(void **state) {
    (void)state;
    enum { TRIES = 40, SOON = 6 };
    look_at("DiamondsRequired=1\nAmoebaTime=1", "WWWWWWWWW\n"
                                                "WXPwa...W\n"
                                                "WWWWWWWWW\n");
    int ticks = 0, timely = 0;
    for (; cc_scene_has(cc_sim_scene(pass.trial), CC_AMOEBA); ticks++)
        cc_sim_step(pass.trial, &(cc_input){0});
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        cc_wait_long(&run, cc_here(&run));
        timely += run.length >= ticks && run.length < ticks + SOON;
    }
    assert_in_range(timely, TRIES / 4, TRIES * 3 / 4);
}

static void an_errand_lets_a_boulder_roll_where_it_cannot_be_pushed(void **state) {
    (void)state;
    look_at("DiamondsRequired=1\nMagicWallTime=99", "WWWWWWWW\n"
                                                    "Wr....PW\n"
                                                    "W......W\n"
                                                    "W......W\n"
                                                    "Ww.....W\n"
                                                    "W......W\n"
                                                    "W.M....W\n"
                                                    "W.....XW\n"
                                                    "WWWWWWWW\n");
    expect_often_pays(cc_mill_errand);
}

static void an_errand_shifts_the_boulders_before_a_diamond(void **state) {
    (void)state;
    look_at("DiamondsRequired=2", "WWWWWWWWW\n"
                                  "WP..rrddW\n"
                                  "W.....WWW\n"
                                  "W.......W\n"
                                  "WX......W\n"
                                  "WWWWWWWWW\n");
    expect_often_pays(cc_clear_errand);
}

static void quarrying_sends_a_row_of_boulders_through_a_brief_mill(void **state) {
    (void)state;
    enum { TRIES = 100, SETTLING_TICKS = 4 };
    look_at("DiamondsRequired=6\nMagicWallTime=3", "WWWWWWWWWW\n"
                                                   "WPrrrrrr.W\n"
                                                   "W........W\n"
                                                   "W.MMMMMM.W\n"
                                                   "W.      .W\n"
                                                   "W.      XW\n"
                                                   "WWWWWWWWWW\n");
    int most = 0;
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        cc_quarry_errand(&run, -1);
        cc_pause(&run, SETTLING_TICKS);
        cc_pass_appraise(&pass, pass.trial);
        int diamonds = pass.after.census[CC_KIND_DIAMOND];
        most = diamonds > most ? diamonds : most;
    }
    assert_in_range(most, 5, 6);
}

enum { WAITS = 30 };

/* Of walks to the end of the second row, each after a different wait, as their inputs replay. */
static int arrivals(bool dodges) {
    int count = 0, end = at(pass.after.width - 2, 2);
    for (int wait = 0; wait < WAITS; wait++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        run.careful = false;
        run.dodges = dodges;
        cc_pause(&run, wait);
        cc_walk_to(&run, end);
        cc_tactic_repeat(inputs, run.length, cave.start, pass.preview);
        count += !run.fatal && cc_player_cell(cc_sim_scene(pass.preview)) == end;
    }
    return count;
}

static void a_dodger_gets_past_a_fly_that_kills_a_plain_walker(void **state) {
    (void)state;
    look_at("DiamondsRequired=1\nHatchingDelay=1", "WWWWWWWWWWWWWWWWWWWWWW\n"
                                                   "W....................W\n"
                                                   "WP.                 qW\n"
                                                   "W...................dW\n"
                                                   "WWWWWWWWWWWWWWWWWWWXWW\n");
    assert_in_range(arrivals(false), 0, WAITS * 2 / 3);
    assert_int_equal(arrivals(true), WAITS);
}

static void a_mill_over_another_is_no_source_unless_something_catches_its_diamonds(void **state) {
    (void)state;
    look_at("DiamondsRequired=1\nMagicWallTime=99", "WWWWWWW\n"
                                                    "WP....W\n"
                                                    "W.M.M.W\n"
                                                    "W. . .W\n"
                                                    "W. ...W\n"
                                                    "W.M.MXW\n"
                                                    "WWWWWWW\n");
    assert_int_equal(cc_work_to_make_room(&pass.after, at(2, 2)), CC_NO_HAULAGE);
    assert_int_equal(cc_work_to_make_room(&pass.after, at(4, 2)), 2);
    assert_int_equal(cc_mill_capacity(&pass.after), 1);
}

static void a_boulder_is_not_hauled_through_where_a_wall_would_grow(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWW\n"
                                  "WP.r...W\n"
                                  "W......W\n"
                                  "WWx.W.WW\n"
                                  "W......W\n"
                                  "W.....XW\n"
                                  "WWWWWWWW\n");
    const cc_haulage *map = haulage_to(at(3, 4));
    assert_int_equal(map->work[at(3, 1)], CC_NO_HAULAGE);
}

static void gathering_takes_every_diamond_and_then_the_exit(void **state) {
    (void)state;
    look_at("DiamondsRequired=12", "WWWWWWWWWWWWWW\n"
                                   "WP.d.d.d.d.d.W\n"
                                   "W............W\n"
                                   "WX...dddddddWW\n"
                                   "WWWWWWWWWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = cc_pass_runner(&pass, inputs, 0, CC_LONGEST_TACTIC);
    cc_look_round(&run, INT32_MAX);
    cc_gather(&run, at(3, 1));
    assert_int_equal(cc_sim_state(pass.trial), CC_CAVE_EXITED);
}

static void a_step_leans_on_a_boulder_until_it_gives(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                  "WPr                                    W\n"
                                  "WXWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n"
                                  "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_stride(&run, CC_EAST, 36);
    assert_int_equal(cc_here(&run), at(37, 1));
}

static void a_tactic_is_rounded_off_once_its_boulder_has_landed(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWW\n"
                                  "WWrWW\n"
                                  "WP.XW\n"
                                  "WW WW\n"
                                  "WW WW\n"
                                  "WWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_grab(&run, CC_EAST);
    cc_let_settle(&run);
    assert_int_equal(cc_seen(&run, at(2, 4)), CC_BOULDER);
    assert_int_equal(run.length, 5);
}

static void a_tactic_is_rounded_off_once_a_wall_has_stopped_growing(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                  "W            .xW\n"
                                  "WWWWWWWWWWWWXPWW\n"
                                  "WWWWWWWWWWWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_grab(&run, CC_NORTH);
    cc_let_settle(&run);
    assert_int_equal(cc_seen(&run, at(1, 1)), CC_EXPANDING_WALL_H);
    assert_int_equal(run.length, 15);
}

static void a_look_finds_the_nearest_diamond_by_walking_and_no_shut_exit(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWW\n"
                                  "WdwP..ddW\n"
                                  "W...XWWWW\n"
                                  "WWWWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    assert_int_equal(cc_look_for(&run, CC_KIND_DIAMOND, 3), -1);
    assert_int_equal(cc_look_for(&run, CC_KIND_EXIT, INT32_MAX), -1);
    assert_int_equal(cc_look_for(&run, CC_KIND_DIAMOND, INT32_MAX), at(6, 1));
    cc_walk_to(&run, at(6, 1));
    cc_pause(&run, 1);
    assert_int_equal(cc_look_for(&run, cc_kind_wanted(&run), INT32_MAX), at(4, 2));
}

static void gleaning_takes_nearby_diamonds_and_else_no_time(void **state) {
    (void)state;
    look_at("DiamondsRequired=3", "WWWWWWW\n"
                                  "WP.ddXW\n"
                                  "WWWWWWW\n");
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_glean(&run);
    assert_int_equal(run.scene->counters[CC_COUNTER_DIAMONDS], 2);
    int length = run.length;
    cc_glean(&run);
    assert_int_equal(run.length, length);
}

static void an_amoeba_sets_no_record_by_growing(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWW\n"
                                  "WPXWa..W\n"
                                  "WWWWWWWW\n");
    cc_records records;
    assert_true(cc_records_init(&records, pass.after.size));
    const cc_scene *scene = cc_sim_scene(pass.trial);
    int with_dirt = cc_records_compare(&records, &pass.after, scene, 0, 0);
    assert_int_equal(scene->cells[at(5, 1)], CC_DIRT);
    while (scene->cells[at(6, 1)] != CC_AMOEBA)
        cc_sim_step(pass.trial, &(cc_input){0});
    cc_pass_appraise(&pass, pass.trial);
    assert_int_equal(cc_records_compare(&records, &pass.after, scene, 0, 0), with_dirt - 2);
    cc_records_free(&records);
}

static void a_tidy_way_leaves_a_fly_shut_in(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWW\n"
                                  "W.WqW.W\n"
                                  "WP....W\n"
                                  "W....XW\n"
                                  "WWWWWWW\n");
    assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(5, 2), 0,
                                (cc_spared){0}));
    assert_int_equal(pass.router.access[at(5, 2)].steps, 6);
}

static int steps_past_a_doll(char in_the_pen) {
    char map[] = "WWWWWWWWW\n"
                 "W.WFW.W?W\n"
                 "WP....WWW\n"
                 "W....XWWW\n"
                 "WWWWWWWWW\n";
    *strchr(map, '?') = in_the_pen;
    look_at("DiamondsRequired=1", map);
    assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(5, 2), 0,
                                (cc_spared){0}));
    return pass.router.access[at(5, 2)].steps;
}

static void a_tidy_way_keeps_off_a_doll_if_there_is_a_fly(void **state) {
    assert_int_equal(steps_past_a_doll('q'), 6);
    put_away(state);
    assert_int_equal(steps_past_a_doll(' '), 4);
}

static void an_errand_lets_a_boulder_out_of_a_shaft_from_below(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWWW\n"
                                  "W.WrW..........W\n"
                                  "W.W.W..........W\n"
                                  "WP.............W\n"
                                  "W..............W\n"
                                  "W..............W\n"
                                  "W..............W\n"
                                  "W............c W\n"
                                  "WX.............W\n"
                                  "WWWWWWWWWWWWWWWW\n");
    expect_often_pays(cc_hunt_errand);
}

static void the_tidiest_way_goes_far_round_sooner_than_dig(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWW\n"
                                  "W  P... W\n"
                                  "W WWWWW W\n"
                                  "W WXWWW W\n"
                                  "W WWWWW W\n"
                                  "W       W\n"
                                  "WWWWWWWWW\n");
    assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(7, 1),
                                CC_MOST_DIGGING, (cc_spared){0}));
    assert_int_equal(pass.router.access[at(7, 1)].steps, 16);
}

static void a_tidy_way_lets_no_wall_grow(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWW\n"
                                  "W.WvW.W\n"
                                  "WP....W\n"
                                  "W....XW\n"
                                  "WWWWWWW\n");
    assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(5, 2), 0,
                                (cc_spared){0}));
    assert_int_equal(pass.router.access[at(5, 2)].steps, 6);
}

static void an_errand_opens_a_shaft_from_where_the_boulder_is_to_roll(void **state) {
    (void)state;
    look_at("DiamondsRequired=1\nMagicWallTime=99", "WWWWWWWW\n"
                                                    "WWWP...W\n"
                                                    "WWr .W.W\n"
                                                    "WWw.WW.W\n"
                                                    "WWWMWW.W\n"
                                                    "WWW   .W\n"
                                                    "WWWWWWXW\n"
                                                    "WWWWWWWW\n");
    expect_often_pays(cc_mill_errand);
}

static void an_errand_stacks_a_boulder_over_a_mill_without_starting_it(void **state) {
    (void)state;
    enum { TRIES = 20 };
    look_at("DiamondsRequired=1\nMagicWallTime=1", "WWWWWWWWW\n"
                                                   "WP.r....W\n"
                                                   "W.......W\n"
                                                   "W.......W\n"
                                                   "W.....M.W\n"
                                                   "W......XW\n"
                                                   "WWWWWWWWW\n");
    int stacked = 0;
    for (int i = 0; i < TRIES; i++) {
        cc_input inputs[CC_LONGEST_TACTIC];
        cc_runner run = runner_at_start(inputs);
        cc_stack_errand(&run, -1);
        cc_pause(&run, 8);
        stacked += cc_seen(&run, at(6, 1)) == CC_BOULDER || cc_seen(&run, at(6, 2)) == CC_BOULDER;
        assert_int_equal(run.scene->counters[CC_COUNTER_MAGIC_WALL], CC_MAGIC_DORMANT);
    }
    assert_in_range(stacked, TRIES / 2, TRIES);
}

static int boulder_chosen_for(int cell, bool works) {
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_haulage_want(cc_load_map(&run), cell, 0);
    cc_delivery plan;
    if (!cc_load_choose(&run, CC_LOAD_BOULDER, &plan))
        return -1;
    if (works || plan.path[0] != at(2, 1))
        cc_load_delivered(&run);
    return plan.path[0];
}

static void the_easiest_boulder_is_passed_over_once_it_keeps_failing(void **state) {
    (void)state;
    enum { TRIES = 200 };
    look_at("DiamondsRequired=1", "WWWWWWWWWW\n"
                                  "WPr......W\n"
                                  "W......r.W\n"
                                  "W........W\n"
                                  "W.......XW\n"
                                  "WWWWWWWWWW\n");
    int while_working = 0, while_failing = 0;
    for (int i = 0; i < TRIES; i++)
        while_working += boulder_chosen_for(at(2, 3), true) == at(2, 1);
    for (int i = 0; i < TRIES; i++)
        while_failing += boulder_chosen_for(at(2, 3), false) == at(2, 1);
    assert_in_range(while_working, TRIES * 3 / 4, TRIES);
    assert_in_range(while_failing, 0, TRIES / 4);
}

/* Comes to the post after so many ticks, and aims. */
static bool kills_the_fly(int delay) {
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = runner_at_start(inputs);
    cc_pause(&run, delay);
    cc_stride(&run, CC_EAST, 3);
    cc_grab(&run, CC_EAST);
    run.release = run.length - 1;
    cc_aim(&run);
    cc_pause(&run, 8);
    cc_survey_take(run.spare, run.sim, CC_NORTH);
    return !run.fatal && !cc_has_flies(run.spare);
}

static void a_hunter_waits_back_from_a_post_that_the_fly_will_pass_first(void **state) {
    (void)state;
    enum { LAP = 20, DEADLY_DELAYS = 2 /* after which he meets it on his way */ };
    look_at("DiamondsRequired=1", "WWWWWWWWWWWWWWW\n"
                                  "WWWWWrWWWWWWWWW\n"
                                  "WP   .WWWWWWWWW\n"
                                  "WXWW         WW\n"
                                  "WWWW WWWWWWW WW\n"
                                  "WWWW    q    WW\n"
                                  "WWWWWWWWWWWWWWW\n");
    int kills = 0;
    for (int delay = 0; delay < LAP; delay++)
        kills += kills_the_fly(delay);
    assert_int_equal(kills, LAP - DEADLY_DELAYS);
}

static void a_tidy_way_may_lead_through_where_a_fly_now_is(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWW\n"
                                  "WP. q .W\n"
                                  "WWWWWWXW\n"
                                  "WWWWWWWW\n");
    assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(6, 1), 0,
                                (cc_spared){0}));
}

static void a_boulder_is_hauled_along_and_down_but_never_up(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWW\n"
                                  "WPr....W\n"
                                  "W.WW...W\n"
                                  "W......W\n"
                                  "W.r...XW\n"
                                  "WWWWWWWW\n");
    const cc_haulage *map = haulage_to(at(4, 2));
    uint16_t path[8];
    const uint16_t expected[] = {at(2, 1), at(3, 1), at(4, 1), at(4, 2)};
    assert_int_equal(cc_haulage_path(map, pass.after.width, at(2, 1), path, CC_COUNT_OF(path)), 4);
    assert_memory_equal(path, expected, sizeof expected);
    assert_int_equal(map->work[at(2, 4)], CC_NO_HAULAGE);
}

static void a_tidy_way_goes_round_what_holds_a_boulder_and_what_is_spared(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWW\n"
                                  "W.WrW.W\n"
                                  "WP....W\n"
                                  "W.....W\n"
                                  "W....XW\n"
                                  "WWWWWWW\n");
    const uint16_t spared[] = {at(3, 3), at(3, 4), at(3, 2)};
    const int steps_when_sparing[] = {6, 8, 4};
    for (int count = 0; count < 3; count++) {
        assert_true(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(5, 2),
                                    0, (cc_spared){spared, count}));
        assert_int_equal(pass.router.access[at(5, 2)].steps, steps_when_sparing[count]);
    }
    assert_false(cc_route_tidily(&pass.router, cave.start, CC_EAST, pass.after.player, at(5, 2), 0,
                                 (cc_spared){spared, 3}));
}

static void a_boulder_that_cannot_move_is_more_of_a_barrier(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWW\n"
                                  "WWrPr dW\n"
                                  "WW.XWWWW\n"
                                  "WWWWWWWW\n");
    assert_int_equal(pass.after.access[at(4, 1)].barrier, 1);
    assert_int_equal(pass.after.access[at(2, 1)].barrier, pass.after.rules.stuck_barrier);
}

static void a_position_is_doomed_once_its_last_source_of_diamonds_is_spent(void **state) {
    (void)state;
    cc_appraisal first = look_at("DiamondsRequired=1\nMagicWallTime=99", "WWWWWWWW\n"
                                                                         "WPr  WWW\n"
                                                                         "W.W.WWWW\n"
                                                                         "W.WMWWWW\n"
                                                                         "W.....XW\n"
                                                                         "WWWWWWWW\n");
    assert_false(first.is_doomed);
    while (cc_sim_scene(pass.trial)->cells[at(4, 1)] != CC_BOULDER)
        cc_sim_step(pass.trial, &(cc_input){.direction = CC_RIGHT});
    assert_true(cc_pass_appraise(&pass, pass.trial).is_doomed);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, put_away)
    const struct CMUnitTest tests[] = {
        CASE(a_nudge_moves_a_boulder_and_leaves_the_player_where_he_is),
        CASE(an_errand_brings_a_boulder_round_two_walls_to_a_mill),
        CASE(an_errand_brings_a_boulder_and_a_butterfly_together),
        CASE(an_errand_blows_up_the_wall_round_a_diamond),
        CASE(a_blast_for_the_exit_is_planned_only_at_the_wall_before_it),
        CASE(the_exit_is_the_main_goal_once_the_quota_is_in_reach),
        CASE(a_pit_lets_down_a_heap_before_the_exit),
        CASE(a_long_wait_often_ends_just_as_a_shut_in_amoeba_turns),
        CASE(an_errand_lets_a_boulder_roll_where_it_cannot_be_pushed),
        CASE(an_errand_shifts_the_boulders_before_a_diamond),
        CASE(quarrying_sends_a_row_of_boulders_through_a_brief_mill),
        CASE(a_dodger_gets_past_a_fly_that_kills_a_plain_walker),
        CASE(a_mill_over_another_is_no_source_unless_something_catches_its_diamonds),
        CASE(a_boulder_is_not_hauled_through_where_a_wall_would_grow),
        CASE(gathering_takes_every_diamond_and_then_the_exit),
        CASE(a_step_leans_on_a_boulder_until_it_gives),
        CASE(a_tactic_is_rounded_off_once_its_boulder_has_landed),
        CASE(a_tactic_is_rounded_off_once_a_wall_has_stopped_growing),
        CASE(a_look_finds_the_nearest_diamond_by_walking_and_no_shut_exit),
        CASE(gleaning_takes_nearby_diamonds_and_else_no_time),
        CASE(an_amoeba_sets_no_record_by_growing),
        CASE(a_tidy_way_leaves_a_fly_shut_in),
        CASE(a_tidy_way_keeps_off_a_doll_if_there_is_a_fly),
        CASE(an_errand_lets_a_boulder_out_of_a_shaft_from_below),
        CASE(the_tidiest_way_goes_far_round_sooner_than_dig),
        CASE(a_tidy_way_lets_no_wall_grow),
        CASE(an_errand_opens_a_shaft_from_where_the_boulder_is_to_roll),
        CASE(an_errand_stacks_a_boulder_over_a_mill_without_starting_it),
        CASE(the_easiest_boulder_is_passed_over_once_it_keeps_failing),
        CASE(a_hunter_waits_back_from_a_post_that_the_fly_will_pass_first),
        CASE(a_tidy_way_may_lead_through_where_a_fly_now_is),
        CASE(a_boulder_is_hauled_along_and_down_but_never_up),
        CASE(a_tidy_way_goes_round_what_holds_a_boulder_and_what_is_spared),
        CASE(a_boulder_that_cannot_move_is_more_of_a_barrier),
        CASE(a_position_is_doomed_once_its_last_source_of_diamonds_is_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
