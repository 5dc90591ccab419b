#pragma once

#include "server/base/json.h"
#include "server/replay/match_file.h"

/* Appends an object with the entrant's seat, name, player and bot, and returns it. */
static inline cJSON *entrant_append_json(cJSON *array, const match_entrant *entrant) {
    cJSON *object = json_append_object(array);
    cJSON_AddNumberToObject(object, "seat", entrant->seat);
    cJSON_AddStringToObject(object, "name", entrant->name);
    json_add_optional(object, "player", entrant->player);
    json_add_optional(object, "bot", entrant->bot);
    return object;
}
