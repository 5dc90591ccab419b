#include "server/tournament/live/referee.h"

#include "server/base/log.h"

cJSON *game_entry_create(const char *type, const tournament_game *about) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "game", about->number);
    cJSON_AddNumberToObject(entry, "match", about->match);
    cJSON_AddItemToObject(entry, "players", cJSON_CreateIntArray(about->entrants, 2));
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

static cJSON *result_entry(const live_game *live, const match_file *file) {
    int lead = file->standings[1].rank - file->standings[0].rank;
    cJSON *entry = game_entry_create("game_finished", &live->shown);
    add_entrant(entry, "winner", live, lead ? lead < 0 : CC_NOBODY);
    for (int slot = 0; slot < 2; slot++)
        entry_add_hash(entry, live->referee.players[slot].hash);
    return entry;
}

static cc_status on_finished(void *context, const game_record *record) {
    const live_game *live = context;
    game_result result;
    cc_buffer file = {0};
    cc_error err;
    cc_status status = result_from_record(&result, record, &err);
    if (!status)
        status = match_file_write(&result.file, &file, &err);
    if (status) {
        log_error("game %s is lost: %s", live->shown.feed_id, err.message);
        cc_buffer_free(&file);
    } else {
        status = tournament_record_game(live->event, result_entry(live, &result.file), file, NULL);
    }
    match_file_free(&result.file);
    return status;
}

static void describe(void *context, cJSON *document) {
    const live_game *live = context;
    const ledger *state = &live->event->state;
    /* With the room's own id, a delayed viewer could ask the play socket whether it is over. */
    cJSON_ReplaceItemInObject(document, "id", cJSON_CreateString(live->shown.feed_id));
    cJSON *json = cJSON_AddObjectToObject(document, "tournament");
    cJSON_AddStringToObject(json, "id", live->event->id);
    cJSON_AddStringToObject(json, "name", state->settings.name);
    cJSON_AddNumberToObject(json, "game", live->shown.number);
    ledger_locate_match(state, live->shown.match - 1, json);
    cJSON_AddNumberToObject(json, "best_of",
                            cc_bracket_pairing(state->bracket, live->shown.match - 1)->best_of);
    cJSON_AddItemToObject(json, "players", cJSON_CreateIntArray(live->shown.entrants, 2));
    cJSON_AddItemToObject(json, "wins", cJSON_CreateIntArray(live->wins, 2));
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
                                   .started = on_started,
                                   .no_show = on_no_show,
                                   .finished = on_finished,
                                   .describe = describe,
                                   .closed = on_closed};
}
