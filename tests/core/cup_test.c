#include <string.h>

#include "core/base/hash.h"
#include "core/tournament/cup.h"
#include "tests/support/test.h"

static const cc_cup_settings USUAL = {8, 2, 3, true};

static cc_bracket *create(int players, cc_cup_settings cup) {
    cc_bracket *bracket;
    cc_bracket_settings settings = {.format = cc_format_find("cup"),
                                    .player_count = players,
                                    .best_of = 1,
                                    .rules = CC_BRACKET_RULES,
                                    .cup = cup};
    assert_ok(cc_bracket_create(&settings, &bracket, NULL));
    return bracket;
}

static int roll(uint64_t *dice, int sides) {
    *dice = *dice * 6364136223846793005u + 1442695040888963407u;
    return (int)((*dice >> 33) % (uint64_t)sides);
}

static cc_status rule(cc_bracket *cup, cc_ruling_kind kind, int heat, int player) {
    return cc_bracket_apply(cup, (cc_ruling){.kind = kind, .pairing = heat, .player = player},
                            NULL);
}

/* `places` has a digit for each slot. */
static cc_status place(cc_bracket *cup, cc_ruling_kind kind, int heat, int id, const char *places) {
    cc_ruling ruling = {.kind = kind, .pairing = heat, .player = CC_NOBODY, .game = id};
    for (int slot = 0; places[slot]; slot++)
        ruling.places[slot] = (int8_t)(places[slot] - '0');
    return cc_bracket_apply(cup, ruling, NULL);
}

static void expect_order(const cc_bracket *cup, int index, const char *slots) {
    char order[CC_MAX_PLAYERS + 1] = "";
    for (int i = 0; i < cc_bracket_heat(cup, index)->size; i++)
        order[i] = (char)('0' + cc_bracket_heat(cup, index)->order[i]);
    assert_string_equal(order, slots);
}

/* With no dice the better seed wins. With them there are ties, and some stay away. */
static void race(cc_bracket *cup, int index, uint64_t *dice) {
    const cc_heat *heat = cc_bracket_heat(cup, index);
    cc_ruling game = {.kind = CC_RULE_GAME, .pairing = index, .game = cc_heat_next_turn(heat)};
    int times[CC_MAX_PLAYERS];
    for (int slot = 0; slot < heat->size; slot++)
        times[slot] = !cc_cup_is_racing(cup, index, slot) ? 0 : dice ? roll(dice, 6) : slot + 1;
    for (int slot = 0; slot < heat->size; slot++) {
        game.places[slot] = (int8_t)(times[slot] > 0);
        for (int other = 0; other < heat->size; other++)
            game.places[slot] += times[other] && times[other] < times[slot];
    }
    assert_ok(cc_bracket_apply(cup, game, NULL));
}

static void play_out(cc_bracket *cup, uint64_t *dice) {
    for (int index = 0; index < cc_bracket_pairing_count(cup); index++)
        while (cc_cup_is_playable(cup, index))
            race(cup, index, dice);
    assert_true(cc_bracket_finished(cup));
}

/* Each player waits in one open heat, or is out; and a heat has just those whom others sent it. */
static void check_heats(const cc_bracket *cup, int players) {
    int expected_in[CC_MAX_ENTRANTS] = {0}; /* a heat + 2, or 1 for out or waiting */
    for (int index = 0; index < cc_bracket_pairing_count(cup); index++) {
        const cc_heat *heat = cc_bracket_heat(cup, index);
        const cc_pairing *pairing = cc_bracket_pairing(cup, index);
        bool complete = heat->players[heat->size - 1] >= 0;
        assert_true(complete || (pairing->verdict == CC_OPEN && heat->game_count == 0));
        for (int at = 0; at < heat->size; at++) {
            int player = heat->players[heat->order[at]];
            if (player < 0)
                continue;
            assert_int_equal(expected_in[player], pairing->round == 1 ? 0 : index + 2);
            expected_in[player] = pairing->verdict == CC_OPEN ? 1 : heat->onward[at] + 2;
            if (expected_in[player] == 1 && (players <= 64 || player % 16 == 0))
                assert_int_equal(cc_cup_latest_heat(cup, player), index);
        }
    }
    for (int player = 0; player < players; player++)
        assert_int_equal(expected_in[player], 1);
}

