/* The maze, the floors, the camp and the shops. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/arena.h"

enum { SEEDS = 1000 };

static const int PRICES[CC_EX_WARE_COUNT] = {5, 40, 50, 90};

static void the_maze_is_a_tree_over_the_whole_grid(void **state) {
    (void)state;
    for (int seed = 0; seed < 64; seed++) {
        cc_layout layout;
        int columns = 1 + seed % 8, rows = 1 + seed / 8;
        cc_layout_dig(&layout, columns, rows, &(cc_dice){seed});
        assert_int_equal(layout.count, columns * rows);
        bool met[CC_LAYOUT_MAX_NODES] = {0};
        for (int i = 0; i < layout.count; i++) {
            cc_spot at = layout.nodes[i].at, parent = layout.nodes[layout.nodes[i].parent].at;
            assert_false(met[at.y * columns + at.x]);
            met[at.y * columns + at.x] = true;
            assert_int_equal(abs(at.x - parent.x) + abs(at.y - parent.y), i > 0);
            assert_true(i == 0 || layout.nodes[i].parent < i); /* so there is no loop */
        }
    }
}

/* Turns all that can be reached from the miner to bedrock. What can be broken is no barrier. */
static void flood(ex_world *world) {
    int side = world->plot.width, stack[4 * EX_MAX_CELLS], count = 1;
    cc_spot start = spot_under(world->bodies[0].at);
    stack[0] = start.y * side + start.x;
    while (count > 0) {
        int cell = stack[--count];
        if (world->cells[cell] == CC_EX_BEDROCK)
            continue;
        world->cells[cell] = CC_EX_BEDROCK;
        if (cell < side || cell >= side * (side - 1) || (cell + 1) % side < 2)
            fail_msg("floor %d of seed %u is open at its edge", world->floor, world->seed);
        memcpy(&stack[count], (int[]){cell - side, cell + 1, cell + side, cell - 1},
               4 * sizeof cell);
        count += 4;
    }
}

static void over_a_thousand_seeds_every_floor_is_fully_reachable(void **state) {
    static const uint8_t SOLID[EX_MAX_CELLS];
    ex_world *world = ((arena *)*state)->world;
    for (world->seed = 0; world->seed < SEEDS; world->seed++) {
        for (int floor = 1; floor <= CC_EX_FLOORS; floor++) {
            ex_build_floor(world, floor);
            for (int i = 0; i < world->body_count; i++)
                assert_int_equal(ex_terrain(world, spot_under(world->bodies[i].at)), CC_EX_GROUND);
            flood(world);
            assert_int_equal(memcmp(world->cells, SOLID, sizeof SOLID), 0);
        }
    }
}

static void floors_grow_and_hold_every_terrain(void **state) {
    ex_world *world = ((arena *)*state)->world;
    for (int floor = 1, side = 0; floor <= CC_EX_FLOORS; floor++, side = world->plot.width) {
        ex_build_floor(world, floor);
        assert_true(world->plot.width > side);
        for (int terrain = CC_EX_BEDROCK; terrain <= CC_EX_ROCK; terrain++)
            assert_non_null(
                memchr(world->cells, terrain, (size_t)world->plot.width * world->plot.height));
    }
}

static void a_floor_spends_five_times_its_number_on_a_growing_pool(void **state) {
    static const int POOLS[CC_EX_FLOORS + 1] = {0, 1, 2, 3, 4, 8, 16, 16, 16, 16, 16};
    arena *a = *state;
    ex_world *world = a->world;
    for (int floor = 1; floor <= CC_EX_FLOORS; floor++) {
        bool met[4 * CC_EX_KIND_COUNT] = {0};
        int pool = 0;
        for (world->seed = 0; world->seed < 200; world->seed++) {
            ex_build_floor(world, floor);
            int spent = 0;
            for (const ex_body *foe = world->bodies; foe < world->bodies + world->body_count;
                 foe++) {
                if (ex_cost(foe) == 0)
                    continue;
                assert_false(vec_within(foe->at, a->miner->at, 9 * CELL));
                spent += ex_cost(foe);
                bool *sort = &met[4 * foe->kind + 2 * foe->faint + (foe->size == CC_EX_GIANT)];
                pool += !*sort;
                *sort = true;
            }
            assert_int_equal(spent, 5 * floor);
            assert_int_equal(arena_count(a, CC_EX_THIEF), floor == CC_EX_FLOORS);
        }
        assert_int_equal(pool, POOLS[floor]);
    }
}

