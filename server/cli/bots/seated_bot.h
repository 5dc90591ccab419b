/* A bot in a seat of a remote room. It knows what any client knows: the feed. */
#pragma once

#include "server/cli/bots/run.h"

typedef struct seated_bot seated_bot;

/* How one game is played. */
typedef struct {
    cc_status (*create)(cc_bot_strength strength, void **out, cc_error *err);
    /* Answers a tick of the bot's own board, with seated_bot_key or seated_bot_send. Ticks that the
     * server made before it had the last answer are skipped, so lag never doubles a move. */
    void (*act)(void *brain, seated_bot *bot, const cc_scene *scene, int actor);
    void (*destroy)(void *brain);
} bot_brain;

extern const bot_brain CAVE_BRAIN, EXPEDITION_BRAIN;

enum { BOT_TOKEN_SIZE = 41 }; /* fill a token with secret_id */

typedef struct {
    const char *room_id, *token, *name;
    const bot_brain *brain;
    /* At each new `room` document, which is borrowed for the call. It may call seated_bot_leave. */
    void (*on_room)(void *context, seated_bot *bot, const cJSON *room);
    /* The server closed the socket, and the bot is gone. If NULL, that fails the run. */
    void (*on_closed)(void *context, int close_code);
    bool survives_drops; /* `on_closed` also gets a lost connection, as code 0 */
    void *context;
} seated_bot_config;

/* Joins, and plays whenever the room's phase is `playing`. NULL if that failed the run. The end of
 * the run makes every bot leave. */
seated_bot *seated_bot_join(bots_run *run, const seated_bot_config *config);
/* Gives up the seat. No handler runs again. Accepts NULL. */
void seated_bot_leave(seated_bot *self);

const bots_options *seated_bot_options(const seated_bot *self);
/* The bot's item in the `seats` of the latest `room` document, or NULL. */
const cJSON *seated_bot_seat(const seated_bot *self);
/* The feed's document on `topic`, for the caller to delete, or NULL. */
cJSON *seated_bot_document(const seated_bot *self, const char *topic);

/* Sends `fields`, which may be NULL and which it deletes, as a message of this type. */
void seated_bot_send(seated_bot *self, const char *type, cJSON *fields);
/* The same with the next `seq` added. */
void seated_bot_send_numbered(seated_bot *self, const char *type, cJSON *fields);
void seated_bot_key(seated_bot *self, const char *key, const char *state);
