/* A season's points table, from the ranks in its events. The rules are in
 * docs/reference/tournaments.md. */
#pragma once

#include <stdbool.h>

/* A player has at most one in each event. */
typedef struct {
    int player, event, rank;
    bool counted; /* set by cc_season_table */
} cc_season_result;

typedef struct {
    int player, rank, points, wins;
    int played;
    const cc_season_result *results; /* `played` of them, best first */
} cc_season_row;

/* At least 1, and never more for a worse rank. */
int cc_season_points(int rank);
/* Each player's `best` best results count, or all if it is 0. Sorts `results`, fills one of `rows`
 * for each player, best first, and returns how many. */
int cc_season_table(cc_season_result *results, int count, int best, cc_season_row *rows);
