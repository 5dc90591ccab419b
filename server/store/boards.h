/* Leaderboards, in the forms of docs/api.md. Each reads `offset` and `limit`, and `player_id` as
 * the one whose own row is wanted, who may be nobody. */
#pragma once

#include "server/store/queries.h"

json_query query_cave_board; /* key, level, measure */
json_query query_speedruns;  /* key, level */
json_query query_ratings;
