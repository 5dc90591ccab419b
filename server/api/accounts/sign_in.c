/* The ways into an account: claiming a name, the password, and the recovery code. */
#include "server/api/accounts/credentials.h"
#include "server/api/handlers.h"
#include "server/base/json.h"

static cc_status read_device_label(const api_call *call, device *out, cc_error *err) {
    const char *label = NULL;
    if (json_string(call->body, "device", &label, err))
        return CC_INVALID;
    return label ? text_take_line(label, DEVICE_LABEL_LIMIT, "a device's name", out->label, err)
                 : CC_OK;
}

static void answer_with_player(api_call *call, const player *who) {
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "player", who->id);
    cJSON_AddStringToObject(call->answer, "name", who->name);
}

static cc_status store_claim(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    answer_with_player(call, &change->who);
    cc_status status = account_create(db, &change->who, change->new_hash, err);
    if (!status)
        status = account_add_device(db, change->who.id, &change->device, err);
    return status ? status : renew_recovery_code(db, call, err);
}

static cc_status claim(api_call *call, cc_error *err) {
    (void)err;
    return api_change_player(call, store_claim, NULL);
}

cc_status post_claim(api_call *call, cc_error *err) {
    const accounts *known = call->services->accounts;
    player_change *change = player_change_begin(call, &call->who);
    const char *name;
    if (!change)
        return cc_out_of_memory(err);
    if (api_required_text(call, "name", &name, err) || player_set_name(&change->who, name, err) ||
        api_required_text(call, "password", &change->new_password, err) ||
        read_device_label(call, &change->device, err))
        return CC_INVALID;
    if (accounts_has(known, call->who.id))
        return cc_fail(err, CC_CONFLICT, "you have claimed a name already");
    if (sanctions_check_name(call->services->sanctions, &change->who, err))
        return CC_FORBIDDEN;
    if (accounts_count(known) >= ACCOUNT_LIMIT)
        return cc_fail(err, CC_CONFLICT, "this server has its %d accounts", ACCOUNT_LIMIT);
    cc_status status = accounts_check_name(known, &change->who, err);
    return status ? status : api_check_credentials(call, NULL, claim, err);
}

/* Begins a change to the account that the body names. Without one, its `who` has no id, and fails
 * later as a wrong secret does. */
static cc_status begin_for_named(api_call *call, cc_error *err) {
    player_change *change = player_change_begin(call, &(player){0});
    player typed;
    const char *name;
    if (!change)
        return cc_out_of_memory(err);
    if (api_required_text(call, "name", &name, err) ||
        read_device_label(call, &change->device, err))
        return CC_INVALID;
    const player *found = player_set_name(&typed, name, NULL)
                              ? NULL
                              : accounts_find_named(call->services->accounts, typed.name);
    if (found)
        change->who = *found;
    return CC_OK;
}

static cc_status add_new_device(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    char token[DEVICE_TOKEN_SIZE];
    accounts_issue_token(token);
    sha256_hex(text_span(token), change->device.token_hash);
    answer_with_player(call, &change->who);
    cJSON_AddStringToObject(call->answer, "token", token);
    return account_add_device(db, change->who.id, &change->device, err);
}

static cc_status store_sign_in(database *db, api_call *call, cc_error *err) {
    cc_status status = credentials_still_hold(db, call, err);
    return status ? status : add_new_device(db, call, err);
}

static cc_status change_unless_banned(api_call *call, api_store_step *work, cc_error *err) {
    const player_change *change = call->state;
    if (bans_exclude(call->services->banned, &change->who))
        return cc_fail(err, CC_FORBIDDEN, BANNED_MESSAGE);
    return api_change_player(call, work, NULL);
}

static cc_status sign_in(api_call *call, cc_error *err) {
    return change_unless_banned(call, store_sign_in, err);
}

cc_status post_sign_in(api_call *call, cc_error *err) {
    cc_status status = begin_for_named(call, err);
    player_change *change = call->state;
    if (!status)
        status = api_required_text(call, "password", &change->password, err);
    return status ? status
                  : api_check_credentials(call, change->who.id[0] ? change->who.id : NULL, sign_in,
                                          err);
}

static cc_status check_recovery_code(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    const char *code;
    char typed[SHA256_HEX_SIZE];
    cc_buffer stored = {0};
    if (api_required_text(call, "code", &code, err))
        return CC_INVALID;
    recovery_code_hash(code, typed);
    cc_status status = account_read_hash(db, change->who.id, ACCOUNT_RECOVERY_CODE, &stored, err);
    bool right = stored.size == sizeof typed - 1 && sha256_equal(typed, cc_buffer_text(&stored));
    cc_buffer_free(&stored);
    if (status == CC_NOT_FOUND || (!status && !right))
        return cc_fail(err, CC_UNAUTHORISED, "the name or the recovery code is wrong");
    return status;
}

/* The code is checked again, as it works only once. */
static cc_status store_recovery(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    cc_status status = check_recovery_code(db, call, err);
    if (!status)
        status = account_write_hash(db, change->who.id, ACCOUNT_PASSWORD, change->new_hash, err);
    if (!status)
        status = account_remove_other_devices(db, change->who.id, "", err);
    if (!status)
        status = add_new_device(db, call, err);
    return status ? status : renew_recovery_code(db, call, err);
}

static cc_status recover(api_call *call, cc_error *err) {
    return change_unless_banned(call, store_recovery, err);
}

static cc_status hash_new_password(api_call *call, cc_error *err) {
    attempts_forgive(call->services->attempts, (attempt){.address = call->request->address});
    return api_check_credentials(call, NULL, recover, err);
}

/* A code cannot be guessed, so the name has no limit here, and strangers cannot close this way in.
 */
cc_status post_recover(api_call *call, cc_error *err) {
    cc_status status = begin_for_named(call, err);
    player_change *change = call->state;
    if (!status)
        status = api_required_text(call, "password", &change->new_password, err);
    if (!status)
        status = accounts_check_restored(call->services->accounts, err);
    if (!status)
        status = attempts_begin(call->services->attempts,
                                (attempt){.address = call->request->address}, err);
    return status ? status
                  : api_ask_store(call, STORE_READ, check_recovery_code, hash_new_password);
}
