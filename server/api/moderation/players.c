/* Finding a player, and muting them, renaming them or giving them a recovery code. */
#include <string.h>
#include <time.h>

#include "server/api/accounts/tournament_logs.h"
#include "server/api/handlers.h"
#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/room/identities.h"
#include "server/store/moderation/reports.h"
#include "server/store/people/names.h"

enum {
    SEARCH_BYTES = 200,
    SEARCH_RESULTS = 30,
    DAY_MINUTES = 24 * 60,
    MUTE_MINUTES = DAY_MINUTES,
    NAME_MINUTES = 30 * DAY_MINUTES,
    MOST_MINUTES = 3650 * DAY_MINUTES,
};

static cc_status search(database *db, api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    return players_search(db, call->state, SEARCH_RESULTS,
                          cJSON_AddArrayToObject(call->answer, "items"), err);
}

cc_status search_players(api_call *call, cc_error *err) {
    cc_span typed = text_trim(api_query_text(call, "q"));
    if (typed.size > SEARCH_BYTES)
        return cc_fail(err, CC_INVALID, "a search is at most %d bytes", SEARCH_BYTES);
    if (!typed.size && call->event)
        return cc_fail(err, CC_INVALID, "\"q\" must be part of a name, or a player's id");
    char *text = api_keep(call, typed.size + 1, NULL);
    if (!text)
        return cc_out_of_memory(err);
    memcpy(text, typed.bytes, typed.size);
    return api_ask_store(call, STORE_READ, search, NULL);
}

static cc_status read_card(database *db, api_call *call, cc_error *err) {
    return sanctions_read_player(db, call->action.subject_id, &call->answer, err);
}

/* A guest who has finished no game has a name only in their seat. */
static cc_status complete_card(api_call *call, cc_error *err) {
    const char *id = call->action.subject_id;
    const player *seated = identities_find_seated(call->services->rooms, id);
    (void)err;
    json_add_optional(call->answer, "seated_as", seated ? seated->name : NULL);
    cJSON_AddItemToObject(call->answer, "roles", roles_held_json(call->services->roles, id));
    return CC_OK;
}

cc_status get_player_card(api_call *call, cc_error *err) {
    cc_status status = player_id_parse(call->parameters[0], call->action.subject_id, err);
    return status ? status : api_ask_store(call, STORE_READ, read_card, complete_card);
}

/* When what the call imposes will end. A DELETE ends it now. */
static cc_status read_end(const api_call *call, int minutes, int64_t *until, cc_error *err) {
    cc_status status = json_int(call->body, "minutes", 1, MOST_MINUTES, &minutes, err);
    bool lifts = strcmp(call->request->method, "DELETE") == 0;
    *until = lifts ? 0 : time(NULL) + (int64_t)minutes * 60;
    return status;
}

static cc_status save_mute(database *db, api_call *call, cc_error *err) {
    const sanction *imposed = call->state;
    cc_status status = sanction_save_mute(db, imposed->player_id, imposed->muted_until, err);
    return status || !imposed->muted_until
               ? status
               : reports_close_about(db, imposed->player_id, "chat", err);
}

/* Like a ban, it is in force before it is stored. */
cc_status change_mute(api_call *call, cc_error *err) {
    int64_t until;
    cc_status status = privileges_set_subject(call, call->parameters[0], err);
    if (status || (status = read_end(call, MUTE_MINUTES, &until, err)))
        return status;
    sanction *own = sanctions_edit(call->services->sanctions, call->action.subject_id);
    sanction *copy = api_keep(call, sizeof *copy, NULL);
    if (!own || !copy)
        return cc_out_of_memory(err);
    own->muted_until = until;
    if (until)
        spectator_chats_remove_player(call->services->chats, call->action.subject_id);
    *copy = *own;
    call->failure_note = "this holds only until the server restarts";
    return api_ask_store(call, STORE_WRITE, save_mute, NULL);
}

static cc_status save_name(database *db, api_call *call, cc_error *err) {
    player *who = &((player_change *)call->state)->who;
    player stored = *who;
    int64_t until;
    cc_status status = read_end(call, NAME_MINUTES, &until, err);
    if (!status && !who->hash[0])
        status = names_read_player(db, &stored, err);
    memcpy(who->hash, stored.hash, sizeof who->hash);
    if (!status)
        status = names_save_chosen(db, who, err);
    if (!status)
        status = names_replace_in_matches(db, who, err);
    if (!status)
        status = reports_close_about(db, who->id, "name", err);
    return status ? status : sanction_save_name(db, who->id, who->name, until, err);
}

static cc_status hold_name(api_call *call, cc_error *err) {
    player_change *change = call->state;
    const player *who = &change->who;
    sanction *own = sanctions_edit(call->services->sanctions, who->id);
    if (!own)
        return cc_out_of_memory(err);
    memcpy(own->held_name, who->name, sizeof own->held_name);
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "name", who->name);
    change->renames = true;
    cc_status status = read_end(call, NAME_MINUTES, &own->name_held_until, err);
    return status ? status : api_rewrite_tournaments(call, NULL);
}

cc_status post_player_name(api_call *call, cc_error *err) {
    cc_status status = privileges_set_subject(call, call->parameters[0], err);
    if (status)
        return status;
    const player *seated = identities_find_seated(call->services->rooms, call->action.subject_id);
    player who = seated ? *seated : (player){0};
    const char *name = "";
    memcpy(who.id, call->action.subject_id, sizeof who.id);
    if (json_string(call->body, "name", &name, err) || player_set_name(&who, name, err))
        return CC_INVALID;
    return player_change_begin(call, &who) ? api_change_player(call, save_name, hold_name)
                                           : cc_out_of_memory(err);
}

static cc_status save_release(database *db, api_call *call, cc_error *err) {
    return sanction_save_name(db, call->action.subject_id, NULL, 0, err);
}

static cc_status release_name(api_call *call, cc_error *err) {
    sanction *own = sanctions_edit(call->services->sanctions, call->action.subject_id);
    if (!own)
        return cc_out_of_memory(err);
    own->name_held_until = 0;
    return CC_OK;
}

cc_status delete_player_name(api_call *call, cc_error *err) {
    cc_status status = privileges_set_subject(call, call->parameters[0], err);
    return status ? status : api_ask_store(call, STORE_WRITE, save_release, release_name);
}

static cc_status save_recovery_code(database *db, api_call *call, cc_error *err) {
    cc_status status = renew_recovery_code(db, call, err);
    return status || privileges_are_hosts(call)
               ? status
               : recovery_code_mark_seen(db, call->action.subject_id, err);
}

/* Asked again, as a role may have been on its way to the store. */
static cc_status check_subject_again(api_call *call, cc_error *err) {
    return privileges_set_subject(call, call->parameters[0], err);
}

cc_status post_player_recovery_code(api_call *call, cc_error *err) {
    player who = {0};
    cc_status status = privileges_set_subject(call, call->parameters[0], err);
    if (status)
        return status;
    memcpy(who.id, call->action.subject_id, sizeof who.id);
    return player_change_begin(call, &who)
               ? api_change_player(call, save_recovery_code, check_subject_again)
               : cc_out_of_memory(err);
}
