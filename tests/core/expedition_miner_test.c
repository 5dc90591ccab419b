/* The miner, the boomerang and the dash. */
#include "tests/support/arena.h"

static const cc_input DASH_RIGHT = {.direction = CC_RIGHT, .buttons = CC_BUTTON_DASH};

static int travelled(const arena *a) {
    return cc_vec_length(vec_between(arena_place(0, 0), a->miner->at));
}

/* How far to the right of its start the boomerang in the air gets. */
static int reach(arena *a, int from_x) {
    int farthest = 0;
    for (const ex_body *flying; (flying = arena_find(a, CC_EX_BOOMERANG)); arena_wait(a, 1))
        farthest = most(farthest, flying->at.x - from_x);
    return farthest;
}

static void every_angle_survives_a_round_trip(void **state) {
    (void)state;
    for (int angle = 0; angle < CC_EX_TURN; angle++) {
        vec v = cc_vec_polar(angle, 50 * CELL);
        assert_int_equal(cc_vec_angle(v), angle);
        assert_in_range(cc_vec_length(v), 50 * CELL - PIXEL, 50 * CELL + PIXEL);
    }
    assert_int_equal(cc_vec_length((vec){-3, 4}), 5);
}

static void thirty_ticks_take_exactly_a_second(void **state) {
    arena *a = *state;
    int ms = 0;
    for (int tick = 0; tick < 30; tick++, arena_wait(a, 1))
        ms += a->world->scene.next_tick_ms;
    assert_int_equal(ms, 1000);
}

static void a_diagonal_is_no_faster_than_a_straight_walk(void **state) {
    arena *a = *state;
    arena_walk(a, CC_DOWN_RIGHT, 30);
    assert_in_range(travelled(a), 5 * CELL, 30 * 6 * PIXEL);
}

static void the_miner_slides_along_a_wall(void **state) {
    arena *a = *state;
    for (int x = -2; x < 10; x++)
        arena_lay(a, x, -1, CC_EX_BEDROCK);
    arena_walk(a, CC_UP_RIGHT, 30);
    assert_int_equal(a->miner->at.y, ARENA_MIDDLE * CELL + ex_radius(a->miner));
    assert_true(a->miner->at.x > arena_place(3, 0).x + CELL * 3 / 4);
}

static void the_miner_slips_round_a_corner(void **state) {
    arena *a = *state;
    arena_lay(a, 2, 0, CC_EX_ROCK);
    a->miner->at.y += CELL * 5 / 8;
    arena_walk(a, CC_RIGHT, 30);
    assert_true(a->miner->at.x > arena_place(4, 0).x);
}

static void sand_slows(void **state) {
    arena *a = *state;
    for (int x = 0; x < 6; x++)
        arena_lay(a, x, 0, CC_EX_SAND);
    arena_walk(a, CC_RIGHT, 30);
    assert_in_range(travelled(a), 5 * CELL / 2, 7 * CELL / 2);
}

static void a_hit_takes_half_a_heart_and_gives_a_second_of_safety(void **state) {
    arena *a = *state;
    ex_body *slime = arena_put_still(a, CC_EX_SLIME, 0, 0);
    arena_await(a, CC_EX_EVENT_HURT);
    assert_counter(a, MAX_HEALTH, 6);
    for (int tick = 0; tick < 30; tick++) {
        assert_counter(a, HEALTH, 5);
        assert_true(a->world->actors[0].pose & CC_EX_FLASH);
        slime->at = a->miner->at;
        arena_wait(a, 1);
    }
    assert_counter(a, HEALTH, 4);
}

static void the_last_hit_ends_the_run_and_keeps_the_coins(void **state) {
    arena *a = *state;
    a->miner->health = 1;
    arena_put(a, CC_EX_COIN, 1, 0);
    arena_put_still(a, CC_EX_SLIME, 0, 0);
    arena_await(a, CC_EX_EVENT_DEATH);
    arena_walk(a, CC_RIGHT, 10);
    assert_counter(a, STATE, CC_EX_DEAD);
    assert_counter(a, KILLER, CC_EX_SLIME);
    assert_counter(a, SAVED_COINS, 1);
    assert_int_equal(travelled(a), 0);
}

static void a_boomerang_flies_out_and_is_caught(void **state) {
    arena *a = *state;
    arena_throw(a, AIM_RIGHT);
    assert_counter(a, HELD, 0);
    assert_in_range(reach(a, a->miner->at.x), 11 * CELL / 2, 13 * CELL / 2);
    assert_counter(a, HELD, 1);
    assert_in_range(a->world->scene.tick, 28, 36);
}

static void it_is_pulled_to_a_miner_who_has_moved(void **state) {
    arena *a = *state;
    arena_throw(a, AIM_RIGHT);
    arena_walk(a, CC_DOWN, 50);
    assert_counter(a, HELD, 1);
}

