#include "server/base/name_keys.h"

#include "tests/support/test.h"

static void expect_pairs(const char *const (*pairs)[2], size_t count, bool alike) {
    for (size_t i = 0; i < count; i++)
        if (names_read_alike(pairs[i][0], pairs[i][1]) != alike)
            fail_msg("%s and %s", pairs[i][0], pairs[i][1]);
}

static void names_that_read_alike_are_one_name(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {
        {"Grace", "gRACE"},       {"Grace", "Grâcé"},
        {"Grace", "G r a c e"},   {"Grace", "_Gra.ce-"},
        {"Grace", "Gra\u200bce"}, {"Grace", "Gr\u0430\u0441\u0435"},
        {"Grace", "Ｇｒａｃｅ"},  {"Grace", "𝐆𝐫𝐚𝐜𝐞"},
        {"Grace", "ɢʀᴀᴄᴇ"},       {"Grace", "GR\u0391CE"},
        {"Grace", "Gra\u2800ce"}, {"Grace", "Gra\u3164ce"},
        {"Alice", "AIice"},       {"Alice", "AL1CE"},
        {"Bob", "B0b"},           {"Bob", "\u0412\u041e\u0412"},
        {"Mary", "rnary"},        {"Søren", "Soren"},
        {"Łukasz", "Lukasz"},     {"Straße", "STRASSE"},
        {"ΝΙΚΗ", "νικη"},         {"Nikh", "ΝΙΚΗ"},
        {"Григорий", "григорий"}, {"İrem", "irem"},
        {"שָׁלוֹם", "שלום"},
    };
    expect_pairs(PAIRS, CC_COUNT_OF(PAIRS), true);
}

static void other_names_stay_apart(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {
        {"Grace", "Gracie"}, {"Grace", "Grace 2"}, {"Hal", "Val"}, {"राम", "रमा"}, {"かき", "がき"},
        {"洞窟", "洞穴"},    {"💎", "🪨"},        {"...", "!!!"}, {"Ада", "Ada"},
    };
    expect_pairs(PAIRS, CC_COUNT_OF(PAIRS), false);
}

static void a_numbered_name_is_a_valid_name_unlike_the_one_wanted(void **state) {
    (void)state;
    static const char *const NAMES[] = {"Grace", "Twenty letters long!",
                                        "🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿🇳🇿"};
    player who = {.id = "0000000000000011"};
    for (size_t i = 0; i < CC_COUNT_OF(NAMES); i++) {
        name_with_number(&who, NAMES[i], 0);
        assert_contains(who.name, " 1017");
        assert_memory_equal(who.name, NAMES[i], 5);
        assert_false(names_read_alike(who.name, NAMES[i]));
    }
    name_with_number(&who, "Grace", 1);
    assert_string_equal(who.name, "Grace 1018");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_that_read_alike_are_one_name),
        cmocka_unit_test(other_names_stay_apart),
        cmocka_unit_test(a_numbered_name_is_a_valid_name_unlike_the_one_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
