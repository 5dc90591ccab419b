/* Putting a question to the index's search thread. */
#pragma once

#include "server/api/call.h"

/* Terms that ask nothing, but say who is asking. */
search_terms api_search_terms(const api_call *call);
/* Ends a step with the last, as api_ask_worker does. `work` may call cave_index_ask. */
cc_status api_ask_search_thread(api_call *call, api_step *work, cc_error *err);