static void it_takes_on_the_throwers_velocity(void **state) {
    arena *a = *state;
    arena_walk(a, CC_RIGHT, 10);
    arena_run(a, (cc_input){CC_RIGHT, CC_BUTTON_GRAB, AIM_RIGHT}, 1);
    assert_in_range(reach(a, a->miner->at.x), 8 * CELL, 10 * CELL);
}

static void a_dash_lengthens_a_throw(void **state) {
    arena *a = *state;
    arena_run(a, (cc_input){CC_RIGHT, CC_BUTTON_GRAB | CC_BUTTON_DASH, AIM_RIGHT}, 1);
    assert_true(reach(a, a->miner->at.x) > 12 * CELL);
}

static void it_damages_and_knocks_back_going_and_coming(void **state) {
    arena *a = *state;
    const ex_body *slime = arena_put_still(a, CC_EX_RED_SLIME, 2, 0);
    arena_throw(a, AIM_RIGHT);
    arena_await(a, CC_EX_EVENT_HIT);
    arena_wait(a, 5);
    assert_int_equal(slime->health, 3);
    assert_true(slime->at.x > arena_place(2, 0).x + CELL / 2);
    assert_true(a->world->actors[1].pose & CC_EX_FLASH);
    arena_await(a, CC_EX_EVENT_CATCH);
    assert_int_equal(slime->health, 2);
}

static void it_fetches_pickups(void **state) {
    arena *a = *state;
    arena_put(a, CC_EX_COIN, 4, 0);
    arena_put(a, CC_EX_HEART, 5, 0);
    a->miner->health = 1;
    arena_throw(a, AIM_RIGHT);
    arena_wait(a, 45);
    assert_counter(a, COINS, 1);
    assert_counter(a, HEALTH, 3);
}

static void a_heart_waits_until_it_is_needed(void **state) {
    arena *a = *state;
    arena_put(a, CC_EX_HEART, 0, 0);
    arena_wait(a, 10);
    assert_int_equal(arena_count(a, CC_EX_HEART), 1);
}

static void it_drops_if_not_caught_and_can_be_picked_up(void **state) {
    arena *a = *state;
    arena_throw(a, AIM_RIGHT);
    arena_wait(a, 10);
    for (int y = -5; y <= 5; y++)
        arena_lay(a, 2, y, CC_EX_BEDROCK);
    arena_await(a, CC_EX_EVENT_DROP);
    arena_wait(a, 60);
    const ex_body *lost = arena_find(a, CC_EX_BOOMERANG);
    assert_int_equal(lost->height, 0);
    assert_counter(a, HELD, 0);
    a->miner->at = lost->at;
    arena_wait(a, 1);
    assert_counter(a, HELD, 1);
}

static void several_fly_at_once_and_the_heavy_one_goes_first(void **state) {
    arena *a = *state;
    a->world->owned = a->world->held = (ex_boomerangs){.light = 2, .heavy = 1};
    arena_throw(a, AIM_UP);
    assert_int_equal(arena_count(a, CC_EX_HEAVY_BOOMERANG), 1);
    for (int i = 0; i < 3; i++)
        arena_throw(a, AIM_RIGHT);
    assert_int_equal(arena_count(a, CC_EX_BOOMERANG), 2);
    arena_wait(a, 45);
    assert_counter(a, HELD, 2);
    assert_counter(a, HELD_HEAVY, 1);
}

static void a_heavy_one_does_double_damage_and_fetches_nothing(void **state) {
    arena *a = *state;
    a->world->held.heavy = 1;
    const ex_body *slime = arena_put_still(a, CC_EX_RED_SLIME, 2, 0);
    const ex_body *coin = arena_put(a, CC_EX_COIN, 4, 0);
    arena_throw(a, AIM_RIGHT);
    arena_wait(a, 14);
    assert_int_equal(slime->health, 2);
    assert_int_equal(coin->at.x, arena_place(4, 0).x);
}

static void a_throw_just_before_the_catch_still_happens(void **state) {
    arena *a = *state;
    arena_throw(a, AIM_RIGHT);
    arena_wait(a, 27);
    assert_counter(a, HELD, 0);
    arena_throw(a, AIM_LEFT);
    arena_wait(a, 6);
    assert_int_equal(a->events[CC_EX_EVENT_THROW], 2);
}

static void growth_breaks_at_one_hit_and_a_rock_at_two(void **state) {
    arena *a = *state;
    arena_lay(a, 2, 0, CC_EX_GROWTH);
    arena_lay(a, 4, 0, CC_EX_ROCK);
    arena_throw(a, AIM_RIGHT);
    arena_await(a, CC_EX_EVENT_CATCH);
    assert_int_equal(arena_terrain(a, 2, 0), CC_EX_GROUND);
    assert_int_equal(arena_terrain(a, 4, 0), CC_EX_CRACKED_ROCK);
    arena_throw(a, AIM_RIGHT);
    arena_await(a, CC_EX_EVENT_CATCH);
    assert_int_equal(arena_terrain(a, 4, 0), CC_EX_GROUND);
}

