#include <limits.h>

#include "core/base/hash.h"
#include "core/bot/dice.h"
#include "core/tournament/bracket.h"
#include "tests/support/test.h"

enum { LARGEST_SWEPT_FIELD = 65 };

static const char *const FORMATS[] = {"single", "double", "round_robin", "swiss"};

static cc_bracket *create(const char *format, int players, int best_of) {
    cc_bracket *bracket;
    cc_bracket_settings settings = {.format = cc_format_find(format),
                                    .player_count = players,
                                    .best_of = best_of,
                                    .rules = CC_BRACKET_RULES};
    assert_ok(cc_bracket_create(&settings, &bracket, NULL));
    return bracket;
}

static cc_status rule(cc_bracket *bracket, cc_ruling_kind kind, int pairing, int player) {
    return cc_bracket_apply(bracket,
                            (cc_ruling){.kind = kind, .pairing = pairing, .player = player}, NULL);
}

static void win(cc_bracket *bracket, int pairing, int player) {
    assert_ok(rule(bracket, CC_RULE_GAME, pairing, player));
}

#define assert_players(bracket, index, first, second)                                              \
    do {                                                                                           \
        assert_int_equal(cc_bracket_pairing(bracket, index)->players[0], first);                   \
        assert_int_equal(cc_bracket_pairing(bracket, index)->players[1], second);                  \
    } while (0)

#define assert_result(bracket, index, slot, how)                                                   \
    do {                                                                                           \
        assert_int_equal(cc_bracket_pairing(bracket, index)->winner, slot);                        \
        assert_int_equal(cc_bracket_pairing(bracket, index)->verdict, how);                        \
    } while (0)

typedef void referee(cc_bracket *bracket, int index, cc_dice *dice);

/* Lets `decide` rule on what is due until the end. An unfinished bracket must have something due.
 */
static void play_out(cc_bracket *bracket, referee *decide, cc_dice *dice) {
    while (!cc_bracket_finished(bracket)) {
        int next[CC_MAX_ENTRANTS], due = 0;
        cc_bracket_next_pairings(bracket, next);
        for (int player = 0; player < CC_MAX_DUELLISTS; player++) {
            if (next[player] == CC_NOBODY)
                continue;
            const cc_pairing *pairing = cc_bracket_pairing(bracket, next[player]);
            if (cc_pairing_is_playable(pairing) && pairing->players[0] == player &&
                next[pairing->players[1]] == next[player]) {
                decide(bracket, next[player], dice);
                due++;
            }
        }
        assert_true(due > 0);
    }
}

static void favourite_wins(cc_bracket *bracket, int index, cc_dice *dice) {
    const int *players = cc_bracket_pairing(bracket, index)->players;
    (void)dice;
    win(bracket, index, players[players[1] < players[0]]);
}

static void anyone_wins(cc_bracket *bracket, int index, cc_dice *dice) {
    win(bracket, index, cc_bracket_pairing(bracket, index)->players[cc_dice_below(dice, 2)]);
}

static void anything_happens(cc_bracket *bracket, int index, cc_dice *dice) {
    static const cc_ruling_kind MISHAPS[] = {
        CC_RULE_NO_SHOW, CC_RULE_FORFEIT,    CC_RULE_CORRECT,   CC_RULE_UNDO,
        CC_RULE_REPLAY,  CC_RULE_DISQUALIFY, CC_RULE_REINSTATE, CC_RULE_REINSTATE};
    cc_ruling_kind kind = CC_RULE_GAME;
    if (cc_dice_one_in(dice, 6)) {
        kind = MISHAPS[cc_dice_below(dice, CC_COUNT_OF(MISHAPS))];
        index = cc_dice_one_in(dice, 2) ? index : cc_dice_below(dice, index + 1);
    }
    int slot = cc_dice_below(dice, 5);
    int player = slot == 4 ? CC_NOBODY : cc_bracket_pairing(bracket, index)->players[slot % 2];
    cc_status status = rule(bracket, kind, index, player);
    assert_true(status == CC_OK || kind != CC_RULE_GAME);
}

