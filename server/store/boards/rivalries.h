/* The score between each two people who have met in a rated game. Triggers keep it in step with
 * `rating_history`, so it follows voids and referees' rulings, and outlasts pruning. */
#pragma once

extern const char RIVALRIES_MIGRATION[];

// clang-format off
/* For SQL: {"race", "versus"}, each null or the {"wins", "draws", "losses"} of `own`. */
#define SCORE_BETWEEN_JSON(own, other)                                                             \
    "json_insert((SELECT json_group_object(mode, json_object("                                     \
    "   'wins', iif(player_id = " own ", wins, losses), 'draws', draws,"                           \
    "   'losses', iif(player_id = " own ", losses, wins)))"                                        \
    "  FROM rivalries WHERE player_id = min(" own ", " other ")"                                   \
    "  AND rival_id = max(" own ", " other ") AND wins + draws + losses > 0),"                     \
    " '$.race', NULL, '$.versus', NULL)"
// clang-format on
