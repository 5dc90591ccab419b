/* The passes that follow the plain ones, on caves that call for each of their skills. */
#include "core/solver/planner.h"
#include "core/solver/solver.h"
#include "tests/support/sketch.h"
#include "tests/support/test.h"

enum { ALLOWED_WORK = 200000 };

static bool wins(cc_sim *sim, const cc_buffer *inputs) {
    for (size_t at = 0; at < inputs->size; at += sizeof(cc_input))
        cc_sim_step(sim, (const cc_input *)(inputs->bytes + at));
    return cc_sim_state(sim) == CC_CAVE_EXITED;
}

static void expect_won(const char *keys, const char *map) {
    cc_cave_set *set = sketch_cave(keys, map);
    cc_sim *start;
    assert_ok(cc_sim_create(set->caves, 1, 0, 1, &start, NULL));
    cc_planner *planner = cc_planner_create(start, &set->caves->settings, 1);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_minutes_for_an_amoeba_to_fill_its_room),
        cmocka_unit_test(leads_a_firefly_across_the_cave_to_the_wall_round_the_exit),
        cmocka_unit_test(digs_a_tunnel_from_butterflies_to_an_amoeba),
        cmocka_unit_test(prepares_every_boulder_for_a_brief_magic_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