static void check_structure(const cc_bracket *bracket, int count) {
    int last_stage[CC_MAX_DUELLISTS] = {0};
    for (int i = 0; i < cc_bracket_pairing_count(bracket); i++) {
        const cc_pairing *pairing = cc_bracket_pairing(bracket, i);
        for (int slot = 0; slot < 2; slot++) {
            int player = pairing->players[slot];
            assert_true(player >= CC_NOBODY && player < count);
            if (player == CC_NOBODY)
                continue;
            assert_true(last_stage[player] <= pairing->stage); /* once in a round */
            last_stage[player] = pairing->stage + 1;
            cc_onward to = slot == pairing->winner ? pairing->winner_to : pairing->loser_to;
            if (to.pairing != CC_NOBODY)
                assert_int_equal(cc_bracket_pairing(bracket, to.pairing)->players[to.slot], player);
        }
    }
    cc_placing rows[CC_MAX_ENTRANTS];
    bool listed[CC_MAX_DUELLISTS] = {0};
    cc_bracket_standings(bracket, rows);
    for (int i = 0; i < count; i++) {
        assert_false(listed[rows[i].player]);
        listed[rows[i].player] = true;
        assert_true(rows[i].rank == i + 1 || (i > 0 && rows[i].rank == rows[i - 1].rank));
        assert_true(i == 0 || rows[i].disqualified >= rows[i - 1].disqualified);
    }
}

/* Every field from 2 to 65, and the largest. */
static void sweep(const char *format, int best_of, referee *decide,
                  void (*check)(const cc_bracket *bracket, int count, const cc_placing *rows)) {
    for (int size = 2; size <= LARGEST_SWEPT_FIELD + 1; size++) {
        int count = size > LARGEST_SWEPT_FIELD ? CC_MAX_DUELLISTS : size;
        cc_bracket *bracket = create(format, count, best_of);
        play_out(bracket, decide, &(cc_dice){(uint64_t)count});
        check_structure(bracket, count);
        cc_placing rows[CC_MAX_ENTRANTS];
        cc_bracket_standings(bracket, rows);
        if (check)
            check(bracket, count, rows);
        cc_bracket_destroy(bracket);
    }
}

static void one_loss_is_out(const cc_bracket *bracket, int count, const cc_placing *rows) {
    (void)bracket;
    for (int i = 0; i < count; i++) {
        assert_int_equal(rows[i].losses, i > 0);
        assert_int_equal(rows[i].out, i > 0);
    }
}

static void two_losses_are_out(const cc_bracket *bracket, int count, const cc_placing *rows) {
    (void)bracket;
    assert_true(rows[0].losses < 2 && !rows[0].out);
    for (int i = 1; i < count; i++) {
        assert_int_equal(rows[i].losses, 2);
        assert_true(i > 3 || rows[i].rank == i + 1);
    }
}

static void no_one_meets_twice(const cc_bracket *bracket, int count, const cc_placing *rows) {
    bool met[CC_MAX_DUELLISTS][CC_MAX_DUELLISTS + 1] = {0}; /* the first column is for byes */
    for (int i = 0; i < cc_bracket_pairing_count(bracket); i++) {
        const int *players = cc_bracket_pairing(bracket, i)->players;
        assert_false(met[players[0]][players[1] + 1]);
        met[players[0]][players[1] + 1] = true;
        if (players[1] >= 0)
            met[players[1]][players[0] + 1] = true;
    }
    for (int i = 1; i < count; i++) {
        assert_int_equal(rows[i].wins + rows[i].losses, rows[0].wins + rows[0].losses);
        assert_true(rows[i].points <= rows[i - 1].points);
    }
}

static void everyone_meets_once(const cc_bracket *bracket, int count, const cc_placing *rows) {
    no_one_meets_twice(bracket, count, rows);
    assert_int_equal(rows[0].wins + rows[0].losses, count - 1);
}

static void best_seeds_lead(const cc_bracket *bracket, int count, const cc_placing *rows) {
    (void)bracket;
    for (int i = 0; i < count; i++)
        assert_int_equal(rows[i].player, i);
}

