#include <stdlib.h>
#include <string.h>

#include "core/tournament/format.h"

static bool needs_winner(const cc_pairing *pairing) {
    return pairing->side != CC_SIDE_TABLE;
}

static int better_seed(const cc_pairing *pairing) {
    return pairing->players[1] < pairing->players[0];
}

/* The winner of a match that neither player has a claim to. */
static int default_winner(const cc_pairing *pairing) {
    return needs_winner(pairing) ? better_seed(pairing) : CC_NOBODY;
}

static void send_on(cc_bracket *bracket, cc_onward to, int player) {
    if (to.pairing != CC_NOBODY)
        bracket->pairings[to.pairing].players[to.slot] = player;
}

void cc_bracket_decide(cc_bracket *bracket, cc_pairing *pairing, int winner, cc_verdict verdict) {
    pairing->verdict = verdict;
    pairing->winner = winner;
    send_on(bracket, pairing->winner_to,
            winner == CC_NOBODY ? CC_NOBODY : pairing->players[winner]);
    send_on(bracket, pairing->loser_to,
            winner == CC_NOBODY ? CC_NOBODY : pairing->players[!winner]);
}

/* Decides a pairing that has fewer than two players fit to play it. */
static void decide_walkover(cc_bracket *bracket, cc_pairing *pairing) {
    int first = pairing->players[0], second = pairing->players[1];
    if (first == CC_NOBODY || second == CC_NOBODY) {
        cc_bracket_decide(bracket, pairing, first == second ? CC_NOBODY : first == CC_NOBODY,
                          CC_BY_BYE);
    } else if (bracket->disqualified[first] || bracket->disqualified[second]) {
        bool both = bracket->disqualified[first] && bracket->disqualified[second];
        cc_bracket_decide(bracket, pairing,
                          both ? default_winner(pairing) : bracket->disqualified[first],
                          CC_BY_DISQUALIFICATION);
    }
}

static void settle(cc_bracket *bracket) {
    for (int i = 0; i < bracket->pairing_count; i++) {
        cc_pairing *pairing = &bracket->pairings[i];
        if (pairing->verdict == CC_OPEN && bracket->settings.format->prepare)
            bracket->settings.format->prepare(bracket, i);
        if (pairing->verdict == CC_OPEN && pairing->players[0] != CC_UNDECIDED &&
            pairing->players[1] != CC_UNDECIDED)
            decide_walkover(bracket, pairing);
    }
}

static void restore_games(cc_pairing *pairing) {
    for (int i = 0; i < pairing->game_count; i++)
        pairing->games[i].winner = pairing->games[i].played_winner;
}

static void withdraw_verdict(cc_bracket *bracket, cc_pairing *pairing) {
    restore_games(pairing);
    pairing->verdict = CC_OPEN;
    pairing->winner = CC_NOBODY;
    send_on(bracket, pairing->winner_to, CC_UNDECIDED);
    send_on(bracket, pairing->loser_to, CC_UNDECIDED);
}

/* Withdraws the verdict, and clears every pairing that thereby loses a player. */
static void reopen(cc_bracket *bracket, cc_pairing *pairing) {
    if (pairing->verdict == CC_OPEN)
        return;
    if (bracket->settings.format->reopening)
        bracket->settings.format->reopening(bracket, (int)(pairing - bracket->pairings));
    withdraw_verdict(bracket, pairing);
    for (cc_pairing *later = pairing + 1; later < bracket->pairings + bracket->pairing_count;
         later++) {
        if (later->players[0] == CC_UNDECIDED || later->players[1] == CC_UNDECIDED) {
            later->game_count = 0;
            later->begun = false;
            withdraw_verdict(bracket, later);
        }
    }
}

static int lead_of(const cc_pairing *pairing, int slot) {
    return cc_pairing_wins(pairing, slot) - cc_pairing_wins(pairing, !slot);
}

static int games_left(const cc_pairing *pairing) {
    return pairing->best_of - pairing->game_count;
}

static bool cannot_be_caught(const cc_pairing *pairing, int slot) {
    return lead_of(pairing, slot) > 0 && lead_of(pairing, slot) > games_left(pairing);
}

static void decide_by_games(cc_bracket *bracket, cc_pairing *pairing) {
    int leader = lead_of(pairing, 1) > 0, left = games_left(pairing);
    if (cannot_be_caught(pairing, leader))
        cc_bracket_decide(bracket, pairing, leader, CC_BY_PLAY);
    else if (left == 0 && !needs_winner(pairing))
        cc_bracket_decide(bracket, pairing, CC_NOBODY, CC_BY_PLAY);
    else if (left == -CC_EXTRA_GAMES)
        cc_bracket_decide(bracket, pairing, better_seed(pairing), CC_BY_SEED);
}

