/* Caves that players have published. Every version is kept. */
#pragma once

#include "server/base/player.h"
#include "server/store/queries.h"

extern const char PUBLISHED_MIGRATION[];

/* An SQL condition: the cave at this set and number was published, and has been taken down. */
#define ON_REMOVED_CAVE(set_id, number)                                                            \
    "(" set_id " IS '" COMMUNITY_SET_ID "' AND"                                                    \
    " EXISTS (SELECT 1 FROM published p WHERE p.number = " number " AND p.removed))"

// clang-format off
/* Likewise, of a row `m` of matches. A match holds its cave, so one on a draft or on a removed cave
 * is for its own players alone. A tournament's games stay public, or an author could blank out its
 * record. */
#define MATCH_IS_PUBLIC                                                                            \
    "(m.set_id IS NOT '" DRAFT_SET_ID "' AND (NOT " ON_REMOVED_CAVE("m.set_id", "m.cave_number")   \
    " OR EXISTS (SELECT 1 FROM tournament_log WHERE match_id = m.id)))"
/* Its cave, or null unless it is public. */
#define PUBLIC_CAVE_JSON                                                                           \
    "iif(" MATCH_IS_PUBLIC ", json_object('set', m.set_id, 'set_name', m.set_name,"                \
    " 'number', m.cave_number, 'name', m.cave_name, 'key', m.cave_key), NULL)"
// clang-format on

typedef struct {
    const player *author;
    const char *name, *bdcff;
    int limit;   /* per author */
    int number;  /* of the cave that this replaces, or 0; then set to its number */
    int version; /* is set */
} publication;

cc_status published_add(database *db, publication *cave, cc_error *err);
/* With a NULL `author_id`, anyone's. */
cc_status published_remove(database *db, int number, const char *author_id, cc_error *err);
/* The first cave on offer after number *number. Sets *number to 0 if there is none. */
cc_status published_next(database *db, int *number, cc_buffer *bdcff, cc_error *err);
json_query query_published; /* player_id, and limit as the most that an author may have */
/* Leaves it empty if there is no such cave. */
cc_status published_read_author(database *db, int number, char author_id[PLAYER_ID_SIZE],
                                cc_error *err);
