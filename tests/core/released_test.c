/* What stored matches and leaderboards hang on. Every number here was printed by release 1.0, and
 * none may ever change. */
#include <stdio.h>

#include "core/bot/dice.h"
#include "core/match/match.h"
#include "server/caves/cave_ref.h"
#include "server/caves/set_file.h"
#include "tests/support/drawn_cave.h"
#include "tests/support/test.h"

enum { TICKS = 1500 };

static cc_cave_set *load_shipped(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, SOURCE_DIR "/caves/%s.bd", name);
    cc_cave_set *set;
    assert_ok(file_load_cave_set(path, NULL, &set, NULL));
    return set;
}

static uint64_t digest_of_random_play(cc_match_setup setup) {
    cc_match *match;
    assert_ok(cc_match_create(&setup, &match, NULL));
    cc_dice dice = {7};
    for (int tick = 0; tick < TICKS && !cc_match_over(match); tick++) {
        cc_input inputs[CC_MAX_PLAYERS] = {0};
        for (int seat = 0; seat < setup.seat_count; seat++) {
            inputs[seat].direction = cc_dice_below(&dice, CC_DIRECTION_COUNT);
            inputs[seat].buttons = cc_dice_one_in(&dice, 5) ? CC_BUTTON_GRAB : 0;
            inputs[seat].aim = cc_dice_below(&dice, 256);
        }
        cc_match_step(match, inputs);
    }
    uint64_t digest = cc_match_digest(match);
    cc_match_destroy(match);
    return digest;
}

static void digests_stay_as_released(void **state) {
    (void)state;
    static const struct {
        const char *mode, *set;
        int seats;
        uint64_t digest;
    } PINS[] = {
        {"solo", "campaign", 1, 0xcf0ce2dcf80c04b2},    {"race", "races", 3, 0x854d7b4651ae7dd4},
        {"coop", "arenas", 2, 0x28880cec343a2b0b},      {"versus", "arenas", 8, 0x4e30736b11b6998b},
        {"expedition", "races", 1, 0x628153f0ce1c2f11},
    };
    for (size_t i = 0; i < CC_COUNT_OF(PINS); i++) {
        cc_cave_set *set = load_shipped(PINS[i].set);
        cc_match_setup setup = {
            cc_mode_find(PINS[i].mode),  &set->caves[2],    .level = 1, .seed = 5,
            .seat_count = PINS[i].seats, .rules_version = 1};
        assert_int_equal(digest_of_random_play(setup), PINS[i].digest);
        cc_cave_set_destroy(set);
    }
}

static void expect_keys(const char *name, const char *const *keys) {
    cc_cave_set *set = load_shipped(name);
    for (int i = 0; keys[i]; i++) {
        assert_in_range(i, 0, set->cave_count - 1);
        char key[CAVE_KEY_SIZE];
        cave_key(&set->caves[i], key);
        assert_string_equal(key, keys[i]);
    }
    cc_cave_set_destroy(set);
}

static void the_shipped_caves_keep_their_keys(void **state) {
    (void)state;
    expect_keys("campaign",
                ROWS("0bf20f86b54fd128236fe0b9dc785154", "d41810e6c4fdd88ae4abf15e2740c424",
                     "6f27742b44beb1eb3e63559d8bda33c6", "242e8bc5ffed2690f7e38d4455f78716",
                     "ee46b572d6d5c9d250c16193ad70f94f", "1b89b2d1f3c9a9f35e6952b18fa3f5af",
                     "fdb44e68c5f3d3beef661b43e4f54fb9", "55ab42a5fc8809d55513e6b6b7e7df8c",
                     "efdf8b3bf70e3e0de52c29daadb3a307", "d01686873595120e5c8ceb157f5ab468",
                     "cb0c06c7b7641ea0d793f9074252a122", "98cd4736192e86115b9423f72a34a310",
                     "ef61ad5825dee8b254b36a13892cac4e", "35566c1be38c3a12d964ee9e7b23104d",
                     "b46ecf6647d1d9bc14fc984dbab7ab76", "12945abe0cb0d17947ef40b110c5a27c",
                     "2530cfafec44fd9c0a0f63905ce35b67", "e3d2c86a60dec82e1d528c1694e278d0",
                     "45b738f54a356435cf68359a6a862aba", "ee8bd711f6f197b8c61f6142a23ae8d5"));
    expect_keys("races",
                ROWS("c8e357fffd195160270bf5a8430a06ee", "1fbcc4c4648e7112d26e71cc8a7be4e1",
                     "4588511e279b36c128971d5e17601c67", "a3ec1a45af50318bfee14155159c1564",
                     "71d42792845c6f1b07f35fb0baf5f841", "48334d58f719435bf63396766cc2e240"));
    expect_keys("arenas",
                ROWS("3a97708ca5c384577f0e1d2c4990e2bc", "e0cf5ab698f2571765709f6f16761d3c",
                     "d3e6b1d9a6f97dad51e4f1da5e7553a5", "45b6e2c29924d4ef957195513c4e9e9c",
                     "628c8c8264993fd0d5d263d4abb00ee4", "3d087db496238daf9b98e0e9c6b4fc17"));
}

static void key_of(const char *row, const char *keys, char key[CAVE_KEY_SIZE]) {
    cc_cave_set *set = drawing_set((drawing){ROWS(row), keys, .legend = "t=CLOCK"});
    cave_key(set->caves, key);
    cc_cave_set_destroy(set);
}

static void later_settings_and_spellings_leave_the_key_of_a_classic_cave_alone(void **state) {
    (void)state;
    char key[CAVE_KEY_SIZE];
    key_of("PdX",
           "SlimeProperties=DIAMOND DIAMONDf BOULDER BOULDERf Nut SCANN_NUTf\n"
           "FireflyExplodeTo=ClockBirth0\n"
           "ButterflyExplodeTo=BLADDERd3\n"
           "BonusTime=5\n"
           "AcidProperties=WALL 0.5\n"
           "Effect=ACIDEffect BOMB\n"
           "Engine=CrDr\n",
           key);
    assert_string_equal(key, "2c3ee45e64501329cfec708327364a7f");
}

static void later_settings_count_in_the_key_of_a_later_cave(void **state) {
    (void)state;
    char key[CAVE_KEY_SIZE], other[CAVE_KEY_SIZE];
    key_of("PtX", "BonusTime=5", key);
    key_of("PtX", "BonusTime=6", other);
    assert_string_not_equal(key, other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digests_stay_as_released),
        cmocka_unit_test(the_shipped_caves_keep_their_keys),
        cmocka_unit_test(later_settings_and_spellings_leave_the_key_of_a_classic_cave_alone),
        cmocka_unit_test(later_settings_count_in_the_key_of_a_later_cave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
