#include "server/api/accounts/changes.h"

#include <string.h>

#include "server/room/identities.h"
#include "server/store/names.h"

static void release(void *state) {
    player_change *change = state;
    cc_buffer_free(&change->old_hash);
    cJSON_Delete(change->stored);
}

player_change *player_change_begin(api_call *call, const player *who) {
    player_change *change = api_keep(call, sizeof *change, release);
    if (!change)
        return NULL;
    change->who = *who;
    if (call->request->token)
        sha256_hex(text_span(call->request->token), change->device.token_hash);
    return change;
}

static cc_status write_change(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    cc_status status = change->work(db, call, err);
    if (!status && change->also)
        status = change->also(db, call, err);
    return status ? status : account_read(db, change->who.id, &change->stored, err);
}

static cc_status apply_change(api_call *call, cc_error *err) {
    const player_change *change = call->state;
    accounts *known = call->services->accounts;
    cc_status status = change->stored || accounts_has(known, change->who.id)
                           ? accounts_put(known, change->who.id, change->stored, err)
                           : CC_OK;
    identities_review_player(call->services->rooms, &change->who);
    return status || !change->then ? status : change->then(call, err);
}

cc_status api_change_player(api_call *call, api_store_step *work, api_step *then) {
    player_change *change = call->state;
    change->work = work;
    change->then = then;
    return api_ask_store(call, STORE_WRITE, write_change, apply_change);
}

cc_status renew_recovery_code(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    char code[RECOVERY_CODE_SIZE], hash[SHA256_HEX_SIZE];
    recovery_code_create(code);
    recovery_code_hash(code, hash);
    if (!call->answer)
        call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "recovery_code", code);
    return account_write_hash(db, change->who.id, ACCOUNT_RECOVERY_CODE, hash, err);
}

static player_change *begin_by_id(api_call *call, const char *player_id, api_store_step *also) {
    player who = {0};
    if (strlen(player_id) < sizeof who.id)
        text_copy(who.id, sizeof who.id, player_id);
    player_change *change = player_change_begin(call, &who);
    if (change)
        change->also = also;
    return change;
}

static cc_status rename_stored(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    player stored = change->who;
    cc_status status = names_read_player(db, &stored, err);
    memcpy(change->who.hash, stored.hash, sizeof stored.hash);
    return status ? status : names_save_chosen(db, &change->who, err);
}

cc_status api_rename_player(api_call *call, const char *player_id, const char *name,
                            api_store_step *also, api_step *then, cc_error *err) {
    player_change *change = begin_by_id(call, player_id, also);
    if (!change)
        return cc_out_of_memory(err);
    cc_status status = player_set_name(&change->who, name, err);
    return status ? status : api_change_player(call, rename_stored, then);
}

cc_status api_issue_recovery_code(api_call *call, const char *player_id, api_store_step *also,
                                  api_step *then, cc_error *err) {
    return begin_by_id(call, player_id, also) ? api_change_player(call, renew_recovery_code, then)
                                              : cc_out_of_memory(err);
}
