/* What a spectators' chat is about: a room, a tournament with all its games, or the TV. */
#pragma once

#include "server/api/call.h"

#define CHAT_FEED_SUFFIX "-chat"

/* Borrowed until the return to the loop. */
typedef struct {
    char chat_id[SPECTATOR_CHAT_ID_SIZE];
    spectator_chat *chat;
    const room *room;        /* that its audience is watching; may be NULL */
    const tournament *event; /* likewise. NULL also while it is at rest in the store */
} chat_subject;

/* By the id of any of its public feeds. */
cc_status chat_subject_find(const api_services *services, const char *watch_id, chat_subject *out,
                            cc_error *err);
/* `source`, which is that id's feed, with its chat if it can have one. */
feed *chat_subject_feed(const api_services *services, const char *watch_id, feed *source);
