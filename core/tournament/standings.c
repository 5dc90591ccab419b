#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "core/tournament/format.h"

enum { WIN_POINTS = 2, DRAW_POINTS = 1, MERIT_COUNT = 5 };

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

void cc_bracket_tally(const cc_bracket *bracket, cc_placing *rows) {
    for (int player = 0; player < bracket->settings.player_count; player++)
        rows[player] = (cc_placing){.player = player,
                                    .out = bracket->disqualified[player],
                                    .disqualified = bracket->disqualified[player]};
    for (int i = 0; i < bracket->pairing_count; i++) {
        const cc_pairing *pairing = &bracket->pairings[i];
        for (int slot = 0; slot < 2 && counts(bracket, pairing); slot++)
            if (pairing->players[slot] >= 0)
                add_result(&rows[pairing->players[slot]], pairing, slot);
    }
}

static void weigh_table(const cc_bracket *bracket, contender *field) {
    for (int i = 0; i < bracket->pairing_count; i++) {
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
        const int merits[MERIT_COUNT] = {!row->disqualified, row->points, row->tie_break,
                                         row->games_won - row->games_lost, -player};
        memcpy(field[player].merits, merits, sizeof merits);
    }
}

static void weigh_knockout(const cc_bracket *bracket, contender *field) {
    for (int player = 0; player < bracket->settings.player_count; player++) {
        field[player].merits[0] = !bracket->disqualified[player];
        field[player].merits[1] = INT_MAX;
    }
    for (int i = 0; i < bracket->pairing_count; i++) {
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
