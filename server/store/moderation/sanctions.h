/* What moderators have done to players, short of a ban, and what they may know of one. */
#pragma once

#include "server/base/player.h"
#include "server/store/database.h"

extern const char SANCTIONS_MIGRATION[];

/* Times are seconds since 1970; one in the past means none. */
typedef struct {
    char player_id[PLAYER_ID_SIZE]; /* first, for a key_tree */
    int64_t muted_until, name_held_until;
    char held_name[TEXT_SIZE(PLAYER_NAME_LIMIT)];
} sanction;

cc_status sanction_save_mute(database *db, const char *player_id, int64_t until, cc_error *err);
cc_status sanction_save_name(database *db, const char *player_id, const char *name, int64_t until,
                             cc_error *err);
/* Appends {"player", "muted_until", "name_held_until", "held_name"} for each that is in force. */
cc_status sanctions_read(database *db, cJSON *array, cc_error *err);

/* Marks the account's present recovery code as one that a moderator has seen. */
cc_status recovery_code_mark_seen(database *db, const char *player_id, cc_error *err);
/* Before the account gets a role: ends its code, if it is still that one. */
cc_status recovery_code_end_if_seen(database *db, const char *player_id, cc_error *err);

/* A player as moderators see them; see docs/reference/api.md. Any id has one. */
cc_status sanctions_read_player(database *db, const char *player_id, cJSON **out, cc_error *err);
/* Appends {"player", "name", "guest"} for at most `limit` players with `text` in their name, or
 * with that id; the closest first. With no text, those who are muted, renamed or without results.
 */
cc_status players_search(database *db, const char *text, int limit, cJSON *array, cc_error *err);
