#include "server/tournament/ledger/heats.h"

#include "server/base/json.h"
#include "server/tournament/ledger/ledger_json.h"

const cc_heat *ledger_heat(const ledger *self, int index) {
    bool exists = index >= 0 && index < ledger_match_count(self);
    return exists ? cc_bracket_heat(self->bracket, index) : NULL;
}

/* NULL unless it is a list with an item for each player of the heat. */
static const cJSON *list_for(const cc_heat *heat, const cJSON *entry, const char *key) {
    const cJSON *list = cJSON_GetObjectItemCaseSensitive(entry, key);
    return cJSON_IsArray(list) && cJSON_GetArraySize(list) == heat->size ? list : NULL;
}

static bool is_whole(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble == item->valueint;
}

cc_status heat_read_places(const cc_heat *heat, const cJSON *entry, int8_t *places, cc_error *err) {
    const cJSON *list = list_for(heat, entry, "places");
    for (int slot = 0; slot < heat->size; slot++) {
        const cJSON *place = cJSON_GetArrayItem(list, slot);
        if (!is_whole(place) || place->valueint < 0 || place->valueint > heat->size)
            return cc_fail(err, CC_INVALID, "\"places\" must have a place for each player");
        places[slot] = (int8_t)place->valueint;
    }
    return CC_OK;
}

cc_status heat_read_order(const ledger *self, const cc_heat *heat, const cJSON *entry,
                          int8_t *places, cc_error *err) {
    const cJSON *list = list_for(heat, entry, "order");
    for (int place = 0; place < heat->size; place++) {
        const cJSON *id = cJSON_GetArrayItem(list, place);
        int slot =
            is_whole(id) ? cc_heat_slot(heat, ledger_place_of_id(self, id->valueint)) : CC_NOBODY;
        if (slot == CC_NOBODY || places[slot])
            return cc_fail(err, CC_INVALID,
                           "\"order\" must list each entrant of that heat once, best first");
        places[slot] = (int8_t)(place + 1);
    }
    return CC_OK;
}

static cJSON *entrant_json(const ledger *self, const cc_heat *heat, int slot) {
    int place = slot == CC_NOBODY ? CC_NOBODY : heat->players[slot];
    return place < 0 ? cJSON_CreateNull() : cJSON_CreateNumber(self->entrants[place].id);
}

static void add_games(const ledger *self, const cc_heat *heat, cJSON *list) {
    for (const cc_heat_game *game = heat->games; game < heat->games + heat->game_count; game++) {
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "game", game->id);
        cJSON_AddItemToObject(json, "winner", entrant_json(self, heat, cc_heat_game_winner(game)));
        cJSON *places = cJSON_AddArrayToObject(json, "places");
        for (int slot = 0; slot < heat->size; slot++)
            cJSON_AddItemToArray(places, cJSON_CreateNumber(game->places[slot]));
    }
}

static void add_score(const cc_heat *heat, cJSON *json) {
    cJSON_AddNumberToObject(json, "advance", heat->advancing);
    cJSON_AddNumberToObject(json, "game_count", heat->planned_games);
    cJSON *points = cJSON_AddArrayToObject(json, "points");
    for (int slot = 0; slot < heat->size; slot++)
        cJSON_AddItemToArray(points, cJSON_CreateNumber(cc_heat_points(heat, slot)));
}

void heat_describe(const ledger *self, int index, cJSON *json) {
    const cc_heat *heat = ledger_heat(self, index);
    cJSON *players = cJSON_AddArrayToObject(json, "players");
    cJSON *order = cJSON_AddArrayToObject(json, "order");
    cJSON *onward = cJSON_AddArrayToObject(json, "onward");
    cJSON *forfeited = cJSON_AddArrayToObject(json, "forfeited");
    for (int i = 0; i < heat->size; i++) {
        int next = heat->onward[i];
        cJSON_AddItemToArray(players, entrant_json(self, heat, i));
        cJSON_AddItemToArray(order, entrant_json(self, heat, heat->order[i]));
        cJSON_AddItemToArray(onward,
                             next == CC_NOBODY ? cJSON_CreateNull() : cJSON_CreateNumber(next + 1));
        if (heat->forfeited[i])
            cJSON_AddItemToArray(forfeited, entrant_json(self, heat, i));
    }
    bool over = cc_bracket_pairing(self->bracket, index)->verdict != CC_OPEN;
    cJSON_AddItemToObject(json, "winner",
                          entrant_json(self, heat, over ? heat->order[0] : CC_NOBODY));
    add_score(heat, json);
    add_games(self, heat, cJSON_AddArrayToObject(json, "games"));
}

cJSON *heat_progress_json(const ledger *self, int index) {
    const cc_heat *heat = ledger_heat(self, index);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "position", cc_bracket_pairing(self->bracket, index)->position);
    cJSON_AddNumberToObject(json, "size", heat->size);
    cJSON_AddNumberToObject(json, "game", cc_heat_next_turn(heat) + 1);
    cJSON_AddBoolToObject(json, "knocks_out", heat->onward[heat->size - 1] == CC_NOBODY);
    add_score(heat, json);
    return json;
}
