#include "server/api/accounts/changes.h"

#include <string.h>

#include "server/room/identities.h"
#include "server/store/people/names.h"

static void release(void *state) {
    player_change *change = state;
    cc_buffer_free(&change->old_hash);
    cJSON_Delete(change->tournaments);
    cJSON_Delete(change->published);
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
    cJSON_Delete(change->stored);
    change->stored = NULL;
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
