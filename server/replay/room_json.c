#include "server/replay/room_json.h"

#include "server/base/json.h"
#include "server/caves/cave_json.h"

static void add_number_or_null(cJSON *json, const char *key, int64_t number) {
    cJSON_AddItemToObject(json, key,
                          number == ROOM_JSON_NULL ? cJSON_CreateNull()
                                                   : cJSON_CreateNumber((double)number));
}

cJSON *room_json(const room_description *room) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", room->id);
    cJSON_AddStringToObject(json, "mode", room->mode);
    cJSON_AddStringToObject(json, "game", room->game);
    cJSON_AddStringToObject(json, "phase", room->phase);
    add_number_or_null(json, "phase_ends_ms", room->phase_ends_ms);
    cJSON_AddBoolToObject(json, "paused", room->paused);
    add_number_or_null(json, "started_ms", room->started_ms);
    cJSON_AddNumberToObject(json, "round", room->round);
    add_number_or_null(json, "owner", room->owner);
    cJSON_AddBoolToObject(json, "chat", room->chat);
    cJSON_AddNumberToObject(json, "level", room->level);
    cJSON_AddItemToObject(json, "cave", room->cave ? cave_json(room->cave) : cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "capacity", room->capacity);
    cJSON_AddArrayToObject(json, "seats");
    cJSON_AddNullToObject(json, "match");
    cJSON_AddNullToObject(json, "run");
    return json;
}

cJSON *room_json_seat(const seat_description *seat) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "seat", seat->number);
    cJSON_AddStringToObject(json, "name", seat->name);
    json_add_optional(json, "player", seat->player);
    json_add_optional(json, "bot", seat->bot);
    if (seat->miner && seat->miner[0])
        cJSON_AddStringToObject(json, "miner", seat->miner);
    cJSON_AddBoolToObject(json, "ready", seat->ready);
    cJSON_AddBoolToObject(json, "connected", seat->connected);
    add_number_or_null(json, "board", seat->place ? seat->place->board : ROOM_JSON_NULL);
    add_number_or_null(json, "actor", seat->place ? seat->place->player : ROOM_JSON_NULL);
    return json;
}

void room_json_add_seat(cJSON *room, const seat_description *seat) {
    cJSON_AddItemToArray(cJSON_GetObjectItemCaseSensitive(room, "seats"), room_json_seat(seat));
}
