#include "core/bot/dice.h"
#include "core/tournament/qualifier.h"
#include "tests/support/test.h"

enum { EVERY_FIELD_UP_TO = 128 };

static cc_bracket *create(const char *format, cc_bracket_settings settings) {
    cc_bracket *bracket;
    settings.format = cc_format_find(format);
    settings.rules = CC_BRACKET_RULES;
    settings.best_of = settings.best_of ? settings.best_of : 1;
    assert_ok(cc_bracket_create(&settings, &bracket, NULL));
    return bracket;
}

static cc_bracket *create_groups(int players, int size, int advance) {
    return create("groups", (cc_bracket_settings){.player_count = players,
                                                  .group_size = size,
                                                  .group_advance = advance});
}

static cc_status rule(cc_bracket *bracket, cc_ruling_kind kind, int pairing, int player) {
    cc_ruling ruling = {.kind = kind, .pairing = pairing, .player = player};
    return cc_bracket_apply(bracket, ruling, NULL);
}

/* The first open pairing waits for no other, so it must be playable. */
static int first_open(const cc_bracket *bracket) {
    int index = 0;
    while (cc_bracket_pairing(bracket, index)->verdict != CC_OPEN)
        index++;
    assert_true(cc_pairing_is_playable(cc_bracket_pairing(bracket, index)));
    return index;
}

static void favourites_win(cc_bracket *bracket) {
    while (!cc_bracket_finished(bracket)) {
        int index = first_open(bracket);
        const int *players = cc_bracket_pairing(bracket, index)->players;
        assert_ok(rule(bracket, CC_RULE_GAME, index, players[players[1] < players[0]]));
    }
}

static void anything_happens(cc_bracket *bracket, cc_dice *dice, bool with_disqualifications) {
    static const cc_ruling_kind MISHAPS[] = {CC_RULE_NO_SHOW,   CC_RULE_FORFEIT, CC_RULE_OVERTURN,
                                             CC_RULE_UNDO,      CC_RULE_REPLAY,  CC_RULE_REINSTATE,
                                             CC_RULE_DISQUALIFY};
    while (!cc_bracket_finished(bracket)) {
        int index = first_open(bracket), slot = cc_dice_below(dice, 5);
        cc_ruling_kind kind = CC_RULE_GAME;
        if (cc_dice_one_in(dice, 8)) {
            kind =
                MISHAPS[cc_dice_below(dice, (int)CC_COUNT_OF(MISHAPS) - !with_disqualifications)];
            index = cc_dice_one_in(dice, 2) ? index : cc_dice_below(dice, index + 1);
        }
        int player = slot == 4 ? CC_NOBODY : cc_bracket_pairing(bracket, index)->players[slot % 2];
        assert_true(rule(bracket, kind, index, player) == CC_OK || kind != CC_RULE_GAME);
    }
}

static void check_groups(const cc_bracket *bracket, int count, int size) {
    cc_placing rows[CC_MAX_ENTRANTS], by_player[CC_MAX_ENTRANTS];
    int places = cc_bracket_group_tables(bracket, rows), sizes[CC_MAX_ENTRANTS] = {0};
    int groups = rows[count - 1].group, entries[CC_MAX_ENTRANTS] = {0};
    for (int i = 0; i < count; i++) {
        by_player[rows[i].player] = rows[i];
        assert_int_equal(rows[i].rank, ++sizes[rows[i].group]);
    }
    for (int i = 0; i < cc_bracket_pairing_count(bracket); i++) {
        const cc_pairing *pairing = cc_bracket_pairing(bracket, i);
        for (int slot = 0; slot < 2; slot++) {
            int player = pairing->players[slot];
            if (pairing->group)
                assert_int_equal(by_player[player].group, pairing->group);
            if (player == CC_NOBODY || !pairing->from[slot].group)
                continue;
            entries[player]++;
            assert_int_equal(by_player[player].group, pairing->from[slot].group);
            assert_true(groups == 1 || pairing->from[0].group != pairing->from[1].group);
        }
    }
    for (int player = 0; player < count; player++) {
        const cc_placing *row = &by_player[player];
        assert_in_range(sizes[row->group], count / groups, size);
        assert_int_equal(row->wins + row->draws + row->losses, sizes[row->group] - 1);
        assert_int_equal(entries[player], row->rank <= places);
    }
    cc_bracket_standings(bracket, rows);
    for (int i = 0; i < count; i++) {
        assert_int_equal(rows[i].out, i > 0);
        assert_true(i == 0 || entries[rows[i].player] <= entries[rows[i - 1].player]);
    }
}

