/* Changing a player: first in the store, then in the accounts in memory, then in rooms. A step ends
 * by returning one of the api_ functions here. */
#pragma once

#include "server/api/call.h"
#include "server/people/passwords.h"
#include "server/store/people/accounts.h"

/* The state of a call that changes a player. */
typedef struct {
    player who;
    device device; /* the one that asks, or that is being signed in */

    /* For credentials.h. */
    const char *password, *new_password; /* NULL where there is none; borrowed from the body */
    attempt tried;
    cc_buffer old_hash;
    char new_hash[PASSWORD_HASH_SIZE];
    api_step *checked;

    /* For tournament_logs.h. */
    cJSON *tournaments;
    bool renames;
    api_step *rewritten;

    /* For a deletion. */
    cJSON *published;
    bool erased;

    api_store_step *work;
    api_step *then;
    cJSON *stored;
} player_change;

/* Becomes the call's state. NULL if out of memory. */
player_change *player_change_begin(api_call *call, const player *who);
/* `work` changes the store. `then` may be NULL. */
cc_status api_change_player(api_call *call, api_store_step *work, api_step *then);
/* For `work`: replaces the account's recovery code, and adds `recovery_code` to the answer. */
cc_status renew_recovery_code(database *db, api_call *call, cc_error *err);
