/* The replays of one cave in a file that a player has sent. GDash saves them inside the whole set.
 */
#pragma once

#include "server/replay/import.h"

enum { UPLOAD_REPLAY_LIMIT = 20 };

typedef struct {
    cc_status status;
    cc_error problem;       /* if it failed */
    imported_replay replay; /* if not */
} uploaded_replay;

/* Zeroed, it is empty. */
typedef struct {
    uploaded_replay replays[UPLOAD_REPLAY_LIMIT];
    int count;
} replay_upload;

/* Finds and verifies them. It fails, saying why, unless at least one is good. Free *self anyway. */
cc_status replay_upload_read(replay_upload *self, cc_span file, const cave_ref *cave,
                             cc_error *err);
void replay_upload_free(replay_upload *self);
