#include <stdlib.h>
#include <string.h>

#include "core/cave/limits.h"
#include "server/api/page.h"
#include "server/api/routes.h"
#include "server/api/reruns.h"
#include "server/base/json.h"
#include "server/room/documents.h"
#include "server/room/seats.h"

cJSON *room_api_json(const room *listed) {
    cJSON *json = room_document(listed);
    cJSON_AddNumberToObject(json, "viewers", feed_viewers(listed->out.feed));
    return json;
}

static int by_appeal(const void *a, const void *b) {
    const room *first = *(room *const *)a, *second = *(room *const *)b;
    int difference = directory_appeal(second) - directory_appeal(first);
    return difference ? difference : strcmp(first->id, second->id);
}

static bool is_listed(const room *candidate) {
    return candidate->visibility == ROOM_PUBLIC && seats_count_occupied(candidate) > 0;
}

static cc_status list_rooms(void *context, api_call *call, cc_error *err) {
    const api_services *self = context;
    api_page page;
    cc_status status = page_begin(call, &page, err);
    if (status)
        return status;
    room **listed = calloc((size_t)directory_count(self->rooms) + 1, sizeof *listed);
    if (!listed)
        return cc_out_of_memory(err);
    size_t count = 0;
    for (int i = 0; i < directory_count(self->rooms); i++)
        if (is_listed(directory_at(self->rooms, i)))
            listed[count++] = directory_at(self->rooms, i);
    qsort(listed, count, sizeof *listed, by_appeal);
    for (size_t i = 0; i < count; i++)
        if (page_count_item(&page))
            cJSON_AddItemToArray(page.items, room_api_json(listed[i]));
    free(listed);
    return CC_OK;
}

static cc_status get_room(void *context, api_call *call, cc_error *err) {
    const api_services *self = context;
    const room *found = directory_find(self->rooms, call->parameters[0]);
    if (!found || found->visibility == ROOM_HIDDEN)
        return cc_fail(err, CC_NOT_FOUND, "there is no such room");
    call->answer = room_api_json(found);
    return CC_OK;
}

static cc_status read_mode(const cJSON *body, const char *fallback, const room_mode **out,
                           cc_error *err) {
    const char *name = fallback;
    bool speedrun = false;
    if (json_string(body, "mode", &name, err) || json_bool(body, "speedrun", &speedrun, err))
        return CC_INVALID;
    *out = room_mode_find(name);
    if (!*out)
        return cc_fail(err, CC_INVALID, "there is no such mode");
    if (speedrun)
        *out = (*out)->speedrun;
    return *out ? CC_OK : cc_fail(err, CC_INVALID, "that mode has no speedrun");
}

/* `cave` is where `options` will point. */
static cc_status read_options(const api_services *self, api_call *call, const char *fallback_mode,
                              room_options *options, cave_ref *cave, cc_error *err) {
    static const char *const VISIBILITIES[] = {"public", "unlisted", NULL};
    const cJSON *body = call->body;
    *options = (room_options){.owner = &call->who, .level = 1};
    if (read_mode(body, fallback_mode, &options->mode, err))
        return CC_INVALID;
    const room_mode *mode = options->mode;
    const char *set = mode->default_set;
    int visibility = ROOM_PUBLIC, number = 0;
    if (json_choice(body, "visibility", VISIBILITIES, &visibility, err) ||
        json_int(body, "level", 1, CC_LEVELS, &options->level, err) ||
        json_int(body, "capacity", mode->min_players, mode->max_players, &options->capacity, err) ||
        json_string(body, "set", &set, err) ||
        json_int(body, "cave", 1, CC_MAX_CAVES, &number, err))
        return CC_INVALID;
    options->visibility = visibility;
    if (mode->caveless)
        return CC_OK;
    options->cave = cave;
    return catalog_pick(self->catalog, set, number, cave, err);
}

static cc_status open_room(void *context, api_call *call, cc_error *err) {
    const api_services *self = context;
    room_options options;
    cave_ref cave;
    room *opened;
    cc_status status = read_options(self, call, "solo", &options, &cave, err);
    if (!status && rerun_is_requested(call->body))
        return rerun_open(self, call, options.visibility, err);
    if (!status)
        status = directory_open(self->rooms, &options, &opened, err);
    if (!status)
        call->answer = room_api_json(opened);
    return status;
}

static cc_status quick_match(void *context, api_call *call, cc_error *err) {
    const api_services *self = context;
    room_options options;
    cave_ref cave;
    room *found;
    cc_status status = read_options(self, call, "race", &options, &cave, err);
    if (status)
        return status;
    if (!options.mode->admits)
        return cc_fail(err, CC_INVALID, "a quick match needs a multiplayer mode");
    options.visibility = ROOM_PUBLIC;
    status = directory_quick_match(self->rooms, &options, &found, err);
    if (!status)
        call->answer = room_api_json(found);
    return status;
}

const api_route ROOM_ROUTES[] = {
    {.method = "GET", .pattern = "/api/rooms", .handle = list_rooms},
    {.method = "GET", .pattern = "/api/rooms/*", .handle = get_room},
    {.method = "POST", .pattern = "/api/rooms", .handle = open_room, .guard = API_PLAYER},
    {.method = "POST", .pattern = "/api/quick-match", .handle = quick_match, .guard = API_PLAYER},
    {0},
};
