#include "server/api/admin/rooms.h"

#include "server/api/page.h"
#include "server/base/json.h"
#include "server/base/log.h"
#include "server/room/seats.h"

static void kick(room *from, seat *place, const char *reason) {
    seats_kick(from, place, reason);
    room_publish(from);
}

void moderation_expel(directory *rooms, bool (*unwelcome)(const seat *place, const void *context),
                      const void *context, const char *reason) {
    for (int i = 0; i < directory_count(rooms); i++) {
        room *each = directory_at(rooms, i);
        for (seat *place = each->seats; place < each->seats + each->capacity; place++)
            if (place->taken && unwelcome(place, context))
                kick(each, place, reason);
    }
}

static cJSON *room_with_addresses(const room *listed) {
    cJSON *json = room_api_json(listed), *entry;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(json, "seats")) {
        int number = 0;
        json_int(entry, "seat", 0, listed->capacity - 1, &number, NULL);
        const player_link *link = listed->seats[number].link;
        json_add_optional(entry, "address", link ? link->address : NULL);
    }
    return json;
}

static cc_status list_rooms(void *context, api_call *call, cc_error *err) {
    const api_services *services = context;
    api_page page;
    cc_status status = page_begin(call, &page, err);
    for (int i = 0; !status && i < directory_count(services->rooms); i++) {
        const room *each = directory_at(services->rooms, i);
        if (!each->closing && page_count_item(&page))
            cJSON_AddItemToArray(page.items, room_with_addresses(each));
    }
    return status;
}

/* A tournament would only reopen its room and hold the seat, so its rooms are not found here. */
static cc_status find_room(const api_services *services, api_call *call, room **out,
                           cc_error *err) {
    *out = directory_find(services->rooms, call->parameters[0]);
    if (!*out || (*out)->closing || (*out)->visibility == ROOM_HIDDEN)
        return cc_fail(err, CC_NOT_FOUND, "there is no such room, outside tournaments");
    call->answer = cJSON_CreateObject();
    return CC_OK;
}

static cc_status post_kick(void *context, api_call *call, cc_error *err) {
    room *target;
    int number = 0;
    if (find_room(context, call, &target, err))
        return CC_NOT_FOUND;
    if (json_require(call->body, "seat", err) ||
        json_int(call->body, "seat", 0, target->capacity - 1, &number, err))
        return CC_INVALID;
    if (!target->seats[number].taken)
        return cc_fail(err, CC_CONFLICT, "there is nobody to remove from that seat");
    log_info("the host emptied seat %d of room %s", number, target->id);
    kick(target, &target->seats[number], "the host removed you from this room");
    return CC_OK;
}

static cc_status close_room(void *context, api_call *call, cc_error *err) {
    room *target;
    if (find_room(context, call, &target, err))
        return CC_NOT_FOUND;
    log_info("the host closed room %s", target->id);
    room_close(target);
    return CC_OK;
}

const api_route MODERATION_ROUTES[] = {
    {"GET", "/api/admin/rooms", list_rooms, .guard = API_ADMIN},
    {"POST", "/api/admin/rooms/*/kick", post_kick, .guard = API_ADMIN},
    {"DELETE", "/api/admin/rooms/*", close_room, .guard = API_ADMIN},
    {0},
};
