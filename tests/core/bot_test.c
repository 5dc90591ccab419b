#include "core/bot/bot.h"

#include "core/cave/element.h"
#include "core/rules/sim.h"
#include "tests/support/drawn_cave.h"
#include "tests/support/sketch.h"
#include "tests/support/test.h"

enum { MAX_TICKS = 2000, SEEDS = 5 };

typedef struct {
    int ticks, exits, deaths;
    bool gave_up;
    uint64_t hash;
} outcome;

static const char FIELD[] = "WWWWWWWWWWWWWWWW\n"
                            "WP...r...d....dW\n"
                            "W..d.d..rr.....W\n"
                            "W.......d...r..W\n"
                            "W.r.wwwww...d..W\n"
                            "W.d......d....XW\n"
                            "WWWWWWWWWWWWWWWW\n";

static cc_bot *bot_of(cc_bot_strength strength, uint32_t seed) {
    cc_bot *bot;
    assert_ok(cc_bot_create(strength, seed, &bot, NULL));
    return bot;
}

/* Plays until everybody is out, or to the first death. */
static outcome play(const cc_cave *cave, cc_bot **bots, int players, uint32_t seed) {
    cc_sim *sim;
    assert_ok(cc_sim_create(cave, 1, seed, players, &sim, NULL));
    outcome result = {0};
    for (; result.ticks < MAX_TICKS && result.exits < players && !result.deaths; result.ticks++) {
        cc_input inputs[CC_MAX_PLAYERS];
        for (int player = 0; player < players; player++) {
            inputs[player] = cc_bot_think_on(bots[player], cc_sim_board(sim), player);
            result.gave_up |= inputs[player].buttons & CC_BUTTON_GIVE_UP;
        }
        const cc_delta *delta = cc_sim_step(sim, inputs);
        for (int i = 0; i < delta->event_count; i++) {
            result.exits += delta->events[i].kind == CC_EVENT_EXITED;
            result.deaths += delta->events[i].kind == CC_EVENT_DEATH;
        }
    }
    result.hash = cc_sim_hash(sim);
    cc_sim_destroy(sim);
    return result;
}

static outcome play_alone(const char *keys, const char *map, cc_bot_strength strength,
                          uint32_t seed) {
    cc_cave_set *set = sketch_cave(keys, map);
    cc_bot *bot = bot_of(strength, seed);
    outcome result = play(set->caves, &bot, 1, seed);
    cc_bot_destroy(bot);
    cc_cave_set_destroy(set);
    return result;
}

static void expect_exit(const char *keys, const char *map) {
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        assert_int_equal(play_alone(keys, map, CC_BOT_HARD, seed).exits, 1);
}

static void stronger_bots_finish_sooner(void **state) {
    (void)state;
    int ticks[CC_BOT_STRENGTH_COUNT] = {0};
    for (cc_bot_strength strength = 0; strength < CC_BOT_STRENGTH_COUNT; strength++) {
        for (uint32_t seed = 0; seed < SEEDS; seed++) {
            outcome result = play_alone("DiamondsRequired=7", FIELD, strength, seed);
            assert_int_equal(result.exits, 1);
            ticks[strength] += result.ticks;
        }
    }
    assert_true(ticks[CC_BOT_HARD] < ticks[CC_BOT_MEDIUM]);
    assert_true(ticks[CC_BOT_MEDIUM] < ticks[CC_BOT_EASY]);
}

static void the_seed_decides_the_game(void **state) {
    (void)state;
    outcome first = play_alone("DiamondsRequired=7", FIELD, CC_BOT_EASY, 1);
    assert_true(first.hash == play_alone("DiamondsRequired=7", FIELD, CC_BOT_EASY, 1).hash);
    assert_true(first.ticks != play_alone("DiamondsRequired=7", FIELD, CC_BOT_EASY, 2).ticks);
}

