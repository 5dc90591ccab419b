/* What the editor's routes share. A draft or a file may be large, so each is read on the editor's
 * thread, into the call's state. */
#pragma once

#include "server/api/call.h"

typedef struct {
    cc_cave cave;
    int level, number, with_source;
    int64_t fingerprint; /* of the solver's win */
} draft_state;

/* Gives the call a draft_state, at level 1. NULL if out of memory. */
draft_state *draft_call_begin(api_call *call);
/* Ends a step, as api_ask_worker does, and gives the call its state if it has none yet. */
cc_status draft_call_work(api_call *call, api_step *work, api_step *then, cc_error *err);

/* Steps for that thread: they read the body, with its draft and its level. */
api_step draft_call_read;
/* Also fails unless the draft can be played. */
api_step draft_call_read_playable;
