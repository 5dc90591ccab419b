#include "server/editor/draft.h"

#include <stdlib.h>
#include <string.h>

#include "core/board/scene.h"
#include "core/cave/bdcff/keys.h"
#include "core/cave/edit.h"
#include "core/cave/grid.h"
#include "core/cave/grid_text.h"
#include "core/rules/sim.h"
#include "server/base/json.h"

/* Anyone may send a draft, and a room plays it on the loop that all rooms share. */
enum { CELLS_PER_MS_LIMIT = 1000 };

/* These describe how a map is made, and a draft has its map. */
static const char *const MAP_MAKING_KEYS[] = {"Size", "RandSeed", "InitialFill", "InitialBorder",
                                              "RandomFill"};

bool draft_holds_key(const cc_key *key) {
    for (size_t i = 0; i < CC_COUNT_OF(MAP_MAKING_KEYS); i++)
        if (strcmp(key->name, MAP_MAKING_KEYS[i]) == 0)
            return false;
    return !(key->flags & CC_KEY_OLD);
}

static cc_status read_map(const cJSON *draft, cc_cave *cave, cc_error *err) {
    const char *grid = "";
    if (json_int(draft, "width", 1, CC_MAX_SIDE, &cave->width, err) ||
        json_int(draft, "height", 1, CC_MAX_SIDE, &cave->height, err) ||
        json_string(draft, "grid", &grid, err))
        return CC_INVALID;
    size_t cells = (size_t)cave->width * (size_t)cave->height;
    cave->window = (cc_rect){0, 0, cave->width - 1, cave->height - 1};
    cave->map = malloc(cells);
    if (!cave->map)
        return cc_out_of_memory(err);
    return cc_grid_text_read(grid, cave->map, cells, err);
}

static cc_status read_window(const cJSON *draft, cc_cave *cave, cc_error *err) {
    const cJSON *window = cJSON_GetObjectItemCaseSensitive(draft, "window");
    if (!window || cJSON_IsNull(window))
        return CC_OK;
    cc_rect *part = &cave->window;
    if (!cJSON_IsObject(window) || json_int(window, "left", 0, part->x2, &part->x1, NULL) ||
        json_int(window, "top", 0, part->y2, &part->y1, NULL) ||
        json_int(window, "right", part->x1, part->x2, &part->x2, NULL) ||
        json_int(window, "bottom", part->y1, part->y2, &part->y2, NULL))
        return cc_fail(err, CC_INVALID, "\"window\" must be a box of cells within the draft");
    return CC_OK;
}

static cc_status read_key(const cJSON *item, cc_cave *cave, cc_error *err) {
    const char *name = item->string;
    const cc_key *key = cc_key_find(CC_CAVE_KEYS, name, false);
    if (!key)
        key = cc_key_find(CC_CAVE_KEYS, name, true);
    if (!key || !draft_holds_key(key))
        return cc_fail(err, CC_INVALID, "a draft has no key \"%.40s\"", name);
    cc_error why = {"must be a string"};
    if (!cJSON_IsString(item) || cc_key_read(key, item->valuestring, cave, cave, &why))
        return cc_fail(err, CC_INVALID, "%s: %s", key->name, why.message);
    return CC_OK;
}

cc_status draft_to_cave(const cJSON *draft, cc_cave *cave, cc_error *err) {
    const cJSON *keys = cJSON_GetObjectItemCaseSensitive(draft, "keys");
    cc_status status = cc_cave_init(cave, err);
    if (!status && !cJSON_IsObject(keys))
        return cc_fail(err, CC_INVALID, "\"draft\" must be an object with \"keys\"");
    if (!status)
        status = read_map(draft, cave, err);
    if (!status)
        status = read_window(draft, cave, err);
    for (const cJSON *item = status ? NULL : keys->child; item && !status; item = item->next)
        status = read_key(item, cave, err);
    cave->settings.slime_predictable = !cJSON_HasObjectItem(keys, "SlimePermeability") ||
                                       cJSON_HasObjectItem(keys, "SlimePermeabilityC64");
    return status ? status : cc_cave_assess(cave, err);
}

static cc_status check_pace(const cc_cave *cave, int level, cc_error *err) {
    int shortest_ms = (cave->width * cave->height + CELLS_PER_MS_LIMIT - 1) / CELLS_PER_MS_LIMIT;
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, level, 0, 1, &sim, err);
    if (!status && cc_sim_scene(sim)->next_tick_ms < shortest_ms)
        status = cc_fail(err, CC_UNSUPPORTED,
                         "level %d is too fast: a cave of this size needs at least %d ms a tick",
                         level, shortest_ms);
    cc_sim_destroy(sim);
    return status;
}