static void the_best_of_each_group_go_on_whatever_happens(void **state) {
    (void)state;
    for (int count = 2; count <= EVERY_FIELD_UP_TO; count++) {
        int size = CC_MIN_GROUP_SIZE + count % 5, advance = 1 + count / 5 % (size - 1);
        cc_bracket *bracket = create_groups(count, size, advance);
        anything_happens(bracket, &(cc_dice){(uint64_t)count}, false);
        check_groups(bracket, count, size);
        cc_bracket_destroy(bracket);
    }
}

static void the_disqualified_rank_last_after_groups(void **state) {
    (void)state;
    for (int count = 2; count <= 40; count++) {
        cc_bracket *bracket = create_groups(count, 4, 2);
        anything_happens(bracket, &(cc_dice){(uint64_t)count}, true);
        cc_placing rows[CC_MAX_ENTRANTS];
        cc_bracket_standings(bracket, rows);
        for (int i = 1; i < count; i++)
            assert_true(rows[i].disqualified >= rows[i - 1].disqualified);
        cc_bracket_destroy(bracket);
    }
}

static void undoing_a_group_match_clears_only_what_its_group_led_to(void **state) {
    (void)state;
    cc_bracket *bracket = create_groups(8, 4, 1);
    favourites_win(bracket);
    const cc_pairing *final = cc_bracket_pairing(bracket, 12);
    assert_int_equal(final->players[0], 0);
    assert_ok(rule(bracket, CC_RULE_UNDO, 0, CC_NOBODY));
    assert_int_equal(final->players[0], CC_UNDECIDED);
    assert_int_equal(final->players[1], 1);
    assert_int_equal(final->game_count, 0);
    cc_bracket_destroy(bracket);
}

static void expect_lengths(cc_bracket *bracket, const char *lengths) {
    favourites_win(bracket);
    for (int i = 0; i < cc_bracket_pairing_count(bracket); i++) {
        const cc_pairing *pairing = cc_bracket_pairing(bracket, i);
        assert_int_equal(pairing->best_of, lengths[i] - '0');
        if (pairing->verdict == CC_BY_PLAY)
            assert_int_equal(pairing->game_count, pairing->best_of / 2 + 1);
    }
    cc_bracket_destroy(bracket);
}

static void the_last_rounds_have_their_own_lengths(void **state) {
    (void)state;
    cc_bracket_settings settings = {
        .player_count = 8, .best_of_last = {5, 3}, .group_size = 4, .group_advance = 1};
    expect_lengths(create("single", settings), "1111335");
    expect_lengths(create("double", settings), "111111311111355");
    expect_lengths(create("swiss", settings), "111133335555");
    expect_lengths(create("groups", settings), "1111111111115");
}

static void a_qualifier_ranks_by_caves_then_time_then_diamonds_then_who_was_first(void **state) {
    (void)state;
    const cc_try tries[] = {
        /* id, player, cave, cleared, time, diamonds */
        {1, 5, 0, true, 9000, 0}, {2, 5, 1, true, 9000, 0},  {3, 4, 0, true, 2000, 0},
        {4, 3, 0, true, 3000, 0}, {5, 3, 1, false, 100, 4},  {6, 2, 0, true, 3000, 0},
        {7, 1, 0, true, 3000, 0}, {8, 2, 0, true, 3000, 0},  {9, 4, 0, false, 100, 9},
        {10, 6, 0, false, 50, 0}, {11, 7, 0, true, 1000, 0}, {12, 7, 1, true, 1000, 0},
    };
    const bool disqualified[8] = {[7] = true};
    cc_qualifier_row rows[8];
    cc_qualifier_table(&(cc_qualifier){8, 2, 4, false, disqualified, tries, CC_COUNT_OF(tries)},
                       rows);
    const int order[] = {5, 4, 3, 2, 1, 6, 0, 7};
    for (int i = 0; i < 8; i++) {
        assert_int_equal(rows[i].player, order[i]);
        assert_int_equal(rows[i].through, i < 4);
    }
}

