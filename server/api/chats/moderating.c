/* Keeping order in a spectators' chat: a moderator in any, an organiser in their tournament's. */
#include <stdio.h>

#include "server/api/chats/subject.h"
#include "server/api/handlers.h"
#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/store/moderation/chat_rules.h"

typedef struct {
    char chat_id[SPECTATOR_CHAT_ID_SIZE];
    char *rules; /* NULL for the usual ones */
} rules_change;

static void release(void *state) {
    cJSON_free(((rules_change *)state)->rules);
}

static cc_status save(database *db, api_call *call, cc_error *err) {
    const rules_change *change = call->state;
    return chat_rules_save(db, change->chat_id, change->rules, err);
}

/* Like a ban, it is in force before it is stored. */
static cc_status store_rules(api_call *call, const chat_subject *subject, cc_error *err) {
    const chat_rules *rules = spectator_chat_rules(subject->chat);
    rules_change *change = api_keep(call, sizeof *change, release);
    call->answer = chat_rules_json(rules);
    call->failure_note = "this holds only until the server restarts";
    if (!change)
        return cc_out_of_memory(err);
    text_copy(change->chat_id, sizeof change->chat_id, subject->chat_id);
    if (!chat_rules_are_usual(rules) && !(change->rules = cJSON_PrintUnformatted(call->answer)))
        return cc_out_of_memory(err);
    return api_ask_store(call, STORE_WRITE, save, NULL);
}

static cc_status moderate(api_call *call, const char *watch_id, cc_error *err) {
    const char *line_id = "", *muted = NULL;
    if (json_string(call->body, "remove", &line_id, err) ||
        json_string(call->body, "mute", &muted, err))
        return CC_INVALID;
    chat_subject subject;
    cc_status status = chat_subject_find(call->services, watch_id, &subject, err);
    if (!status && muted)
        status = privileges_set_subject(call, muted, err);
    if (status || (status = chat_rules_change(spectator_chat_rules(subject.chat), call->body, err)))
        return status;
    spectator_chat_remove(subject.chat, "id", line_id);
    spectator_chat_remove(subject.chat, "player", call->action.subject_id);
    spectator_chat_announce_rules(subject.chat);
    return store_rules(call, &subject, err);
}

cc_status post_chat_rules(api_call *call, cc_error *err) {
    return moderate(call, call->parameters[0], err);
}

cc_status post_tournament_chat_rules(api_call *call, cc_error *err) {
    char watch_id[API_PARAMETER_SIZE + 2];
    snprintf(watch_id, sizeof watch_id, "t-%s", call->parameters[0]);
    return moderate(call, watch_id, err);
}
