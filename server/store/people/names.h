/* Players' names. Whether one is free is decided here, in the transaction that takes it. */
#pragma once

#include "server/base/player.h"
#include "server/store/database.h"

#define NAME_IS_CLAIMED_MESSAGE "that name, or one that reads like it, has been claimed"

extern const char CHOSEN_NAMES_MIGRATION[], NAME_KEYS_MIGRATION[];

/* Adds the player, or changes their name unless they have chosen one. A name that another has
 * claimed is stored with a number. */
cc_status names_save_used(database *db, const player *who, cc_error *err);
/* CC_CONFLICT if another has claimed it. If `who` has an account, guests who had such a name get a
 * number after it, and their `lost_name` says why. */
cc_status names_save_chosen(database *db, const player *who, cc_error *err);
/* Reads a stored player's hash and name, by their id. CC_NOT_FOUND if there is none. */
cc_status names_read_player(database *db, player *who, cc_error *err);
/* Puts their name in place of whatever they went by in their stored matches and replays. */
cc_status names_replace_in_matches(database *db, const player *who, cc_error *err);

extern const char NAME_KEYS_VERSION_MIGRATION[];
/* Works the stored keys out again if another version made them, or their owners could not sign in.
 */
cc_status names_renew_keys(database *db, cc_error *err);