cc_status draft_check_playable(const cc_cave *cave, cc_error *err) {
    if (!cave->playable)
        return cc_fail(err, CC_UNSUPPORTED, "the cave is not playable: %s", cave->reason);
    cc_status status = CC_OK;
    for (int level = 1; !status && level <= CC_LEVELS; level++)
        status = check_pace(cave, level, err);
    return status;
}

cave_ref draft_ref(const cc_cave *cave) {
    return cave_ref_alone(cave, DRAFT_SET_ID, "Draft");
}

const char *draft_key_value(const cc_key *key, const cc_cave *cave, const cc_cave *defaults,
                            cc_buffer *line) {
    cc_buffer_clear(line);
    cc_key_write(key, cave, defaults, cave, line);
    char *value = strchr(cc_buffer_text(line), key->flags & CC_KEY_EFFECT ? ' ' : '=');
    if (!value)
        return NULL;
    value[strcspn(value, "\n")] = 0;
    return value + 1;
}

/* Leaves defaults out, except for the key whose presence says which kind of slime it is. */
static void write_keys(const cc_cave *cave, cJSON *keys) {
    bool predictable = cave->settings.slime_predictable;
    cc_buffer line = {0};
    for (const cc_key *key = CC_CAVE_KEYS; key->name; key++) {
        bool random_slime = strcmp(key->name, "SlimePermeability") == 0;
        bool c64_slime = strcmp(key->name, "SlimePermeabilityC64") == 0;
        if (!draft_holds_key(key) || (predictable ? random_slime : c64_slime))
            continue;
        const cc_cave *defaults = random_slime ? NULL : cc_cave_defaults();
        const char *value = draft_key_value(key, cave, defaults, &line);
        if (value)
            cJSON_AddStringToObject(keys, key->name, value);
    }
    cc_buffer_free(&line);
}

static void write_window(const cc_cave *cave, cJSON *draft) {
    cc_rect part = cave->window;
    if (part.x2 - part.x1 + 1 == cave->width && part.y2 - part.y1 + 1 == cave->height)
        return;
    cJSON *window = cJSON_AddObjectToObject(draft, "window");
    cJSON_AddNumberToObject(window, "left", part.x1);
    cJSON_AddNumberToObject(window, "top", part.y1);
    cJSON_AddNumberToObject(window, "right", part.x2);
    cJSON_AddNumberToObject(window, "bottom", part.y2);
}

static void warn(const cc_warnings *warnings, const char *message) {
    if (warnings)
        warnings->warn(warnings->context, 0, message);
}

/* Draws the start into `cells`, and gives `flat` the slime seed that a map would otherwise lose. */
static cc_status flatten(cc_cave *flat, int level, const cc_warnings *warnings, uint8_t *cells,
                         cc_error *err) {
    size_t count = (size_t)flat->width * (size_t)flat->height;
    uint8_t *other = cells + count + 1;
    cc_generators start;
    cc_status status = cc_cave_start(flat, level, 0, cells, &start, err);
    bool varies = false;
    for (int each = 1; each <= CC_LEVELS && !status && !varies; each++)
        varies =
            cc_cave_start(flat, each, 1, other, NULL, NULL) || memcmp(cells, other, count) != 0;
    if (varies)
        warn(warnings,
             "the original's map varies with the difficulty or the seed, but a draft has only one");
    for (int each = 0; each < CC_LEVELS && !status && !flat->map; each++)
        if (flat->settings.slime_seed[each] == -1)
            flat->settings.slime_seed[each] = start.c64.high << 8 | start.c64.low;
    return status;
}

cc_status draft_from_cave(const cc_cave *cave, int level, const cc_warnings *warnings, cJSON **out,
                          cc_error *err) {
    size_t count = (size_t)cave->width * (size_t)cave->height;
    uint8_t *cells = calloc(2, count + 1);
    cc_cave flat = *cave; /* shallow: only its settings change */
    cc_status status = cells ? flatten(&flat, level, warnings, cells, err) : cc_out_of_memory(err);
    cc_buffer grid = {0};
    if (!status)
        cc_grid_text_write(cells, count, &grid);
    if (grid.failed)
        status = cc_out_of_memory(err);
    *out = status ? NULL : cJSON_CreateObject();
    if (!status) {
        if (cave->marked)
            warn(warnings,
                 "some elements miss their first turn in the original, but not in the draft");
        if (cave->replay_count > 0)
            warn(warnings, "the original's replays are not part of the draft");
        cJSON_AddNumberToObject(*out, "width", cave->width);
        cJSON_AddNumberToObject(*out, "height", cave->height);
        cJSON_AddStringToObject(*out, "grid", cc_buffer_text(&grid));
        write_window(cave, *out);
        write_keys(&flat, cJSON_AddObjectToObject(*out, "keys"));
    }
    cc_buffer_free(&grid);
    free(cells);
    return status;
}