/* Where the games decided the match, changes as few of the latest as give the corrected result. */
static void overturn_games(cc_pairing *pairing, int winner) {
    restore_games(pairing);
    int leader = lead_of(pairing, 1) > 0;
    if (!cannot_be_caught(pairing, leader) && games_left(pairing) > 0)
        return;
    for (int i = pairing->game_count - 1; i >= 0; i--) {
        cc_pairing_game *game = &pairing->games[i];
        int lead = lead_of(pairing, leader);
        if (winner != CC_NOBODY && !cannot_be_caught(pairing, winner))
            game->winner = (int8_t)winner;
        else if (winner == CC_NOBODY && lead > 0 && game->winner == leader)
            game->winner = (int8_t)(lead > 1 ? !leader : CC_NOBODY);
    }
}

static cc_status rule_begin(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                            cc_error *err) {
    (void)bracket;
    (void)ruling;
    (void)err;
    pairing->begun = true;
    return CC_OK;
}

static cc_status rule_game(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                           cc_error *err) {
    (void)err;
    int8_t place = (int8_t)cc_pairing_next_place(pairing);
    int8_t winner = (int8_t)cc_pairing_slot(pairing, ruling.player);
    cc_pairing_game *game = &pairing->games[place];
    memmove(game + 1, game, (size_t)(pairing->game_count++ - place) * sizeof *game);
    *game = (cc_pairing_game){ruling.game, place, winner, winner};
    decide_by_games(bracket, pairing);
    return CC_OK;
}

static cc_status rule_no_show(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                              cc_error *err) {
    (void)err;
    int present = cc_pairing_slot(pairing, ruling.player);
    cc_bracket_decide(bracket, pairing, present == CC_NOBODY ? default_winner(pairing) : present,
                      CC_BY_NO_SHOW);
    return CC_OK;
}

static cc_status rule_forfeit(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                              cc_error *err) {
    if (ruling.player == CC_NOBODY)
        return cc_fail(err, CC_INVALID, "say who forfeits the match");
    cc_bracket_decide(bracket, pairing, !cc_pairing_slot(pairing, ruling.player), CC_BY_FORFEIT);
    return CC_OK;
}

static cc_status rule_correct(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                              cc_error *err) {
    int winner = cc_pairing_slot(pairing, ruling.player);
    if (winner == CC_NOBODY && needs_winner(pairing))
        return cc_fail(err, CC_INVALID, "a match in an elimination bracket needs a winner");
    if (winner != pairing->winner || winner == CC_NOBODY)
        reopen(bracket, pairing);
    if (ruling.kind == CC_RULE_OVERTURN)
        overturn_games(pairing, winner);
    cc_bracket_decide(bracket, pairing, winner, CC_BY_CORRECTION);
    return CC_OK;
}

static cc_status rule_undo(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                           cc_error *err) {
    (void)ruling;
    if (pairing->verdict == CC_OPEN && pairing->game_count == 0)
        return cc_fail(err, CC_CONFLICT, "that match has no result to undo");
    if (pairing->verdict == CC_BY_DISQUALIFICATION)
        return cc_fail(err, CC_CONFLICT, "reinstate the disqualified player to undo that result");
    reopen(bracket, pairing);
    pairing->game_count = 0;
    return CC_OK;
}

static cc_status rule_replay(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                             cc_error *err) {
    const cc_pairing_game *found = cc_pairing_find_game(pairing, ruling.game);
    if (!found)
        return cc_fail(err, CC_CONFLICT, "that game is not part of that match");
    int index = (int)(found - pairing->games);
    reopen(bracket, pairing);
    memmove(&pairing->games[index], found + 1,
            (size_t)(--pairing->game_count - index) * sizeof *found);
    return CC_OK;
}

