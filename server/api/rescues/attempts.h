/* One stored attempt at "Could you have saved it?", for the routes that show it. */
#pragma once

#include "server/api/call.h"

/* The call's state begins with one. */
typedef struct {
    int64_t match_id;
    char player_id[API_PARAMETER_SIZE];
    cJSON *row;
    match_file file;
    cc_buffer feed;
    api_step *work;
} wanted_attempt;

/* Reads `row` and `file` by the two ids. */
api_store_step attempt_read;
/* Makes `feed`. */
api_step attempt_export;
/* Ends a step: runs `work` off the loop, where a long game holds up only other long ones. */
cc_status attempt_ask_export(api_call *call, api_step *work, api_step *then, cc_error *err);
void attempt_release(void *state);

/* For post_cue, with a `rescue` in the body. It is in on_air.c. */
cc_status rescue_cue(api_call *call, int game, const char *player_id, cc_error *err);