static void pushes_a_boulder_out_of_the_way(void **state) {
    (void)state;
    expect_exit("DiamondsRequired=1", "WWWWWWWWWW\n"
                                      "WP.r   dXW\n"
                                      "WWWWWW WWW\n"
                                      "WWWWWWWWWW\n");
}

static void does_not_go_down_a_pit_that_a_boulder_will_close(void **state) {
    (void)state;
    expect_exit("DiamondsRequired=1", "WWWWWWWWWWWWWW\n"
                                      "WWWrWWWWWWWWWW\n"
                                      "WP.........dXW\n"
                                      "W.W.WWWWWW.WWW\n"
                                      "W.WdW......WWW\n"
                                      "W.WWW.WWWWWWWW\n"
                                      "W.....WWWWWWWW\n"
                                      "WWWWWWWWWWWWWW\n");
}

static void crosses_a_room_with_fireflies(void **state) {
    (void)state;
    expect_exit("DiamondsRequired=1", "WWWWWWWWWWWWWW\n"
                                      "W..W      W..W\n"
                                      "W..W Q    W..W\n"
                                      "WP..   d  ..XW\n"
                                      "W..W   .  W..W\n"
                                      "W..W     OW..W\n"
                                      "WWWWWWWWWWWWWW\n");
}

static void feeds_a_magic_wall(void **state) {
    (void)state;
    expect_exit("DiamondsRequired=1\nMagicWallTime=60", "WWWWWWWWW\n"
                                                        "WP..rr..W\n"
                                                        "W.......W\n"
                                                        "W.......W\n"
                                                        "W..wMMw.W\n"
                                                        "W.......W\n"
                                                        "W......XW\n"
                                                        "WWWWWWWWW\n");
}

static void has_to_search_for_a_hidden_exit(void **state) {
    (void)state;
    outcome plain =
        play_alone("DiamondsRequired=1", "WWWWWWWWW\nWPd.....X\nWWWWWWWWW\n", CC_BOT_HARD, 0);
    outcome hidden =
        play_alone("DiamondsRequired=1", "WWWWWWWWW\nWPd.....H\nWWWWWWWWW\n", CC_BOT_HARD, 0);
    assert_int_equal(hidden.exits, 1);
    assert_true(hidden.ticks >= plain.ticks + 10);
}

static void gives_up_when_walled_in(void **state) {
    (void)state;
    outcome result =
        play_alone("DiamondsRequired=1", "WWWWWWW\nWP.WdXW\nWWWWWWW\n", CC_BOT_HARD, 0);
    assert_true(result.gave_up);
    assert_in_range(result.ticks, 30, 80);
}

static void two_bots_take_turns_at_one_door(void **state) {
    (void)state;
    cc_cave_set *set = sketch_cave("DiamondsRequired=2", "WWWWWWWWW\n"
                                                         "WPd...dPW\n"
                                                         "WWWW.WWWW\n"
                                                         "WWWWXWWWW\n"
                                                         "WWWWWWWWW\n");
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        cc_bot *bots[] = {bot_of(CC_BOT_HARD, seed), bot_of(CC_BOT_HARD, seed + SEEDS)};
        assert_int_equal(play(set->caves, bots, 2, seed).exits, 2);
        cc_bot_destroy(bots[0]);
        cc_bot_destroy(bots[1]);
    }
    cc_cave_set_destroy(set);
}

static cc_cave_set *largest_cave(void) {
    enum { LAST = CC_MAX_SIDE - 1 };
    cc_buffer map = {0};
    for (int y = 0; y <= LAST; y++) {
        for (int x = 0; x <= LAST; x++)
            cc_buffer_byte(&map, x % LAST == 0 || y % LAST == 0 ? 'W' : '.');
        cc_buffer_byte(&map, '\n');
    }
    uint8_t(*rows)[CC_MAX_SIDE + 1] = (void *)map.bytes;
    rows[1][1] = 'P';
    rows[LAST - 1][LAST - 1] = 'd';
    rows[1][LAST - 1] = 'X';
    cc_cave_set *set = sketch_cave("DiamondsRequired=1\nCaveTime=999", cc_buffer_text(&map));
    cc_buffer_free(&map);
    return set;
}

