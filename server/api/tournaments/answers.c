#include "server/api/tournaments/answers.h"

#include <stdlib.h>
#include <string.h>

#include "server/api/page.h"
#include "server/base/json.h"
#include "server/tournament/live/game_room.h"
#include "server/tournament/live/games.h"

enum { REASON_LIMIT = 200 };

typedef struct {
    journal_waiter waiter; /* first, so that a waiter is its pending_answer */
    tournament *event;
    http_request *request;
    player who;
    tournament_answer *answer;
    cJSON *extra;
} pending_answer;

static void send_answer(journal_waiter *waiter, bool closed) {
    pending_answer *self = (pending_answer *)waiter;
    cJSON *json = NULL;
    cc_error err;
    cc_status status = closed ? cc_fail(&err, CC_NOT_FOUND, "the tournament has closed")
                              : self->answer(self->event, &self->who, &json, &err);
    for (cJSON *field; json && (field = cJSON_DetachItemFromArray(self->extra, 0));)
        cJSON_AddItemToObject(json, field->string, field);
    api_respond(self->request, status, json, &err);
    cJSON_Delete(self->extra);
    free(self);
}

cc_status answer_when_saved(tournament *event, api_call *call, tournament_answer *answer,
                            cJSON *extra, cc_error *err) {
    pending_answer *pending = malloc(sizeof *pending);
    if (!pending) {
        cJSON_Delete(extra);
        return cc_out_of_memory(err);
    }
    *pending =
        (pending_answer){{.run = send_answer}, event, call->request, call->who, answer, extra};
    call->answered = true;
    journal_await(&event->log, &pending->waiter);
    return CC_OK;
}

cc_status answer_with_log(void *context, api_call *call, tournament_audience audience,
                          cc_error *err) {
    tournament *event;
    api_page page;
    cc_status status = tournaments_require(context, call, &event, err);
    if (!status)
        status = page_begin(call, &page, err);
    for (int i = 0; !status && i < event->views[audience].seen; i++) {
        if (!page_count_item(&page))
            continue;
        cJSON *entry = cJSON_Duplicate(event->log.lines[i].entry, true);
        cJSON_DeleteItemFromObject(entry, "hashes");
        cJSON_AddItemToArray(page.items, entry);
    }
    return status;
}

static void add_present(const tournament *event, cJSON *list) {
    const live_game *each;
    TAILQ_FOREACH(each, &event->games, link) {
        for (int slot = 0; each->room && slot < 2; slot++)
            if (game_room_is_present(each->room, slot))
                cJSON_AddItemToArray(list, cJSON_CreateNumber(each->shown.entrants[slot]));
    }
}

cc_status answer_organiser(const tournament *event, const player *who, cJSON **out, cc_error *err) {
    (void)who;
    *out = tournament_state_json(event, AUDIENCE_CASTER);
    cJSON *casters = cJSON_AddArrayToObject(*out, "casters");
    for (int i = 0; i < event->state.caster_count; i++) {
        cJSON *caster = json_append_object(casters);
        cJSON_AddNumberToObject(caster, "id", event->state.casters[i].id);
        cJSON_AddStringToObject(caster, "name", event->state.casters[i].who.name);
    }
    add_present(event, cJSON_AddArrayToObject(*out, "present"));
    json_add_optional(*out, "storage_error", event->log.trouble.message);
    return *out ? CC_OK : cc_out_of_memory(err);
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

cc_status record_for_organiser(void *context, api_call *call, cJSON *entry, cJSON *extra,
                               cc_error *err) {
    tournament *event;
    cc_status status = tournaments_require(context, call, &event, err);
    if (!status)
        status = add_reason(entry, call->body, err);
    if (status)
        cJSON_Delete(entry);
    else
        status = tournament_record(event, entry, err);
    if (!status)
        return answer_when_saved(event, call, answer_organiser, extra, err);
    cJSON_Delete(extra);
    return status;
}

void issue_token(player *who, char token[ISSUED_TOKEN_SIZE]) {
    player holder;
    secret_id(token, ISSUED_TOKEN_SIZE);
    player_from_token(token, &holder, NULL);
    memcpy(who->hash, holder.hash, sizeof who->hash);
    memcpy(who->id, holder.id, sizeof who->id);
}
