#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/tournament/format.h"

enum { WIN_POINTS = 2, DRAW_POINTS = 1, MERIT_COUNT = 6 };

/* A row with what it is ranked by, weightiest first; more is better. */
typedef struct {
    int merits[MERIT_COUNT];
    cc_placing row;
} contender;

static bool is_draw(const cc_pairing *pairing) {
    return pairing->winner == CC_NOBODY &&
           (pairing->verdict == CC_BY_PLAY || pairing->verdict == CC_BY_CORRECTION);
}

static int points_from(const cc_pairing *pairing, int slot) {
    return pairing->winner == slot ? WIN_POINTS : is_draw(pairing) ? DRAW_POINTS : 0;
}

static bool counts(const cc_bracket *bracket, const cc_pairing *pairing) {
    bool free_passage = pairing->verdict == CC_BY_BYE && bracket->settings.format->knockout;
    return pairing->verdict != CC_OPEN && pairing->verdict != CC_UNNEEDED && !free_passage;
}

static void add_result(cc_placing *row, const cc_pairing *pairing, int slot) {
    row->points += points_from(pairing, slot);
    row->wins += pairing->winner == slot;
    row->draws += is_draw(pairing);
    row->losses += pairing->winner != slot && !is_draw(pairing);
    row->games_won += cc_pairing_wins(pairing, slot);
    row->games_lost += cc_pairing_wins(pairing, !slot);
}

/* Of the pairings before `end`. */
static void tally_until(const cc_bracket *bracket, int end, cc_placing *rows) {
    bool grouped = bracket->settings.format == &CC_GROUPS;
    for (int player = 0; player < bracket->settings.player_count; player++)
        rows[player] = (cc_placing){.player = player,
                                    .group = grouped ? cc_group_of(&bracket->settings, player) : 0,
                                    .out = bracket->disqualified[player],
                                    .disqualified = bracket->disqualified[player]};
    for (int i = 0; i < end; i++) {
        const cc_pairing *pairing = &bracket->pairings[i];
        for (int slot = 0; slot < 2 && counts(bracket, pairing); slot++)
            if (pairing->players[slot] >= 0)
                add_result(&rows[pairing->players[slot]], pairing, slot);
    }
}

void cc_bracket_tally(const cc_bracket *bracket, cc_placing *rows) {
    tally_until(bracket, bracket->pairing_count, rows);
}

/* The pairings of tables come before any others. */
static int table_pairing_count(const cc_bracket *bracket) {
    int count = 0;
    while (count < bracket->pairing_count && bracket->pairings[count].side == CC_SIDE_TABLE)
        count++;
    return count;
}

static void weigh_table(const cc_bracket *bracket, contender *field) {
    for (int i = 0, end = table_pairing_count(bracket); i < end; i++) {
        const cc_pairing *pairing = &bracket->pairings[i];
        if (pairing->verdict == CC_OPEN || pairing->verdict == CC_BY_BYE)
            continue;
        for (int slot = 0; slot < 2; slot++) {
            cc_placing *own = &field[pairing->players[slot]].row;
            own->tie_break += bracket->settings.format->tie_break(
                own, &field[pairing->players[!slot]].row, points_from(pairing, slot));
        }
    }
    for (int player = 0; player < bracket->settings.player_count; player++) {
        const cc_placing *row = &field[player].row;
        const int merits[MERIT_COUNT] = {-row->group,
                                         !row->disqualified,
                                         row->points,
                                         row->tie_break,
                                         row->games_won - row->games_lost,
                                         -player};
        memcpy(field[player].merits, merits, sizeof merits);
    }
}

/* Whoever a finished group has not sent on ranks by their place in it, below all in the bracket. */
static void weigh_group_exits(const cc_bracket *bracket, contender *field) {
    cc_placing rows[CC_MAX_ENTRANTS];
    if (!cc_bracket_group_tables(bracket, rows))
        return;
    bool sent_on[CC_MAX_ENTRANTS] = {0};
    for (int i = table_pairing_count(bracket); i < bracket->pairing_count; i++)
        for (int slot = 0; slot < 2; slot++)
            if (bracket->pairings[i].players[slot] >= 0)
                sent_on[bracket->pairings[i].players[slot]] = true;
    for (const cc_placing *row = rows; row < rows + bracket->settings.player_count; row++) {
        if (sent_on[row->player] || !cc_group_is_finished(bracket, row->group))
            continue;
        field[row->player].row.out = true;
        field[row->player].merits[1] = -row->rank;
    }
}

static void weigh_knockout(const cc_bracket *bracket, contender *field) {
    for (int player = 0; player < bracket->settings.player_count; player++) {
        field[player].merits[0] = !bracket->disqualified[player];
        field[player].merits[1] = INT_MAX;
    }
    weigh_group_exits(bracket, field);
    for (int i = table_pairing_count(bracket); i < bracket->pairing_count; i++) {
        const cc_pairing *pairing = &bracket->pairings[i];
        if (pairing->winner == CC_NOBODY || pairing->loser_to.pairing != CC_NOBODY)
            continue;
        int loser = pairing->players[!pairing->winner];
        if (loser == CC_NOBODY)
            continue;
        field[loser].row.out = true;
        field[loser].merits[1] = pairing->stage;
    }
}

static int compare_merits(const contender *a, const contender *b) {
    for (int i = 0; i < MERIT_COUNT; i++)
        if (a->merits[i] != b->merits[i])
            return a->merits[i] > b->merits[i] ? -1 : 1;
    return 0;
}

static int best_first(const void *one, const void *other) {
    const contender *a = one, *b = other;
    int order = compare_merits(a, b);
    return order ? order : a->row.player - b->row.player;
}

void cc_bracket_standings(const cc_bracket *bracket, cc_placing rows[CC_MAX_ENTRANTS]) {
    if (bracket->settings.format->standings) {
        bracket->settings.format->standings(bracket, rows);
        return;
    }
    int count = bracket->settings.player_count;
    contender field[CC_MAX_ENTRANTS] = {0};
    cc_bracket_tally(bracket, rows);
    for (int i = 0; i < count; i++)
        field[i].row = rows[i];
    (bracket->settings.format->knockout ? weigh_knockout : weigh_table)(bracket, field);
    qsort(field, (size_t)count, sizeof *field, best_first);
    for (int i = 0; i < count; i++) {
        rows[i] = field[i].row;
        bool level = i > 0 && compare_merits(&field[i - 1], &field[i]) == 0;
        rows[i].rank = level ? rows[i - 1].rank : i + 1;
    }
}

int cc_bracket_group_tables(const cc_bracket *bracket, cc_placing rows[CC_MAX_ENTRANTS]) {
    if (bracket->settings.format != &CC_GROUPS)
        return 0;
    int count = bracket->settings.player_count;
    contender field[CC_MAX_ENTRANTS] = {0};
    tally_until(bracket, table_pairing_count(bracket), rows);
    for (int i = 0; i < count; i++)
        field[i].row = rows[i];
    weigh_table(bracket, field);
    qsort(field, (size_t)count, sizeof *field, best_first);
    for (int i = 0; i < count; i++) {
        rows[i] = field[i].row;
        rows[i].rank = i > 0 && rows[i - 1].group == rows[i].group ? rows[i - 1].rank + 1 : 1;
    }
    return cc_group_places(&bracket->settings);
}
