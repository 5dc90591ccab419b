#include "server/store/tournaments/trophies.h"

#include "server/api/handlers.h"
#include "server/api/query.h"

cc_status list_player_trophies(api_call *call, cc_error *err) {
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    text_copy(terms.player_id, sizeof terms.player_id, call->parameters[0]);
    return status ? status : api_ask_query(call, query_player_trophies, &terms, err);
}
