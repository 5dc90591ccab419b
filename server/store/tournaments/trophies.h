/* The podiums of tournaments and of seasons, as the public knows them. */
#pragma once

#include "server/store/queries.h"

extern const char TROPHIES_MIGRATION[];

/* Replaces a tournament's trophies with those of `outcome`, from ledger_outcome_json, which its
 * first `count` entries gave. */
cc_status trophies_save(database *db, const char *tournament, int count, const char *outcome,
                        cc_error *err);
cc_status trophies_delete(database *db, const char *tournament, cc_error *err);

json_query query_player_trophies; /* player_id, offset, limit */
