#include "server/base/erasure.h"

#include <string.h>

static bool is_alias(erasure gone, const char *id) {
    const cJSON *alias;
    cJSON_ArrayForEach(alias, gone.aliases) {
        if (strcmp(alias->valuestring, id) == 0)
            return true;
    }
    return false;
}

bool erase_from_player(erasure gone, player *other) {
    bool is_them = strcmp(other->id, gone.who->id) == 0;
    if (!is_them && !is_alias(gone, other->id))
        return false;
    text_copy(other->name, sizeof other->name, DELETED_NAME);
    if (is_them) {
        text_copy(other->id, sizeof other->id, DELETED_ID);
        memset(other->hash, 0, sizeof other->hash);
    }
    return true;
}

static bool erase_from_object(erasure gone, cJSON *object) {
    cJSON *id = cJSON_GetObjectItemCaseSensitive(object, "player");
    cJSON *name = cJSON_GetObjectItemCaseSensitive(object, "name");
    player named = {0};
    if (cJSON_IsString(id))
        text_copy(named.id, sizeof named.id, id->valuestring);
    if (!named.id[0] || !erase_from_player(gone, &named))
        return false;
    cJSON_SetValuestring(id, named.id);
    if (cJSON_IsString(name))
        cJSON_SetValuestring(name, named.name);
    return true;
}

bool erase_from_json(erasure gone, cJSON *json) { // NOLINT(misc-no-recursion): cJSON limits depth
    const char *text = cJSON_GetStringValue(json);
    if (text && strcmp(text, gone.who->hash) == 0)
        return cJSON_SetValuestring(json, "") != NULL;
    bool changed = cJSON_IsObject(json) && erase_from_object(gone, json);
    cJSON *child;
    cJSON_ArrayForEach(child, json) {
        changed |= erase_from_json(gone, child);
    }
    return changed;
}

bool erase_from_json_text(erasure gone, cc_buffer *text) {
    cJSON *json = text->size ? cJSON_Parse(cc_buffer_text(text)) : NULL;
    bool changed = erase_from_json(gone, json);
    if (changed) {
        char *printed = cJSON_PrintUnformatted(json);
        cc_buffer_clear(text);
        cc_buffer_printf(text, "%s", printed ? printed : "");
        text->failed |= !printed;
        cJSON_free(printed);
    }
    cJSON_Delete(json);
    return changed;
}
