/* The organiser's routes for the tournament as a whole. */
#include "server/api/privileges.h"
#include "server/api/tournaments/answers.h"
#include "server/api/tournaments/settings_entry.h"
#include "server/base/json.h"
#include "server/store/tournaments/tournaments.h"

enum { TOURNAMENTS_PER_ORGANISER = 200 };

/* An entry with `settings` as the body changes them. The answer names the keys that are none. */
static cc_status read_settings(api_call *call, const char *type, tournament_settings *settings,
                               const cJSON *pinned, cJSON **out, cc_error *err) {
    static const char *const BESIDES[] = {"reason", NULL};
    cc_status status = settings_entry(call, type, settings, pinned, call->body, out, err);
    if (status)
        return status;
    cJSON *ignored = cJSON_CreateArray();
    ignored_keys_find(call->body, cJSON_GetObjectItem(*out, "settings"), BESIDES, ignored);
    ignored_keys_report(call, ignored);
    cJSON_Delete(ignored);
    return CC_OK;
}

/* The store did the same with the first entry. */
static cc_status grant_to_creator(api_call *call, cc_error *err) {
    roles *granted = call->services->roles;
    role_grant own = {.kind = ROLE_ORGANISER};
    text_copy(own.player_id, sizeof own.player_id, call->who.id);
    text_copy(own.tournament, sizeof own.tournament, call->event->id);
    cc_status status =
        roles_allow(granted, own.player_id, own.kind, "") ? roles_grant(granted, &own, err) : CC_OK;
    return status ? status : get_organiser_state(call, err);
}

static cc_status create(api_call *call, tournament_settings *settings, const cJSON *pinned,
                        const event_brand *brand, cc_error *err) {
    if (roles_count_held(call->services->roles, call->who.id) > TOURNAMENTS_PER_ORGANISER)
        return cc_fail(err, CC_LIMIT, "an organiser may have %d tournaments; delete an old one",
                       TOURNAMENTS_PER_ORGANISER);
    cJSON *entry;
    cc_status status = read_settings(call, "create", settings, pinned, &entry, err);
    if (!status && brand)
        brand_carry_over(brand, entry);
    return status ? status : save_creation(call, entry, grant_to_creator, err);
}

cc_status post_tournament(api_call *call, cc_error *err) {
    tournament_settings settings = settings_default();
    return create(call, &settings, NULL, NULL, err);
}

cc_status post_copy(api_call *call, cc_error *err) {
    if (!privileges_are_hosts(call) &&
        !roles_allow(call->services->roles, call->who.id, ROLE_ORGANISER, ""))
        return cc_fail(err, CC_FORBIDDEN, "this needs an organiser who may create tournaments");
    tournament_settings settings = call->event->state.settings;
    settings.starts_at = 0;
    return create(call, &settings, call->event->pinned, &call->event->state.brand, err);
}

cc_status patch_tournament(api_call *call, cc_error *err) {
    tournament_settings settings = call->event->state.settings;
    cJSON *entry;
    cc_status status = read_settings(call, "settings", &settings, call->event->pinned, &entry, err);
    return status ? status : record_for_organiser(call, entry, err);
}

cc_status post_call_off(api_call *call, cc_error *err) {
    return record_for_organiser(call, entry_create("call_off"), err);
}

static cc_status erase(database *db, api_call *call, cc_error *err) {
    return tournament_delete(db, call->parameters[0], err);
}

static cc_status forget(api_call *call, cc_error *err) {
    (void)err;
    roles_revoke_in(call->services->roles, call->parameters[0]);
    tournaments_forget(call->services->tournaments, call->parameters[0]);
    return CC_OK;
}

/* It is not read first, so that a damaged one can be deleted too. */
cc_status delete_tournament(api_call *call, cc_error *err) {
    if (!tournaments_have(call->services->tournaments, call->parameters[0]))
        return cc_fail(err, CC_NOT_FOUND, "there is no such tournament");
    return api_ask_store(call, STORE_WRITE, erase, forget);
}

/* Logs `entry` with the hash of a new token, which goes into the answer. */
static cc_status grant_token(api_call *call, cJSON *entry, cc_error *err) {
    player holder;
    char token[ISSUED_TOKEN_SIZE];
    issue_token(&holder, token);
    cJSON_AddStringToObject(entry, "player", holder.id);
    entry_add_hash(entry, holder.hash);
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "token", token);
    return record_for_organiser(call, entry, err);
}

cc_status post_link(api_call *call, cc_error *err) {
    const ledger *state = &call->event->state;
    int place;
    if (!ledger_read_entrant(state, call->body, "entrant", &place, NULL) &&
        accounts_has(call->services->accounts, state->entrants[place].who.id))
        return cc_fail(err, CC_CONFLICT,
                       "that player has claimed their name, and signs in instead");
    cJSON *entry = entry_create("link");
    entry_copy_field(entry, call, "entrant");
    return grant_token(call, entry, err);
}

cc_status post_caster(api_call *call, cc_error *err) {
    const char *name = "";
    player caster;
    if (json_string(call->body, "name", &name, err) || player_set_name(&caster, name, err))
        return CC_INVALID;
    cJSON *entry = entry_create("add_caster");
    cJSON_AddStringToObject(entry, "name", caster.name);
    return grant_token(call, entry, err);
}