static void check_ranks(const cc_bracket *cup, int players, cc_placing *rows) {
    bool listed[CC_MAX_ENTRANTS] = {0};
    cc_bracket_standings(cup, rows);
    for (int i = 0; i < players; i++) {
        assert_int_equal(rows[i].rank, i + 1);
        assert_false(listed[rows[i].player]);
        listed[rows[i].player] = true;
        assert_true(i == 0 || rows[i].out);
        if (i > 0 && rows[i].disqualified == rows[i - 1].disqualified)
            assert_true(rows[i].round <= rows[i - 1].round);
        else if (i > 0)
            assert_true(rows[i].disqualified);
    }
}

static void every_field_races_down_to_one_final(void **state) {
    (void)state;
    for (int players = 2; players <= CC_MAX_ENTRANTS; players++) {
        cc_cup_settings other = {CC_MIN_HEAT_SIZE + players % 5, 1, 1, players / 5 % 2};
        for (int usual = 0; usual < 2; usual++) {
            cc_cup_settings settings = usual ? USUAL : other;
            cc_bracket *cup = create(players, settings);
            int count = cc_bracket_pairing_count(cup);
            assert_true(count <= 1 + 6 * players / settings.heat_size);
            for (int index = 0; index < count; index++) {
                assert_in_range(cc_bracket_heat(cup, index)->size, 2, settings.heat_size);
                assert_int_equal(cc_bracket_pairing(cup, index)->side == CC_SIDE_FINAL,
                                 index == count - 1);
            }
            play_out(cup, NULL);
            check_heats(cup, players);
            cc_placing rows[CC_MAX_ENTRANTS];
            check_ranks(cup, players, rows);
            assert_int_equal(rows[0].player, 0);
            assert_int_equal(rows[1].player, 1);
            for (int i = 0; usual && i < players; i++)
                assert_true(rows[i].games_won + rows[i].games_lost >= 3);
            cc_bracket_destroy(cup);
        }
    }
}

static uint64_t heats_hash(const cc_bracket *cup) {
    return cc_hash_bytes(1, (const uint8_t *)cc_bracket_heat(cup, 0),
                         (size_t)cc_bracket_pairing_count(cup) * sizeof(cc_heat));
}

static void rule_at_random(cc_bracket *cup, uint64_t *dice) {
    int index = roll(dice, cc_bracket_pairing_count(cup));
    const cc_heat *heat = cc_bracket_heat(cup, index);
    cc_ruling ruling = {.kind = CC_RULE_NO_SHOW + roll(dice, CC_RULE_REINSTATE - CC_RULE_GAME),
                        .pairing = index,
                        .player = heat->players[roll(dice, heat->size)],
                        .game = roll(dice, 3)};
    for (int slot = 0, shift = roll(dice, heat->size); slot < heat->size; slot++)
        ruling.places[slot] = (int8_t)(1 + (slot + shift) % heat->size);
    uint64_t before = heats_hash(cup);
    if (cc_bracket_apply(cup, ruling, NULL))
        assert_true(heats_hash(cup) == before);
}

static void every_field_finishes_with_ties_no_shows_and_any_rulings(void **state) {
    (void)state;
    for (int players = 2; players <= CC_MAX_ENTRANTS; players++) {
        uint64_t dice = (uint64_t)players;
        cc_bracket *cup = create(players, (cc_cup_settings){8 - players % 5, 2, 2, players % 3});
        for (int index = 0; index < cc_bracket_pairing_count(cup); index++) {
            while (cc_cup_is_playable(cup, index) && roll(&dice, 200))
                race(cup, index, &dice);
            if (roll(&dice, 1 + players / 32) == 0)
                rule_at_random(cup, &dice);
        }
        check_heats(cup, players);
        play_out(cup, &dice);
        for (int i = 0; i < 12; i++) {
            rule_at_random(cup, &dice);
            if (players <= 64)
                check_heats(cup, players);
        }
        play_out(cup, &dice);
        check_heats(cup, players);
        cc_placing rows[CC_MAX_ENTRANTS];
        check_ranks(cup, players, rows);
        cc_bracket_destroy(cup);
    }
}

