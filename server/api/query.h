/* For routes whose answer is one of the store's JSON queries. */
#pragma once

#include "server/api/call.h"
#include "server/store/queries.h"

/* Ends a step, as api_ask_store does. Takes over the buffer in `terms`. */
cc_status api_ask_query(api_call *call, json_query *query, const query_terms *terms, cc_error *err);
/* Reads `level`, `offset` and `limit` from the query string. */
cc_status api_read_terms(const api_call *call, query_terms *terms, cc_error *err);
/* Names the cave whose key is the path's first parameter. */
void api_name_cave(const api_call *call, query_terms *terms);
/* Terms that name the caller, who may be nobody. */
query_terms api_caller_terms(const api_call *call);
/* CC_NOT_FOUND if `text` cannot be the id of a match. */
cc_status api_match_id(const char *text, int64_t *out, cc_error *err);