static void one_bot_plays_on_through_restarts_and_caves_of_any_size(void **state) {
    (void)state;
    cc_cave_set *small = sketch_cave("DiamondsRequired=7", FIELD), *large = largest_cave();
    const cc_cave *caves[] = {small->caves, small->caves, large->caves, small->caves};
    cc_bot *bot = bot_of(CC_BOT_HARD, 0);
    for (size_t i = 0; i < CC_COUNT_OF(caves); i++)
        assert_int_equal(play(caves[i], &bot, 1, 0).exits, 1);
    cc_bot_destroy(bot);
    cc_cave_set_destroy(small);
    cc_cave_set_destroy(large);
}

static void strengths_have_names(void **state) {
    (void)state;
    cc_bot_strength strength;
    assert_true(cc_bot_strength_parse("medium", &strength));
    assert_int_equal(strength, CC_BOT_MEDIUM);
    assert_string_equal(cc_bot_strength_name(CC_BOT_HARD), "hard");
    assert_false(cc_bot_strength_parse("expert", &strength));
}

static void expect_exit_from(drawing picture) {
    cc_cave_set *set = drawing_set(picture);
    assert_null(cc_bot_warning(set->caves));
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        cc_bot *bot = bot_of(CC_BOT_HARD, seed);
        assert_int_equal(play(set->caves, &bot, 1, seed).exits, 1);
        cc_bot_destroy(bot);
    }
    cc_cave_set_destroy(set);
}

// clang-format off
static void fetches_keys_and_keeps_out_of_lava(void **state) {
    (void)state;
    expect_exit_from((drawing){ROWS("k.LLP.Kd.W.",
                                    ".LL...W..JX",
                                    "......Wj.W."),
                               "DiamondsRequired=1", .legend = "k=KEY1 K=DOOR1 j=KEY2 J=DOOR2 L=LAVA"});
}

static void foresees_dangers_that_only_the_real_rules_know(void **state) {
    (void)state;
    expect_exit_from((drawing){ROWS("Pd.d.d.X",
                                    ". . . ..",
                                    ".r.r.r.."),
                               .keys = "DiamondsRequired=3\nGravitation=up"});
    expect_exit_from((drawing){ROWS("WWWfWWWW",
                                    "... ....",
                                    "P..d...X",
                                    "........"),
                               "DiamondsRequired=1", .legend = "f=FALLINGWALL"});
}
// clang-format on

static void says_what_it_cannot_use(void **state) {
    (void)state;
    cc_cave_set *set = drawing_set((drawing){ROWS("PTdX"), .legend = "T=TELEPORTER"});
    assert_contains(cc_bot_warning(set->caves), "cannot use teleporters");
    cc_cave_set_destroy(set);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stronger_bots_finish_sooner),
        cmocka_unit_test(the_seed_decides_the_game),
        cmocka_unit_test(pushes_a_boulder_out_of_the_way),
        cmocka_unit_test(does_not_go_down_a_pit_that_a_boulder_will_close),
        cmocka_unit_test(crosses_a_room_with_fireflies),
        cmocka_unit_test(feeds_a_magic_wall),
        cmocka_unit_test(has_to_search_for_a_hidden_exit),
        cmocka_unit_test(gives_up_when_walled_in),
        cmocka_unit_test(two_bots_take_turns_at_one_door),
        cmocka_unit_test(one_bot_plays_on_through_restarts_and_caves_of_any_size),
        cmocka_unit_test(strengths_have_names),
        cmocka_unit_test(fetches_keys_and_keeps_out_of_lava),
        cmocka_unit_test(foresees_dangers_that_only_the_real_rules_know),
        cmocka_unit_test(says_what_it_cannot_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