static void every_field_finishes_by_its_formats_rules(void **state) {
    (void)state;
    sweep("single", 3, anyone_wins, one_loss_is_out);
    sweep("double", 3, anyone_wins, two_losses_are_out);
    sweep("round_robin", 1, anyone_wins, everyone_meets_once);
    sweep("swiss", 3, anyone_wins, no_one_meets_twice);
    sweep("single", 1, favourite_wins, best_seeds_lead);
}

static void every_field_finishes_whatever_the_referee_does(void **state) {
    (void)state;
    for (size_t i = 0; i < CC_COUNT_OF(FORMATS); i++)
        sweep(FORMATS[i], i == 2 ? 1 : 3, anything_happens, NULL);
}

static void byes_go_to_the_best_seeds(void **state) {
    cc_bracket *bracket = *state = create("single", 6, 1);
    assert_players(bracket, 0, 0, CC_NOBODY);
    assert_players(bracket, 1, 3, 4);
    assert_players(bracket, 2, 1, CC_NOBODY);
    assert_players(bracket, 3, 2, 5);
    assert_players(bracket, 4, 0, CC_UNDECIDED);
}

static void a_tie_in_elimination_gets_two_extra_games_and_then_goes_by_seed(void **state) {
    cc_bracket *bracket = *state = create("single", 4, 1);
    win(bracket, 0, CC_NOBODY);
    win(bracket, 0, 3);
    assert_result(bracket, 0, 1, CC_BY_PLAY);
    for (int game = 0; game < 3; game++)
        win(bracket, 1, CC_NOBODY);
    assert_result(bracket, 1, 0, CC_BY_SEED);
    assert_players(bracket, 2, 3, 1);
    assert_ok(rule(bracket, CC_RULE_NO_SHOW, 2, CC_NOBODY));
    assert_result(bracket, 2, 1, CC_BY_NO_SHOW);
}

static void in_a_table_a_tie_is_a_draw_and_two_no_shows_both_lose(void **state) {
    cc_bracket *bracket = *state = create("round_robin", 2, 2);
    cc_placing rows[CC_MAX_ENTRANTS];
    win(bracket, 0, 0);
    win(bracket, 0, 1);
    cc_bracket_standings(bracket, rows);
    assert_true(rows[0].points == 1 && rows[1].points == 1 && rows[1].draws == 1);
    assert_ok(rule(bracket, CC_RULE_UNDO, 0, CC_NOBODY));
    assert_ok(rule(bracket, CC_RULE_NO_SHOW, 0, CC_NOBODY));
    cc_bracket_standings(bracket, rows);
    assert_true(rows[0].points == 0 && rows[0].losses == 1 && rows[1].losses == 1);
}

static void a_match_ends_when_the_leader_cannot_be_caught(void **state) {
    cc_bracket *bracket = *state = create("single", 2, 5);
    win(bracket, 0, 1);
    win(bracket, 0, 1);
    win(bracket, 0, CC_NOBODY);
    assert_false(cc_bracket_finished(bracket));
    win(bracket, 0, CC_NOBODY);
    assert_result(bracket, 0, 1, CC_BY_PLAY);
    assert_int_equal(rule(bracket, CC_RULE_GAME, 0, 0), CC_CONFLICT);
}

static void the_second_final_is_played_only_if_the_unbeaten_player_loses(void **state) {
    cc_bracket *bracket = *state = create("double", 2, 1);
    win(bracket, 0, 0);
    win(bracket, 1, 0);
    assert_result(bracket, 2, 0, CC_UNNEEDED);
    assert_ok(rule(bracket, CC_RULE_CORRECT, 1, 1));
    assert_true(cc_pairing_is_playable(cc_bracket_pairing(bracket, 2)));
}

static void a_correction_clears_only_what_depended_on_it(void **state) {
    cc_bracket *bracket = *state = create("single", 8, 1);
    play_out(bracket, favourite_wins, NULL);
    assert_ok(rule(bracket, CC_RULE_CORRECT, 0, 0));
    assert_true(cc_bracket_finished(bracket));
    assert_ok(rule(bracket, CC_RULE_CORRECT, 0, 7));
    assert_players(bracket, 4, 7, 3);
    assert_int_equal(cc_bracket_pairing(bracket, 4)->game_count, 0);
    assert_result(bracket, 5, 0, CC_BY_PLAY);
    assert_players(bracket, 6, CC_UNDECIDED, 1);
}

