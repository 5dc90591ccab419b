/* The host's and the moderators' power over rooms and seats. */
#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/base/log.h"

cc_status list_all_rooms(api_call *call, cc_error *err) {
    const directory *rooms = call->services->rooms;
    bool is_host =
        privileges_are_hosts(call); /* a hidden room is ahead of its tournament's delay */
    api_page page;
    cc_status status = page_begin(call, &page, err);
    for (int i = 0; !status && i < directory_count(rooms); i++) {
        const room *each = directory_at(rooms, i);
        if (!room_is_closing(each) && !(is_host ? room_is_secret : room_is_hidden)(each) &&
            page_count_item(&page))
            cJSON_AddItemToArray(page.items,
                                 is_host ? room_listing_with_addresses(each) : room_listing(each));
    }
    return status;
}

/* A tournament would only reopen its room and hold the seat, so its rooms are not found here. */
static cc_status find_room(const api_call *call, room **out, cc_error *err) {
    *out = directory_find(call->services->rooms, call->parameters[0]);
    if (!*out || room_is_closing(*out) || room_is_hidden(*out))
        return cc_fail(err, CC_NOT_FOUND, "there is no such room, outside tournaments");
    return CC_OK;
}

cc_status post_kick(api_call *call, cc_error *err) {
    room *target;
    int number = 0;
    if (find_room(call, &target, err))
        return CC_NOT_FOUND;
    if (json_require(call->body, "seat", err) ||
        json_int(call->body, "seat", 0, CC_MAX_PLAYERS - 1, &number, err))
        return CC_INVALID;
    const player *seated = room_player_at(target, number);
    if (seated && seated->id[0] && privileges_set_subject(call, seated->id, err))
        return CC_FORBIDDEN;
    cc_status status =
        room_kick(target, number,
                  privileges_are_hosts(call) ? "the server's admin removed you from this room"
                                             : "a moderator removed you from this room",
                  err);
    if (!status)
        log_info("the %s emptied seat %d of room %s", call->action.role, number, room_id(target));
    return status;
}

cc_status delete_room(api_call *call, cc_error *err) {
    room *target;
    if (find_room(call, &target, err))
        return CC_NOT_FOUND;
    log_info("the %s closed room %s", call->action.role, room_id(target));
    room_close(target);
    return CC_OK;
}
