#include <stddef.h>

#include "core/tournament/cup_format.h"

const cc_heat *cc_bracket_heat(const cc_bracket *bracket, int index) {
    return cc_format_has_heats(bracket->settings.format) ? &cc_cup_heats(bracket)[index] : NULL;
}

bool cc_cup_is_playable(const cc_bracket *bracket, int index) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    return bracket->pairings[index].verdict == CC_OPEN && heat->players[heat->size - 1] >= 0;
}

bool cc_cup_is_racing(const cc_bracket *bracket, int index, int slot) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    int player = heat->players[slot];
    return player >= 0 && !bracket->disqualified[player] && !heat->forfeited[slot];
}

static int place_of(const cc_heat *heat, int slot) {
    int place = 0;
    while (heat->order[place] != slot)
        place++;
    return place;
}

static int first_heat(const cc_bracket *bracket, int player) {
    int index = 0;
    while (cc_heat_slot(&cc_cup_heats(bracket)[index], player) == CC_NOBODY)
        index++;
    return index;
}

/* CC_NOBODY while that heat is open, and if they went out in it. */
static int heat_after(const cc_bracket *bracket, int index, int player) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    if (bracket->pairings[index].verdict == CC_OPEN)
        return CC_NOBODY;
    return heat->onward[place_of(heat, cc_heat_slot(heat, player))];
}

int cc_cup_latest_heat(const cc_bracket *bracket, int player) {
    int index = first_heat(bracket, player);
    for (int next; (next = heat_after(bracket, index, player)) != CC_NOBODY;)
        index = next;
    return index;
}

bool cc_cup_was_absent(const cc_bracket *bracket, int player) {
    bool absent = false;
    for (int index = first_heat(bracket, player); index != CC_NOBODY;
         index = heat_after(bracket, index, player)) {
        const cc_heat *heat = &cc_cup_heats(bracket)[index];
        if (heat->game_count > 0)
            absent = heat->games[heat->game_count - 1].places[cc_heat_slot(heat, player)] == 0;
    }
    return absent;
}

int cc_heat_points(const cc_heat *heat, int slot) {
    int points = 0;
    for (const cc_heat_game *game = heat->games; game < heat->games + heat->game_count; game++)
        points += game->places[slot] ? heat->size + 1 - game->places[slot] : 0;
    return points;
}

int cc_heat_slot(const cc_heat *heat, int player) {
    for (int slot = 0; player >= 0 && slot < heat->size; slot++)
        if (heat->players[slot] == player)
            return slot;
    return CC_NOBODY;
}

int cc_heat_next_turn(const cc_heat *heat) {
    int turn = 0;
    while (turn < heat->game_count && heat->games[turn].turn == turn)
        turn++;
    return turn;
}

const cc_heat_game *cc_heat_find_game(const cc_heat *heat, int32_t id) {
    for (int i = 0; i < heat->game_count; i++)
        if (heat->games[i].id == id)
            return &heat->games[i];
    return NULL;
}

int cc_heat_game_winner(const cc_heat_game *game) {
    int winner = CC_NOBODY, firsts = 0;
    for (int slot = 0; slot < CC_MAX_PLAYERS; slot++) {
        if (game->places[slot] == 1) {
            winner = slot;
            firsts++;
        }
    }
    return firsts == 1 ? winner : CC_NOBODY;
}
