#include <string.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/room/modes/expedition.h"
#include "server/store/boards/boards.h"
#include "server/store/boards/ratings.h"

static cc_status read_board_terms(const api_call *call, query_terms *terms, cc_error *err) {
    const char *named = api_query_text(call, "player");
    cc_status status = api_read_terms(call, terms, err);
    text_copy(terms->player_id, sizeof terms->player_id, *named ? named : call->who.id);
    return status;
}

cc_status get_cave_board(api_call *call, cc_error *err) {
    const char *by = api_query_text(call, "by");
    query_terms terms;
    int programs = 0;
    if (read_board_terms(call, &terms, err) ||
        api_query_int(call, "programs", 0, 1, &programs, err))
        return CC_INVALID;
    terms.measure = strcmp(by, "time") == 0 ? "time" : "score";
    if (*by && strcmp(by, terms.measure) != 0)
        return cc_fail(err, CC_INVALID, "\"by\" must be score or time");
    if (strlen(call->parameters[0]) != sizeof terms.key - 1)
        return cc_fail(err, CC_NOT_FOUND, "that is not the key of a cave");
    api_name_cave(call, &terms);
    return api_ask_query(call, programs ? query_programs_in_cave : query_cave_board, &terms, err);
}

static cc_status ask_about_set(api_call *call, json_query *query, cc_error *err) {
    const catalog_set *set;
    query_terms terms;
    cc_status status = read_board_terms(call, &terms, err);
    if (!status)
        status = catalog_require(call->services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.key, set->key, sizeof terms.key);
    return api_ask_query(call, query, &terms, err);
}

cc_status get_speedruns(api_call *call, cc_error *err) {
    return ask_about_set(call, query_speedruns, err);
}

cc_status get_totals(api_call *call, cc_error *err) {
    return ask_about_set(call, query_totals, err);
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

cc_status get_programs(api_call *call, cc_error *err) {
    query_terms terms;
    cc_status status = read_board_terms(call, &terms, err);
    return status ? status : api_ask_query(call, query_programs, &terms, err);
}

/* A board is reached through its set, so one whose cave or set has since changed is left out. */
static bool is_on_offer(const catalog *sets, const cJSON *board) {
    const char *id = "", *key = "";
    int number = 0;
    json_string(board, "set", &id, NULL);
    json_string(board, "key", &key, NULL);
    json_int(board, "number", 1, INT32_MAX, &number, NULL);
    const catalog_set *set = catalog_find(sets, id);
    return set && number <= set->cave_count &&
           strcmp(number ? set->outlines[number - 1].key : set->key, key) == 0;
}

static cc_status keep_those_on_offer(api_call *call, cc_error *err) {
    (void)err;
    for (cJSON *list = call->answer->child; list; list = list->next) {
        for (cJSON *board = list->child, *next; board; board = next) {
            next = board->next;
            if (!is_on_offer(call->services->catalog, board))
                cJSON_Delete(cJSON_DetachItemViaPointer(list, board));
        }
    }
    return CC_OK;
}

static cc_status read_active_boards(database *db, api_call *call, cc_error *err) {
    return query_active_boards(db, &call->answer, err);
}

cc_status get_active_boards(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_active_boards, keep_those_on_offer);
}
