/* Entering players whom the server already knows, under their own ids, and telling them of it. */
#include <string.h>

#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/room/stored_state.h"
#include "server/store/people/names.h"
#include "server/tournament/live/identities.h"

typedef struct {
    int count;
    player invited[CC_MAX_ENTRANTS];
} invitation;

static const char *why_not(const api_call *call, const cJSON *entry, const player *who) {
    const ledger *state = &call->event->state;
    bool has_account = accounts_has(call->services->accounts, who->id);
    if (ledger_place_of(state, who) != CC_NOBODY)
        return "has already entered";
    if (bans_exclude(call->services->banned, who))
        return "is banned";
    if (has_account)
        return NULL;
    if (state->settings.claimed_only)
        return "is a guest, and this tournament takes claimed names only";
    bool name_is_taken = ledger_has_name(state, who->name);
    const cJSON *other;
    cJSON_ArrayForEach(other, cJSON_GetObjectItem(entry, "entrants")) {
        name_is_taken |=
            text_equal_folded(cJSON_GetObjectItem(other, "name")->valuestring, who->name);
    }
    return name_is_taken ? "is the name of another entrant" : NULL;
}

static cc_status enter_invited(api_call *call, cc_error *err) {
    cJSON *entry = entry_create("enter");
    const cJSON *json;
    cJSON_ArrayForEach(json, call->answer) {
        player who = {0};
        fields_from_json(PLAYER_FIELDS, json, &who);
        const char *refusal = why_not(call, entry, &who);
        if (refusal) {
            cJSON_Delete(entry);
            return cc_fail(err, CC_CONFLICT, "%s %s", who.name, refusal);
        }
        entry_add_entrant(entry, &who);
    }
    tournament_number_guests(call->event);
    cJSON_Delete(call->answer);
    call->answer = NULL;
    return record_for_organiser(call, entry, err);
}

/* The list waits in the answer, as waiting for a turn replaces the call's state. */
static cc_status read_invited(database *db, api_call *call, cc_error *err) {
    invitation *asked = call->state;
    cc_status status = CC_OK;
    call->answer = cJSON_CreateArray();
    for (int i = 0; i < asked->count && !status; i++) {
        status = names_read_player(db, &asked->invited[i], err);
        cJSON_AddItemToArray(call->answer, fields_to_json(PLAYER_FIELDS, &asked->invited[i]));
    }
    return status;
}

static cc_status await_entering(api_call *call, cc_error *err) {
    return await_turn(call, enter_invited, err);
}

static cc_status add_id(invitation *asked, const cJSON *id, cc_error *err) {
    char *added = asked->invited[asked->count].id;
    if (player_id_parse(cJSON_IsString(id) ? id->valuestring : "", added, err))
        return CC_INVALID;
    for (int i = 0; i < asked->count; i++)
        if (strcmp(asked->invited[i].id, added) == 0)
            return CC_OK;
    asked->count++;
    return CC_OK;
}

cc_status post_invitation(api_call *call, cc_error *err) {
    const cJSON *ids = cJSON_GetObjectItemCaseSensitive(call->body, "players"), *id;
    int count = cJSON_IsArray(ids) ? cJSON_GetArraySize(ids) : 0;
    if (count < 1 || count > CC_MAX_ENTRANTS)
        return cc_fail(err, CC_INVALID, "\"players\" must list 1 to %d ids", CC_MAX_ENTRANTS);
    invitation *asked = api_keep(call, sizeof *asked, NULL);
    if (!asked)
        return cc_out_of_memory(err);
    cJSON_ArrayForEach(id, ids) {
        if (add_id(asked, id, err))
            return CC_INVALID;
    }
    return api_ask_store(call, STORE_READ, read_invited, await_entering);
}

cc_status list_my_tournaments(api_call *call, cc_error *err) {
    const tournaments *all = call->services->tournaments;
    call->answer = cJSON_CreateObject();
    cJSON *items = cJSON_AddArrayToObject(call->answer, "items");
    for (int i = 0; i < tournaments_count(all); i++)
        if (tournaments_expect_at(all, i, &call->who))
            cJSON_AddItemToArray(items, tournaments_summary_at(all, i, true));
    return items ? CC_OK : cc_out_of_memory(err);
}
