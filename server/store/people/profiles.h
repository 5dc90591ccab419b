/* What anyone may know of a player, in the forms of docs/reference/api.md. All of it follows from
 * stored matches, and a tournament's game is none until its delay is over. */
#pragma once

#include "server/store/queries.h"

/* CC_NOT_FOUND unless they have a name here. The stand-in for deleted players is nobody. */
cc_status profile_require(database *db, const char *player_id, cc_error *err);
/* `reader_id` may be empty. The caller frees *out, even on failure. */
cc_status profile_read(database *db, const char *player_id, const char *reader_id, cJSON **out,
                       cc_error *err);
json_query query_player_records;      /* player_id, offset, limit */
json_query query_player_first_clears; /* likewise */
/* {"player", "name"} of whoever published that cave, while it is on offer. */
cc_status profile_read_author(database *db, int64_t number, cJSON **out, cc_error *err);
