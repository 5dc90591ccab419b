/* What a ranked game changes besides the list of matches. */
#pragma once

#include "server/store/results.h"

/* Unlocks `unlocked_cave` for the player. This alone is also earned by an unranked game. */
cc_status rankings_keep_progress(database *db, const game_result *result, cc_error *err);
cc_status rankings_update(database *db, const game_result *result, const char *cave_key,
                          int64_t match_id, cc_error *err);

/* For derived.c. */
cc_status rankings_rebuild_bests(database *db, const char *changed, cc_error *err);
cc_status rankings_rebuild_speedruns(database *db, const char *changed, cc_error *err);

/* Someone who has not raced has the starting rating. */
cc_status rankings_read_rating(database *db, const char *player_id, double *rating, cc_error *err);
/* From 0 to 1: what the first of two players would score against the second, by their ratings. */
cc_status rankings_expected_score(database *db, const char *first_id, const char *second_id,
                                  double *score, cc_error *err);
/* Rates a race of two as if the first had scored `gain` more, and adds `races` to both counts. */
cc_status rankings_revise_race(database *db, const char *first_id, const char *second_id,
                               double gain, int races, cc_error *err);