static int place_of(const cc_qualifier_row *rows, int player) {
    int place = 0;
    while (rows[place].player != player)
        place++;
    return place;
}

static void check_table(const cc_qualifier *window, const cc_qualifier_row *rows) {
    int fit = 0, through = 0;
    bool listed[CC_MAX_ENTRANTS] = {0};
    for (int i = 0; i < window->player_count; i++) {
        assert_false(listed[rows[i].player]);
        listed[rows[i].player] = true;
        fit += !rows[i].disqualified && (rows[i].played || !window->needs_a_try);
        through += rows[i].through;
        assert_true(i == 0 || rows[i].through <= rows[i - 1].through);
    }
    assert_int_equal(through, window->cut && window->cut < fit ? window->cut : fit);
}

/* Few different results, so that there are many ties; and some players never come. */
static void one_more_try_never_costs_a_place_in_any_field(void **state) {
    (void)state;
    static cc_try tries[2 * CC_MAX_ENTRANTS];
    static cc_qualifier_row rows[CC_MAX_ENTRANTS];
    for (int count = 1; count <= CC_MAX_ENTRANTS; count++) {
        cc_dice dice = {(uint64_t)count};
        bool disqualified[CC_MAX_ENTRANTS] = {0};
        disqualified[cc_dice_below(&dice, count)] = count % 3 == 0;
        for (int i = 0; i < 2 * count; i++) {
            tries[i] = (cc_try){.id = i + 1, .player = cc_dice_below(&dice, count)};
            tries[i].cave = cc_dice_below(&dice, 2);
            tries[i].cleared = cc_dice_one_in(&dice, 2);
            tries[i].time_ms = 1000 + cc_dice_below(&dice, 3);
            tries[i].diamonds = cc_dice_below(&dice, 3);
        }
        cc_qualifier window = {count, 2, count % 4 * 8, count % 2, disqualified, tries, 2 * count};
        int player = tries[2 * count - 1].player;
        cc_qualifier_table(&window, rows);
        check_table(&window, rows);
        int with = place_of(rows, player);
        window.try_count--; /* as when a referee strikes it out */
        cc_qualifier_table(&window, rows);
        check_table(&window, rows);
        assert_true(with <= place_of(rows, player));
    }
}

static void every_run_is_aired_in_a_heat_of_even_size(void **state) {
    (void)state;
    for (int count = 1; count <= CC_MAX_ENTRANTS; count++) {
        int heats = cc_airing_heat_count(count);
        assert_int_equal(cc_airing_heat_start(count, 0), 0);
        assert_int_equal(cc_airing_heat_start(count, heats), count);
        for (int heat = 0; heat < heats; heat++) {
            int size = cc_airing_heat_start(count, heat + 1) - cc_airing_heat_start(count, heat);
            assert_in_range(size, count / heats, CC_MAX_PLAYERS);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_of_each_group_go_on_whatever_happens),
        cmocka_unit_test(the_disqualified_rank_last_after_groups),
        cmocka_unit_test(undoing_a_group_match_clears_only_what_its_group_led_to),
        cmocka_unit_test(the_last_rounds_have_their_own_lengths),
        cmocka_unit_test(a_qualifier_ranks_by_caves_then_time_then_diamonds_then_who_was_first),
        cmocka_unit_test(one_more_try_never_costs_a_place_in_any_field),
        cmocka_unit_test(every_run_is_aired_in_a_heat_of_even_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
