/* The routes whose body is a log entry as it stands: the ledger checks the fields. */
#include "server/api/tournaments/answers.h"

#define FIELDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static cc_status record_ruling(api_call *call, const char *type, const char *const *fields,
                               cc_error *err) {
    cJSON *entry = entry_create(type);
    if (entry_is(entry, "start") || entry_is(entry, "correct"))
        cJSON_AddNumberToObject(entry, "rules", CC_BRACKET_RULES);
    for (; *fields; fields++)
        entry_copy_field(entry, call, *fields);
    return record_for_organiser(call, entry, err);
}

cc_status post_start(api_call *call, cc_error *err) {
    return record_ruling(call, "start", FIELDS(NULL), err);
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
    return record_ruling(call, "correct", FIELDS("match", "winner"), err);
}

cc_status post_undo(api_call *call, cc_error *err) {
    return record_ruling(call, "undo", FIELDS("match"), err);
}

cc_status post_remove_caster(api_call *call, cc_error *err) {
    return record_ruling(call, "remove_caster", FIELDS("caster"), err);
}
