/* What a ranked game changes besides the list of matches. */
#pragma once

#include "server/store/results.h"

cc_status rankings_update(database *db, const game_result *result, const char *cave_key,
                          int64_t match_id, cc_error *err);
