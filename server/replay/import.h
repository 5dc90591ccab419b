/* Turning a cave file's [replay], as GDash saves it, into a match. */
#pragma once

#include "server/replay/match_file.h"

enum {
    IMPORT_DATE_LIMIT = 32, /* letters */
    IMPORT_COMMENT_LIMIT = 200,
    /* Ticks times cells: an hour of 53 ms ticks in a cave of 40 by 22. */
    IMPORT_WORK_LIMIT = 60 * 1000 * 1000,
};

/* Release it with match_file_free on its `file`. */
typedef struct {
    match_file file;
    char fingerprint[SHA256_HEX_SIZE]; /* of the level, the seed and the moves that were used */
    char date[TEXT_SIZE(IMPORT_DATE_LIMIT)]; /* as the file writes it; it may be any text */
    char comment[TEXT_SIZE(IMPORT_COMMENT_LIMIT)];
} imported_replay;

/* What playing it would cost at most, in the unit of IMPORT_WORK_LIMIT. */
int64_t replay_import_work(const cc_cave *cave, const cc_cave_replay *replay);
/* Plays `replay` on `cave`, whichever cave it came with. It fails, saying why, unless it gives its
 * recorded result or, if it has none, reaches the exit. *out is then empty. */
cc_status replay_import(const cave_ref *cave, const cc_cave_replay *replay, imported_replay *out,
                        cc_error *err);
