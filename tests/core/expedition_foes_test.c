/* Slimes, jumpers, shielders, the thief, and the portal that their end opens. */
#include "tests/support/arena.h"

enum { FATAL = 100 };

static void slimes_wander_towards_the_miner_and_leave_a_trail(void **state) {
    arena *a = *state;
    arena_put(a, CC_EX_SLIME, 7, 0);
    arena_await(a, CC_EX_EVENT_HURT);
    int trail = 0;
    for (int i = 0; i < ARENA_SIDE * ARENA_SIDE; i++)
        trail += (a->world->cells[i] & CC_EX_TRAIL_MASK) >> CC_EX_TRAIL_SHIFT == CC_EX_GREEN_TRAIL;
    assert_true(trail >= 7);
}

static void a_foe_sleeps_behind_bedrock(void **state) {
    arena *a = *state;
    arena_lay(a, 2, 0, CC_EX_BEDROCK);
    const ex_body *slime = arena_put(a, CC_EX_SLIME, 4, 0);
    arena_wait(a, 90);
    assert_int_equal(slime->at.x, arena_place(4, 0).x);
}

static void a_slime_splits_in_two_until_it_is_small(void **state) {
    arena *a = *state;
    ex_body *giant = arena_put(a, CC_EX_RED_SLIME, 9, 0);
    ex_resize(giant, CC_EX_GIANT);
    giant->faint = true;
    int kills[CC_EX_GIANT + 1] = {0};
    for (ex_body *slime; (slime = arena_find(a, CC_EX_RED_SLIME));) {
        assert_true(slime->faint);
        assert_int_equal(arena_count(a, CC_EX_PORTAL), 0);
        kills[slime->size]++;
        arena_strike(a, slime, AIM_LEFT, FATAL);
    }
    assert_memory_equal(kills, ((int[]){4, 2, 1}), sizeof kills);
    assert_int_equal(arena_count(a, CC_EX_PORTAL), 1);
}

static void red_slimes_and_giants_are_tougher(void **state) {
    arena *a = *state;
    ex_body *green = arena_put(a, CC_EX_SLIME, 9, 0);
    assert_int_equal(green->health, 2);
    assert_int_equal(arena_put(a, CC_EX_RED_SLIME, 9, 0)->health, 4);
    ex_resize(green, CC_EX_GIANT);
    green->faint = true;
    assert_int_equal(green->health, 6);
    arena_wait(a, 1);
    assert_int_equal(a->world->actors[1].pose, CC_EX_GIANT << CC_EX_SIZE_SHIFT | CC_EX_FAINT);
}

static void a_jumper_clears_obstacles(void **state) {
    arena *a = *state;
    for (int y = -3; y <= 3; y++)
        arena_lay(a, 3, y, CC_EX_ROCK);
    const ex_body *jumper = arena_put(a, CC_EX_JUMPER, 5, 0);
    arena_await(a, CC_EX_EVENT_LAND);
    assert_true(jumper->at.x < arena_place(2, 0).x);
    assert_int_equal(a->events[CC_EX_EVENT_SMASH], 0);
}

static void a_jumper_can_be_hit_only_on_the_ground(void **state) {
    arena *a = *state;
    ex_body *jumper = arena_put(a, CC_EX_JUMPER, 7, 0);
    arena_await(a, CC_EX_EVENT_RUSH);
    for (; jumper->action == CC_EX_RUSHING; arena_wait(a, 1)) {
        assert_true(a->world->actors[1].pose & CC_EX_HEIGHT_MASK);
        assert_int_equal(arena_strike(a, jumper, AIM_LEFT, 1), EX_MISSED);
    }
    assert_int_equal(arena_strike(a, jumper, AIM_LEFT, 1), EX_PIERCED);
}

static void a_shielder_charges_through_obstacles(void **state) {
    arena *a = *state;
    arena_lay(a, 2, 0, CC_EX_ROCK);
    arena_put(a, CC_EX_SHIELDER, 5, 0)->facing = AIM_LEFT;
    arena_await(a, CC_EX_EVENT_LAND);
    assert_int_equal(arena_terrain(a, 2, 0), CC_EX_GROUND);
    assert_counter(a, HEALTH, 5);
}

static void a_shielder_deflects_from_the_front(void **state) {
    arena *a = *state;
    ex_body *shielder = arena_put_still(a, CC_EX_SHIELDER, 3, 0);
    shielder->facing = AIM_LEFT;
    arena_throw(a, AIM_RIGHT);
    arena_await(a, CC_EX_EVENT_CATCH);
    assert_int_equal(a->events[CC_EX_EVENT_DEFLECT], 1);
    assert_int_equal(shielder->health, 4);
    arena_strike(a, shielder, AIM_RIGHT, 1);
    arena_strike(a, shielder, AIM_UP, 1);
    assert_int_equal(shielder->health, 2);
}

