#include "server/api/tournaments/answers.h"

#include <string.h>

#include "server/api/page.h"
#include "server/base/json.h"
#include "server/tournament/live/games.h"

enum { REASON_LIMIT = 200 };

typedef struct {
    journal_waiter waiter; /* first, so that a waiter is its pending_save */
    tournament *event;
    api_call *call;
} pending_save;

static void on_settled(journal_waiter *waiter, bool closed) {
    const pending_save *self = (pending_save *)waiter;
    self->call->event = self->event;
    api_resume(self->call, closed ? CC_NOT_FOUND : CC_OK, &(cc_error){"the tournament has closed"});
}

static void await_journal(api_call *call) {
    pending_save *pending = call->state;
    journal_await(&pending->event->log, &pending->waiter);
}

cc_status answer_when_saved(api_call *call, api_step *then, cc_error *err) {
    pending_save *pending = api_keep(call, sizeof *pending, NULL);
    if (!pending)
        return cc_out_of_memory(err);
    *pending = (pending_save){{.run = on_settled}, call->event, call};
    return api_wait(call, await_journal, then);
}

cc_status answer_with_log(api_call *call, tournament_audience audience, cc_error *err) {
    const tournament *event = call->event;
    api_page page;
    cc_status status = page_begin(call, &page, err);
    for (int i = 0; !status && i < event->views[audience].seen; i++) {
        if (!page_count_item(&page))
            continue;
        cJSON *entry = cJSON_Duplicate(event->log.lines[i].entry, true);
        cJSON_DeleteItemFromObject(entry, "hashes");
        cJSON_DeleteItemFromObject(entry, "pinned");
        cJSON_AddItemToArray(page.items, entry);
    }
    return status;
}

static void add_present(const tournament *event, cJSON *list) {
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        for (int slot = 0; each->room && slot < 2; slot++)
            if (duel_is_present(each->room, slot))
                cJSON_AddItemToArray(list, cJSON_CreateNumber(each->shown.entrants[slot]));
    }
}

cc_status get_organiser_state(api_call *call, cc_error *err) {
    const tournament *event = call->event;
    cJSON *extra = call->answer,
          *json = call->answer = tournament_state_json(event, AUDIENCE_CASTER);
    cJSON *casters = cJSON_AddArrayToObject(json, "casters");
    for (int i = 0; i < event->state.caster_count; i++) {
        cJSON *caster = json_append_object(casters);
        cJSON_AddNumberToObject(caster, "id", event->state.casters[i].id);
        cJSON_AddStringToObject(caster, "name", event->state.casters[i].who.name);
    }
    add_present(event, cJSON_AddArrayToObject(json, "present"));
    json_add_optional(json, "storage_error", event->log.trouble.message);
    for (cJSON *field; json && (field = cJSON_DetachItemFromArray(extra, 0));)
        cJSON_AddItemToObject(json, field->string, field);
    cJSON_Delete(extra);
    return json ? CC_OK : cc_out_of_memory(err);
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
    if (status)
        cJSON_Delete(entry);
    else
        status = tournament_record(call->event, entry, err);
    return status ? status : answer_when_saved(call, get_organiser_state, err);
}

void entry_copy_field(cJSON *entry, const api_call *call, const char *key) {
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(call->body, key);
    if (field)
        cJSON_AddItemToObject(entry, key, cJSON_Duplicate(field, false));
}

void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]) {
    player holder;
    secret_id(token, ISSUED_TOKEN_SIZE);
    player_from_token(token, &holder, NULL);
    memcpy(who->hash, holder.hash, sizeof who->hash);
    memcpy(who->id, holder.id, sizeof who->id);
}
