/* Reading a spectators' chat, speaking in it and reacting. */
#include <string.h>

#include "server/api/chats/subject.h"
#include "server/api/handlers.h"
#include "server/base/json.h"
#include "server/net/limits/address.h"
#include "server/tournament/live/tournament.h"

static bool is_playing(const player *who, const chat_subject *subject) {
    return who->id[0] && ((subject->room && room_has_seat_for(subject->room, who)) ||
                          (subject->event && insiders_is_playing(subject->event, who)));
}

static int ahead_ms(const api_call *call, const tournament *event) {
    if (!event)
        return 0;
    const roles *held = call->services->roles;
    bool has_role = api_is_admin(call) ||
                    roles_allow(held, call->who.id, ROLE_ORGANISER, event->id) ||
                    roles_allow(held, call->who.id, ROLE_REFEREE, event->id);
    return insiders_ahead_ms(event, &call->who, has_role, call->request->address);
}

/* Having no chat is no failure, as every page that shows a game asks. */
cc_status get_chat(api_call *call, cc_error *err) {
    chat_subject subject;
    const char *access = "off";
    if (call->services->host->chat) {
        cc_status status = chat_subject_find(call->services, call->parameters[0], &subject, err);
        if (status)
            return status;
        access = is_playing(&call->who, &subject) ? "withheld" : "open";
    }
    bool is_open = strcmp(access, "open") == 0;
    call->answer = is_open ? spectator_chat_json(subject.chat) : cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "access", access);
    json_add_optional(call->answer, "you", call->who.id);
    return CC_OK;
}

typedef struct {
    chat_subject subject;
    chat_speaker speaker;
    char network[INET6_ADDRSTRLEN];
} speech;

static cc_status begin_speech(const api_call *call, speech *out, cc_error *err) {
    const api_services *services = call->services;
    cc_status status = chat_subject_find(services, call->parameters[0], &out->subject, err);
    if (status || (status = sanctions_check_chat(services->sanctions, &call->who, err)))
        return status;
    if (is_playing(&call->who, &out->subject))
        return cc_fail(err, CC_FORBIDDEN, "the spectators' chat is not for those who are playing");
    bool is_limited = address_network(call->request->address, out->network);
    out->speaker = (chat_speaker){.who = call->who,
                                  .is_guest = !accounts_has(services->accounts, call->who.id),
                                  .network = is_limited ? out->network : "",
                                  .ahead_ms = ahead_ms(call, out->subject.event)};
    return CC_OK;
}

/* As when they take a seat. */
static cc_status name_guest(const api_call *call, player *who, cc_error *err) {
    const char *name = "";
    if (json_require(call->body, "name", err) || json_string(call->body, "name", &name, err) ||
        player_set_name(who, name, err))
        return CC_INVALID;
    sanctions_impose_name(call->services->sanctions, who);
    accounts_fit_name(call->services->accounts, who);
    return CC_OK;
}

cc_status post_chat_line(api_call *call, cc_error *err) {
    const char *text = "";
    if (json_require(call->body, "text", err) || json_string(call->body, "text", &text, err))
        return CC_INVALID;
    speech made;
    cc_status status = begin_speech(call, &made, err);
    if (!status && made.speaker.is_guest)
        status = name_guest(call, &made.speaker.who, err);
    if (status)
        return status;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "you", call->who.id);
    cJSON_AddNumberToObject(call->answer, "held_ms", made.speaker.ahead_ms);
    return spectator_chat_say(made.subject.chat, &made.speaker, text, call->answer, err);
}

cc_status post_reactions(api_call *call, cc_error *err) {
    speech made;
    cc_status status = begin_speech(call, &made, err);
    return status ? status
                  : spectator_chat_react(made.subject.chat, &made.speaker, call->body, err);
}
