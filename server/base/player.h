/* Who someone is: the hash of their secret token, and the nickname they chose. */
#pragma once

#include <stdbool.h>

#include "server/base/secret.h"
#include "server/base/text.h"

enum { PLAYER_NAME_LIMIT = 20, PLAYER_ID_SIZE = 17, PLAYER_MINER_SIZE = 17 };

/* The server's own bots are in the order of cc_bot_strength. */
typedef enum {
    NO_BOT,
    BOT_EASY,
    BOT_MEDIUM,
    BOT_HARD,
    BOT_REMOTE, /* a program that joined as one */
    BOT_REPLAY, /* a recording */
} bot_kind;

/* It holds no pointers, so it can be stored and sent as it is. */
typedef struct {
    char hash[SHA256_HEX_SIZE]; /* empty for the server's own bots */
    char id[PLAYER_ID_SIZE];    /* public: the start of the hash */
    char name[TEXT_SIZE(PLAYER_NAME_LIMIT)];
    bot_kind bot;
    char miner[PLAYER_MINER_SIZE]; /* the figure that they chose; empty for the usual one */
} player;

/* Leaves the name empty. `token` may be NULL, which fails. */
cc_status player_from_token(const char *token, player *out, cc_error *err);
cc_status player_set_name(player *self, const char *name, cc_error *err);
/* An id as someone typed it. */
cc_status player_id_parse(const char *text, char out[PLAYER_ID_SIZE], cc_error *err);
/* Any short word will do: clients have the art, and draw the usual miner for one they lack. */
cc_status player_set_miner(player *self, const char *miner, cc_error *err);
bool player_is(const player *self, const player *other);
/* Whether the server itself plays for them. */
bool player_is_own_bot(const player *self);

/* As in the protocol; NULL for NO_BOT. */
const char *bot_kind_name(bot_kind kind);
/* NO_BOT for NULL and for any other name. */
bot_kind bot_kind_named(const char *name);
