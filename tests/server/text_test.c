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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_cannot_turn_the_text_after_it_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
