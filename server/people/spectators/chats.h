/* All the spectators' chats of one server. Each is made when it is first asked for. */
#pragma once

#include "server/people/spectators/chat.h"
#include "server/store/store.h"

typedef struct spectator_chats spectator_chats;

enum {
    SPECTATOR_CHAT_LIMIT = 8192,
    /* One that nobody watches is forgotten after this long, unless it has rules. */
    SPECTATOR_CHAT_IDLE_MS = 5 * 60 * 1000,
};

/* NULL if out of memory. */
spectator_chats *spectator_chats_create(scheduler *clock, chat_log *log);
/* Accepts NULL. */
void spectator_chats_destroy(spectator_chats *self);
/* Puts the stored rules in force. Blocks. */
cc_status spectator_chats_restore(spectator_chats *self, store *from, cc_error *err);

/* *out is borrowed until the return to the loop. */
cc_status spectator_chats_open(spectator_chats *self, const char *id, spectator_chat **out,
                               cc_error *err);
/* Takes a player's lines out of every chat. */
void spectator_chats_remove_player(spectator_chats *self, const char *player_id);
