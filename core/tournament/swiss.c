/* A fixed number of rounds, each paired from the standings once those before it are over. */
#include "core/tournament/swiss.h"

#include <stdlib.h>
#include <string.h>

static int round_size(const cc_bracket_settings *settings) {
    return (settings->player_count + 1) / 2;
}

static int round_count(const cc_bracket_settings *settings) {
    int rounds = settings->rounds ? settings->rounds : cc_halvings(settings->player_count);
    return rounds < settings->player_count ? rounds : settings->player_count - 1;
}

static int count_pairings(const cc_bracket_settings *settings) {
    return round_count(settings) * round_size(settings);
}

static void lay_out(cc_bracket *bracket) {
    for (int round = 1; round <= round_count(&bracket->settings); round++)
        cc_bracket_add_round(bracket, CC_SIDE_TABLE, round, round_size(&bracket->settings));
}

static int tables_in(const cc_bracket *bracket, int round) {
    int players = 0;
    for (int player = 0; player < bracket->settings.player_count; player++)
        players += bracket->rounds_missed[player] < round;
    return (players + 1) / 2;
}

static int by_points_then_seed(const void *one, const void *other) {
    const cc_placing *a = one, *b = other;
    return a->points != b->points ? b->points - a->points : a->player - b->player;
}

static void gather(cc_swiss_field *field, const cc_bracket *bracket, int played) {
    cc_bracket_tally(bracket, field->rows);
    for (int player = 0; player < bracket->settings.player_count; player++)
        if (!bracket->disqualified[player] &&
            bracket->rounds_missed[player] < bracket->pairings[played].round)
            field->rows[field->count++] = field->rows[player];
    qsort(field->rows, (size_t)field->count, sizeof *field->rows, by_points_then_seed);
    field->rounds_left = round_count(&bracket->settings) - bracket->pairings[played].round + 1;
    for (const cc_pairing *past = bracket->pairings; past < bracket->pairings + played; past++) {
        int one = past->players[0], other = past->players[1];
        if (other >= 0)
            field->met_in[one][other] = field->met_in[other][one] = (uint8_t)past->round;
        else if (one >= 0)
            field->byes[one]++;
    }
}

/* When a round is paired again, those who still meet keep their match and seats, and so their game.
 */
static void return_to_former_tables(const cc_pairing *round, int tables[][2], int count) {
    for (int table = 0; table < count; table++) {
        const int *former = round[table].former_players;
        for (int other = 0; other < count; other++) {
            int *now = tables[other];
            if ((now[0] == former[0] && now[1] == former[1]) ||
                (now[0] == former[1] && now[1] == former[0])) {
                memmove(now, tables[table], sizeof *tables);
                memcpy(tables[table], former, sizeof *tables);
                break;
            }
        }
    }
}

static void pair_round(cc_bracket *bracket, int first) {
    cc_pairing *round = &bracket->pairings[first];
    cc_swiss_field field = {0};
    int tables[CC_MAX_DUELLISTS / 2][2];
    for (int table = 0; table < CC_MAX_DUELLISTS / 2; table++)
        tables[table][0] = tables[table][1] = CC_NOBODY;
    gather(&field, bracket, first);
    if (bracket->settings.rules == 1) {
        cc_swiss_pair_by_search(&field, tables);
    } else {
        cc_swiss_pair_by_matching(&field, tables);
        return_to_former_tables(round, tables, field.count / 2);
    }
    for (int table = 0, count = tables_in(bracket, round->round); table < count; table++)
        memcpy(round[table].players, tables[table], sizeof *tables);
}

static void pair_when_due(cc_bracket *bracket, int index) {
    const cc_pairing *pairing = &bracket->pairings[index];
    if (pairing->position != 0 || pairing->players[0] != CC_UNDECIDED)
        return;
    for (int i = index - 1; i >= 0; i--)
        if (bracket->pairings[i].verdict == CC_OPEN)
            return;
    pair_round(bracket, index);
}

static bool is_under_way(const cc_bracket *bracket, const cc_pairing *pairing) {
    return pairing->game_count > 0 || (pairing->begun && bracket->settings.rules > 1) ||
           (pairing->verdict != CC_OPEN && pairing->verdict != CC_BY_BYE &&
            pairing->verdict != CC_BY_DISQUALIFICATION);
}

static void unpair_unplayed_rounds(cc_bracket *bracket, int index) {
    cc_pairing *first = &bracket->pairings[index],
               *end = bracket->pairings + bracket->pairing_count;
    int kept = first->round;
    for (const cc_pairing *later = first; later < end; later++)
        if (is_under_way(bracket, later))
            kept = later->round;
    for (cc_pairing *later = first; later < end; later++) {
        if (later->round <= kept || later->players[0] == CC_UNDECIDED)
            continue;
        memcpy(later->former_players, later->players, sizeof later->players);
        later->players[0] = later->players[1] = CC_UNDECIDED;
    }
}

static int opponents_points(const cc_placing *own, const cc_placing *opponent, int points) {
    (void)own;
    (void)points;
    return opponent->points;
}

static int paired_count(const cc_bracket *bracket) {
    int count = bracket->pairing_count;
    while (count > 0 && bracket->pairings[count - 1].players[0] == CC_UNDECIDED)
        count--;
    return count;
}

bool cc_bracket_takes_latecomer(const cc_bracket *bracket) {
    if (bracket->settings.format != &CC_SWISS || bracket->settings.player_count == CC_MAX_DUELLISTS)
        return false;
    int paired = bracket->pairings[paired_count(bracket) - 1].round;
    int rounds = bracket->pairings[bracket->pairing_count - 1].round;
    return paired < rounds && paired <= (rounds + 1) / 2;
}

cc_status cc_bracket_add_latecomer(cc_bracket **bracket, cc_error *err) {
    if (!cc_bracket_takes_latecomer(*bracket))
        return cc_fail(err, CC_CONFLICT, "it is too late to enter");
    int rounds = round_count(&(*bracket)->settings);
    size_t most = (size_t)(*bracket)->pairing_count + (size_t)rounds;
    cc_bracket *grown = realloc(*bracket, sizeof *grown + most * sizeof *grown->pairings);
    if (!grown)
        return cc_out_of_memory(err);
    *bracket = grown;
    int lengths[CC_MAX_SWISS_ROUNDS + 1] = {0};
    for (int i = 0; i < grown->pairing_count; i++)
        lengths[grown->pairings[i].round] = grown->pairings[i].best_of;
    grown->pairing_count = paired_count(grown);
    int paired = grown->pairings[grown->pairing_count - 1].round;
    grown->settings.rounds = rounds;
    grown->rounds_missed[grown->settings.player_count++] = (uint8_t)paired;
    for (int round = paired + 1; round <= rounds; round++)
        for (int i = cc_bracket_add_round(grown, CC_SIDE_TABLE, round, tables_in(grown, round));
             i < grown->pairing_count; i++)
            grown->pairings[i].best_of = lengths[round];
    return CC_OK;
}

const cc_format CC_SWISS = {
    .name = "swiss",
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .prepare = pair_when_due,
    .reopening = unpair_unplayed_rounds,
    .tie_break = opponents_points,
};