static cc_status rule_on_pairing(cc_bracket *bracket, cc_ruling ruling, cc_error *err) {
    static const struct {
        cc_status (*apply)(cc_bracket *bracket, cc_pairing *pairing, cc_ruling ruling,
                           cc_error *err);
        bool while_open, names_player;
    } RULES[] = {
        [CC_RULE_BEGIN] = {rule_begin, true, false},
        [CC_RULE_GAME] = {rule_game, true, true},
        [CC_RULE_NO_SHOW] = {rule_no_show, true, true},
        [CC_RULE_FORFEIT] = {rule_forfeit, true, true},
        [CC_RULE_CORRECT] = {rule_correct, false, true},
        [CC_RULE_OVERTURN] = {rule_correct, false, true},
        [CC_RULE_UNDO] = {rule_undo, false, false},
        [CC_RULE_REPLAY] = {rule_replay, false, false},
    };
    if (ruling.pairing < 0 || ruling.pairing >= bracket->pairing_count)
        return cc_fail(err, CC_NOT_FOUND, "there is no such match");
    cc_pairing *pairing = &bracket->pairings[ruling.pairing];
    if (pairing->players[0] < 0 || pairing->players[1] < 0 || pairing->verdict == CC_UNNEEDED)
        return cc_fail(err, CC_CONFLICT, "that match does not have two players to play it");
    if (RULES[ruling.kind].while_open && pairing->verdict != CC_OPEN)
        return cc_fail(err, CC_CONFLICT, "that match is over; correct or undo its result instead");
    if (RULES[ruling.kind].names_player && ruling.player != CC_NOBODY &&
        cc_pairing_slot(pairing, ruling.player) == CC_NOBODY)
        return cc_fail(err, CC_CONFLICT, "that player is not in that match");
    return RULES[ruling.kind].apply(bracket, pairing, ruling, err);
}

cc_status cc_bracket_set_disqualified(cc_bracket *bracket, int player, bool disqualified,
                                      cc_error *err) {
    if (player < 0 || player >= bracket->settings.player_count)
        return cc_fail(err, CC_NOT_FOUND, "there is no such player");
    if (bracket->disqualified[player] == disqualified)
        return cc_fail(err, CC_CONFLICT, "that player is %s disqualified",
                       disqualified ? "already" : "not");
    bracket->disqualified[player] = disqualified;
    return CC_OK;
}

static cc_status rule_on_player(cc_bracket *bracket, int player, bool disqualified, cc_error *err) {
    cc_status status = cc_bracket_set_disqualified(bracket, player, disqualified, err);
    for (int i = 0; !status && !disqualified && i < bracket->pairing_count; i++) {
        cc_pairing *pairing = &bracket->pairings[i];
        if (pairing->verdict == CC_BY_DISQUALIFICATION &&
            cc_pairing_slot(pairing, player) != CC_NOBODY)
            reopen(bracket, pairing);
    }
    return status;
}

/* Nearly all of a long log is games in a round robin, where no match waits for another. */
static bool affects_other_pairings(const cc_bracket *bracket, cc_ruling_kind kind) {
    bool linked = bracket->settings.format->knockout || bracket->settings.format->prepare;
    return kind != CC_RULE_BEGIN && (kind != CC_RULE_GAME || linked);
}

cc_status cc_bracket_apply(cc_bracket *bracket, cc_ruling ruling, cc_error *err) {
    if (bracket->settings.format->apply)
        return bracket->settings.format->apply(bracket, ruling, err);
    bool disqualifies = ruling.kind == CC_RULE_DISQUALIFY;
    cc_status status = disqualifies || ruling.kind == CC_RULE_REINSTATE
                           ? rule_on_player(bracket, ruling.player, disqualifies, err)
                           : rule_on_pairing(bracket, ruling, err);
    if (!status && affects_other_pairings(bracket, ruling.kind))
        settle(bracket);
    return status;
}

/* In double elimination the grand finals are the last round, and each side's final the one before.
 */
static void set_lengths(cc_bracket *bracket) {
    const int *lengths = bracket->settings.best_of_last;
    int last_round[CC_SIDE_TABLE + 1] = {0}, listed = 0;
    while (listed < CC_MAX_LAST_ROUNDS && lengths[listed])
        listed++;
    for (int i = bracket->pairing_count - 1; i >= 0; i--) {
        cc_pairing *pairing = &bracket->pairings[i];
        if (!last_round[pairing->side])
            last_round[pairing->side] = pairing->round;
        int back = last_round[pairing->side] - pairing->round + (last_round[CC_SIDE_FINAL] > 0);
        if (pairing->side == CC_SIDE_FINAL)
            back = 0;
        pairing->best_of =
            back < listed && !pairing->group ? lengths[back] : bracket->settings.best_of;
    }
}

static int planned_games(const cc_bracket *bracket) {
    int games = 0;
    for (int i = 0; i < bracket->pairing_count; i++)
        games += bracket->pairings[i].best_of;
    return games;
}

