#include <stddef.h>

#include "core/tournament/bracket.h"

bool cc_pairing_is_playable(const cc_pairing *pairing) {
    return pairing->verdict == CC_OPEN && pairing->players[0] >= 0 && pairing->players[1] >= 0;
}

int cc_pairing_wins(const cc_pairing *pairing, int slot) {
    int wins = 0;
    for (int i = 0; i < pairing->game_count; i++)
        wins += pairing->games[i].winner == slot;
    return wins;
}

int cc_pairing_next_place(const cc_pairing *pairing) {
    int place = 0;
    while (place < pairing->game_count && pairing->games[place].place == place)
        place++;
    return place;
}

const cc_pairing_game *cc_pairing_find_game(const cc_pairing *pairing, int32_t id) {
    for (int i = pairing->game_count - 1; i >= 0; i--)
        if (pairing->games[i].id == id)
            return &pairing->games[i];
    return NULL;
}

int cc_pairing_slot(const cc_pairing *pairing, int player) {
    for (int slot = 0; slot < 2; slot++)
        if (player >= 0 && pairing->players[slot] == player)
            return slot;
    return CC_NOBODY;
}

const char *cc_side_name(cc_side side) {
    static const char *const NAMES[] = {"winners", "losers", "final", "table"};
    return NAMES[side];
}

const char *cc_verdict_name(cc_verdict verdict) {
    static const char *const NAMES[] = {
        [CC_OPEN] = NULL,
        [CC_BY_PLAY] = "played",
        [CC_BY_SEED] = "seed",
        [CC_BY_BYE] = "bye",
        [CC_BY_NO_SHOW] = "no_show",
        [CC_BY_FORFEIT] = "forfeit",
        [CC_BY_DISQUALIFICATION] = "disqualified",
        [CC_BY_CORRECTION] = "corrected",
        [CC_UNNEEDED] = "unneeded",
    };
    return NAMES[verdict];
}
