/* An entrant's own routes. They are not delayed, and tell a player nothing but their own position.
 */
#include "core/base/hash.h"
#include "server/api/tournaments/tries.h"
#include "server/base/json.h"
#include "server/net/limits/address.h"
#include "server/tournament/ledger/heats.h"
#include "server/tournament/live/games.h"
#include "server/tournament/live/identities.h"

static cc_status find_own_place(const tournament *event, const player *who, int *place,
                                cc_error *err) {
    *place = ledger_place_of(&event->state, who);
    if (*place == CC_NOBODY)
        return cc_fail(err, CC_NOT_FOUND, "you have not entered this tournament");
    return CC_OK;
}

/* CC_NOBODY if they have none, or it is not paired yet. */
static int next_match_of(const ledger *state, int place) {
    if (!state->bracket)
        return CC_NOBODY;
    if (cc_format_has_heats(state->settings.format)) {
        int latest = cc_cup_latest_heat(state->bracket, place);
        return cc_bracket_pairing(state->bracket, latest)->verdict == CC_OPEN ? latest : CC_NOBODY;
    }
    int next[CC_MAX_ENTRANTS];
    cc_bracket_next_pairings(state->bracket, next);
    return next[place];
}

static cJSON *next_heat_json(const ledger *state, int place, int index) {
    cJSON *json = cJSON_CreateObject();
    ledger_locate_match(state, index, json);
    cJSON_AddNullToObject(json, "opponent");
    cJSON_AddArrayToObject(json, "wins");
    cJSON_AddItemToObject(json, "heat", heat_progress_json(state, index));
    cJSON_AddNumberToObject(json, "slot", cc_heat_slot(ledger_heat(state, index), place));
    return json;
}

static cJSON *next_match_json(const ledger *state, int place, int index) {
    if (index == CC_NOBODY)
        return cJSON_CreateNull();
    if (ledger_heat(state, index))
        return next_heat_json(state, place, index);
    const cc_pairing *pairing = cc_bracket_pairing(state->bracket, index);
    int slot = cc_pairing_slot(pairing, place), rival = pairing->players[!slot];
    const int wins[] = {cc_pairing_wins(pairing, slot), cc_pairing_wins(pairing, !slot)};
    cJSON *json = cJSON_CreateObject();
    ledger_locate_match(state, index, json);
    json_add_optional(json, "opponent", rival >= 0 ? state->entrants[rival].who.name : NULL);
    cJSON_AddItemToObject(json, "wins", cJSON_CreateIntArray(wins, 2));
    return json;
}

static cJSON *call_json(const tournament *event, const open_game *own) {
    const live_game *live = own ? games_find(event, own->number) : NULL;
    if (!live || !live->room)
        return cJSON_CreateNull();
    int64_t left_ms = duel_no_show_in_ms(live->room);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "game", own->number);
    cJSON_AddStringToObject(json, "room", room_id(live->room));
    cJSON_AddItemToObject(json, "deadline_in_ms",
                          left_ms < 0 ? cJSON_CreateNull() : cJSON_CreateNumber((double)left_ms));
    return json;
}

/* Someone who has forfeited a heat, or is disqualified, is not called to its games. */
static const open_game *own_game(const ledger *state, int place) {
    const open_game *game = ledger_game_of(state, place);
    const cc_heat *heat = game ? ledger_heat(state, game->pairing) : NULL;
    bool excused =
        heat && !cc_cup_is_racing(state->bracket, game->pairing, cc_heat_slot(heat, place));
    return excused ? NULL : game;
}