static void the_last_kill_opens_a_portal_that_draws_the_miner_in(void **state) {
    arena *a = *state;
    arena_strike(a, arena_put(a, CC_EX_JUMPER, 3, 0), AIM_LEFT, FATAL);
    arena_await(a, CC_EX_EVENT_ARRIVE);
    assert_counter(a, FLOOR, 2);
    assert_counter(a, DEEPEST, 2);
    assert_true(a->world->delta.restarted);
}

static void the_miner_can_walk_out_of_a_portals_pull_even_on_sand(void **state) {
    arena *a = *state;
    cc_stamp_disc(a->world->plot, spot_under(a->miner->at), 9, CC_EX_SAND);
    ex_open_portal(a->world, arena_place(1, 0), CC_EX_PORTAL_DOWN, 2);
    arena_find(a, CC_EX_PORTAL)->timer = 0;
    arena_walk(a, CC_LEFT, 90);
    assert_true(a->miner->at.x < arena_place(-3, 0).x);
    assert_counter(a, FLOOR, 1);
}

static void a_lost_boomerang_comes_along_to_the_next_floor(void **state) {
    arena *a = *state;
    arena_throw(a, AIM_UP);
    a->world->next_floor = 2;
    arena_wait(a, 1);
    assert_counter(a, HELD, 1);
    assert_null(arena_find(a, CC_EX_BOOMERANG));
}

static void the_thief_is_armoured_behind(void **state) {
    arena *a = *state;
    ex_body *thief = arena_put_still(a, CC_EX_THIEF, 3, 0);
    thief->facing = AIM_RIGHT;
    arena_strike(a, thief, AIM_LEFT, 1);
    assert_int_equal(thief->health, 50);
    arena_strike(a, thief, AIM_RIGHT, 1);
    assert_int_equal(thief->health, 49);
}

static void the_thief_goes_for_pickups_and_destroys_them(void **state) {
    arena *a = *state;
    arena_put(a, CC_EX_THIEF, 7, 0);
    arena_put(a, CC_EX_HEART, 7, -3);
    arena_await(a, CC_EX_EVENT_STEAL);
    assert_null(arena_find(a, CC_EX_HEART));
}

static void the_thief_grows_fourfold_at_half_health(void **state) {
    arena *a = *state;
    ex_body *thief = arena_put(a, CC_EX_THIEF, 12, 0);
    int radius = ex_radius(thief);
    arena_strike(a, thief, thief->facing, 24);
    arena_wait(a, 30);
    assert_int_equal(ex_radius(thief), radius);
    arena_strike(a, thief, thief->facing, 1);
    arena_wait(a, 60);
    assert_int_equal(ex_radius(thief), 4 * radius);
    assert_int_equal(thief->health, 25);
    assert_int_equal(a->events[CC_EX_EVENT_ENRAGE], 1);
}

static void beating_the_thief_returns_the_heart_and_wins(void **state) {
    arena *a = *state;
    a->world->floor = CC_EX_FLOORS;
    arena_strike(a, arena_put(a, CC_EX_THIEF, 2, 0), AIM_UP, FATAL);
    arena_await(a, CC_EX_EVENT_WIN);
    assert_counter(a, STATE, CC_EX_WON);
    assert_counter(a, HAS_WON, 1);
    assert_counter(a, MAX_HEALTH, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arena_test(slimes_wander_towards_the_miner_and_leave_a_trail),
        arena_test(a_foe_sleeps_behind_bedrock),
        arena_test(a_slime_splits_in_two_until_it_is_small),
        arena_test(red_slimes_and_giants_are_tougher),
        arena_test(a_jumper_clears_obstacles),
        arena_test(a_jumper_can_be_hit_only_on_the_ground),
        arena_test(a_shielder_charges_through_obstacles),
        arena_test(a_shielder_deflects_from_the_front),
        arena_test(the_last_kill_opens_a_portal_that_draws_the_miner_in),
        arena_test(the_miner_can_walk_out_of_a_portals_pull_even_on_sand),
        arena_test(a_lost_boomerang_comes_along_to_the_next_floor),
        arena_test(the_thief_is_armoured_behind),
        arena_test(the_thief_goes_for_pickups_and_destroys_them),
        arena_test(the_thief_grows_fourfold_at_half_health),
        arena_test(beating_the_thief_returns_the_heart_and_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
