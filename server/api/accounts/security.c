/* What a device that is signed in may do to its account: its secrets and its devices. */
#include "server/api/accounts/credentials.h"
#include "server/api/handlers.h"

static cc_status store_password(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    cc_status status = credentials_still_hold(db, call, err);
    if (!status)
        status = account_write_hash(db, change->who.id, ACCOUNT_PASSWORD, change->new_hash, err);
    return status
               ? status
               : account_remove_other_devices(db, change->who.id, change->device.token_hash, err);
}

static cc_status change_password(api_call *call, cc_error *err) {
    (void)err;
    return api_change_player(call, store_password, NULL);
}

cc_status post_password(api_call *call, cc_error *err) {
    const char *new_password;
    if (api_required_text(call, "new_password", &new_password, err))
        return CC_INVALID;
    return api_confirm_password(call, new_password, change_password, err);
}

static cc_status store_recovery_code(database *db, api_call *call, cc_error *err) {
    cc_status status = credentials_still_hold(db, call, err);
    return status ? status : renew_recovery_code(db, call, err);
}

static cc_status change_recovery_code(api_call *call, cc_error *err) {
    (void)err;
    return api_change_player(call, store_recovery_code, NULL);
}

cc_status post_recovery_code(api_call *call, cc_error *err) {
    return api_confirm_password(call, NULL, change_recovery_code, err);
}

static cc_status read_devices(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    call->answer = cJSON_CreateObject();
    return account_list_devices(db, change->who.id, change->device.token_hash,
                                cJSON_AddArrayToObject(call->answer, "items"), err);
}

cc_status list_devices(api_call *call, cc_error *err) {
    return player_change_begin(call, &call->who)
               ? api_ask_store(call, STORE_READ, read_devices, NULL)
               : cc_out_of_memory(err);
}

static cc_status remove_device(database *db, api_call *call, cc_error *err) {
    cc_status status = account_remove_device(db, call->who.id, call->parameters[0], err);
    return status ? status : read_devices(db, call, err);
}

cc_status delete_device(api_call *call, cc_error *err) {
    return player_change_begin(call, &call->who) ? api_change_player(call, remove_device, NULL)
                                                 : cc_out_of_memory(err);
}
