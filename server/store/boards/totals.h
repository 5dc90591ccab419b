/* Each player's best total for a set that they played through: the scores of its won caves. Lost
 * attempts add nothing, or a set with lives to spare could be milked without end. */
#pragma once

#include "server/replay/record.h"
#include "server/store/moderation/voids.h"

extern const char TOTALS_MIGRATION[];

/* Conditions in SQL, on a run's id. */
#define SET_RUN_HAS_VOIDED_GAME(run_id)                                                            \
    "EXISTS (SELECT 1 FROM matches part WHERE part.run_id = " run_id                               \
    " AND " IS_VOIDED("part.id") ")"
#define TOTALS_NEED(run_id)                                                                        \
    "(EXISTS (SELECT 1 FROM totals WHERE totals.run_id = " run_id                                  \
    ") OR " SET_RUN_HAS_VOIDED_GAME(run_id) ")"

/* For a ranked match that has been stored. */
cc_status totals_add_match(database *db, const game_result *result, int64_t match_id,
                           cc_error *err);
cc_status totals_rebuild(database *db, const char *changed, cc_error *err);
