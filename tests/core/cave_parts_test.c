#include "core/base/utf8.h"
#include "core/cave/grid.h"
#include "core/cave/moves.h"
#include "tests/support/test.h"

static void generators_give_their_known_values(void **state) {
    (void)state;
    cc_twister twister;
    cc_twister_seed(&twister, 5489);
    for (int i = 1; i < 10000; i++)
        cc_twister_next(&twister);
    assert_int_equal(cc_twister_next(&twister), 4123659995U); /* as the C++ standard requires */
    cc_twister_seed(&twister, 0);
    assert_int_equal(cc_twister_below(&twister, 1000000), 136044);
    cc_c64_random c64 = cc_c64_seeded(10);
    static const uint8_t BYTES[] = {5, 147, 108, 205, 121, 110};
    for (size_t i = 0; i < sizeof BYTES; i++)
        assert_int_equal(cc_c64_next(&c64), BYTES[i]);
}

static void the_checksum_is_adler32_of_map_characters(void **state) {
    (void)state;
    assert_int_equal(cc_grid_checksum((uint8_t[]){CC_STEEL, CC_PLAYER, CC_DIRT}, 3), 0x01360086);
}

static void movements_are_read_played_and_written(void **state) {
    (void)state;
    cc_moves moves = {0};
    assert_ok(cc_moves_parse(&moves, " ru ur\tD k ", NULL));
    static const cc_input INPUTS[] = {{CC_UP_RIGHT, 0, 0},
                                      {CC_UP_RIGHT, 0, 0},
                                      {CC_DOWN, CC_BUTTON_GRAB, 0},
                                      {CC_STILL, CC_BUTTON_GIVE_UP, 0}};
    cc_moves_cursor cursor = {0};
    cc_input input;
    for (size_t i = 0; i < CC_COUNT_OF(INPUTS); i++) {
        assert_true(cc_moves_next(&moves, &cursor, &input));
        assert_memory_equal(&input, &INPUTS[i], sizeof input);
    }
    assert_false(cc_moves_next(&moves, &cursor, &input));
    cc_buffer text = {0};
    cc_moves_write(&moves, &text);
    assert_string_equal(cc_buffer_text(&text), "ur2 D .k");
    assert_int_equal(cc_moves_parse(&moves, "lr", NULL), CC_INVALID);
    assert_int_equal(cc_moves_parse(&moves, "7", NULL), CC_INVALID);
    assert_int_equal(cc_moves_parse(&moves, "r4294967297", NULL), CC_LIMIT);
    cc_buffer_free(&text);
    cc_moves_free(&moves);
}

static void only_well_formed_utf8_is_valid(void **state) {
    (void)state;
    assert_true(cc_utf8_valid("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x92\x8e"));
    assert_int_equal(cc_utf8_length("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x92\x8e"), 4);
    static const char *const BAD[] = {"\x80", "\xc3", "\xc0\x80", "\xed\xa0\x80",
                                      "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < CC_COUNT_OF(BAD); i++)
        assert_false(cc_utf8_valid(BAD[i]));
    assert_true(cc_utf8_has_control("a\xc2\x85"));
    assert_false(cc_utf8_has_control("\xe2\x82\xac"));
}

static void cleaning_replaces_and_cuts_between_characters(void **state) {
    (void)state;
    cc_buffer clean = {0};
    cc_utf8_append_clean(&clean, "\x1b\xff\n\xe2\x82\xac", 7);
    assert_string_equal(cc_buffer_text(&clean), " \xef\xbf\xbd\n");
    cc_buffer_free(&clean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generators_give_their_known_values),
        cmocka_unit_test(the_checksum_is_adler32_of_map_characters),
        cmocka_unit_test(movements_are_read_played_and_written),
        cmocka_unit_test(only_well_formed_utf8_is_valid),
        cmocka_unit_test(cleaning_replaces_and_cuts_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
