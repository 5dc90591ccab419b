/* What the solver makes of walls that must be blown up, and of the flies and boulders for that. */
#include "core/solver/damsite.h"
#include "core/solver/findings.h"
#include "core/solver/islands.h"
#include "core/solver/pockets.h"
#include "core/solver/rounds.h"
#include "core/solver/sketch.h"
#include "tests/support/hatched.h"
#include "tests/support/test.h"

static hatched_cave cave;
static cc_pass pass;

static int put_away(void **state) {
    (void)state;
    if (cave.set) {
        cc_pass_free(&pass);
        hatched_cave_free(&cave);
    }
    cave.set = NULL;
    return 0;
}

/* Leaves the sketch in `pass.after`. */
static void look_at(const char *keys, const char *map) {
    put_away(NULL);
    cave = hatch_neutral(keys, map);
    pass = (cc_pass){0};
    assert_true(cc_pass_init(&pass, &cave.setup));
    cc_pass_appraise(&pass, pass.trial);
}

static int at(int x, int y) {
    return y * pass.after.width + x;
}

static int exit_cell(void) {
    return cc_findings_of(&pass.after, cc_sim_scene(pass.trial)).nearest[CC_KIND_EXIT];
}

static int barrier_to_exit(const char *map) {
    look_at("DiamondsRequired=1", map);
    return pass.after.access[exit_cell()].barrier;
}

static void expect_blast_opens(const char *map) {
    assert_int_equal(barrier_to_exit(map), CC_WALL_BARRIER);
}

static void expect_hopeless(const char *map) {
    assert_in_range(barrier_to_exit(map), CC_HOPELESS_BARRIER, CC_MAX_BARRIER);
}

static void a_wall_takes_a_fly_and_something_to_fall_on_it(void **state) {
    (void)state;
    expect_blast_opens("WWWWWWWWW\n"
                       "WP.r....W\n"
                       "W.....WWW\n"
                       "W.q...wXW\n"
                       "WWWWWWWWW\n");
    expect_hopeless("WWWWWWWWW\n"
                    "WP.r....W\n"
                    "W.....WWW\n"
                    "W.....wXW\n"
                    "WWWWWWWWW\n");
    expect_hopeless("WWWWWWWWW\n"
                    "WP......W\n"
                    "W.....WWW\n"
                    "W.q.r.wXW\n"
                    "WWWWWWWWW\n");
}

static void a_boulder_is_no_weapon_beyond_a_pit_or_against_the_side(void **state) {
    (void)state;
    expect_hopeless("WWWWWWWWWW\n"
                    "WPr......W\n"
                    "W..W ..WWW\n"
                    "Wq.W ..wXW\n"
                    "WWWW WWWWW\n"
                    "WWWW WWWWW\n"
                    "WWWWWWWWWW\n");
    expect_hopeless("WWWWWWWWW\n"
                    "WrP.....W\n"
                    "W.....WWW\n"
                    "W..q..wXW\n"
                    "WWWWWWWWW\n");
}

static void a_fly_is_no_use_behind_the_wall_that_it_is_needed_for(void **state) {
    (void)state;
    expect_hopeless("WWWWWWWWWWW\n"
                    "WP.r..W...W\n"
                    "W.....W.q.W\n"
                    "W.....w..XW\n"
                    "WWWWWWWWWWW\n");
}

static void one_fly_opens_one_wall(void **state) {
    (void)state;
    assert_int_equal(barrier_to_exit("WWWWWWWWWWW\n"
                                     "WP.r.w.r..W\n"
                                     "W....w..WWW\n"
                                     "Wq.q.w..wXW\n"
                                     "WWWWWWWWWWW\n"),
                     2 * CC_WALL_BARRIER);
    expect_hopeless("WWWWWWWWWWW\n"
                    "WP.r.w.r..W\n"
                    "W....w..WWW\n"
                    "Wq...w..wXW\n"
                    "WWWWWWWWWWW\n");
}

static void a_boulder_wedged_before_the_exit_is_a_wall(void **state) {
    (void)state;
    expect_hopeless("WWWWWWWWW\n"
                    "WP.r....W\n"
                    "W.....WWW\n"
                    "W.....rXW\n"
                    "WWWWWWWWW\n");
    expect_blast_opens("WWWWWWWWW\n"
                       "WP.r....W\n"
                       "W.....WWW\n"
                       "W.q...rXW\n"
                       "WWWWWWWWW\n");
    assert_true(cc_needs_blast(&pass.after, at(6, 3)));
    assert_false(cc_needs_blast(&pass.after, at(3, 1)));
    assert_int_equal(cc_count_weapons(&pass.after), 1);
}

static void each_pocket_that_the_quota_needs_takes_a_blast(void **state) {
    (void)state;
    look_at("DiamondsRequired=7", "WWWWWWWWWWWWW\n"
                                  "WP.r.r.r.d.XW\n"
                                  "W...........W\n"
                                  "W.q..q..q...W\n"
                                  "WwwwWwwwWwwwW\n"
                                  "Wd..WdddWdd.W\n"
                                  "WWWWWWWWWWWWW\n");
    static const int BLASTS[] = {0, 0, 1, 1, 1, 2, 2, 3};
    for (int diamonds = 0; diamonds < (int)CC_COUNT_OF(BLASTS); diamonds++)
        assert_int_equal(cc_blasts_needed(&pass.after, diamonds, exit_cell()), BLASTS[diamonds]);
}

