/* Single and double elimination. The field is padded to a power of two with nobodies, whose byes
 * pass through both sides like any other result. */
#include "core/tournament/format.h"

static int padded_size(const cc_bracket_settings *settings) {
    return 1 << cc_halvings(settings->player_count);
}

/* The seed on line `line` of the draw: the best two can meet only in the final, the best four only
 * in the semi-finals, and so on. */
static int seed_on_line(int line, int size) {
    int seed = 0;
    for (int field = 2; field <= size; field *= 2)
        if (line / (size / field) % 2)
            seed = field - 1 - seed;
    return seed;
}

void cc_lay_out_knockout(cc_bracket *bracket, int field) {
    int size = 1 << cc_halvings(field);
    int opening = cc_bracket_add_round(bracket, CC_SIDE_WINNERS, 1, size / 2);
    for (int line = 0; line < size; line++) {
        int seed = seed_on_line(line, size);
        bracket->pairings[opening + line / 2].players[line % 2] = seed < field ? seed : CC_NOBODY;
    }
    for (int round = 2, count = size / 4; count > 0; round++, count /= 2) {
        int first = cc_bracket_add_round(bracket, CC_SIDE_WINNERS, round, count);
        for (int i = 0; i < 2 * count; i++)
            bracket->pairings[first - 2 * count + i].winner_to = (cc_onward){first + i / 2, i % 2};
    }
}

static void lay_out_winners(cc_bracket *bracket) {
    cc_lay_out_knockout(bracket, bracket->settings.player_count);
}

/* Where the loser at `position` of `count` joins the losers' side, in its `wave`-th such round from
 * 0. Each wave is sent to another half of the draw than the last, and to another quarter than all
 * before it, so nobody can meet an old opponent until too few matches are left to keep them apart.
 */
static int drop_position(const cc_bracket *bracket, int wave, int position, int count) {
    enum { QUARTERS = 4 };
    static const int QUARTER_SWAPS[] = {3, 1, 2, 0};
    if (bracket->settings.rules == 1)
        return wave % 2 ? position : count - 1 - position;
    int swap = QUARTER_SWAPS[wave % QUARTERS] * count / QUARTERS;
    return position ^ swap;
}

/* Rounds alternate: the survivors play each other, and then meet those who have just dropped from
 * the winners' side. */
static void lay_out_losers(cc_bracket *bracket) {
    cc_pairing *all = bracket->pairings;
    int size = padded_size(&bracket->settings), dropping = size / 2;
    for (int round = 1, count = size / 4; count > 0; round += 2, count /= 2) {
        int among = cc_bracket_add_round(bracket, CC_SIDE_LOSERS, round, count);
        for (int i = 0; i < 2 * count; i++)
            *(round == 1 ? &all[i].loser_to : &all[among - 2 * count + i].winner_to) =
                (cc_onward){among + i / 2, i % 2};
        int against = cc_bracket_add_round(bracket, CC_SIDE_LOSERS, round + 1, count);
        for (int i = 0; i < count; i++) {
            all[among + i].winner_to = (cc_onward){against + i, 1};
            all[dropping++].loser_to =
                (cc_onward){against + drop_position(bracket, round / 2, i, count), 0};
        }
    }
}

static void lay_out_double(cc_bracket *bracket) {
    lay_out_winners(bracket);
    cc_pairing *all = bracket->pairings, *winners_final = &all[bracket->pairing_count - 1];
    lay_out_losers(bracket);
    int final = cc_bracket_add_round(bracket, CC_SIDE_FINAL, 1, 1);
    int second_final = cc_bracket_add_round(bracket, CC_SIDE_FINAL, 2, 1);
    winners_final->winner_to = (cc_onward){final, 0};
    bool has_losers_side = all[final - 1].side == CC_SIDE_LOSERS;
    *(has_losers_side ? &all[final - 1].winner_to : &winners_final->loser_to) =
        (cc_onward){final, 1};
    all[final].winner_to = (cc_onward){second_final, 0};
    all[final].loser_to = (cc_onward){second_final, 1};
}

static void skip_second_final(cc_bracket *bracket, int index) {
    if (index == bracket->pairing_count - 1 && bracket->pairings[index - 1].winner == 0)
        cc_bracket_decide(bracket, &bracket->pairings[index], 0, CC_UNNEEDED);
}

static int count_single(const cc_bracket_settings *settings) {
    return padded_size(settings) - 1;
}

static int count_double(const cc_bracket_settings *settings) {
    return 2 * padded_size(settings) - 1;
}

const cc_format CC_SINGLE_ELIMINATION = {
    .name = "single",
    .knockout = true,
    .count_pairings = count_single,
    .lay_out = lay_out_winners,
};

const cc_format CC_DOUBLE_ELIMINATION = {
    .name = "double",
    .knockout = true,
    .count_pairings = count_double,
    .lay_out = lay_out_double,
    .prepare = skip_second_final,
};
