/* Naming the keys of a body that mean nothing. Version 1.0 took them without a word, so they are
 * not refused. */
#pragma once

#include "server/api/call.h"

/* Appends {"key", "did_you_mean"} for each key of `body` that is neither a key of `known` nor in
 * `also`, which ends with NULL or is NULL. */
void ignored_keys_find(const cJSON *body, const cJSON *known, const char *const *also, cJSON *out);
/* Adds them to the answer as `ignored`, and in words as `warning`, if there are any. */
void ignored_keys_report(api_call *call, const cJSON *found);
