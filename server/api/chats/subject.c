#include "server/api/chats/subject.h"

#include <stdio.h>
#include <string.h>

/* A room's chat is named apart from its players' one, as both are quoted from one log. */
static bool identify(const api_services *services, const char *watch_id, chat_subject *out) {
    char event_id[TOURNAMENT_ID_SIZE];
    if (strcmp(watch_id, "tv") == 0) {
        text_copy(out->chat_id, sizeof out->chat_id, watch_id);
        out->room = tv_shown_room(services->tv);
        out->event = tournaments_loaded(services->tournaments, tv_shown_event(services->tv));
        return true;
    }
    if (strncmp(watch_id, "t-", 2) == 0) {
        text_copy(event_id, sizeof event_id, watch_id + 2);
        char after_id = watch_id[2 + strlen(event_id)];
        snprintf(out->chat_id, sizeof out->chat_id, "t-%s", event_id);
        out->event = tournaments_loaded(services->tournaments, event_id);
        return (!after_id || after_id == '-') && tournaments_have(services->tournaments, event_id);
    }
    out->room = directory_find_watched(services->rooms, watch_id);
    if (out->room)
        snprintf(out->chat_id, sizeof out->chat_id, "r-%.10s", room_id(out->room));
    return out->room != NULL;
}

cc_status chat_subject_find(const api_services *services, const char *watch_id, chat_subject *out,
                            cc_error *err) {
    *out = (chat_subject){0};
    if (!services->host->chat)
        return cc_fail(err, CC_FORBIDDEN, "the host has turned chat off");
    if (!identify(services, watch_id, out))
        return cc_fail(err, CC_NOT_FOUND, "there is no such chat");
    return spectator_chats_open(services->chats, out->chat_id, &out->chat, err);
}

feed *chat_subject_feed(const api_services *services, const char *watch_id, feed *source) {
    chat_subject subject;
    if (chat_subject_find(services, watch_id, &subject, NULL))
        return source;
    return spectator_chat_feed(subject.chat, source);
}
