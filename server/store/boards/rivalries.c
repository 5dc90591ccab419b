#include "server/store/boards/rivalries.h"

// clang-format off
/* A pair has one row, under the lesser id. This is the rank of that player less the other's. */
#define GAP(row) "iif(" row ".player_id < o.player_id, " row ".rank - o.rank, o.rank - " row ".rank)"

/* Counts the seat `row` against each other seat `o` of its match, once for a `sign` of 1, or takes
 * that back for -1. A deleted player's seats stay in the history, but make no pair. */
#define COUNT(row, sign, from, condition)                                                          \
    "INSERT INTO rivalries SELECT min(" row ".player_id, o.player_id),"                            \
    "  max(" row ".player_id, o.player_id), o.mode, " sign " * (" GAP(row) " < 0),"                \
    "  " sign " * (" GAP(row) " = 0), " sign " * (" GAP(row) " > 0)"                               \
    " FROM " from " rating_history o WHERE " row ".match_id > 0 AND " row ".counted"               \
    "  AND o.match_id = " row ".match_id AND o.counted AND o.player_id " condition " "             \
    row ".player_id AND EXISTS (SELECT 1 FROM players WHERE id = o.player_id)"                     \
    "  AND EXISTS (SELECT 1 FROM players WHERE id = " row ".player_id)"                            \
    " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws,"      \
    "  losses = losses + excluded.losses;"

const char RIVALRIES_MIGRATION[] =
    "CREATE TABLE rivalries (player_id TEXT NOT NULL, rival_id TEXT NOT NULL, mode TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,"
    "  PRIMARY KEY (player_id, rival_id, mode)) WITHOUT ROWID;"
    "CREATE INDEX rivalries_by_rival ON rivalries (rival_id);"
    COUNT("h", "1", "rating_history h,", ">")
    "CREATE TRIGGER rivalry_counted AFTER INSERT ON rating_history BEGIN "
    COUNT("new", "1", "", "!=") " END;"
    "CREATE TRIGGER rivalry_revised AFTER UPDATE OF rank, counted ON rating_history BEGIN "
    COUNT("old", "-1", "", "!=") COUNT("new", "1", "", "!=") " END;";
// clang-format on
