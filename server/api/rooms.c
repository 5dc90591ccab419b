#include "server/api/rooms.h"

#include <stdlib.h>

#include "core/cave/limits.h"
#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/base/json.h"
#include "server/room/journal/journal.h"

cc_status list_rooms(api_call *call, cc_error *err) {
    api_page page;
    cc_status status = page_begin(call, &page, err);
    if (status)
        return status;
    room **listed = directory_list_public(call->services->rooms);
    if (!listed)
        return cc_out_of_memory(err);
    for (room **each = listed; *each; each++)
        if (page_count_item(&page))
            cJSON_AddItemToArray(page.items, room_listing(*each));
    free(listed);
    return CC_OK;
}

cc_status get_room(api_call *call, cc_error *err) {
    const directory *rooms = call->services->rooms;
    const room *found = directory_find(rooms, call->parameters[0]);
    if (!found || !room_has_seat_for(found, &call->who))
        found = directory_find_watched(rooms, call->parameters[0]);
    if (!found || room_is_hidden(found))
        return cc_fail(err, CC_NOT_FOUND, "there is no such room");
    call->answer = room_listing(found);
    return CC_OK;
}

static void on_rooms_stored(void *call) {
    api_resume(call, CC_OK, NULL);
}

static void await_rooms(api_call *call) {
    room_journal_await_opened(call->services->host->journal, call->state);
}

/* Its id is given out only once it would outlive a crash. */
static cc_status answer_with_room(api_call *call, const room *opened, cc_error *err) {
    journal_waiter *waiter = api_keep(call, sizeof *waiter, NULL);
    if (!waiter)
        return cc_out_of_memory(err);
    *waiter = (journal_waiter){.done = on_rooms_stored, .context = call};
    call->answer = room_listing(opened);
    return api_wait(call, await_rooms, NULL);
}

cc_status api_open_room(api_call *call, room_options options, cc_error *err) {
    options.owner = &call->who;
    room *opened;
    cc_status status = directory_open(call->services->rooms, &options, &opened, err);
    return status ? status : answer_with_room(call, opened, err);
}

static cc_status read_mode(const cJSON *body, const char *fallback, const room_mode **out,
                           cc_error *err) {
    const char *name = fallback;
    bool speedrun = false, practice = false;
    if (json_string(body, "mode", &name, err) || json_bool(body, "speedrun", &speedrun, err) ||
        json_bool(body, "practice", &practice, err))
        return CC_INVALID;
    *out = room_mode_find(name);
    if (!*out)
        return cc_fail(err, CC_INVALID, "there is no such mode");
    if (practice && (speedrun || !(*out)->practice || rerun_is_requested(body)))
        return cc_fail(err, CC_INVALID, "practice is solo, with no speedrun, ghost or take-over");
    if (practice)
        *out = (*out)->practice;
    if (speedrun)
        *out = (*out)->speedrun;
    return *out ? CC_OK : cc_fail(err, CC_INVALID, "that mode has no speedrun");
}

static cc_status read_privacy(const cJSON *body, room_options *options, cc_error *err) {
    static const char *const VISIBILITIES[] = {"public", "unlisted", NULL};
    int visibility = ROOM_PUBLIC;
    bool recorded = true;
    if (json_choice(body, "visibility", VISIBILITIES, &visibility, err) ||
        json_bool(body, "recorded", &recorded, err))
        return CC_INVALID;
    if (!recorded && (visibility == ROOM_PUBLIC || !options->mode->admits))
        return cc_fail(err, CC_INVALID, "only an unlisted multiplayer room can go unrecorded");
    options->visibility = visibility;
    options->unrecorded = !recorded;
    return CC_OK;
}

/* `cave` is where `options` will point. */
static cc_status read_options(api_call *call, const char *fallback_mode, room_options *options,
                              cave_ref *cave, cc_error *err) {
    const cJSON *body = call->body;
    *options = (room_options){.owner = &call->who, .level = 1};
    if (read_mode(body, fallback_mode, &options->mode, err))
        return CC_INVALID;
    const room_mode *mode = options->mode;
    const char *set = mode->default_set;
    int number = 0;
    if (read_privacy(body, options, err) ||
        json_int(body, "level", 1, CC_LEVELS, &options->level, err) ||
        json_int(body, "capacity", mode->min_players, mode->max_players, &options->capacity, err) ||
        json_string(body, "set", &set, err) ||
        json_int(body, "cave", 1, CC_MAX_CAVES, &number, err))
        return CC_INVALID;
    if (mode->caveless)
        return CC_OK;
    options->cave = cave;
    return catalog_pick(call->services->catalog, set, number, cave, err);
}

cc_status post_room(api_call *call, cc_error *err) {
    room_options options;
    cave_ref cave;
    cc_status status = read_options(call, "solo", &options, &cave, err);
    if (status)
        return status;
    return rerun_is_requested(call->body) ? rerun_open(call, options.visibility, err)
                                          : api_open_room(call, options, err);
}

cc_status post_quick_match(api_call *call, cc_error *err) {
    room_options options;
    cave_ref cave;
    room *found;
    cc_status status = read_options(call, "race", &options, &cave, err);
    if (status)
        return status;
    if (!options.mode->admits)
        return cc_fail(err, CC_INVALID, "a quick match needs a multiplayer mode");
    options.visibility = ROOM_PUBLIC;
    options.unrecorded = false;
    options.address = call->request->address;
    status = directory_quick_match(call->services->rooms, &options, &found, err);
    return status ? status : answer_with_room(call, found, err);
}
