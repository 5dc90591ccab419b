#include "server/api/accounts/credentials.h"

#include <string.h>

#include "server/base/json.h"

cc_status api_required_text(const api_call *call, const char *key, const char **out,
                            cc_error *err) {
    return json_require(call->body, key, err) ? CC_INVALID : json_string(call->body, key, out, err);
}

/* To a device that is signed in, 401 would say that its token is no good. */
static cc_status wrong_password(const api_call *call, cc_error *err) {
    const player_change *change = call->state;
    return change->tried.target == change->device.token_hash
               ? cc_fail(err, CC_FORBIDDEN, "that is not your password")
               : cc_fail(err, CC_UNAUTHORISED, "the name or the password is wrong");
}

static cc_status read_old_hash(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    cc_status status =
        account_read_hash(db, change->who.id, ACCOUNT_PASSWORD, &change->old_hash, err);
    return status == CC_NOT_FOUND ? wrong_password(call, err) : status;
}

static cc_status run_hashes(api_call *call, cc_error *err) {
    player_change *change = call->state;
    const char *old_hash = cc_buffer_text(&change->old_hash);
    cc_status status = change->password ? password_verify(change->password, old_hash, err) : CC_OK;
    if (status)
        return status == CC_UNAUTHORISED ? wrong_password(call, err) : status;
    return change->new_password ? password_hash(change->new_password, change->new_hash, err)
                                : CC_OK;
}

static cc_status after_hashes(api_call *call, cc_error *err) {
    const player_change *change = call->state;
    attempts_forgive(call->services->attempts, change->tried);
    return change->checked(call, err);
}

/* A read may end while the server is stopping, when the hasher has gone. */
static cc_status ask_hasher(api_call *call, cc_error *err) {
    cc_status status = api_check_wanted(call, err);
    return status ? status : api_ask_worker(call, call->services->hasher, run_hashes, after_hashes);
}

cc_status api_check_credentials(api_call *call, const char *target, api_step *checked,
                                cc_error *err) {
    player_change *change = call->state;
    change->tried = (attempt){call->request->address, target};
    change->checked = checked;
    cc_status status = accounts_check_restored(call->services->accounts, err);
    if (!status && change->new_password)
        status = password_check_new(change->new_password, change->who.name, err);
    if (!status)
        status = attempts_begin(call->services->attempts, change->tried, err);
    if (status)
        return status;
    return change->password ? api_ask_store(call, STORE_READ, read_old_hash, ask_hasher)
                            : ask_hasher(call, err);
}

cc_status api_confirm_password(api_call *call, const char *new_password, api_step *checked,
                               cc_error *err) {
    player_change *change = player_change_begin(call, &call->who);
    if (!change)
        return cc_out_of_memory(err);
    change->new_password = new_password;
    if (api_required_text(call, "password", &change->password, err))
        return CC_INVALID;
    return api_check_credentials(call, change->device.token_hash, checked, err);
}

cc_status credentials_still_hold(database *db, const api_call *call, cc_error *err) {
    const player_change *change = call->state;
    cc_buffer now = {0};
    cc_status status = account_read_hash(db, change->who.id, ACCOUNT_PASSWORD, &now, err);
    bool same = strcmp(cc_buffer_text(&now), cc_buffer_text(&change->old_hash)) == 0;
    cc_buffer_free(&now);
    return status == CC_NOT_FOUND || (!status && !same) ? wrong_password(call, err) : status;
}