static void reinstating_gives_back_what_disqualification_took(void **state) {
    cc_bracket *bracket = *state = create("double", 4, 1);
    assert_ok(rule(bracket, CC_RULE_DISQUALIFY, CC_NOBODY, 0));
    win(bracket, 1, 1);
    assert_result(bracket, 0, 1, CC_BY_DISQUALIFICATION);
    assert_result(bracket, 3, 1, CC_BY_DISQUALIFICATION);
    assert_ok(rule(bracket, CC_RULE_REINSTATE, CC_NOBODY, 0));
    assert_result(bracket, 0, CC_NOBODY, CC_OPEN);
    assert_players(bracket, 3, CC_UNDECIDED, 2);
}

static void swiss_pairs_a_round_again_only_until_it_has_a_result(void **state) {
    cc_bracket *bracket = *state = create("swiss", 4, 1);
    assert_players(bracket, 0, 0, 2);
    win(bracket, 0, 0);
    win(bracket, 1, 1);
    assert_players(bracket, 2, 0, 1);
    assert_ok(rule(bracket, CC_RULE_CORRECT, 1, 3));
    assert_players(bracket, 2, 0, 3);
    win(bracket, 2, 3);
    assert_ok(rule(bracket, CC_RULE_CORRECT, 1, 1));
    assert_players(bracket, 2, 0, 3);
    assert_result(bracket, 2, 1, CC_BY_PLAY);
}

static void round_robin_breaks_ties_head_to_head(void **state) {
    static const bool BEATS[4][4] = {{0, 0, 1, 1}, {1, 0, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 0}};
    cc_bracket *bracket = *state = create("round_robin", 4, 1);
    for (int i = 0; i < 6; i++) {
        const int *players = cc_bracket_pairing(bracket, i)->players;
        win(bracket, i, players[BEATS[players[1]][players[0]]]);
    }
    cc_placing rows[CC_MAX_ENTRANTS];
    cc_bracket_standings(bracket, rows);
    for (int i = 0; i < 4; i++)
        assert_int_equal(rows[i].player, i ^ 1);
}

static cc_bracket *create_swiss(int players, int rounds, int rules) {
    cc_bracket *bracket;
    cc_bracket_settings settings = {.format = cc_format_find("swiss"),
                                    .player_count = players,
                                    .best_of = 1,
                                    .rounds = rounds,
                                    .rules = rules};
    assert_ok(cc_bracket_create(&settings, &bracket, NULL));
    return bracket;
}

static void check_swiss_has_no_rematch(int count, int rounds, int seed) {
    cc_bracket *bracket = create_swiss(count, rounds, CC_BRACKET_RULES);
    cc_placing rows[CC_MAX_ENTRANTS];
    play_out(bracket, anyone_wins, &(cc_dice){(uint64_t)seed});
    check_structure(bracket, count);
    cc_bracket_standings(bracket, rows);
    no_one_meets_twice(bracket, count, rows);
    cc_bracket_destroy(bracket);
}

static void no_swiss_has_a_rematch_however_long(void **state) {
    (void)state;
    for (int count = 2; count <= 33; count++)
        for (int rounds = 1; rounds <= CC_MAX_SWISS_ROUNDS; rounds++)
            check_swiss_has_no_rematch(count, rounds, count * 100 + rounds);
    for (int seed = 0; seed < 40; seed++) {
        check_swiss_has_no_rematch(6, 4, seed);
        check_swiss_has_no_rematch(8, 7, seed);
        check_swiss_has_no_rematch(16, 15, seed);
        check_swiss_has_no_rematch(32, 15, seed);
    }
    check_swiss_has_no_rematch(CC_MAX_DUELLISTS, CC_MAX_SWISS_ROUNDS, 1);
}