/* The status of someone who has no more games to play, with their rank; otherwise NULL. */
static const char *final_status(const ledger *state, int place, int *rank) {
    if (!state->bracket)
        return NULL;
    bool in_cup = cc_format_has_heats(state->settings.format);
    if (in_cup && next_match_of(state, place) != CC_NOBODY &&
        !cc_bracket_is_disqualified(state->bracket, place))
        return NULL; /* hundreds ask this every second, so they are spared the standings */
    cc_placing rows[CC_MAX_ENTRANTS], *row = rows;
    cc_bracket_standings(state->bracket, rows);
    while (row->player != place)
        row++;
    bool awaits_its_round = in_cup && !row->out && !ledger_is_finished(state);
    *rank = awaits_its_round ? 0 : row->rank;
    if (row->disqualified)
        return "disqualified";
    return ledger_is_finished(state) ? "finished" : row->out || in_cup ? "out" : NULL;
}

static void add_status(const ledger *state, int place, const open_game *own, cJSON *json) {
    int rank = 0;
    const char *over = final_status(state, place, &rank);
    const char *idle = state->bracket ? "waiting" : "entered";
    const char *active = !own ? idle : own->started ? "playing" : "called";
    cJSON_AddStringToObject(json, "status", over ? over : active);
    cJSON_AddItemToObject(json, "rank",
                          over && rank ? cJSON_CreateNumber(rank) : cJSON_CreateNull());
}

/* Whether the window for it is open, so that being here now says enough. */
static bool is_checking_in(const tournament *event) {
    return settings_have_check_in_window(&event->state.settings) &&
           !ledger_has_started(&event->state) && timetable_takes_check_ins(event);
}

static void add_timetable(const tournament *event, int place, cJSON *json) {
    const ledger *state = &event->state;
    if (state->called_off[0]) {
        cJSON_ReplaceItemInObject(json, "status", cJSON_CreateString("finished"));
        cJSON_AddStringToObject(json, "called_off", state->called_off);
    } else if (state->settings.starts_at && !ledger_has_started(state)) {
        cJSON_AddNumberToObject(json, "starts_in_ms",
                                (double)(state->settings.starts_at - tournament_now(event)));
        cJSON_AddBoolToObject(json, "check_in_due",
                              !state->entrants[place].checked_in && is_checking_in(event));
    }
}

static cc_status answer_player(api_call *call, cc_error *err) {
    const tournament *event = call->event;
    const ledger *state = &event->state;
    int place;
    if (find_own_place(event, &call->who, &place, err))
        return CC_NOT_FOUND;
    const open_game *own = own_game(state, place);
    int next = own ? own->pairing : next_match_of(state, place);
    cJSON *json = call->answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "entrant", state->entrants[place].id);
    cJSON_AddStringToObject(json, "name", state->entrants[place].who.name);
    cJSON_AddBoolToObject(json, "checked_in", state->entrants[place].checked_in);
    cJSON_AddBoolToObject(json, "paused", state->paused || (own && own->paused));
    add_status(state, place, own, json);
    cJSON_AddItemToObject(json, "next", next_match_json(state, place, next));
    cJSON_AddItemToObject(json, "game", call_json(event, own));
    position_add_window(event, place, json);
    add_timetable(event, place, json);
    return CC_OK;
}

/* Every spectator's page asks, so not having entered is no error. */
cc_status get_position(api_call *call, cc_error *err) {
    tournament *event = call->event;
    if (ledger_place_of(&event->state, &call->who) != CC_NOBODY)
        return answer_player(call, err);
    call->answer = position_when_cut(&event->state, &call->who);
    if (call->answer)
        return CC_OK;
    call->answer = cJSON_CreateObject();
    cJSON_AddNullToObject(call->answer, "entrant");
    if (*api_query_text(call, "explain")) {
        json_add_optional(call->answer, "why", ledger_why_gone(&event->state, &call->who));
        cJSON_AddBoolToObject(call->answer, "started", ledger_has_started(&event->state));
    }
    return CC_OK;
}

/* A hash, never 0, that visitors cannot predict. As with the server's other limits, this machine's
 * own addresses have none. */
