/* Writing a finished game, and all that follows from it. */
#pragma once

#include "server/replay/record.h"
#include "server/store/database.h"

/* Stores the match and its replay and, if it is ranked, bests, progress and ratings. */
cc_status result_save(database *db, const game_result *result, int64_t *match_id, cc_error *err);