static void most_floors_have_a_shop_whose_prices_vary_by_up_to_half(void **state) {
    arena *a = *state;
    int shops = 0, cheapest = 90, dearest = 90;
    for (a->world->seed = 0; a->world->seed < 400; a->world->seed++) {
        ex_build_floor(a->world, 3);
        const ex_body *wares = arena_find(a, CC_EX_WARE);
        if (!wares)
            continue;
        shops++;
        for (int i = 0; i < CC_EX_WARE_COUNT; i++)
            assert_true(2 * abs(wares[i].number - PRICES[i]) <= PRICES[i]);
        cheapest = least(cheapest, wares[CC_EX_WARE_HEAVY].number);
        dearest = most(dearest, wares[CC_EX_WARE_HEAVY].number);
    }
    assert_in_range(shops, 260, 340);
    assert_true(cheapest < 50 && dearest > 130);
}

static void touching_a_ware_buys_it(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 200, 1, false);
    a->miner->health = 3;
    for (int ware = 0, coins = 200; ware < CC_EX_WARE_COUNT; ware++) {
        arena_touch(a, CC_EX_WARE, ware);
        coins -= PRICES[ware];
        assert_counter(a, SAVED_COINS, coins);
    }
    assert_null(arena_find(a, CC_EX_WARE));
    assert_counter(a, HEALTH, 7);
    assert_counter(a, MAX_HEALTH, 8);
    assert_counter(a, HELD, 2);
    assert_counter(a, HELD_HEAVY, 1);
}

static void a_purchase_is_kept_until_a_run_uses_it(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 200, 1, true);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_HEAVY);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_CONTAINER);
    for (int visit = 0; visit < 2; visit++) {
        arena_back_to_camp(a);
        assert_counter(a, COINS, 60);
        assert_counter(a, HELD_HEAVY, 1);
        assert_counter(a, HEALTH, 8);
        assert_int_equal(arena_count(a, CC_EX_WARE), 2);
    }
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_START);
    assert_counter(a, HELD_HEAVY, 1);
    arena_back_to_camp(a);
    assert_counter(a, HELD_HEAVY, 0);
    assert_counter(a, HEALTH, 6);

    arena_touch(a, CC_EX_WARE, CC_EX_WARE_BOOMERANG);
    arena_back_to_camp(a);
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_SPEEDRUN);
    assert_counter(a, OWNED, 1);
    assert_counter(a, SAVED_COINS, 60);
    assert_counter(a, UNUSED_WARES, 0);
}

/* Warps to a floor with a shop, and walks on in `held`. Gives how many wares that bought. */
static int purchases_on_arriving(arena *a, uint32_t seed, cc_direction held, bool shops_wait) {
    arena_camp(a, seed, 500, CC_EX_FLOORS, false);
    a->world->shops_wait = shops_wait;
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_WARP);
    arena_walk(a, held, 45);
    return a->events[CC_EX_EVENT_BUY];
}

static void arriving_with_keys_held_buys_nothing(void **state) {
    arena *a = *state;
    int under_first_rules = 0;
    for (uint32_t seed = 0; seed < 8; seed++) {
        for (cc_direction held = CC_UP; held < CC_DIRECTION_COUNT; held++) {
            under_first_rules += purchases_on_arriving(a, seed, held, false);
            assert_int_equal(purchases_on_arriving(a, seed, held, true), 0);
        }
    }
    assert_true(under_first_rules > 0);
    a->miner->at = arena_find(a, CC_EX_KEEPER)->at;
    arena_wait(a, 1);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_HEAVY);
    assert_counter(a, OWNED_HEAVY, 1);
}

static void a_ware_is_refused_once_if_too_dear_or_of_no_use(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 39, 1, false);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_BOOMERANG);
    arena_wait(a, 60);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_HEART);
    assert_int_equal(a->events[CC_EX_EVENT_REFUSE], 2);
    assert_counter(a, COINS, 39);
}

static void killing_the_keeper_takes_the_wares_too(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 0, 1, false);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(arena_count(a, CC_EX_WARE), 4);
        arena_throw(a, CC_EX_TURN / 2);
        arena_await(a, CC_EX_EVENT_CATCH);
    }
    assert_null(arena_find(a, CC_EX_KEEPER));
    assert_null(arena_find(a, CC_EX_WARE));
    assert_int_equal(arena_count(a, CC_EX_PORTAL), 1);
}

