#include "server/api/tournaments/answers.h"

#include <string.h>

#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/tournament/live/games.h"

typedef struct {
    tournament_waiter waiter; /* first, so that a waiter is its pending_call */
    api_call *call;
    tournament *event; /* these two are for a change */
    cJSON *entry;
    api_step *handler; /* these two are for the first wait */
    bool casters_only;
} pending_call;

static void resume(tournament_waiter *waiter, tournament *event, cc_status status,
                   const cc_error *err) {
    api_call *call = ((pending_call *)waiter)->call;
    call->event = event;
    api_resume(call, status, err);
}

/* NULL if out of memory. */
static pending_call *keep_pending(api_call *call, bool changes) {
    pending_call *pending = api_keep(call, sizeof *pending, NULL);
    if (pending)
        *pending = (pending_call){.waiter = {.run = resume, .changes = changes}, .call = call};
    return pending;
}

static void begin_waiting(api_call *call) {
    tournaments_await(call->services->tournaments, call->parameters[0], call->state);
}

static cc_status run_handler(api_call *call, cc_error *err) {
    const pending_call *pending = call->state;
    if (pending->casters_only && !tournament_has_caster(call->event, &call->who))
        return cc_fail(err, CC_FORBIDDEN, "this needs a caster's token");
    insiders_note_request(call->event, &call->who, call->action.role != NULL,
                          call->request->address);
    call->find_event = begin_waiting;
    return pending->handler(call, err);
}

static cc_status await_tournament(api_call *call, cc_error *err) {
    return call->state ? api_wait(call, begin_waiting, run_handler) : cc_out_of_memory(err);
}

void api_run_in_tournament(api_call *call, api_step *handler, bool casters_only) {
    pending_call *pending = keep_pending(call, strcmp(call->request->method, "GET") != 0);
    if (pending) {
        pending->handler = handler;
        pending->casters_only = casters_only;
    }
    api_run(call, await_tournament);
}

cc_status await_turn(api_call *call, api_step *then, cc_error *err) {
    return keep_pending(call, true) ? api_wait(call, begin_waiting, then) : cc_out_of_memory(err);
}

static void add_actor(cJSON *entry, const api_call *call) {
    cJSON *actor = cJSON_AddObjectToObject(entry, "actor");
    bool is_host = privileges_are_hosts(call);
    cJSON_AddStringToObject(actor, "role", call->action.role);
    json_add_optional(actor, "player", is_host ? NULL : call->who.id);
    json_add_optional(actor, "name", is_host ? NULL : call->who.name);
}

static cc_status wait_with_entry(api_call *call, cJSON *entry, void (*begin)(api_call *call),
                                 api_step *then, cc_error *err) {
    pending_call *pending = keep_pending(call, false);
    if (!pending) {
        cJSON_Delete(entry);
        return cc_out_of_memory(err);
    }
    if (call->action.role)
        add_actor(entry, call);
    pending->entry = entry;
    pending->event = call->event;
    return api_wait(call, begin, then);
}

static void begin_change(api_call *call) {
    pending_call *pending = call->state;
    tournament_change(pending->event, pending->entry, &pending->waiter);
}

cc_status save_change(api_call *call, cJSON *entry, api_step *then, cc_error *err) {
    return wait_with_entry(call, entry, begin_change, then, err);
}

static void begin_creation(api_call *call) {
    pending_call *pending = call->state;
    tournaments_open(call->services->tournaments, pending->entry, &pending->waiter);
}

cc_status save_creation(api_call *call, cJSON *entry, api_step *then, cc_error *err) {
    return wait_with_entry(call, entry, begin_creation, then, err);
}

static void add_present(const tournament *event, cJSON *list) {
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        for (int slot = 0; each->room && slot < each->shown.player_count; slot++)
            if (duel_is_present(each->room, slot))
                cJSON_AddItemToArray(list, cJSON_CreateNumber(each->shown.entrants[slot]));
    }
}

/* Joins the objects as text, since the state can be megabytes and is asked for every second. */
static cc_status answer_with_state_and(api_call *call, const cJSON *more, cc_error *err) {
    shared_bytes *state = view_state_text(&call->event->views[AUDIENCE_CASTER], call->event->id);
    char *rest = cJSON_PrintUnformatted(more);
    bool whole = state && rest;
    if (whole) {
        cc_span text = shared_bytes_span(state);
        call->file.type = "application/json";
        cc_buffer_append(&call->file.bytes, text.bytes, text.size - 1);
        cc_buffer_printf(&call->file.bytes, ",%s", rest + 1);
    }
    cJSON_free(rest);
    return whole ? CC_OK : cc_out_of_memory(err);
}

cc_status get_organiser_state(api_call *call, cc_error *err) {
    const tournament *event = call->event;
    cJSON *json = call->answer = call->answer ? call->answer : cJSON_CreateObject();
    cJSON *casters = cJSON_AddArrayToObject(json, "casters");
    for (int i = 0; i < event->state.caster_count; i++) {
        cJSON *caster = json_append_object(casters);
        cJSON_AddNumberToObject(caster, "id", event->state.casters[i].id);
        cJSON_AddStringToObject(caster, "name", event->state.casters[i].who.name);
    }
    cJSON *claimed = cJSON_AddArrayToObject(json, "claimed");
    for (int i = 0; i < event->state.entrant_count; i++)
        if (accounts_has(call->services->accounts, event->state.entrants[i].who.id))
            cJSON_AddItemToArray(claimed, cJSON_CreateNumber(event->state.entrants[i].id));
    add_present(event, cJSON_AddArrayToObject(json, "present"));
    json_add_optional(json, "storage_error", event->log.trouble.message);
    cJSON_AddStringToObject(json, "role", call->action.role);
    cJSON_AddStringToObject(json, "watch_token", event->watch_token);
    return answer_with_state_and(call, json, err);
}

static cc_status add_reason(cJSON *entry, const cJSON *body, cc_error *err) {
    const char *typed = "";
    char reason[TEXT_SIZE(REASON_LIMIT)];
    if (json_string(body, "reason", &typed, err))
        return CC_INVALID;
    if (text_trim(typed).size == 0)
        return CC_OK;
    cc_status status = text_take_line(typed, REASON_LIMIT, "a reason", reason, err);
    if (!status)
        cJSON_AddStringToObject(entry, "reason", reason);
    return status;
}

cc_status record_for_organiser(api_call *call, cJSON *entry, cc_error *err) {
    cc_status status = add_reason(entry, call->body, err);
    if (!status)
        return save_change(call, entry, get_organiser_state, err);
    cJSON_Delete(entry);
    return status;
}

void entry_copy_field(cJSON *entry, const api_call *call, const char *key) {
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(call->body, key);
    bool is_order = strcmp(key, "order") == 0;
    if (field)
        cJSON_AddItemToObject(entry, key, cJSON_Duplicate(field, is_order));
}

void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]) {
    player holder;
    secret_id(token, ISSUED_TOKEN_SIZE);
    player_from_token(token, &holder, NULL);
    memcpy(who->hash, holder.hash, sizeof who->hash);
    memcpy(who->id, holder.id, sizeof who->id);
}
