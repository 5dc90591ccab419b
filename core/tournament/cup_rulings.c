/* What games and rulings do to a cup. Each changes one heat and marks it stale. Settling then works
 * forwards from there, and clears a later heat only if its players are no longer the same. */
#include <string.h>

#include "core/tournament/cup_format.h"

static void mark_onward_stale(cc_bracket *bracket, const cc_heat *heat) {
    for (int place = 0; place < heat->size; place++)
        if (heat->onward[place] != CC_NOBODY)
            cc_cup_heats(bracket)[heat->onward[place]].stale = true;
}

static void set_verdict(cc_bracket *bracket, int index, cc_verdict verdict) {
    cc_heat *heat = &cc_cup_heats(bracket)[index];
    if (verdict != CC_OPEN || bracket->pairings[index].verdict != CC_OPEN)
        mark_onward_stale(bracket, heat);
    bracket->pairings[index].verdict = verdict;
}

static void clear_heat(cc_bracket *bracket, int index) {
    cc_heat *heat = &cc_cup_heats(bracket)[index];
    heat->game_count = 0;
    memset(heat->forfeited, 0, sizeof heat->forfeited);
    set_verdict(bracket, index, CC_OPEN);
}

static int player_from(const cc_bracket *bracket, cc_heat_source source) {
    if (source.heat == CC_NOBODY)
        return source.place;
    const cc_heat *before = &cc_cup_heats(bracket)[source.heat];
    bool decided = bracket->pairings[source.heat].verdict != CC_OPEN;
    return decided ? before->players[before->order[source.place]] : CC_UNDECIDED;
}

static void gather_players(cc_bracket *bracket, int index) {
    cc_heat *heat = &cc_cup_heats(bracket)[index];
    int players[CC_MAX_PLAYERS], known = 0;
    for (int slot = 0; slot < CC_MAX_PLAYERS; slot++)
        players[slot] = CC_UNDECIDED;
    for (int i = 0; i < heat->size; i++) {
        int player = player_from(bracket, heat->sources[i]);
        if (player == CC_UNDECIDED)
            continue;
        int slot = known++;
        for (; slot > 0 && players[slot - 1] > player; slot--)
            players[slot] = players[slot - 1];
        players[slot] = player;
    }
    if (memcmp(players, heat->players, sizeof players) == 0)
        return;
    memcpy(heat->players, players, sizeof players);
    clear_heat(bracket, index);
}

static int place_or_last(const cc_heat_game *game, int slot) {
    return game->places[slot] ? game->places[slot] : CC_MAX_PLAYERS + 1;
}

/* By points, then by the latest game that parted them. Those who have left the heat come last. */
static bool is_ahead(const cc_bracket *bracket, int index, int slot, int other) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    int lead = cc_cup_is_racing(bracket, index, slot) - cc_cup_is_racing(bracket, index, other);
    if (lead == 0)
        lead = cc_heat_points(heat, slot) - cc_heat_points(heat, other);
    for (int i = heat->game_count - 1; lead == 0 && i >= 0; i--)
        lead = place_or_last(&heat->games[i], other) - place_or_last(&heat->games[i], slot);
    return lead > 0;
}

/* Slots are in seed order, and the sort is stable, so the better seed wins a dead heat. */
static void put_in_order(cc_bracket *bracket, int index) {
    cc_heat *heat = &cc_cup_heats(bracket)[index];
    for (int slot = 0; slot < heat->size; slot++) {
        int place = slot;
        for (; place > 0 && is_ahead(bracket, index, slot, heat->order[place - 1]); place--)
            heat->order[place] = heat->order[place - 1];
        heat->order[place] = (int8_t)slot;
    }
}

static cc_verdict verdict_due(const cc_bracket *bracket, int index) {
    const cc_heat *heat = &cc_cup_heats(bracket)[index];
    int racing = 0, disqualified = 0;
    for (int slot = 0; slot < heat->size; slot++) {
        racing += cc_cup_is_racing(bracket, index, slot);
        disqualified += bracket->disqualified[heat->players[slot]];
    }
    if (heat->game_count == heat->planned_games)
        return CC_BY_PLAY;
    if (racing >= 2)
        return CC_OPEN;
    return disqualified ? CC_BY_DISQUALIFICATION : CC_BY_FORFEIT;
}

void cc_cup_settle(cc_bracket *bracket) {
    for (int index = 0; index < bracket->pairing_count; index++) {
        cc_heat *heat = &cc_cup_heats(bracket)[index];
        if (!heat->stale)
            continue;
        heat->stale = false;
        gather_players(bracket, index);
        if (bracket->pairings[index].verdict == CC_OPEN)
            put_in_order(bracket, index);
        if (cc_cup_is_playable(bracket, index))
            set_verdict(bracket, index, verdict_due(bracket, index));
    }
}

static cc_status rule_begin(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    (void)heat, (void)err;
    bracket->pairings[ruling.pairing].begun = true;
    return CC_OK;
}

/* Each place is one more than the number of players ahead. */
static bool are_places(const cc_heat *heat, const int8_t *places) {
    for (int slot = 0; slot < CC_MAX_PLAYERS; slot++) {
        int ahead = 0;
        for (int other = 0; other < heat->size; other++)
            ahead += places[other] && places[other] < places[slot];
        if (places[slot] && (slot >= heat->size || places[slot] != ahead + 1))
            return false;
    }
    return true;
}

static cc_status rule_game(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    (void)bracket;
    if (!are_places(heat, ruling.places))
        return cc_fail(err, CC_INVALID, "no game of that heat can end with those places");
    int turn = cc_heat_next_turn(heat);
    cc_heat_game *game = &heat->games[turn];
    memmove(game + 1, game, (size_t)(heat->game_count++ - turn) * sizeof *game);
    *game = (cc_heat_game){.id = ruling.game, .turn = (int8_t)turn};
    memcpy(game->places, ruling.places, sizeof game->places);
    return CC_OK;
}