/* Of every pairing and rank, in a spread of events. */
static uint64_t digest_of_events(int rules) {
    uint64_t digest = 1;
    for (int count = 2; count <= 40; count++) {
        for (size_t i = 0; i < CC_COUNT_OF(FORMATS); i++) {
            cc_bracket *bracket;
            cc_bracket_settings settings = {.format = cc_format_find(FORMATS[i]),
                                            .player_count = count,
                                            .best_of = 1 + count % 3,
                                            .rounds = count % 2 ? 5 : CC_MAX_SWISS_ROUNDS,
                                            .rules = rules};
            assert_ok(cc_bracket_create(&settings, &bracket, NULL));
            play_out(bracket, anything_happens, &(cc_dice){(uint64_t)count});
            for (int at = 0; at < cc_bracket_pairing_count(bracket); at++)
                digest = cc_hash_numbers(digest, cc_bracket_pairing(bracket, at)->players, 2);
            cc_placing rows[CC_MAX_ENTRANTS];
            cc_bracket_standings(bracket, rows);
            for (const cc_placing *row = rows; row < rows + count; row++)
                digest = cc_hash_numbers(digest, (int32_t[]){row->player, row->games_won}, 2);
            cc_bracket_destroy(bracket);
        }
    }
    return digest;
}

/* The first is what version 1.0 gives. Stored logs depend on both. */
static void each_version_of_the_rules_stays_as_it_is(void **state) {
    (void)state;
    assert_int_equal(digest_of_events(1), 0x286ea79ad9c87dbd);
    assert_int_equal(digest_of_events(2), 0xa09a0355aaf0564);
}

/* The first round of the losers' side in which any of many events has a rematch. */
static int first_losers_rematch(int count) {
    int first = INT_MAX;
    for (uint64_t seed = 0; seed < 300; seed++) {
        cc_bracket *bracket = create("double", count, 1);
        bool met[CC_MAX_DUELLISTS][CC_MAX_DUELLISTS] = {0};
        play_out(bracket, anyone_wins, &(cc_dice){seed});
        for (int i = 0; i < cc_bracket_pairing_count(bracket); i++) {
            const cc_pairing *pairing = cc_bracket_pairing(bracket, i);
            int one = pairing->players[0], other = pairing->players[1];
            if (pairing->side == CC_SIDE_LOSERS && met[one][other] && pairing->round < first)
                first = pairing->round;
            met[one][other] = met[other][one] = true;
        }
        cc_bracket_destroy(bracket);
    }
    return first;
}

/* The losers of k rounds can be kept from their own parts of the draw only by k matches or more. */
static void the_losers_side_has_no_rematch_while_it_has_matches_enough(void **state) {
    (void)state;
    for (int count = 8; count <= CC_MAX_DUELLISTS; count *= 2) {
        int round = 1;
        while (count >> (round + 3) / 2 >= round / 2 + 1)
            round++;
        assert_int_equal(first_losers_rematch(count), round);
    }
}

static void a_corrected_table_is_as_if_it_had_been_played_so(void **state) {
    cc_bracket *bracket = *state = create("round_robin", 3, 1);
    cc_placing rows[CC_MAX_ENTRANTS];
    play_out(bracket, favourite_wins, NULL);
    for (int i = 0; i < 3; i++)
        if (cc_pairing_slot(cc_bracket_pairing(bracket, i), 1) == CC_NOBODY)
            assert_ok(rule(bracket, CC_RULE_OVERTURN, i, 2));
    cc_bracket_standings(bracket, rows);
    for (int i = 0; i < 3; i++)
        assert_true(rows[i].games_won == 1 && rows[i].games_lost == 1);
}

#define assert_score(bracket, first, second)                                                       \
    assert_true(cc_pairing_wins(cc_bracket_pairing(bracket, 0), 0) == (first) &&                   \
                cc_pairing_wins(cc_bracket_pairing(bracket, 0), 1) == (second))

