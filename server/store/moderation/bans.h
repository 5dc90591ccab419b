/* Players and addresses that are shut out. */
#pragma once

#include "server/store/database.h"

extern const char BANS_MIGRATION[];

/* `kind` is "player" or "address". A second ban of the same target replaces the first. */
cc_status ban_save(database *db, const char *kind, const char *target, const char *note,
                   cc_error *err);
cc_status ban_delete(database *db, const char *target, cc_error *err);
/* Appends {"kind", "target", "name", "note", "banned_at"} for each, newest first. An empty `kind`
 * is both, and a `limit` of -1 is none. */
cc_status bans_read(database *db, const char *kind, int offset, int limit, cJSON *array,
                    cc_error *err);
cc_status bans_count(database *db, const char *kind, int64_t *out, cc_error *err);