/* Nobody came to race against, so whoever did come has won the game. */
static cc_status rule_no_show(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    for (int slot = 0; slot < CC_MAX_PLAYERS; slot++)
        ruling.places[slot] = (int8_t)(slot == cc_heat_slot(heat, ruling.player));
    return rule_game(bracket, heat, ruling, err);
}

static cc_status rule_forfeit(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    (void)bracket;
    int slot = cc_heat_slot(heat, ruling.player);
    if (slot == CC_NOBODY)
        return cc_fail(err, CC_INVALID, "say who forfeits the heat");
    if (heat->forfeited[slot])
        return cc_fail(err, CC_CONFLICT, "that player has forfeited the heat already");
    heat->forfeited[slot] = true;
    return CC_OK;
}

static cc_status rule_correct(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    int8_t order[CC_MAX_PLAYERS] = {0};
    for (int place = 0; place < heat->size; place++) {
        const int8_t *found = memchr(ruling.places, place + 1, (size_t)heat->size);
        if (!found)
            return cc_fail(err, CC_INVALID, "give each player of the heat a place of their own");
        order[place] = (int8_t)(found - ruling.places);
    }
    memcpy(heat->order, order, sizeof order);
    set_verdict(bracket, ruling.pairing, CC_BY_CORRECTION);
    return CC_OK;
}

static cc_status rule_undo(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    bool has_forfeit = memchr(heat->forfeited, true, sizeof heat->forfeited);
    cc_verdict verdict = bracket->pairings[ruling.pairing].verdict;
    if (verdict == CC_OPEN && heat->game_count == 0 && !has_forfeit)
        return cc_fail(err, CC_CONFLICT, "that heat has no result to undo");
    if (verdict == CC_BY_DISQUALIFICATION && !has_forfeit)
        return cc_fail(err, CC_CONFLICT, "reinstate a disqualified player to undo that result");
    clear_heat(bracket, ruling.pairing);
    return CC_OK;
}

static cc_status rule_replay(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err) {
    const cc_heat_game *found = cc_heat_find_game(heat, ruling.game);
    if (!found)
        return cc_fail(err, CC_CONFLICT, "that game is not part of that heat");
    int at = (int)(found - heat->games);
    memmove(&heat->games[at], found + 1, (size_t)(--heat->game_count - at) * sizeof *found);
    set_verdict(bracket, ruling.pairing, CC_OPEN);
    return CC_OK;
}

static cc_status rule_on_heat(cc_bracket *bracket, cc_ruling ruling, cc_error *err) {
    static const struct {
        cc_status (*apply)(cc_bracket *bracket, cc_heat *heat, cc_ruling ruling, cc_error *err);
        bool while_open, names_player;
    } RULES[] = {
        [CC_RULE_BEGIN] = {rule_begin, true, false},
        [CC_RULE_GAME] = {rule_game, true, false},
        [CC_RULE_NO_SHOW] = {rule_no_show, true, true},
        [CC_RULE_FORFEIT] = {rule_forfeit, true, true},
        [CC_RULE_CORRECT] = {rule_correct, false, false},
        [CC_RULE_OVERTURN] = {rule_correct, false, false},
        [CC_RULE_UNDO] = {rule_undo, false, false},
        [CC_RULE_REPLAY] = {rule_replay, false, false},
    };
    if (ruling.pairing < 0 || ruling.pairing >= bracket->pairing_count)
        return cc_fail(err, CC_NOT_FOUND, "there is no such heat");
    cc_heat *heat = &cc_cup_heats(bracket)[ruling.pairing];
    if (heat->players[heat->size - 1] == CC_UNDECIDED)
        return cc_fail(err, CC_CONFLICT, "the players of that heat are not all known yet");
    if (RULES[ruling.kind].while_open && bracket->pairings[ruling.pairing].verdict != CC_OPEN)
        return cc_fail(err, CC_CONFLICT, "that heat is over; correct or undo its result instead");
    if (RULES[ruling.kind].names_player && ruling.player != CC_NOBODY &&
        cc_heat_slot(heat, ruling.player) == CC_NOBODY)
        return cc_fail(err, CC_CONFLICT, "that player is not in that heat");
    cc_status status = RULES[ruling.kind].apply(bracket, heat, ruling, err);
    heat->stale = !status;
    return status;
}

/* Heats that were raced without a disqualified player stand when they are let back in. */
static cc_status rule_on_player(cc_bracket *bracket, int player, bool disqualified, cc_error *err) {
    cc_status status = cc_bracket_set_disqualified(bracket, player, disqualified, err);
    for (int index = 0; !status && index < bracket->pairing_count; index++) {
        cc_heat *heat = &cc_cup_heats(bracket)[index];
        if (cc_heat_slot(heat, player) == CC_NOBODY)
            continue;
        heat->stale = true;
        if (!disqualified && bracket->pairings[index].verdict == CC_BY_DISQUALIFICATION)
            set_verdict(bracket, index, CC_OPEN);
    }
    return status;
}

cc_status cc_cup_apply(cc_bracket *bracket, cc_ruling ruling, cc_error *err) {
    bool disqualifies = ruling.kind == CC_RULE_DISQUALIFY;
    cc_status status = disqualifies || ruling.kind == CC_RULE_REINSTATE
                           ? rule_on_player(bracket, ruling.player, disqualifies, err)
                           : rule_on_heat(bracket, ruling, err);
    if (!status)
        cc_cup_settle(bracket);
    return status;
}