static void a_pocket_on_the_way_out_takes_no_blast_of_its_own(void **state) {
    (void)state;
    look_at("DiamondsRequired=4", "WWWWWWWWW\n"
                                  "WP.r.r..W\n"
                                  "W.......W\n"
                                  "W.q..q..W\n"
                                  "WwwwWwwwW\n"
                                  "WdddWd.XW\n"
                                  "WWWWWWWWW\n");
    assert_int_equal(cc_blasts_needed(&pass.after, 1, exit_cell()), 1);
    assert_int_equal(cc_blasts_needed(&pass.after, 2, exit_cell()), 2);
}

static void a_fly_is_astray_on_an_island_unless_a_corner_joins_that_to_the_wall(void **state) {
    (void)state;
    look_at("DiamondsRequired=1", "WWWWWWWWWWW\n"
                                  "WPW       W\n"
                                  "W.W       W\n"
                                  "W.W  ..o  W\n"
                                  "W.W  ..   W\n"
                                  "W.W       W\n"
                                  "W..       W\n"
                                  "WWWWWWWWwXW\n"
                                  "WWWWWWWWWWW\n");
    assert_int_equal(cc_count_flies_astray(&pass.after, at(8, 7)), 1);
    assert_int_equal(cc_count_flies_astray(&pass.after, at(5, 3)), 0);
    look_at("DiamondsRequired=1", "WWWWWWWWWWW\n"
                                  "WPW       W\n"
                                  "W.W       W\n"
                                  "W.W  ..o  W\n"
                                  "W.W  ..   W\n"
                                  "W.W .     W\n"
                                  "W...      W\n"
                                  "WWWWWWWWwXW\n"
                                  "WWWWWWWWWWW\n");
    assert_int_equal(cc_count_flies_astray(&pass.after, at(8, 7)), 0);
}

static int ticks_until_fly_when_played(int cell) {
    cc_sim_copy(pass.preview, pass.trial);
    int ticks = 0;
    for (; ticks < CC_NEVER && !cc_is_fly(cc_sim_scene(pass.preview)->cells[cell]); ticks++)
        cc_sim_step(pass.preview, &(cc_input){0});
    return ticks;
}

/* Returns how many cells it visits. */
static int expect_round_foreseen(char fly) {
    char map[] = "WWWWWWWWWWW\n"
                 "WPW?      W\n"
                 "WXW   .   W\n"
                 "WWW.  .   W\n"
                 "WWW       W\n"
                 "WWW    .. W\n"
                 "WWWWWWWWWWW\n";
    *strchr(map, '?') = fly;
    look_at("DiamondsRequired=1\nHatchingDelay=2", map);
    cc_input inputs[CC_LONGEST_TACTIC];
    cc_runner run = cc_pass_runner(&pass, inputs, 0, CC_LONGEST_TACTIC);
    int visited = 0;
    for (int cell = 0; cell < pass.after.size; cell++) {
        assert_int_equal(cc_ticks_until_fly(&run, cell), ticks_until_fly_when_played(cell));
        visited += ticks_until_fly_when_played(cell) < CC_NEVER;
    }
    return visited;
}

static void a_flys_round_is_foreseen_to_the_tick(void **state) {
    (void)state;
    int left_the_spot = 0;
    for (const char *fly = "QoOqCbBc"; *fly; fly++)
        left_the_spot += expect_round_foreseen(*fly) > CC_WAYS;
    assert_in_range(left_the_spot, 4, 7);
}

static int work_to_fill_gap(const char *map) {
    look_at("DiamondsRequired=1", map);
    return cc_work_to_fill(&pass.after, &(cc_gaps){.count = 1, .cells = {at(6, 2)}});
}

static void a_gap_in_a_dam_is_less_work_the_nearer_a_boulder_is(void **state) {
    (void)state;
    int near = work_to_fill_gap("WWWWWWWWW\nWP.....XW\nW....r..W\nWWWWWWWWW\n");
    int far = work_to_fill_gap("WWWWWWWWW\nWP.....XW\nW.r.....W\nWWWWWWWWW\n");
    int none = work_to_fill_gap("WWWWWWWWW\nWP.....XW\nW.......W\nWWWWWWWWW\n");
    assert_in_range(near, 1, far - 1);
    assert_in_range(far, 1, none - 1);
}

int main(void) {
#define CASE(name) cmocka_unit_test_teardown(name, put_away)
    const struct CMUnitTest tests[] = {
        CASE(a_wall_takes_a_fly_and_something_to_fall_on_it),
        CASE(a_boulder_is_no_weapon_beyond_a_pit_or_against_the_side),
        CASE(a_fly_is_no_use_behind_the_wall_that_it_is_needed_for),
        CASE(one_fly_opens_one_wall),
        CASE(a_boulder_wedged_before_the_exit_is_a_wall),
        CASE(each_pocket_that_the_quota_needs_takes_a_blast),
        CASE(a_pocket_on_the_way_out_takes_no_blast_of_its_own),
        CASE(a_fly_is_astray_on_an_island_unless_a_corner_joins_that_to_the_wall),
        CASE(a_flys_round_is_foreseen_to_the_tick),
        CASE(a_gap_in_a_dam_is_less_work_the_nearer_a_boulder_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
