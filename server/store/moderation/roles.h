/* The roles that the host has granted. */
#pragma once

#include "server/store/database.h"

extern const char ROLES_MIGRATION[];

/* `tournament` is empty for a role over the whole server. Granting one twice changes nothing. */
cc_status role_save(database *db, const char *player_id, const char *role, const char *tournament,
                    cc_error *err);
/* An organiser of the whole server loses their tournaments too. */
cc_status role_delete(database *db, const char *player_id, const char *role, const char *tournament,
                      cc_error *err);
/* Gives a new tournament to the organiser who is the `actor` of its `create` entry, if any. */
cc_status roles_save_creator(database *db, const char *tournament, const char *entry,
                             cc_error *err);
/* Appends {"player", "name", "role", "tournament", "granted_at"} for each, newest first. A `limit`
 * of -1 is none. */
cc_status roles_read(database *db, int offset, int limit, cJSON *array, cc_error *err);
