#include "server/base/text.h"

#include "tests/support/test.h"

/* Spelled by bytes, since a compiler warns of unpaired ones in a string. */
#define MARK(second, third) '\xE2', (second), (third)

static void a_line_cannot_turn_the_text_after_it_round(void **state) {
    (void)state;
    const char typed[] = {MARK('\x81', '\xA7'), ' ', 'A', MARK('\x80', '\xAE'), 'l', 0};
    const char only_a_mark[] = {MARK('\x80', '\xAA'), 0};
    char line[TEXT_SIZE(8)];
    cc_error err;
    assert_ok(text_take_line(typed, 8, "a name", line, &err));
    assert_string_equal(line, "Al");
    assert_int_equal(text_take_line(only_a_mark, 8, "a name", line, &err), CC_INVALID);
    assert_ok(text_take_line("שלום…", 8, "a name", line, &err));
    assert_string_equal(line, "שלום…");
}

static cc_status take_name(const char *typed, char name[TEXT_SIZE(20)]) {
    return text_take_line(typed, 20, "a name", name, NULL);
}

static void what_shows_as_nothing_is_refused_unless_it_was_stored(void **state) {
    (void)state;
    static const char *const BLANKS[] = {"\u3164", "\u200b", "\u2800",       "\u3000",
                                         "\u00a0", "\u200e", "\u115f\u1160", "\uffa0",
                                         "\ufe0f", "\u2028", "\u00ad \u200d"};
    char name[TEXT_SIZE(20)];
    for (size_t i = 0; i < CC_COUNT_OF(BLANKS); i++) {
        assert_int_equal(take_name(BLANKS[i], name), CC_INVALID);
        assert_ok(text_restore_line(BLANKS[i], 20, "a name", name, NULL));
    }
    assert_ok(take_name("\u3164\u00a0Ada L\u200b\u3000", name));
    assert_string_equal(name, "Ada L");
}

static void joiners_inside_real_names_stay(void **state) {
    (void)state;
    static const char *const NAMES[] = {"علی\u200cرضا", "👩\u200d🚀", "❤\ufe0f", "\U0001FAE9"};
    char name[TEXT_SIZE(20)];
    for (size_t i = 0; i < CC_COUNT_OF(NAMES); i++) {
        assert_ok(take_name(NAMES[i], name));
        assert_string_equal(name, NAMES[i]);
    }
}

static void letters_are_counted_as_a_reader_counts_them(void **state) {
    (void)state;
    static const char *const LETTERS[] = {"a",  "e\u0301", "🇳🇿",          "👍🏽",
                                          "स्त", "น้ำ",      "\u1112\u1161"};
    char name[TEXT_SIZE(20)];
    for (size_t i = 0; i < CC_COUNT_OF(LETTERS); i++) {
        cc_buffer typed = {0};
        for (int count = 1; count <= 21; count++) {
            cc_buffer_printf(&typed, "%s", LETTERS[i]);
            assert_int_equal(take_name(cc_buffer_text(&typed), name),
                             count <= 20 ? CC_OK : CC_INVALID);
        }
        cc_buffer_free(&typed);
    }
    assert_ok(take_name("Le\u0301a", name));
    assert_string_equal(name, "Léa");
}

static void names_are_compared_as_a_reader_compares_them(void **state) {
    (void)state;
    assert_true(text_equal_folded("Émile", "e\u0301MILE"));
    assert_true(text_equal_folded("Ａｄａ\u00a0 L", "a\u200bda l"));
    assert_true(text_equal_folded("ΟΔΥΣΣΕΥΣ", "οδυσσευς"));
    assert_false(text_equal_folded("Émile", "Emile"));
    assert_false(text_equal_folded("Ada L", "AdaL"));
}

static void an_error_is_never_cut_inside_a_character(void **state) {
    (void)state;
    cc_error err;
    cc_describe(&err, "no key \"%.4s\"", "洞窟");
    assert_string_equal(err.message, "no key \"洞\"");
    cc_describe(&err, "%*s洞", (int)sizeof err.message - 2, "");
    assert_true(text_is_utf8(text_span(err.message)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_cannot_turn_the_text_after_it_round),
        cmocka_unit_test(what_shows_as_nothing_is_refused_unless_it_was_stored),
        cmocka_unit_test(joiners_inside_real_names_stay),
        cmocka_unit_test(letters_are_counted_as_a_reader_counts_them),
        cmocka_unit_test(names_are_compared_as_a_reader_compares_them),
        cmocka_unit_test(an_error_is_never_cut_inside_a_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
