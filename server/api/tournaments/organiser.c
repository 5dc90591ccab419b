/* The organiser's routes for the tournament as a whole. */
#include "server/api/privileges.h"
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/store/tournaments.h"

enum { TOURNAMENTS_PER_ORGANISER = 200 };

static cc_status change_settings(tournament_settings *settings, pool_source source,
                                 const cJSON *body, cc_error *err) {
    const room_mode *mode_before = settings->mode;
    bool was_premiere = settings_are_premiere(settings);
    int level_before = settings->level;
    const char *name = NULL;
    if (json_string(body, "name", &name, err) ||
        (name && text_take_line(name, TOURNAMENT_NAME_LIMIT, "the name", settings->name, err)) ||
        settings_read(settings, body, err))
        return CC_INVALID;
    if (json_require(body, "caves", NULL) == CC_OK)
        return pool_choose(settings, source, cJSON_GetObjectItemCaseSensitive(body, "caves"), err);
    if (settings->cave_count == 0 || settings->mode != mode_before ||
        was_premiere != settings_are_premiere(settings))
        return pool_choose(settings, source, NULL, err);
    return settings->level != level_before ? pool_recheck(settings, source, err) : CC_OK;
}

/* An entry with `settings` as the body changes them. */
static cc_status settings_entry(const char *type, tournament_settings settings, pool_source source,
                                const cJSON *body, cJSON **out, cc_error *err) {
    cc_status status = change_settings(&settings, source, body, err);
    if (status)
        return status;
    *out = entry_create(type);
    cJSON_AddItemToObject(*out, "settings", settings_json(&settings));
    status = pool_pin(&settings, source, *out, err);
    if (status)
        cJSON_Delete(*out);
    return status;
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

cc_status post_tournament(api_call *call, cc_error *err) {
    if (roles_count_held(call->services->roles, call->who.id) > TOURNAMENTS_PER_ORGANISER)
        return cc_fail(err, CC_LIMIT, "an organiser may have %d tournaments; delete an old one",
                       TOURNAMENTS_PER_ORGANISER);
    cJSON *entry;
    pool_source source = {.sets = call->services->catalog};
    cc_status status =
        settings_entry("create", settings_default(), source, call->body, &entry, err);
    return status ? status : save_creation(call, entry, grant_to_creator, err);
}

cc_status patch_tournament(api_call *call, cc_error *err) {
    cJSON *entry;
    cc_status status = settings_entry("settings", call->event->state.settings,
                                      tournament_pool_source(call->event), call->body, &entry, err);
    return status ? status : record_for_organiser(call, entry, err);
}

static cc_status erase(database *db, api_call *call, cc_error *err) {
    return tournament_delete(db, call->parameters[0], err);
}

static cc_status forget(api_call *call, cc_error *err) {
    (void)err;
    role_grant ended = {0};
    text_copy(ended.tournament, sizeof ended.tournament, call->parameters[0]);
    for (ended.kind = 0; ROLE_NAMES[ended.kind]; ended.kind++)
        roles_revoke(call->services->roles, &ended);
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
