#include "server/caves/cave_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/bot/bot.h"
#include "core/cave/grid.h"
#include "core/cave/grid_text.h"
#include "core/cave/looks.h"
#include "server/base/json.h"
#include "server/base/text.h"

/* A cave object goes out hundreds at a time in lists, and to a whole audience with every change
 * to a room. */
enum { SHOWN_TEXT_BYTES = 4096 };

static void add_shortened(cJSON *json, const char *key, const char *text) {
    static const char ELLIPSIS[] = "…";
    char shown[SHOWN_TEXT_BYTES + sizeof ELLIPSIS];
    text_copy(shown, SHOWN_TEXT_BYTES + 1, text);
    size_t length = strlen(shown);
    if (text[length])
        memcpy(shown + length, ELLIPSIS, sizeof ELLIPSIS);
    cJSON_AddStringToObject(json, key, shown);
}

static void add_appearance(cJSON *json, const cc_cave *cave) {
    cJSON_AddNumberToObject(json, "width", cave->width);
    cJSON_AddNumberToObject(json, "height", cave->height);
    int window[] = {cave->window.x1, cave->window.y1, cave->window.x2, cave->window.y2};
    cJSON_AddItemToObject(json, "window", cJSON_CreateIntArray(window, CC_COUNT_OF(window)));
    cJSON *colors = cJSON_AddArrayToObject(json, "colors");
    for (int i = 0; i < CC_COLOR_COUNT; i++) {
        char color[sizeof "#rrggbb"];
        snprintf(color, sizeof color, "#%06x", cave->colors[i] & 0xFFFFFF);
        cJSON_AddItemToArray(colors, cJSON_CreateString(color));
    }
    cJSON_AddNumberToObject(json, "dirt_looks_like", cc_cave_look(cave, CC_DIRT, CC_CLASSIC_COUNT));
    cJSON_AddNumberToObject(json, "expanding_wall_looks_like",
                            cc_cave_look(cave, CC_EXPANDING_WALL, CC_CLASSIC_COUNT));
    cJSON_AddNumberToObject(json, "dirt_detail", cc_cave_look(cave, CC_DIRT, CC_ELEMENT_COUNT));
    cJSON_AddNumberToObject(json, "expanding_wall_detail",
                            cc_cave_look(cave, CC_EXPANDING_WALL, CC_ELEMENT_COUNT));
    uint8_t families[CC_MAX_UNUSUAL];
    cJSON *unusual = cJSON_AddArrayToObject(json, "unusual");
    for (int i = 0, count = cc_cave_unusual(cave, families); i < count; i++)
        cJSON_AddItemToArray(unusual, cJSON_CreateNumber(families[i]));
}

cJSON *cave_json(const cave_ref *ref) {
    const cc_cave *cave = ref->cave;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "set", ref->set_id);
    cJSON_AddStringToObject(json, "set_name", ref->set_name);
    cJSON_AddNumberToObject(json, "number", ref->number);
    cJSON_AddNumberToObject(json, "count", ref->count);
    cJSON_AddStringToObject(json, "name", cave->name);
    cJSON_AddStringToObject(json, "author", cave->author);
    add_shortened(json, "hint", cave->hint);
    add_shortened(json, "story", cave->story);
    cJSON_AddBoolToObject(json, "playable", cave->playable);
    json_add_optional(json, "reason", cave->reason);
    json_add_optional(json, "bot_warning", cc_bot_warning(cave));
    cJSON_AddBoolToObject(json, "intermission", cave->settings.intermission);
    add_appearance(json, cave);
    cJSON_AddStringToObject(json, "key", ref->key);
    return json;
}

/* `looks` gives what each element is to be written as. */
static cc_status add_cells(cJSON *json, const char *key, const uint8_t *cells, size_t count,
                           const uint8_t *looks, cc_error *err) {
    cc_buffer text = {0};
    for (size_t i = 0; i < count; i++)
        cc_grid_text_write(&looks[cells[i]], 1, &text);
    bool added = !text.failed && cJSON_AddStringToObject(json, key, cc_buffer_text(&text));
    cc_buffer_free(&text);
    return added ? CC_OK : cc_out_of_memory(err);
}

cc_status cave_json_add_grid(cJSON *json, const cc_cave *cave, int level, cc_error *err) {
    size_t count = (size_t)cave->width * (size_t)cave->height;
    uint8_t *cells = malloc(count);
    cc_looks looks = cc_cave_looks(cave);
    cc_status status =
        cells ? cc_cave_start(cave, level, 0, cells, NULL, err) : cc_out_of_memory(err);
    if (!status)
        status = add_cells(json, "grid", cells, count, looks.classic, err);
    if (!status && !cave->classic)
        status = add_cells(json, "details", cells, count, looks.shown, err);
    free(cells);
    return status;
}
