/* The accounts, in memory, so that the loop can tell at once whose a token or a name is. It holds
 * nothing for a guest. The store comes first, and accounts_put follows each change there. The
 * functions that only read accept NULL, as a server without accounts. */
#pragma once

#include "server/base/player.h"
#include "server/store/store.h"

#define SIGNED_OUT_MESSAGE "this device has been signed out; sign in again"

enum { DEVICE_TOKEN_SIZE = 51 };

typedef struct accounts accounts;

/* NULL if out of memory. */
accounts *accounts_create(void);
void accounts_destroy(accounts *self);
/* Reads them all. Blocks. */
cc_status accounts_restore(accounts *self, store *from, cc_error *err);
/* CC_IO until that has succeeded. */
cc_status accounts_check_restored(const accounts *self, cc_error *err);
/* `stored` is from account_read; NULL if the player has no account now. */
cc_status accounts_put(accounts *self, const char *player_id, const cJSON *stored, cc_error *err);
int accounts_count(const accounts *self);
/* Changes with every accounts_put, and is never 0. */
int64_t accounts_version(const accounts *self);

bool accounts_has(const accounts *self, const char *player_id);
/* These three are NULL if there is none, and last until the next accounts_put. */
const player *accounts_find(const accounts *self, const char *player_id);
const player *accounts_find_named(const accounts *self, const char *name); /* or one like it */
const player *accounts_find_device(const accounts *self, const char *token_hash);

/* A token for a device that signs in. Its form shows that, so it never passes for a guest's. */
void accounts_issue_token(char token[DEVICE_TOKEN_SIZE]);
/* The player whose token this is: an account, with its name, or else a guest, without one. Fails
 * with CC_FORBIDDEN for what is no token, and CC_UNAUTHORISED for one that was signed out. */
cc_status accounts_identify(const accounts *self, const char *token, player *out, cc_error *err);

/* The two halves of accounts_identify, for a relay and its origin. */
cc_status accounts_digest_token(const char *token, token_digest *out, cc_error *err);
cc_status accounts_identify_digest(const accounts *self, const token_digest *digest, player *out,
                                   cc_error *err);

/* Both give an account its own name. For a guest whose name is claimed, the first fails with
 * CC_CONFLICT, and the second puts a number after it. */
cc_status accounts_check_name(const accounts *self, player *who, cc_error *err);
void accounts_fit_name(const accounts *self, player *who);
