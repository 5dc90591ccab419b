/* Reading results, in the forms of docs/reference/api.md. */
#pragma once

#include "server/base/player.h"
#include "server/replay/match_file.h"
#include "server/store/database.h"

enum { QUERY_WORD_SIZE = 33 };

/* What a query asks for. Each reads only the fields that its comment names. */
typedef struct {
    int64_t match_id;
    char player_id[QUERY_WORD_SIZE], mode[QUERY_WORD_SIZE]; /* empty for any */
    char key[CAVE_KEY_SIZE], set_id[SET_ID_SIZE];
    const char *measure; /* "score" or "time" */
    int level, offset, limit;
    bool is_delisted;    /* `key` is of a cave that no set holds now */
    cc_buffer cave_keys; /* those of a set's caves, as a JSON array */
} query_terms;

/* The caller frees *out, even on failure. */
typedef cc_status json_query(database *db, const query_terms *terms, cJSON **out, cc_error *err);

json_query query_matches;    /* key or player_id, mode, limit; match_id as "before" (0: newest) */
json_query query_match;      /* match_id, and player_id as the reader */
json_query query_player;     /* player_id */
json_query query_player_set; /* player_id, set_id, key, level, cave_keys */

/* The latest match on that cave which is open to all. Leaves *match_id as it is if there is none.
 */
cc_status query_public_match_on(database *db, const char *cave_key, int64_t *match_id,
                                cc_error *err);
/* The key under which to read a cave's results. A withdrawn cave's are as private as its games, so
 * for one of those it is empty, and finds none. Reads `key` and `is_delisted`. */
cc_status query_public_key(database *db, const query_terms *terms, const char **out, cc_error *err);
/* Appends the match file. CC_NOT_FOUND unless the match exists and is open to this player, whose id
 * may be empty. */
cc_status query_replay(database *db, int64_t match_id, const char *reader_id, cc_buffer *out,
                       cc_error *err);
/* The same, parsed. Release *out with match_file_free. */
cc_status query_match_file(database *db, int64_t match_id, const char *reader_id, match_file *out,
                           cc_error *err);
