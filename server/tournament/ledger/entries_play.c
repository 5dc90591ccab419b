/* Entries about games, and the referee's rulings. */
#include <limits.h>
#include <string.h>

#include "server/base/json.h"
#include "server/tournament/ledger/entries.h"
#include "server/tournament/ledger/heats.h"

static cc_status read_number(const cJSON *entry, const char *key, int *out, cc_error *err) {
    return json_require(entry, key, err) ? CC_INVALID : json_int(entry, key, 1, INT_MAX, out, err);
}

static cc_status read_open_game(ledger *self, const cJSON *entry, open_game **out, cc_error *err) {
    int number = 0;
    if (read_number(entry, "game", &number, err))
        return CC_INVALID;
    const open_game *game = ledger_game(self, number);
    if (!game)
        return cc_fail(err, CC_CONFLICT, "game %d is not open", number);
    *out = &self->games[game - self->games];
    return CC_OK;
}

/* A heat races on without a player who forfeits it. */
static bool still_stands(const ledger *self, const open_game *game, cc_ruling ruling) {
    int players[CC_MAX_PLAYERS];
    return (game->pairing != ruling.pairing || ruling.kind == CC_RULE_FORFEIT) &&
           ledger_line_up(self, game->pairing, players) == game->player_count &&
           memcmp(players, game->players, (size_t)game->player_count * sizeof *players) == 0;
}

/* A result that a referee gives may have been played elsewhere. */
static void vouch_for_players(ledger *self, cc_ruling correction) {
    const cc_heat *heat = ledger_heat(self, correction.pairing);
    for (int slot = 0; heat && slot < heat->size; slot++)
        if (heat->players[slot] >= 0)
            self->entrants[heat->players[slot]].has_come = true;
    if (correction.player != CC_NOBODY)
        self->entrants[correction.player].has_come = true;
}

/* Applies `ruling` to the player that `key` names, if any, and drops the games it overtakes. */
static cc_status rule(ledger *self, cc_ruling ruling, const cJSON *entry, const char *key,
                      cc_error *err) {
    cc_status status = CC_OK;
    ruling.player = CC_NOBODY;
    if (key && json_require(entry, key, NULL) == CC_OK)
        status = ledger_read_entrant(self, entry, key, &ruling.player, err);
    if (!status)
        status = cc_bracket_apply(self->bracket, ruling, err);
    for (int i = self->game_count - 1; !status && i >= 0; i--)
        if (!still_stands(self, &self->games[i], ruling))
            ledger_drop_game(self, &self->games[i]);
    bool is_correction = ruling.kind == CC_RULE_CORRECT || ruling.kind == CC_RULE_OVERTURN;
    if (!status && is_correction)
        vouch_for_players(self, ruling);
    return status;
}

static cc_status rule_on_match(ledger *self, cc_ruling_kind kind, const cJSON *entry,
                               const char *key, cc_error *err) {
    int match = 0;
    if (read_number(entry, "match", &match, err))
        return CC_INVALID;
    return rule(self, (cc_ruling){.kind = kind, .pairing = match - 1}, entry, key, err);
}

static cc_status rule_on_entrant(ledger *self, cc_ruling_kind kind, const cJSON *entry,
                                 cc_error *err) {
    if (json_require(entry, "entrant", err))
        return CC_INVALID;
    return rule(self, (cc_ruling){.kind = kind, .pairing = CC_NOBODY}, entry, "entrant", err);
}

static cc_status apply_game_opened(ledger *self, const cJSON *entry, cc_error *err) {
    open_game game = {0};
    int match = 0;
    if (read_number(entry, "game", &game.number, err) || read_number(entry, "match", &match, err) ||
        pool_cave_read(&game.cave, cJSON_GetObjectItemCaseSensitive(entry, "cave"), err))
        return CC_INVALID;
    if (game.number != self->last_game_number + 1 ||
        match > cc_bracket_pairing_count(self->bracket))
        return cc_fail(err, CC_INVALID, "the game or the match has the wrong number");
    game.pairing = match - 1;
    game.player_count = ledger_line_up(self, game.pairing, game.players);
    bool all_free = game.player_count > 0;
    for (int slot = 0; slot < game.player_count; slot++)
        all_free &= !ledger_game_of(self, game.players[slot]);
    if (!all_free)
        return cc_fail(err, CC_CONFLICT, "match %d cannot be played now", match);
    self->games[self->game_count++] = game;
    self->last_game_number = game.number;
    return CC_OK;
}

static cc_status apply_game_started(ledger *self, const cJSON *entry, cc_error *err) {
    open_game *game;
    cc_status status = read_open_game(self, entry, &game, err);
    if (status)
        return status;
    game->started = true;
    cc_ruling ruling = {.kind = CC_RULE_BEGIN, .pairing = game->pairing};
    return cc_bracket_apply(self->bracket, ruling, err);
}

/* `places` are by the heat's slots, and `present` is an entrant's id. */
static void note_attendance(ledger *self, const open_game *game, cc_ruling ruling, int present) {
    const cc_heat *heat = ledger_heat(self, game->pairing);
    for (const int *place = game->players; place < game->players + game->player_count; place++) {
        entrant *each = &self->entrants[*place];
        each->was_called = true;
        if (ruling.kind == CC_RULE_NO_SHOW)
            each->has_come |= each->id == present;
        else
            each->has_come |= !heat || ruling.places[cc_heat_slot(heat, *place)] > 0;
    }
}

