/* The solver's next moves from a game in progress, searched for on a worker's thread. */
#pragma once

#include <cjson/cJSON.h>

#include "core/match/match.h"
#include "server/base/fields.h"
#include "server/base/worker.h"

enum { HINT_STEP_LIMIT = 20, HINT_QUEUE_LIMIT = 8 };

typedef struct {
    int x, y; /* where the miner stands before it */
    cc_direction direction;
    bool grab;
    int wait; /* ticks to stand still first */
} hint_step;

/* With no steps, the solver found no way on. */
typedef struct {
    bool starved; /* it had too little of the processor for that to mean much */
    int step_count;
    hint_step steps[HINT_STEP_LIMIT];
} hint;

extern const stored_field HINT_FIELDS[];

typedef struct hint_search hint_search;
/* Runs on the loop, and the search is then gone. */
typedef void hint_listener(void *context, const hint *found);

/* Copies what it needs of `match`, a solo one. CC_LIMIT if too many searches wait for the thread.
 */
cc_status hint_search_begin(worker *thread, const cc_match *match, hint_listener *listener,
                            void *context, hint_search **out, cc_error *err);
/* The listener will not be called. Accepts NULL. */
void hint_search_cancel(hint_search *self);

/* Whether a miner in this cell has a step still to make. */
bool hint_leads_on_from(const hint *self, int x, int y);
/* The steps, as in docs/reference/protocol.md. The caller frees it. */
cJSON *hint_steps_json(const hint *self);