static void a_dash_is_fast_and_safe_for_half_a_second(void **state) {
    arena *a = *state;
    arena_put_still(a, CC_EX_SLIME, 3, 0)->age = 100;
    arena_run(a, DASH_RIGHT, 15);
    assert_int_equal(a->miner->action, CC_EX_RUSHING);
    assert_int_equal(travelled(a), 2 * 15 * 6 * PIXEL);
    arena_run(a, DASH_RIGHT, 1);
    assert_int_equal(a->miner->action, CC_EX_MOVING);
    assert_counter(a, HEALTH, 6);
}

static void a_dash_smashes_growth_and_rocks_but_not_bedrock(void **state) {
    arena *a = *state;
    arena_lay(a, 1, 0, CC_EX_GROWTH);
    arena_lay(a, 2, 0, CC_EX_ROCK);
    arena_lay(a, 4, 0, CC_EX_BEDROCK);
    arena_run(a, DASH_RIGHT, 15);
    assert_int_equal(spot_under(a->miner->at).x, ARENA_MIDDLE + 3);
    assert_int_equal(a->events[CC_EX_EVENT_SMASH], 2);
    assert_int_equal(a->world->cells[ARENA_MIDDLE * ARENA_SIDE + ARENA_MIDDLE + 2],
                     CC_EX_GROUND | CC_EX_SCRAPE << CC_EX_TRAIL_SHIFT | CC_EX_SEEN);
}

static void a_dash_recharges_in_three_seconds(void **state) {
    arena *a = *state;
    arena_run(a, DASH_RIGHT, 90);
    assert_int_equal(a->events[CC_EX_EVENT_DASH], 1);
    assert_int_equal(a->events[CC_EX_EVENT_DASH_READY], 0);
    arena_run(a, DASH_RIGHT, 1);
    assert_int_equal(a->events[CC_EX_EVENT_DASH], 2);
    assert_int_equal(a->events[CC_EX_EVENT_DASH_READY], 1);
}

static void a_dash_asked_for_just_before_it_is_ready_still_happens(void **state) {
    arena *a = *state;
    arena_run(a, DASH_RIGHT, 80);
    arena_wait(a, 20);
    assert_int_equal(a->events[CC_EX_EVENT_DASH], 1);
    arena_run(a, DASH_RIGHT, 86);
    arena_wait(a, 5);
    assert_int_equal(a->events[CC_EX_EVENT_DASH], 3);
}

static void the_minimap_uncovers_and_stays_uncovered(void **state) {
    arena *a = *state;
    const uint8_t *row = &a->world->cells[ARENA_MIDDLE * ARENA_SIDE + ARENA_MIDDLE];
    arena_wait(a, 1);
    assert_false(row[12] & CC_EX_SEEN);
    arena_walk(a, CC_RIGHT, 45);
    assert_true(row[12] & row[-7] & CC_EX_SEEN);
    assert_false(row[-12] & CC_EX_SEEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arena_test(every_angle_survives_a_round_trip),
        arena_test(thirty_ticks_take_exactly_a_second),
        arena_test(a_diagonal_is_no_faster_than_a_straight_walk),
        arena_test(the_miner_slides_along_a_wall),
        arena_test(the_miner_slips_round_a_corner),
        arena_test(sand_slows),
        arena_test(a_hit_takes_half_a_heart_and_gives_a_second_of_safety),
        arena_test(the_last_hit_ends_the_run_and_keeps_the_coins),
        arena_test(a_boomerang_flies_out_and_is_caught),
        arena_test(it_is_pulled_to_a_miner_who_has_moved),
        arena_test(it_takes_on_the_throwers_velocity),
        arena_test(a_dash_lengthens_a_throw),
        arena_test(it_damages_and_knocks_back_going_and_coming),
        arena_test(it_fetches_pickups),
        arena_test(a_heart_waits_until_it_is_needed),
        arena_test(it_drops_if_not_caught_and_can_be_picked_up),
        arena_test(several_fly_at_once_and_the_heavy_one_goes_first),
        arena_test(a_heavy_one_does_double_damage_and_fetches_nothing),
        arena_test(a_throw_just_before_the_catch_still_happens),
        arena_test(growth_breaks_at_one_hit_and_a_rock_at_two),
        arena_test(a_dash_is_fast_and_safe_for_half_a_second),
        arena_test(a_dash_smashes_growth_and_rocks_but_not_bedrock),
        arena_test(a_dash_recharges_in_three_seconds),
        arena_test(a_dash_asked_for_just_before_it_is_ready_still_happens),
        arena_test(the_minimap_uncovers_and_stays_uncovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
