/* The routes whose body is a log entry as it stands: the ledger checks the fields. */
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/tournament/ledger/consequences.h"

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static cJSON *ruling_entry(const api_call *call, const char *type, const char *const *fields) {
    cJSON *entry = entry_create(type);
    if (entry_is(entry, "start") || entry_is(entry, "correct"))
        cJSON_AddNumberToObject(entry, "rules", CC_BRACKET_RULES);
    for (; *fields; fields++)
        entry_copy_field(entry, call, *fields);
    return entry;
}

static cc_status record_ruling(api_call *call, const char *type, const char *const *fields,
                               cc_error *err) {
    return record_for_organiser(call, ruling_entry(call, type, fields), err);
}

cc_status preview_ruling(api_call *call, cc_error *err) {
    static const char *const RULINGS[] = {"replay",     "forfeit",   "correct", "undo",
                                          "disqualify", "reinstate", NULL};
    int kind = 0;
    if (json_require(call->body, "ruling", err) ||
        json_choice(call->body, "ruling", RULINGS, &kind, err))
        return CC_INVALID;
    cJSON *entry =
        ruling_entry(call, RULINGS[kind], FIELDS("game", "match", "entrant", "winner", "order"));
    ledger outcome;
    cc_status status = ledger_try(&call->event->state, entry, &outcome, err);
    cJSON_Delete(entry);
    if (status)
        return status;
    call->answer = consequences_json(&call->event->state, &outcome);
    ledger_free(&outcome);
    return CC_OK;
}

/* Fewer Swiss rounds than were asked for are played if the field is too small for them. */
static void note_cut_rounds(api_call *call, cJSON *entry) {
    const ledger *state = &call->event->state;
    ledger outcome;
    if (state->settings.format != cc_format_find("swiss") || state->settings.qualifier_s ||
        ledger_try(state, entry, &outcome, NULL))
        return;
    int rounds = cc_bracket_pairing(outcome.bracket, ledger_match_count(&outcome) - 1)->round;
    if (rounds < state->settings.rounds) {
        cc_error notice;
        cc_describe(&notice, "%d players can play only %d of the %d rounds", outcome.entrant_count,
                    rounds, state->settings.rounds);
        call->answer = cJSON_CreateObject();
        cJSON_AddStringToObject(call->answer, "notice", notice.message);
        cJSON_AddStringToObject(entry, "notice", notice.message);
    }
    ledger_free(&outcome);
}

cc_status post_start(api_call *call, cc_error *err) {
    cJSON *entry = ruling_entry(call, "start", FIELDS(NULL));
    note_cut_rounds(call, entry);
    return record_for_organiser(call, entry, err);
}

cc_status post_remove(api_call *call, cc_error *err) {
    return record_ruling(call, "remove", FIELDS("entrant"), err);
}

cc_status post_check_in(api_call *call, cc_error *err) {
    return record_ruling(call, "check_in", FIELDS("entrant", "checked_in"), err);
}

cc_status post_pause(api_call *call, cc_error *err) {
    return record_ruling(call, "pause", FIELDS("game"), err);
}

cc_status post_resume(api_call *call, cc_error *err) {
    return record_ruling(call, "resume", FIELDS("game"), err);
}

cc_status post_replay(api_call *call, cc_error *err) {
    return record_ruling(call, "replay", FIELDS("game"), err);
}

cc_status post_forfeit(api_call *call, cc_error *err) {
    return record_ruling(call, "forfeit", FIELDS("match", "entrant"), err);
}

cc_status post_disqualify(api_call *call, cc_error *err) {
    return record_ruling(call, "disqualify", FIELDS("entrant"), err);
}

cc_status post_reinstate(api_call *call, cc_error *err) {
    return record_ruling(call, "reinstate", FIELDS("entrant"), err);
}

cc_status post_correct(api_call *call, cc_error *err) {
    return record_ruling(call, "correct", FIELDS("match", "winner", "order"), err);
}

cc_status post_undo(api_call *call, cc_error *err) {
    return record_ruling(call, "undo", FIELDS("match"), err);
}

cc_status post_remove_caster(api_call *call, cc_error *err) {
    return record_ruling(call, "remove_caster", FIELDS("caster"), err);
}