static void the_thief_steals_a_heart_in_the_first_opening_only(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 0, 0, false);
    vec start = a->miner->at;
    arena_walk(a, CC_LEFT, 30);
    assert_int_equal(a->miner->at.x, start.x);
    assert_counter(a, HEALTH, 8);
    arena_await(a, CC_EX_EVENT_STEAL);
    assert_true(ex_touches(a->miner, arena_find(a, CC_EX_THIEF)));
    arena_wait(a, 45);
    assert_null(arena_find(a, CC_EX_THIEF));
    assert_counter(a, STATE, CC_EX_PLAYING);
    assert_counter(a, MAX_HEALTH, 6);
    arena_camp(a, 1, 0, 1, false);
    assert_counter(a, STATE, CC_EX_PLAYING);
    assert_counter(a, HEALTH, 6);
}

static void the_camps_portals_start_and_warp(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 0, 7, false);
    assert_int_equal(arena_count(a, CC_EX_PORTAL), 2);
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_WARP);
    assert_counter(a, FLOOR, 7);
    arena_camp(a, 1, 0, 7, false);
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_START);
    assert_counter(a, FLOOR, 1);
    assert_counter(a, DEEPEST, 7);
}

static void a_speedrun_starts_from_nothing_and_leaves_the_savings_alone(void **state) {
    arena *a = *state;
    arena_camp(a, 1, 100, 10, true);
    arena_touch(a, CC_EX_WARE, CC_EX_WARE_HEAVY);
    arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_SPEEDRUN);
    assert_counter(a, COINS, 0);
    assert_counter(a, OWNED_HEAVY, 0);
    ex_drop_coins(a->world, a->miner->at, 7);
    arena_wait(a, 30);
    assert_counter(a, SPEEDRUN, 1);
    assert_counter(a, RUN_TICKS, 30);
    assert_counter(a, COINS, 7);
    assert_counter(a, SAVED_COINS, 100);
}

static void under_random_input_nothing_ends_up_inside_a_wall(void **state) {
    arena *a = *state;
    cc_dice dice = {0};
    for (uint32_t seed = 0; seed < 12; seed++) {
        arena_camp(a, seed, 0, CC_EX_FLOORS, false);
        a->world->owned = (ex_boomerangs){4, 4};
        arena_touch(a, CC_EX_PORTAL, CC_EX_PORTAL_WARP);
        const ex_body *last_foe = &a->world->bodies[a->world->body_count - 1];
        a->miner->at = (seed % 2 ? arena_find(a, CC_EX_THIEF) : last_foe)->at;
        for (int turn = 0; turn < 500; turn++) {
            cc_input input = {.direction = cc_dice_below(&dice, CC_DIRECTION_COUNT)};
            input.buttons = cc_dice_below(&dice, 16);
            input.aim = cc_dice_below(&dice, CC_EX_TURN);
            a->miner->health = 6;
            arena_run(a, input, 6);
            for (const ex_body *body = a->miner; body < a->miner + a->world->body_count; body++)
                assert_in_range(ex_terrain(a->world, spot_under(body->at)), CC_EX_GROUND,
                                body->kind == CC_EX_JUMPER && body->height ? CC_EX_CRACKED_ROCK
                                                                           : CC_EX_SAND);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        arena_test(the_maze_is_a_tree_over_the_whole_grid),
        arena_test(over_a_thousand_seeds_every_floor_is_fully_reachable),
        arena_test(floors_grow_and_hold_every_terrain),
        arena_test(a_floor_spends_five_times_its_number_on_a_growing_pool),
        arena_test(most_floors_have_a_shop_whose_prices_vary_by_up_to_half),
        arena_test(touching_a_ware_buys_it),
        arena_test(a_purchase_is_kept_until_a_run_uses_it),
        arena_test(arriving_with_keys_held_buys_nothing),
        arena_test(a_ware_is_refused_once_if_too_dear_or_of_no_use),
        arena_test(killing_the_keeper_takes_the_wares_too),
        arena_test(the_thief_steals_a_heart_in_the_first_opening_only),
        arena_test(the_camps_portals_start_and_warp),
        arena_test(a_speedrun_starts_from_nothing_and_leaves_the_savings_alone),
        arena_test(under_random_input_nothing_ends_up_inside_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
