/* Who someone is: the hash of their secret token, and the nickname they chose. */
#pragma once

#include <stdbool.h>

#include "server/base/secret.h"
#include "server/base/text.h"

enum { PLAYER_NAME_LIMIT = 20, PLAYER_ID_SIZE = 17 };

typedef struct {
    char hash[SHA256_HEX_SIZE]; /* empty for the server's own bots */
    char id[PLAYER_ID_SIZE];    /* public: the start of the hash */
    char name[TEXT_SIZE(PLAYER_NAME_LIMIT)];
    const char *bot; /* NULL for a person; else a static strength name or "remote" */
} player;

/* Leaves the name empty. `token` may be NULL, which fails. */
cc_status player_from_token(const char *token, player *out, cc_error *err);
cc_status player_set_name(player *self, const char *name, cc_error *err);
bool player_is(const player *self, const player *other);
