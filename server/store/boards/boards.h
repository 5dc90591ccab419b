/* Leaderboards, in the forms of docs/reference/api.md. Each reads `offset` and `limit`, and
 * `player_id` as the one whose own row is wanted, who may be nobody. */
#pragma once

#include "server/store/queries.h"

json_query query_cave_board; /* key, is_delisted, level, measure */
json_query query_speedruns;  /* key, level */
json_query query_ratings;
json_query query_totals;           /* key, level */
json_query query_programs_in_cave; /* as query_cave_board */
json_query query_programs;

/* The boards of caves and sets that changed last, which therefore have entries. */
cc_status query_active_boards(database *db, cJSON **out, cc_error *err);
