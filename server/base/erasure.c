#include "server/base/erasure.h"

#include <stdio.h>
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
    text_copy(other->name, sizeof other->name, gone.renames ? gone.who->name : DELETED_NAME);
    if (is_them && !gone.renames) {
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

/* A pinned cave has its place at the start of its key, and a match file's in its fields. */
static bool is_their_cave(erasure gone, const cJSON *cave) {
    const char *set = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(cave, "set"));
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(cave, "number"), *theirs;
    char place[128] = "";
    if (set && number)
        snprintf(place, sizeof place, "%s/%d/", set, number->valueint);
    else if (cave && cave->string)
        text_copy(place, sizeof place, cave->string);
    cJSON_ArrayForEach(theirs, gone.caves) {
        if (strncmp(place, theirs->valuestring, strlen(theirs->valuestring)) == 0)
            return true;
    }
    return false;
}

static bool erase_author(erasure gone, cJSON *cave) {
    cJSON *bdcff = cJSON_GetObjectItemCaseSensitive(cave, "bdcff");
    const char *text = cJSON_GetStringValue(bdcff);
    const char *line = text && is_their_cave(gone, cave) ? strstr(text, "\nAuthor=") : NULL;
    if (!line)
        return false;
    cc_buffer without = {0};
    cc_buffer_printf(&without, "%.*s\nAuthor=" DELETED_NAME "%s", (int)(line - text), text,
                     line + 1 + strcspn(line + 1, "\n"));
    bool changed = !without.failed && cJSON_SetValuestring(bdcff, cc_buffer_text(&without));
    cc_buffer_free(&without);
    return changed;
}

bool erase_from_json(erasure gone, cJSON *json) { // NOLINT(misc-no-recursion): cJSON limits depth
    const char *text = cJSON_GetStringValue(json);
    if (text && !gone.renames && strcmp(text, gone.who->hash) == 0)
        return cJSON_SetValuestring(json, "") != NULL;
    bool changed =
        cJSON_IsObject(json) && (erase_from_object(gone, json) || erase_author(gone, json));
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
