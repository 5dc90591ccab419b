#pragma once

#include "server/api/call.h"

/* The cave whose set id and number are the call's first two parameters. It may miss. */
cc_status api_find_cave(const api_call *call, cave_ref *out, cc_error *err);

typedef struct {
    cave_copy cave; /* with its file's replays */
    bool is_listed; /* or else it is from a past day, or known only from a stored match */
    search_terms terms;
    cave_index *index;
    api_step *then;
    int level;
} keyed_cave;

/* Ends a step. `then` runs with a keyed_cave as the call's state: the one whose key is the first
 * parameter, at the query's `level`, and as it is in the query's `set` if that holds it. */
cc_status api_find_cave_by_key(api_call *call, api_step *then, cc_error *err);