static void level_points_go_by_the_latest_game_and_then_by_seed(void **state) {
    (void)state;
    cc_bracket *cup = create(5, (cc_cup_settings){8, 1, 2, true});
    assert_ok(place(cup, CC_RULE_GAME, 0, 1, "12330"));
    assert_true(cc_cup_was_absent(cup, 4));
    assert_int_equal(place(cup, CC_RULE_GAME, 0, 2, "11234"), CC_INVALID);
    assert_ok(place(cup, CC_RULE_GAME, 0, 2, "21335"));
    assert_false(cc_cup_was_absent(cup, 4));
    expect_order(cup, 0, "10234");
    assert_int_equal(cc_heat_points(cc_bracket_heat(cup, 0), 0), 9);
    assert_int_equal(cc_heat_points(cc_bracket_heat(cup, 0), 4), 1);
    cc_bracket_destroy(cup);
}

static void a_heat_goes_on_without_those_who_leave_it(void **state) {
    (void)state;
    cc_bracket *cup = create(3, USUAL);
    assert_ok(place(cup, CC_RULE_GAME, 0, 1, "123"));
    assert_ok(rule(cup, CC_RULE_FORFEIT, 0, 0));
    expect_order(cup, 0, "120");
    assert_true(cc_cup_is_playable(cup, 0));
    assert_ok(rule(cup, CC_RULE_DISQUALIFY, CC_NOBODY, 1));
    assert_int_equal(cc_bracket_pairing(cup, 0)->verdict, CC_BY_DISQUALIFICATION);
    expect_order(cup, 0, "201");
    assert_ok(rule(cup, CC_RULE_REINSTATE, CC_NOBODY, 1));
    assert_true(cc_cup_is_playable(cup, 0));
    assert_int_equal(cc_bracket_heat(cup, 0)->game_count, 1);
    cc_bracket_destroy(cup);
}

static void a_correction_clears_only_the_heats_whose_players_change(void **state) {
    (void)state;
    cc_bracket *cup = create(16, USUAL); /* 0 and 1 feed the upper heat 2, and the lower heat 3 */
    play_out(cup, NULL);
    assert_ok(place(cup, CC_RULE_CORRECT, 0, 0, "21345678"));
    assert_true(cc_bracket_finished(cup));
    assert_int_equal(place(cup, CC_RULE_CORRECT, 0, 0, "11345678"), CC_INVALID);
    assert_ok(place(cup, CC_RULE_CORRECT, 0, 0, "12354678"));
    assert_int_equal(cc_bracket_heat(cup, 1)->game_count, 2);
    assert_true(cc_cup_is_playable(cup, 2) && cc_cup_is_playable(cup, 3));
    assert_int_equal(cc_heat_slot(cc_bracket_heat(cup, 2), 8), 7);
    cc_bracket_destroy(cup);
}

static void a_rank_is_given_when_its_round_is_over(void **state) {
    (void)state;
    cc_bracket *cup = create(16, (cc_cup_settings){8, 1, 1, false});
    cc_placing rows[CC_MAX_ENTRANTS];
    assert_ok(place(cup, CC_RULE_GAME, 0, 1, "87654321"));
    cc_bracket_standings(cup, rows);
    assert_false(rows[15].out);
    assert_ok(place(cup, CC_RULE_GAME, 1, 2, "12345678"));
    cc_bracket_standings(cup, rows);
    assert_true(!rows[7].out && rows[8].out);
    assert_int_equal(rows[14].player, 0); /* last in a heat, as was 14, but the better seed */
    assert_int_equal(rows[15].player, 14);
    cc_bracket_destroy(cup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_races_down_to_one_final),
        cmocka_unit_test(every_field_finishes_with_ties_no_shows_and_any_rulings),
        cmocka_unit_test(level_points_go_by_the_latest_game_and_then_by_seed),
        cmocka_unit_test(a_heat_goes_on_without_those_who_leave_it),
        cmocka_unit_test(a_correction_clears_only_the_heats_whose_players_change),
        cmocka_unit_test(a_rank_is_given_when_its_round_is_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
