#include "server/tournament/live/referee.h"

#include "server/base/log.h"
#include "server/tournament/ledger/heats.h"

cJSON *game_entry_create(const char *type, const tournament_game *about) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "game", about->number);
    cJSON_AddNumberToObject(entry, "match", about->match);
    cJSON_AddItemToObject(entry, "players",
                          cJSON_CreateIntArray(about->entrants, about->player_count));
    return entry;
}

static void add_entrant(cJSON *entry, const char *key, const live_game *live, int slot) {
    cJSON_AddItemToObject(entry, key,
                          slot == CC_NOBODY ? cJSON_CreateNull()
                                            : cJSON_CreateNumber(live->shown.entrants[slot]));
}

static duel_timing timing(void *context) {
    const tournament_settings *settings = &((live_game *)context)->event->state.settings;
    return (duel_timing){settings->no_show_s, settings->countdown_s, settings->rest_s};
}

static duel_wait wait_for(void *context, int slot) {
    const live_game *live = context;
    const cc_bracket *bracket = live->event->state.bracket;
    if (!live->heat)
        return DUEL_WAIT_IN_FULL;
    if (!cc_cup_is_racing(bracket, live->shown.match - 1, slot))
        return DUEL_LEAVE_OUT;
    return cc_cup_was_absent(bracket, live->shown.seeds[slot] - 1) ? DUEL_WAIT_BRIEFLY
                                                                   : DUEL_WAIT_IN_FULL;
}

static cc_status on_started(void *context) {
    const live_game *live = context;
    return tournament_record(live->event, game_entry_create("game_started", &live->shown), NULL);
}

static cc_status on_no_show(void *context, int present_slot) {
    const live_game *live = context;
    cJSON *entry = game_entry_create("no_show", &live->shown);
    add_entrant(entry, "present", live, present_slot);
    return tournament_record(live->event, entry, NULL);
}

static cJSON *result_entry(const void *context, const match_file *file) {
    const live_game *live = context;
    cJSON *entry = game_entry_create("game_finished", &live->shown);
    cc_heat_game result = {0};
    int places[CC_MAX_PLAYERS] = {0};
    for (int i = 0; i < file->setup.seat_count; i++) {
        int slot = file->entrants[i].seat; /* a heat is raced without the absent */
        places[slot] = file->standings[i].rank;
        result.places[slot] = (int8_t)file->standings[i].rank;
        entry_add_hash(entry, live->referee.players[slot].hash);
    }
    add_entrant(entry, "winner", live, cc_heat_game_winner(&result));
    if (live->heat)
        cJSON_AddItemToObject(entry, "places",
                              cJSON_CreateIntArray(places, live->shown.player_count));
    return entry;
}

cc_status referee_log_result(tournament *event, const duel_referee *referee,
                             const game_record *record,
                             cJSON *(*entry_of)(const void *context, const match_file *file)) {
    game_result result;
    cc_buffer file = {0};
    cc_error err;
    cc_status status = result_from_record(&result, record, &err);
    if (!status)
        status = match_file_write(&result.file, &file, &err);
    if (status) {
        log_error("game %s is lost: %s", referee->game_id, err.message);
        cc_buffer_free(&file);
    } else {
        status =
            tournament_record_game(event, entry_of(referee->context, &result.file), file, NULL);
    }
    match_file_free(&result.file);
    return status;
}

static cc_status on_finished(void *context, const game_record *record) {
    const live_game *live = context;
    return referee_log_result(live->event, &live->referee, record, result_entry);
}

cJSON *referee_describe_event(const tournament *event, int game_number, cJSON *document) {
    cJSON *json = cJSON_AddObjectToObject(document, "tournament");
    cJSON_AddStringToObject(json, "id", event->id);
    cJSON_AddStringToObject(json, "name", event->state.settings.name);
    cJSON_AddNumberToObject(json, "game", game_number);
    return json;
}

cJSON *referee_describe_game(const live_game *live, cJSON *document) {
    /* With the room's own id, a delayed viewer could ask the play socket whether it is over. */
    cJSON_ReplaceItemInObject(document, "id", cJSON_CreateString(live->shown.feed_id));
    cJSON_ReplaceItemInObject(document, "watch_id", cJSON_CreateString(live->shown.feed_id));
    cJSON *json = referee_describe_event(live->event, live->shown.number, document);
    cJSON_AddItemToObject(json, "players",
                          cJSON_CreateIntArray(live->shown.entrants, live->shown.player_count));
    return json;
}

static void describe(void *context, cJSON *document) {
    const live_game *live = context;
    const ledger *state = &live->event->state;
    cJSON *json = referee_describe_game(live, document);
    ledger_locate_match(state, live->shown.match - 1, json);
    cJSON_AddNumberToObject(json, "best_of",
                            cc_bracket_pairing(state->bracket, live->shown.match - 1)->best_of);
    cJSON_AddItemToObject(json, "wins", cJSON_CreateIntArray(live->wins, 2));
    if (!live->heat)
        return;
    cJSON *heat = cJSON_Duplicate(live->heat, true),
          *excused = cJSON_AddArrayToObject(heat, "excused");
    for (int slot = 0; ledger_game(state, live->shown.number) && slot < live->shown.player_count;
         slot++)
        if (!cc_cup_is_racing(state->bracket, live->shown.match - 1, slot))
            cJSON_AddItemToArray(excused, cJSON_CreateNumber(slot));
    cJSON_AddItemToObject(json, "heat", heat);
}

static void on_closed(void *context) {
    live_game *live = context;
    live->room = NULL;
    live->shown.feeds[AUDIENCE_CASTER] = NULL;
    tournament_wake(live->event);
}

void referee_assign(live_game *game) {
    game->referee = (duel_referee){.context = game,
                                   .timing = timing,
                                   .wait_for = wait_for,
                                   .started = on_started,
                                   .no_show = on_no_show,
                                   .finished = on_finished,
                                   .describe = describe,
                                   .closed = on_closed};
}
