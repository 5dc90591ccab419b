#include <stdlib.h>
#include <string.h>

#include "server/api/accounts/changes.h"
#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/store/people/names.h"

enum { CLAIMED_LOOKUP_LIMIT = 200 };

/* A name stored under earlier rules may be one that a join would now refuse. */
static cc_status load_caller(database *db, api_call *call, cc_error *err) {
    query_terms terms = api_caller_terms(call);
    cc_status status = query_player(db, &terms, &call->answer, err);
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(call->answer, "name"));
    if (name && player_set_name(&(player){0}, name, NULL))
        cJSON_ReplaceItemInObjectCaseSensitive(call->answer, "name", cJSON_CreateNull());
    return status;
}

typedef struct {
    char token_hash[SHA256_HEX_SIZE];
    bool unseen;
} visit;

static cc_status load_visit(database *db, api_call *call, cc_error *err) {
    visit *made = call->state;
    cc_status status = device_is_unseen(db, made->token_hash, &made->unseen, err);
    return status ? status : load_caller(db, call, err);
}

static cc_status mark_seen(database *db, void *token_hash, cc_error *err) {
    return device_mark_seen(db, token_hash, err);
}

static void on_marked_seen(void *token_hash, cc_status status, const cc_error *err) {
    (void)status, (void)err;
    free(token_hash);
}

/* The answer does not wait for it, and so does not fail on a full disk. */
static cc_status note_visit(api_call *call, cc_error *err) {
    (void)err;
    const visit *made = call->state;
    char *token_hash = made->unseen ? strdup(made->token_hash) : NULL;
    if (token_hash)
        store_submit(call->services->store, STORE_WRITE,
                     (store_job){mark_seen, on_marked_seen, token_hash});
    return CC_OK;
}

cc_status get_me(api_call *call, cc_error *err) {
    visit *made = api_keep(call, sizeof *made, NULL);
    if (!made)
        return cc_out_of_memory(err);
    sha256_hex(text_span(call->request->token), made->token_hash);
    return api_ask_store(call, STORE_READ, load_visit, note_visit);
}

static cc_status rename_player(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    cc_status status = names_save_chosen(db, &change->who, err);
    return status ? status : load_caller(db, call, err);
}

static cc_status rename_or_number(database *db, api_call *call, cc_error *err) {
    cc_status status = rename_player(db, call, err);
    if (status != CC_CONFLICT)
        return status;
    status = names_save_used(db, &call->who, err);
    return status ? status : load_caller(db, call, err);
}

cc_status post_me(api_call *call, cc_error *err) {
    const char *name = "";
    bool or_numbered = false;
    if (json_string(call->body, "name", &name, err) || player_set_name(&call->who, name, err) ||
        json_bool(call->body, "or_numbered", &or_numbered, err))
        return CC_INVALID;
    if (or_numbered)
        sanctions_impose_name(call->services->sanctions, &call->who);
    if (sanctions_check_name(call->services->sanctions, &call->who, err))
        return CC_FORBIDDEN;
    if (!player_change_begin(call, &call->who))
        return cc_out_of_memory(err);
    return api_change_player(call, or_numbered ? rename_or_number : rename_player, NULL);
}

cc_status list_claimed(api_call *call, cc_error *err) {
    const char *rest = api_query_text(call, "players");
    call->answer = cJSON_CreateObject();
    cJSON *claimed = cJSON_AddArrayToObject(call->answer, "players");
    for (int count = 0; *rest; count++) {
        char id[PLAYER_ID_SIZE];
        size_t size = strcspn(rest, ",");
        if (size != sizeof id - 1 || count == CLAIMED_LOOKUP_LIMIT)
            return cc_fail(err, CC_INVALID, "\"players\" must be up to %d ids, with commas between",
                           CLAIMED_LOOKUP_LIMIT);
        text_copy(id, sizeof id, rest);
        if (accounts_has(call->services->accounts, id))
            cJSON_AddItemToArray(claimed, cJSON_CreateString(id));
        rest += size + (rest[size] == ',');
    }
    return CC_OK;
}

cc_status get_my_set(api_call *call, cc_error *err) {
    const catalog_set *set;
    query_terms terms = api_caller_terms(call);
    terms.level = 1;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &terms.level, err);
    if (!status)
        status = catalog_require(call->services->catalog, call->parameters[0], &set, err);
    if (status)
        return status;
    memcpy(terms.set_id, set->id, sizeof terms.set_id);
    memcpy(terms.key, set->key, sizeof terms.key);
    catalog_write_key_list(set, &terms.cave_keys);
    return api_ask_query(call, query_player_set, &terms, err);
}
