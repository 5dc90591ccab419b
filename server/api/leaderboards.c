#include <string.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/room/modes/expedition.h"
#include "server/store/boards.h"
#include "server/store/ratings.h"

static cc_status read_board_terms(const api_call *call, query_terms *terms, cc_error *err) {
    const char *named = api_query_text(call, "player");
    cc_status status = api_read_terms(call, terms, err);
    text_copy(terms->player_id, sizeof terms->player_id, *named ? named : call->who.id);
    return status;
}

cc_status get_cave_board(api_call *call, cc_error *err) {
    const char *by = api_query_text(call, "by");
    query_terms terms;
    if (read_board_terms(call, &terms, err))
        return CC_INVALID;
    terms.measure = strcmp(by, "time") == 0 ? "time" : "score";
    if (*by && strcmp(by, terms.measure) != 0)
        return cc_fail(err, CC_INVALID, "\"by\" must be score or time");
    if (strlen(call->parameters[0]) != sizeof terms.key - 1)
        return cc_fail(err, CC_NOT_FOUND, "that is not the key of a cave");
    text_copy(terms.key, sizeof terms.key, call->parameters[0]);
    return api_ask_query(call, query_cave_board, &terms, err);
}

cc_status get_speedruns(api_call *call, cc_error *err) {
    const catalog_set *set;
    query_terms terms;
    cc_status status = read_board_terms(call, &terms, err);
    if (!status)
        status = catalog_require(call->services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.key, set->key, sizeof terms.key);
    return api_ask_query(call, query_speedruns, &terms, err);
}

cc_status get_expeditions(api_call *call, cc_error *err) {
    query_terms terms;
    if (read_board_terms(call, &terms, err))
        return CC_INVALID;
    text_copy(terms.key, sizeof terms.key, EXPEDITION_SPEEDRUN_KEY);
    return api_ask_query(call, query_speedruns, &terms, err);
}

cc_status get_ratings(api_call *call, cc_error *err) {
    query_terms terms;
    const char *mode = api_query_text(call, "mode");
    if (read_board_terms(call, &terms, err))
        return CC_INVALID;
    terms.measure = *mode ? mode : "race";
    if (!ratings_cover_mode(terms.measure))
        return cc_fail(err, CC_INVALID, "\"mode\" must be race or versus");
    return api_ask_query(call, query_ratings, &terms, err);
}

cc_status get_rating_history(api_call *call, cc_error *err) {
    query_terms terms = {0};
    if (strlen(call->parameters[0]) == PLAYER_ID_SIZE - 1)
        text_copy(terms.player_id, sizeof terms.player_id, call->parameters[0]);
    return api_ask_query(call, query_rating_history, &terms, err);
}
