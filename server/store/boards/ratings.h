/* Ratings for race and for versus, and their history. A match counts while it is ranked. */
#pragma once

#include "server/base/glicko.h"
#include "server/store/queries.h"
#include "server/store/schema.h"

/* A rest of this long adds as much doubt as one rating period: five days. */
#define RATING_PERIOD_S 432000.0
#define PROVISIONAL_DEVIATION 110

// clang-format off
/* For SQL, of a row `r` of `ratings`: glicko_after_rest, until now. */
#define DEVIATION_NOW(r)                                                                           \
    "min(" IN_SQL(GLICKO_START_DEVIATION) ", sqrt(pow(" r ".deviation, 2) + pow(" r                \
    ".volatility * " IN_SQL(GLICKO_SCALE) ", 2) * max(0, unixepoch() - " r ".rated_at) / "         \
    IN_SQL(RATING_PERIOD_S) "))"
/* Likewise: the arguments of json_object that describe it. */
#define RATING_FIELDS(r)                                                                           \
    "'rating', round(" r ".rating), 'deviation', round(" DEVIATION_NOW(r) "), 'games', " r         \
    ".games, 'provisional', json(iif(" DEVIATION_NOW(r) " > " IN_SQL(PROVISIONAL_DEVIATION)        \
    ", 'true', 'false'))"
/* For SQL: a player's {"race", "versus"}, each null until their first rated game. */
#define RATINGS_JSON(id)                                                                           \
    "json_insert((SELECT json_group_object(r.mode, json_object(" RATING_FIELDS("r") "))"           \
    "  FROM ratings r WHERE r.player_id = " id " AND r.games > 0), '$.race', NULL,"                \
    " '$.versus', NULL)"
// clang-format on

extern const char RATINGS_MIGRATION[];

bool ratings_cover_mode(const char *mode);
/* Someone who has not played has the starting rating. */
cc_status ratings_read(database *db, const char *player_id, const char *mode, double *rating,
                       cc_error *err);
/* player_id. {"player", "ratings", "history"} */
json_query query_rating_history;

/* Rates a ranked match of such a mode, which has just been stored. */
cc_status ratings_add_match(database *db, int64_t match_id, cc_error *err);
/* These two go on as ratings_recompute. The first is for derived.h. */
cc_status ratings_rebuild(database *db, const char *changed, cc_error *err);
/* Rates a match of two as if its first seat had scored 1, 0.5 or 0. */
cc_status ratings_award(database *db, int64_t match_id, double first_score, cc_error *err);

/* Rates again, oldest first, the matches that have changed and all that follow from them. It stops
 * after a bounded amount of work, and the rest stays on record for the next call. */
cc_status ratings_recompute(database *db, cc_error *err);
cc_status ratings_need_recomputing(database *db, bool *out, cc_error *err);
