#include "core/bot/dice.h"
#include "core/tournament/bracket.h"
#include "tests/support/test.h"

static cc_bracket *create(const char *format, int players, int rounds) {
    cc_bracket_settings settings = {.format = cc_format_find(format),
                                    .player_count = players,
                                    .best_of = 1,
                                    .rounds = rounds,
                                    .rules = CC_BRACKET_RULES};
    cc_bracket *bracket;
    assert_ok(cc_bracket_create(&settings, &bracket, NULL));
    return bracket;
}

static int first_open(const cc_bracket *bracket) {
    int index = 0;
    while (cc_bracket_pairing(bracket, index)->verdict != CC_OPEN)
        index++;
    return index;
}

/* Returns the round that the latecomer first plays in. */
static int enter_late(cc_bracket **bracket) {
    cc_bracket *before = cc_bracket_copy(*bracket);
    assert_ok(cc_bracket_add_latecomer(bracket, NULL));
    int index = 0;
    for (; cc_bracket_pairing(before, index)->players[0] != CC_UNDECIDED; index++)
        assert_memory_equal(cc_bracket_pairing(before, index), cc_bracket_pairing(*bracket, index),
                            sizeof(cc_pairing));
    cc_bracket_destroy(before);
    return cc_bracket_pairing(*bracket, index)->round;
}

static void assert_each_plays_once_a_round(const cc_bracket *bracket, const int *first_round,
                                           int players) {
    int count = cc_bracket_pairing_count(bracket);
    int seen[CC_MAX_SWISS_ROUNDS + 1][CC_MAX_DUELLISTS] = {0};
    for (int i = 0; i < count; i++)
        for (int slot = 0; slot < 2; slot++)
            if (cc_bracket_pairing(bracket, i)->players[slot] >= 0)
                seen[cc_bracket_pairing(bracket, i)->round]
                    [cc_bracket_pairing(bracket, i)->players[slot]]++;
    for (int round = 1; round <= cc_bracket_pairing(bracket, count - 1)->round; round++)
        for (int player = 0; player < players; player++)
            assert_int_equal(seen[round][player], round >= first_round[player]);
}

static void latecomers_play_every_round_that_was_not_yet_paired(void **state) {
    (void)state;
    cc_dice dice = {7};
    int latecomers = 0;
    for (int field = 2; field <= CC_MAX_DUELLISTS; field += field < 40 ? 1 : 11) {
        cc_bracket *bracket = create("swiss", field, field % 7);
        int players = field, first_round[CC_MAX_DUELLISTS] = {0};
        while (!cc_bracket_finished(bracket)) {
            if (cc_bracket_takes_latecomer(bracket) && cc_dice_below(&dice, field) == 0)
                first_round[players++] = enter_late(&bracket);
            int index = first_open(bracket), kind = cc_dice_below(&dice, 12);
            int winner = cc_bracket_pairing(bracket, index)->players[kind % 2];
            cc_ruling ruling = {.kind = kind == 0 ? CC_RULE_NO_SHOW : CC_RULE_GAME,
                                .pairing = index,
                                .player = kind < 2 ? CC_NOBODY : winner,
                                .game = index + 1};
            assert_ok(cc_bracket_apply(bracket, ruling, NULL));
            if (cc_dice_below(&dice, 10) == 0)
                assert_ok(cc_bracket_apply(
                    bracket, (cc_ruling){.kind = CC_RULE_UNDO, .pairing = index}, NULL));
        }
        assert_each_plays_once_a_round(bracket, first_round, players);
        assert_false(cc_bracket_takes_latecomer(bracket));
        latecomers += players - field;
        cc_bracket_destroy(bracket);
    }
    assert_true(latecomers > 20);
}

static void other_formats_and_a_full_field_take_nobody(void **state) {
    (void)state;
    cc_bracket *closed[] = {create("single", 5, 0), create("round_robin", 5, 0),
                            create("swiss", CC_MAX_DUELLISTS, 0), create("swiss", 4, 1)};
    for (size_t i = 0; i < CC_COUNT_OF(closed); i++) {
        assert_int_equal(cc_bracket_add_latecomer(&closed[i], NULL), CC_CONFLICT);
        cc_bracket_destroy(closed[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latecomers_play_every_round_that_was_not_yet_paired),
        cmocka_unit_test(other_formats_and_a_full_field_take_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