static cc_status check_stages(const cc_bracket_settings *settings, cc_error *err) {
    for (int i = 0; i < CC_MAX_LAST_ROUNDS; i++)
        if (settings->best_of_last[i] < 0 || settings->best_of_last[i] > CC_MAX_BEST_OF)
            return cc_fail(err, CC_INVALID, "matches are best of 1 to %d", CC_MAX_BEST_OF);
    if (settings->format == &CC_GROUPS &&
        (settings->group_size < CC_MIN_GROUP_SIZE || settings->group_size > CC_MAX_GROUP_SIZE ||
         settings->group_advance < 1 || settings->group_advance >= settings->group_size))
        return cc_fail(err, CC_INVALID, "a group has %d to %d players, of whom fewer go on",
                       CC_MIN_GROUP_SIZE, CC_MAX_GROUP_SIZE);
    return CC_OK;
}

static size_t size_of(const cc_format *format, int pairing_count) {
    return sizeof(cc_bracket) + (size_t)pairing_count * (sizeof(cc_pairing) + format->detail_size);
}

cc_status cc_bracket_create(const cc_bracket_settings *settings, cc_bracket **out, cc_error *err) {
    *out = NULL;
    if (settings->rules < 1 || settings->rules > CC_BRACKET_RULES)
        return cc_fail(err, CC_UNSUPPORTED, "this version knows tournament rules 1 to %d",
                       CC_BRACKET_RULES);
    int most = cc_format_max_players(settings->format);
    int fewest = settings->format == &CC_PREMIERE ? 1 : 2;
    if (settings->player_count < fewest || settings->player_count > most)
        return cc_fail(err, CC_CONFLICT, "a tournament needs 2 to %d players", most);
    if (settings->format->check_settings && settings->format->check_settings(settings, err))
        return CC_INVALID;
    if (settings->best_of < 1 || settings->best_of > CC_MAX_BEST_OF || settings->rounds < 0 ||
        settings->rounds > CC_MAX_SWISS_ROUNDS)
        return cc_fail(err, CC_INVALID, "matches are best of 1 to %d, in at most %d Swiss rounds",
                       CC_MAX_BEST_OF, CC_MAX_SWISS_ROUNDS);
    if (check_stages(settings, err))
        return CC_INVALID;
    int count = settings->format->count_pairings(settings);
    cc_bracket *bracket = calloc(1, size_of(settings->format, count));
    if (!bracket)
        return cc_out_of_memory(err);
    bracket->settings = *settings;
    settings->format->lay_out(bracket);
    set_lengths(bracket);
    int games = planned_games(bracket);
    if (games > CC_MAX_PLANNED_GAMES) {
        free(bracket);
        return cc_fail(err, CC_LIMIT, "that would be up to %d games, and the limit is %d", games,
                       CC_MAX_PLANNED_GAMES);
    }
    settle(bracket);
    *out = bracket;
    return CC_OK;
}

cc_bracket *cc_bracket_copy(const cc_bracket *bracket) {
    size_t size = size_of(bracket->settings.format, bracket->pairing_count);
    cc_bracket *copy = malloc(size);
    return copy ? memcpy(copy, bracket, size) : NULL;
}

void cc_bracket_destroy(cc_bracket *bracket) {
    free(bracket);
}

int cc_bracket_pairing_count(const cc_bracket *bracket) {
    return bracket->pairing_count;
}

const cc_pairing *cc_bracket_pairing(const cc_bracket *bracket, int index) {
    return &bracket->pairings[index];
}

bool cc_bracket_finished(const cc_bracket *bracket) {
    for (int i = bracket->pairing_count - 1; i >= 0; i--)
        if (bracket->pairings[i].verdict == CC_OPEN)
            return false;
    return true;
}

bool cc_bracket_is_disqualified(const cc_bracket *bracket, int player) {
    return bracket->disqualified[player];
}

void cc_bracket_next_pairings(const cc_bracket *bracket, int next[CC_MAX_ENTRANTS]) {
    for (int player = 0; player < CC_MAX_ENTRANTS; player++)
        next[player] = CC_NOBODY;
    for (int i = bracket->pairing_count - 1; i >= 0; i--)
        for (int slot = 0; slot < 2; slot++)
            if (bracket->pairings[i].verdict == CC_OPEN && bracket->pairings[i].players[slot] >= 0)
                next[bracket->pairings[i].players[slot]] = i;
}
