/* Answering a request from the store's threads. */
#pragma once

#include "server/api/api.h"
#include "server/store/queries.h"
#include "server/store/store.h"

/* Answers with the result of `query`, later. Takes over the buffer in `terms`. */
cc_status api_ask(store *from, api_call *call, json_query *query, const query_terms *terms,
                  cc_error *err);
/* Reads `level`, `offset` and `limit` from the query string. */
cc_status api_read_terms(const api_call *call, query_terms *terms, cc_error *err);
/* CC_NOT_FOUND if `text` cannot be the id of a match. */
cc_status api_match_id(const char *text, int64_t *out, cc_error *err);
