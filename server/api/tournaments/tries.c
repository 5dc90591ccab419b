/* The routes of a qualifier's or a premiere's window. */
#include "server/api/tournaments/tries.h"

#include <limits.h>

#include "server/base/json.h"
#include "server/base/number.h"
#include "server/tournament/ledger/qualifier_json.h"
#include "server/tournament/live/tries.h"

/* The first of those at which they have had fewest tries. */
static int next_cave(const qualifier *window, int place) {
    const int *used = window->runners[place].used;
    int next = 0;
    for (int cave = 1; cave < window->cave_count; cave++)
        next = used[cave] < used[next] ? cave : next;
    return next;
}

static cJSON *call_json(const tournament *event, int place) {
    const room *own = tries_room_of(event, place);
    if (!own)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "game", event->state.qualifier->runners[place].open_try);
    cJSON_AddStringToObject(json, "room", room_id(own));
    cJSON_AddNullToObject(json, "deadline_in_ms");
    return json;
}

void position_add_window(const tournament *event, int place, cJSON *json) {
    const ledger *state = &event->state;
    if (!qualifier_is_on(state))
        return;
    const qualifier *window = state->qualifier;
    const window_runner *own = &window->runners[place];
    int cave = next_cave(window, place);
    bool open = window_takes_tries(event);
    const char *status = own->open_try ? "playing" : "qualifying";
    cJSON_ReplaceItemInObject(json, "status",
                              cJSON_CreateString(own->disqualified ? "disqualified" : status));
    cJSON_ReplaceItemInObject(json, "game", call_json(event, place));
    cJSON *part = cJSON_AddObjectToObject(json, "qualifier");
    cJSON_AddBoolToObject(part, "open", open);
    cJSON_AddBoolToObject(part, "can_try", open && !qualifier_check_try(state, place, cave, NULL));
    cJSON_AddNumberToObject(part, "next_cave", cave + 1);
    cJSON_AddNumberToObject(part, "ends_in_ms",
                            open ? (double)(window->ends_at - tournament_now(event)) : 0);
    cJSON_AddItemToObject(part, "caves", qualifier_own_caves_json(state, place));
}

cJSON *position_when_cut(const ledger *state, const player *who) {
    const qualifier *window = state->qualifier;
    for (int place = 0; window && place < window->field_count; place++) {
        const entrant *each = &window->field[place];
        const window_runner *own = &window->runners[place];
        if (!own->rank_when_cut || !player_is(&each->who, who))
            continue;
        const char *status = ledger_is_finished(state) ? "finished" : "out";
        cJSON *json = cJSON_CreateObject();
        cJSON_AddNumberToObject(json, "entrant", each->id);
        cJSON_AddStringToObject(json, "name", each->who.name);
        cJSON_AddBoolToObject(json, "checked_in", each->checked_in);
        cJSON_AddFalseToObject(json, "paused");
        cJSON_AddStringToObject(json, "status", own->disqualified ? "disqualified" : status);
        cJSON_AddNumberToObject(json, "rank", own->rank_when_cut);
        cJSON_AddNullToObject(json, "next");
        cJSON_AddNullToObject(json, "game");
        return json;
    }
    return NULL;
}

static cc_status answer_with_room(api_call *call, cc_error *err) {
    int place = ledger_place_of(&call->event->state, &call->who);
    tries_reconcile(call->event);
    if (place == CC_NOBODY || !tries_room_of(call->event, place))
        return cc_fail(err, CC_IO, "no room could be opened, so the try is not used; ask again");
    return get_position(call, err);
}

/* Asking again, as a reload or a second tab does, gives the try that is open. */
cc_status post_try(api_call *call, cc_error *err) {
    const ledger *state = &call->event->state;
    int place = ledger_place_of(state, &call->who);
    if (place == CC_NOBODY)
        return cc_fail(err, CC_NOT_FOUND, "you have not entered this tournament");
    if (qualifier_is_on(state) && state->qualifier->runners[place].open_try)
        return answer_with_room(call, err);
    if (!window_takes_tries(call->event))
        return cc_fail(err, CC_CONFLICT, "no window for tries is open");
    if (directory_is_draining(call->event->config->rooms))
        return cc_fail(err, CC_IO, "the server is about to stop; try again later");
    int cave = next_cave(state->qualifier, place) + 1;
    if (json_int(call->body, "cave", 1, state->qualifier->cave_count, &cave, err))
        return CC_INVALID;
    return save_change(call, try_entry_create(state, place, cave - 1), answer_with_room, err);
}

cc_status get_tries(api_call *call, cc_error *err) {
    const ledger *state = &call->event->state;
    int64_t id;
    int place = number_parse(call->parameters[1], 1, INT_MAX, &id)
                    ? ledger_place_of_id(state, (int)id)
                    : CC_NOBODY;
    if (place == CC_NOBODY)
        return cc_fail(err, CC_NOT_FOUND, "there is no such entrant");
    if (!qualifier_is_on(state))
        return cc_fail(err, CC_CONFLICT, "no qualifier or premiere is on");
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items", qualifier_tries_json(state, place));
    return CC_OK;
}

cc_status post_window(api_call *call, cc_error *err) {
    int seconds = 0;
    if (json_require(call->body, "seconds", err) ||
        json_int(call->body, "seconds", 0, WINDOW_MAX_S, &seconds, err))
        return CC_INVALID;
    if (!qualifier_is_on(&call->event->state))
        return cc_fail(err, CC_CONFLICT, "no qualifier or premiere is on");
    cJSON *entry = entry_create("window");
    cJSON_AddNumberToObject(entry, "until",
                            (double)(tournament_now(call->event) + (int64_t)seconds * 1000));
    return record_for_organiser(call, entry, err);
}
