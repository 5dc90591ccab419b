/* Tournaments are stored as their logs, each entry with a checksum. A finished game's match file
 * lies beside its entry, and joins the server's matches only when it is released. The table
 * `tournaments` says how long each log is, so that no entry can go missing unnoticed. */
#pragma once

#include "server/base/erasure.h"
#include "server/store/database.h"

enum { TOURNAMENT_LIMIT = 200 };

extern const char TOURNAMENT_SCHEMA[], TOURNAMENT_INDEX_MIGRATION[];

typedef struct {
    int seq; /* from 1 */
    const char *entry;
    const char *file; /* may be empty */
    int64_t clock_ms; /* the machine's monotonic clock when it was made; -1 if that is unknown */
} stored_entry;

/* The first entry makes the tournament. Saving the same entry again does nothing, and another in
 * its place fails. CC_NOT_FOUND once the tournament has been deleted. */
cc_status tournament_save_entry(database *db, const char *id, stored_entry line, cc_error *err);
/* Notes that the first `count` entries are public. Their games join the matches and the ratings,
 * and their rulings revise those, each only once. */
cc_status tournament_release(database *db, const char *id, int count, cc_error *err);
/* Keeps `summary` for as long as the log has `count` entries. A migration that changes what a
 * summary holds must clear them. */
cc_status tournament_save_summary(database *db, const char *id, int count, const char *summary,
                                  cc_error *err);
/* `outcome` is from ledger_outcome_json, of the first `count` entries. */
cc_status tournament_save_outcome(database *db, const char *id, int count, const char *outcome,
                                  cc_error *err);
cc_status tournament_delete(database *db, const char *id, cc_error *err);
/* The same, but its trophies and its points stay. */
cc_status tournament_clear_away(database *db, const char *id, cc_error *err);

/* Appends {"id", "summary"} for each, oldest first. The summary is text, and may be absent. */
cc_status tournaments_list(database *db, cJSON *out, cc_error *err);

typedef struct {
    int count, released;
} log_marks;

cc_status tournament_read_marks(database *db, const char *id, log_marks *out, cc_error *err);

typedef struct {
    int first, end; /* counted from 0 */
    bool with_files;
    /* It takes over `entry`, which is `line.entry` parsed. A failure stops the reading. */
    cc_status (*on_entry)(void *context, cJSON *entry, stored_entry line, cc_error *err);
    void *context;
} log_reader;

/* An entry that is missing or altered, or that `on_entry` refuses, is reported as damage. */
cc_status tournament_read_log(database *db, const char *id, log_reader reader, cc_error *err);
/* Leaves *match_id as it is if the game has not been released. */
cc_status tournament_read_match_id(database *db, const char *id, int game, int64_t *match_id,
                                   cc_error *err);
/* The same, and also if a moderator has voided it. */
cc_status tournament_read_unvoided_match_id(database *db, const char *id, int game,
                                            int64_t *match_id, cc_error *err);

/* Appends {"id", "aliases"} for each whose log has the player's id. See erasure.h for `aliases`. */
cc_status tournaments_find_player(database *db, const char *player_id, cJSON *out, cc_error *err);
/* Appends {"id", "caves"} for each that has pinned a cave which the player published. */
cc_status tournaments_find_caves_by(database *db, const char *player_id, cJSON *out, cc_error *err);
/* Rewrites the log and its games without the player, so that they still agree with each other. */
cc_status tournament_erase_player(database *db, const char *id, erasure gone, cc_error *err);