static cc_status end_game(ledger *self, cc_ruling_kind kind, const cJSON *entry, const char *key,
                          cc_error *err) {
    open_game *game;
    cc_status status = read_open_game(self, entry, &game, err);
    if (status)
        return status;
    cc_ruling ruling = {.kind = kind, .pairing = game->pairing, .game = game->number};
    const cc_heat *heat = ledger_heat(self, game->pairing);
    if (heat && kind == CC_RULE_GAME && heat_read_places(heat, entry, ruling.places, err))
        return CC_INVALID;
    open_game ended = *game;
    status = rule(self, ruling, entry, key, err);
    if (!status)
        note_attendance(self, &ended, ruling, (int)json_number(entry, "present"));
    return status;
}

static cc_status apply_game_finished(ledger *self, const cJSON *entry, cc_error *err) {
    return end_game(self, CC_RULE_GAME, entry, "winner", err);
}

static cc_status apply_no_show(ledger *self, const cJSON *entry, cc_error *err) {
    return end_game(self, CC_RULE_NO_SHOW, entry, "present", err);
}

static cc_status apply_game_dropped(ledger *self, const cJSON *entry, cc_error *err) {
    open_game *game;
    cc_status status = read_open_game(self, entry, &game, err);
    if (!status)
        ledger_drop_game(self, game);
    return status;
}

static bool has_game(const ledger *self, int pairing, int number) {
    const cc_heat *heat = ledger_heat(self, pairing);
    return heat ? cc_heat_find_game(heat, number) != NULL
                : cc_pairing_find_game(cc_bracket_pairing(self->bracket, pairing), number) != NULL;
}

static cc_status apply_replay(ledger *self, const cJSON *entry, cc_error *err) {
    cc_ruling ruling = {.kind = CC_RULE_REPLAY};
    if (read_number(entry, "game", &ruling.game, err))
        return CC_INVALID;
    if (ledger_game(self, ruling.game))
        return apply_game_dropped(self, entry, err);
    for (; ruling.pairing < cc_bracket_pairing_count(self->bracket); ruling.pairing++)
        if (has_game(self, ruling.pairing, ruling.game))
            return rule(self, ruling, entry, NULL, err);
    return cc_fail(err, CC_NOT_FOUND, "game %d is not part of any match", ruling.game);
}

static cc_status set_paused(ledger *self, const cJSON *entry, bool paused, cc_error *err) {
    if (json_require(entry, "game", NULL) != CC_OK) {
        self->paused = paused;
        return CC_OK;
    }
    open_game *game;
    cc_status status = read_open_game(self, entry, &game, err);
    if (!status)
        game->paused = paused;
    return status;
}

static cc_status apply_pause(ledger *self, const cJSON *entry, cc_error *err) {
    return set_paused(self, entry, true, err);
}

static cc_status apply_resume(ledger *self, const cJSON *entry, cc_error *err) {
    return set_paused(self, entry, false, err);
}

static cc_status apply_forfeit(ledger *self, const cJSON *entry, cc_error *err) {
    return rule_on_match(self, CC_RULE_FORFEIT, entry, "entrant", err);
}

static cc_status correct_heat(ledger *self, const cJSON *entry, cc_error *err) {
    int match = 0;
    if (read_number(entry, "match", &match, err))
        return CC_INVALID;
    cc_ruling ruling = {.kind = CC_RULE_CORRECT, .pairing = match - 1};
    const cc_heat *heat = ledger_heat(self, ruling.pairing);
    if (heat && heat_read_order(self, heat, entry, ruling.places, err))
        return CC_INVALID;
    return rule(self, ruling, entry, NULL, err);
}

static cc_status apply_correct(ledger *self, const cJSON *entry, cc_error *err) {
    if (cc_format_has_heats(self->settings.format))
        return correct_heat(self, entry, err);
    if (!cJSON_HasObjectItem(entry, "winner"))
        return cc_fail(err, CC_INVALID, "\"winner\" is missing; for a draw it is null");
    int rules = 1; /* its own, so that a tournament begun under 1 can be corrected in full */
    if (json_int(entry, "rules", 1, CC_BRACKET_RULES, &rules, err))
        return CC_INVALID;
    return rule_on_match(self, rules == 1 ? CC_RULE_CORRECT : CC_RULE_OVERTURN, entry, "winner",
                         err);
}

static cc_status apply_undo(ledger *self, const cJSON *entry, cc_error *err) {
    return rule_on_match(self, CC_RULE_UNDO, entry, NULL, err);
}

static cc_status apply_disqualify(ledger *self, const cJSON *entry, cc_error *err) {
    return rule_on_entrant(self, CC_RULE_DISQUALIFY, entry, err);
}

static cc_status apply_reinstate(ledger *self, const cJSON *entry, cc_error *err) {
    return rule_on_entrant(self, CC_RULE_REINSTATE, entry, err);
}

const entry_kind PLAY_ENTRIES[] = {
    {"game_opened", AFTER_START, apply_game_opened},
    {"game_started", AFTER_START, apply_game_started},
    {"game_finished", AFTER_START, apply_game_finished},
    {"game_dropped", AFTER_START, apply_game_dropped},
    {"no_show", AFTER_START, apply_no_show},
    {"pause", AFTER_START, apply_pause},
    {"resume", AFTER_START, apply_resume},
    {"replay", AFTER_START, apply_replay},
    {"forfeit", AFTER_START, apply_forfeit},
    {"correct", AFTER_START, apply_correct},
    {"undo", AFTER_START, apply_undo},
    {"disqualify", AFTER_START, apply_disqualify},
    {"reinstate", AFTER_START, apply_reinstate},
    {0},
};
