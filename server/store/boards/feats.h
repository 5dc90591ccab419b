/* New records and first clears that have yet to be told to the host's webhooks. A feat is stored
 * with its match and deleted before it is told, so a restart neither loses nor repeats one. */
#pragma once

#include "server/replay/record.h"
#include "server/store/database.h"

extern const char FEATS_MIGRATION[];

/* For a ranked match, once its clears are counted and before its bests are kept. */
cc_status feats_add_match(database *db, const game_result *result, int64_t match_id, cc_error *err);

cc_status feats_count(database *db, int64_t *out, cc_error *err);
/* Takes the oldest feat of the player who has fewest, so that one with many crowds out nobody. It
 * is {measure, player, cave, level, match, time_ms, score, previous}, which the caller frees,
 * or NULL if none is left that may be told. With `others`, all the rest are counted and deleted. */
cc_status feats_take(database *db, cJSON **out, int64_t *others, cc_error *err);