static void a_correction_overturns_as_few_games_as_it_must(void **state) {
    cc_bracket *bracket = *state = create("round_robin", 2, 3);
    win(bracket, 0, 0);
    win(bracket, 0, 1);
    win(bracket, 0, 0);
    assert_ok(rule(bracket, CC_RULE_OVERTURN, 0, 1));
    assert_score(bracket, 1, 2);
    assert_ok(rule(bracket, CC_RULE_OVERTURN, 0, CC_NOBODY));
    assert_score(bracket, 1, 1);
    assert_ok(rule(bracket, CC_RULE_OVERTURN, 0, 0));
    assert_score(bracket, 2, 1);
}

static void any_game_can_be_replayed_in_its_own_place(void **state) {
    cc_bracket *bracket = *state = create("single", 2, 3);
    const cc_pairing *pairing = cc_bracket_pairing(bracket, 0);
    assert_ok(cc_bracket_apply(bracket, (cc_ruling){.kind = CC_RULE_GAME, .player = 0, .game = 11},
                               NULL));
    assert_ok(cc_bracket_apply(bracket, (cc_ruling){.kind = CC_RULE_GAME, .player = 0, .game = 12},
                               NULL));
    assert_ok(cc_bracket_apply(bracket,
                               (cc_ruling){.kind = CC_RULE_REPLAY, .player = 0, .game = 11}, NULL));
    assert_int_equal(cc_pairing_next_place(pairing), 0);
    assert_ok(cc_bracket_apply(bracket, (cc_ruling){.kind = CC_RULE_GAME, .player = 1, .game = 13},
                               NULL));
    assert_true(pairing->games[0].id == 13 && pairing->games[1].id == 12);
    assert_int_equal(cc_pairing_next_place(pairing), 2);
}

static void a_swiss_correction_moves_no_pair_that_stays_and_no_round_that_has_begun(void **state) {
    cc_bracket *bracket = *state = create_swiss(8, 3, CC_BRACKET_RULES);
    for (int i = 0; i < 4; i++)
        favourite_wins(bracket, i, NULL);
    assert_players(bracket, 4, 0, 2);
    assert_players(bracket, 5, 1, 3);
    assert_players(bracket, 6, 4, 6);
    assert_players(bracket, 7, 5, 7);
    assert_ok(rule(bracket, CC_RULE_CORRECT, 0, 4));
    assert_players(bracket, 5, 1, 3); /* now the top pair */
    assert_players(bracket, 4, 2, 4);
    assert_ok(rule(bracket, CC_RULE_BEGIN, 5, CC_NOBODY));
    assert_ok(rule(bracket, CC_RULE_CORRECT, 0, 0));
    assert_players(bracket, 4, 2, 4);
}

static int destroy(void **state) {
    cc_bracket_destroy(*state);
    return 0;
}

#define bracket_test(test) cmocka_unit_test_teardown(test, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_finishes_by_its_formats_rules),
        cmocka_unit_test(every_field_finishes_whatever_the_referee_does),
        cmocka_unit_test(no_swiss_has_a_rematch_however_long),
        cmocka_unit_test(each_version_of_the_rules_stays_as_it_is),
        cmocka_unit_test(the_losers_side_has_no_rematch_while_it_has_matches_enough),
        bracket_test(a_corrected_table_is_as_if_it_had_been_played_so),
        bracket_test(a_correction_overturns_as_few_games_as_it_must),
        bracket_test(any_game_can_be_replayed_in_its_own_place),
        bracket_test(a_swiss_correction_moves_no_pair_that_stays_and_no_round_that_has_begun),
        bracket_test(byes_go_to_the_best_seeds),
        bracket_test(a_tie_in_elimination_gets_two_extra_games_and_then_goes_by_seed),
        bracket_test(in_a_table_a_tie_is_a_draw_and_two_no_shows_both_lose),
        bracket_test(a_match_ends_when_the_leader_cannot_be_caught),
        bracket_test(the_second_final_is_played_only_if_the_unbeaten_player_loses),
        bracket_test(a_correction_clears_only_what_depended_on_it),
        bracket_test(reinstating_gives_back_what_disqualification_took),
        bracket_test(swiss_pairs_a_round_again_only_until_it_has_a_result),
        bracket_test(round_robin_breaks_ties_head_to_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
