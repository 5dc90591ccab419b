/* Tournaments are stored as their logs. A finished game's match file lies beside its entry, and
 * joins the server's matches only when it is released. */
#pragma once

#include "server/store/database.h"

extern const char TOURNAMENT_SCHEMA[];

/* `seq` counts from 1, and `file` may be empty. Does nothing if that entry is there already. */
cc_status tournament_save_entry(database *db, const char *id, int seq, const char *entry,
                                const char *file, cc_error *err);
/* Adds the games among the first `count` entries to the matches and the ratings, each only once. */
cc_status tournament_release_games(database *db, const char *id, int count, cc_error *err);
cc_status tournament_delete(database *db, const char *id, cc_error *err);

/* `log` is an array of entries, which it may empty. */
typedef void tournament_reader(void *context, const char *id, cJSON *log);
/* Reads every tournament, oldest first. */
cc_status tournaments_load(database *db, tournament_reader *each, void *context, cc_error *err);
/* Appends the first `count` entries as a JSON array, with their files and without `hashes` or
 * `pinned`. */
cc_status tournament_read_log(database *db, const char *id, int count, cc_buffer *out,
                              cc_error *err);
/* Leaves *match_id as it is if the game has not been released. */
cc_status tournament_read_match_id(database *db, const char *id, int game, int64_t *match_id,
                                   cc_error *err);
/* Someone who has not raced has the starting rating. */
cc_status tournament_read_rating(database *db, const char *player_id, double *rating,
                                 cc_error *err);
