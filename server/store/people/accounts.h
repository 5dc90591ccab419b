/* Players who have claimed their name, and the devices that they are signed in on. */
#pragma once

#include "server/base/player.h"
#include "server/store/database.h"

enum { ACCOUNT_LIMIT = 250000, DEVICE_LIMIT = 30, DEVICE_LABEL_LIMIT = 40 };

/* For SQL: JSON's true or false, given an expression for a player's id. */
#define IS_GUEST_JSON(id)                                                                          \
    "json(iif(EXISTS (SELECT 1 FROM accounts a WHERE a.player_id = " id "), 'false', 'true'))"

extern const char ACCOUNTS_MIGRATION[];

typedef struct {
    char token_hash[SHA256_HEX_SIZE];
    char label[TEXT_SIZE(DEVICE_LABEL_LIMIT)];
} device;

/* CC_CONFLICT if the player has an account already, or the name is another's. */
cc_status account_create(database *db, const player *who, const char *password_hash, cc_error *err);

typedef enum { ACCOUNT_PASSWORD, ACCOUNT_RECOVERY_CODE } account_secret;

/* Both fail with CC_NOT_FOUND for a guest. */
cc_status account_read_hash(database *db, const char *player_id, account_secret which,
                            cc_buffer *out, cc_error *err);
cc_status account_write_hash(database *db, const char *player_id, account_secret which,
                             const char *hash, cc_error *err);

/* At DEVICE_LIMIT, the one that was last seen longest ago is signed out. */
cc_status account_add_device(database *db, const char *player_id, const device *added,
                             cc_error *err);
/* By the id that account_list_devices gives. */
cc_status account_remove_device(database *db, const char *player_id, const char *device_id,
                                cc_error *err);
cc_status account_remove_other_devices(database *db, const char *player_id, const char *kept_hash,
                                       cc_error *err);
cc_status account_list_devices(database *db, const char *player_id, const char *current_hash,
                               cJSON *items, cc_error *err);
/* Whether its `seen_at` is over an hour old, and bringing that up to date. */
cc_status device_is_unseen(database *db, const char *token_hash, bool *out, cc_error *err);
cc_status device_mark_seen(database *db, const char *token_hash, cc_error *err);

/* An account as people/accounts.h keeps it: {id, hash, name, keys}, where `keys` has all that it is
 * found by. *out stays NULL for a guest. */
cc_status account_read(database *db, const char *player_id, cJSON **out, cc_error *err);
/* Appends some of those whose ids come after this one, in order. */
cc_status accounts_read_after(database *db, const char *player_id, cJSON *rows, cc_error *err);
