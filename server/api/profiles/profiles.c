/* A player's public profile, and its longer lists. */
#include "server/store/people/profiles.h"

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/number.h"
#include "server/room/whereabouts.h"

static cc_status read_profile(database *db, api_call *call, cc_error *err) {
    return profile_read(db, call->parameters[0], call->who.id, &call->answer, err);
}

static cc_status add_whereabouts(api_call *call, cc_error *err) {
    cJSON *people = cJSON_CreateArray();
    if (!cJSON_AddItemToArray(people, call->answer))
        return cc_out_of_memory(err);
    cc_status status = whereabouts_add(call->services->rooms, people, err);
    cJSON_DetachItemViaPointer(people, call->answer);
    cJSON_Delete(people);
    return status;
}

cc_status get_profile(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_profile, add_whereabouts);
}

cc_status get_whereabouts(api_call *call, cc_error *err) {
    char id[PLAYER_ID_SIZE];
    if (player_id_parse(call->parameters[0], id, NULL))
        return cc_fail(err, CC_NOT_FOUND, "there is no such player");
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "player", id);
    return add_whereabouts(call, err);
}

static cc_status list_of_player(api_call *call, json_query *query, cc_error *err) {
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    text_copy(terms.player_id, sizeof terms.player_id, call->parameters[0]);
    return status ? status : api_ask_query(call, query, &terms, err);
}

cc_status list_player_records(api_call *call, cc_error *err) {
    return list_of_player(call, query_player_records, err);
}

cc_status list_player_first_clears(api_call *call, cc_error *err) {
    return list_of_player(call, query_player_first_clears, err);
}

static cc_status read_author(database *db, api_call *call, cc_error *err) {
    int64_t number;
    if (!number_parse(call->parameters[0], 1, INT32_MAX, &number))
        return cc_fail(err, CC_NOT_FOUND, "there is no such published cave");
    return profile_read_author(db, number, &call->answer, err);
}

cc_status get_published_author(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_author, NULL);
}