static uint64_t source_of(const api_call *call) {
    net_address address;
    if (!address_parse(call->request->address, &address) || address_is_loopback(&address))
        return 0;
    address = address_group(&address);
    uint64_t key = cc_hash_bytes(1, (const uint8_t *)call->event->watch_token, WATCH_TOKEN_SIZE);
    return cc_hash_word(cc_hash_bytes(key, address.s6_addr, sizeof address.s6_addr), key) | 1;
}

/* Stricter than for the organiser's lists, as a visitor may mean to pass for another entrant. */
static cc_status check_name_is_free(ledger *state, const char *name, cc_error *err) {
    const char *taken = ledger_has_name(state, name) ? name : ledger_look_alike(state, name);
    return taken ? cc_fail(err, CC_CONFLICT, "someone called %s has already entered", taken)
                 : CC_OK;
}

cc_status post_sign_up(api_call *call, cc_error *err) {
    tournament *event = call->event;
    if (ledger_place_of(&event->state, &call->who) != CC_NOBODY)
        return answer_player(call, err);
    player who = call->who;
    const char *name = "";
    bool bot = false;
    if (json_string(call->body, "name", &name, err) || player_set_name(&who, name, err) ||
        json_bool(call->body, "bot", &bot, err))
        return CC_INVALID;
    if (event->state.called_off[0])
        return cc_fail(err, CC_CONFLICT, "the tournament has been called off");
    if (!event->state.settings.sign_up || !ledger_takes_entries(&event->state))
        return cc_fail(err, CC_CONFLICT, "sign-up is closed");
    if (event->state.settings.claimed_only && !accounts_has(call->services->accounts, who.id))
        return cc_fail(err, CC_FORBIDDEN, "this tournament takes claimed names only");
    sanctions_impose_name(call->services->sanctions, &who);
    if (accounts_check_name(call->services->accounts, &who, err))
        return CC_CONFLICT;
    /* A guest who entered before the name was claimed must not keep its owner out. */
    if (!accounts_has(call->services->accounts, who.id) &&
        check_name_is_free(&event->state, who.name, err))
        return CC_CONFLICT;
    if (sign_ups_admit(&event->sign_ups, &event->state, source_of(call), &who,
                       scheduler_now_ms(call->services->host->clock), err))
        return CC_LIMIT;
    if (accounts_has(call->services->accounts, who.id))
        tournament_number_guests(event);
    who.bot = bot ? BOT_REMOTE : NO_BOT;
    cJSON *entry = entry_create("enter");
    entry_add_entrant(entry, &who);
    if (is_checking_in(event))
        cJSON_AddTrueToObject(entry, "checked_in");
    return save_change(call, entry, answer_player, err);
}

static cJSON *entry_about(const ledger *state, const char *type, int place) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "entrant", state->entrants[place].id);
    return entry;
}

cc_status post_own_check_in(api_call *call, cc_error *err) {
    const ledger *state = &call->event->state;
    int place;
    if (find_own_place(call->event, &call->who, &place, err))
        return CC_NOT_FOUND;
    if (state->entrants[place].checked_in)
        return answer_player(call, err);
    if (!timetable_takes_check_ins(call->event))
        return cc_fail(err, CC_CONFLICT,
                       "check-in is not open yet: it opens %d minutes before the start",
                       (state->settings.check_in_s + 59) / 60);
    return save_change(call, entry_about(state, "check_in", place), answer_player, err);
}

cc_status delete_sign_up(api_call *call, cc_error *err) {
    const ledger *state = &call->event->state;
    int place, rank;
    if (find_own_place(call->event, &call->who, &place, err))
        return CC_NOT_FOUND;
    if (final_status(state, place, &rank))
        return cc_fail(err, CC_CONFLICT, "you have no games left to withdraw from");
    cJSON *entry = entry_about(state, state->bracket ? "disqualify" : "remove", place);
    cJSON_AddStringToObject(entry, "reason", "withdrew");
    return save_change(call, entry, NULL, err);
}
