/* Downloading a player's data, and deleting it. A deletion takes several transactions, so that none
 * holds up the store. The account goes in the last, so one that is cut short can be asked for
 * again.
 */
#include "server/store/people/personal_data.h"

#include <stdio.h>

#include "server/api/accounts/credentials.h"
#include "server/api/accounts/tournament_logs.h"
#include "server/api/handlers.h"
#include "server/api/privileges.h"
#include "server/api/query.h"
#include "server/store/caves/published.h"

static cc_status export_data(database *db, api_call *call, cc_error *err) {
    call->file.type = "application/json";
    snprintf(call->file.name, sizeof call->file.name, "cavecast-player-%s.json", call->who.id);
    return personal_data_export(db, &call->who, &call->file.bytes, err);
}

cc_status get_my_data(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_HEAVY, export_data, NULL);
}

static cc_status erase_some(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    cJSON_Delete(change->published);
    query_terms terms = api_caller_terms(call);
    cc_status status = query_published(db, &terms, &change->published, err);
    return status ? status : personal_data_erase_some(db, &call->who, &change->erased, err);
}

static cc_status go_on_erasing(api_call *call, cc_error *err) {
    const player_change *change = call->state;
    if (!change->erased)
        return api_change_player(call, erase_some, go_on_erasing);
    role_grant all = {0};
    text_copy(all.player_id, sizeof all.player_id, call->who.id);
    for (all.kind = 0; ROLE_NAMES[all.kind]; all.kind++)
        privileges_revoke(call->services, &all);
    rewrite_open_tournaments(call);
    cc_status status = CC_OK;
    const cJSON *cave;
    cJSON_ArrayForEach(cave, cJSON_GetObjectItem(change->published, "items")) {
        int number = cJSON_GetObjectItem(cave, "number")->valueint;
        if (!status)
            status = catalog_put_cave(call->services->catalog, COMMUNITY_SET_ID, number, NULL, err);
    }
    directory_renew_permits(call->services->rooms);
    return status;
}

static cc_status erase_recordings(database *db, api_call *call, cc_error *err) {
    return personal_data_erase_recordings(db, &call->who, err);
}

static cc_status after_tournaments(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, erase_recordings, go_on_erasing);
}

static cc_status delete_player(api_call *call, cc_error *err) {
    (void)err;
    return api_rewrite_tournaments(call, after_tournaments);
}

cc_status post_deletion(api_call *call, cc_error *err) {
    cc_status status = accounts_check_restored(call->services->accounts, err);
    if (status)
        return status;
    if (accounts_has(call->services->accounts, call->who.id))
        return api_confirm_password(call, NULL, delete_player, err);
    return player_change_begin(call, &call->who) ? delete_player(call, err) : cc_out_of_memory(err);
}
