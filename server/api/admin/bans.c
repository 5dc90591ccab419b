/* Bans. A change is in force at once, and is answered when it has been stored. */
#include "server/store/moderation/bans.h"

#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/api/privileges.h"
#include "server/base/json.h"
#include "server/base/log.h"
#include "server/store/moderation/reports.h"
#include "server/store/moderation/voids.h"

enum { NOTE_LIMIT = 100 };

typedef struct {
    ban subject;
    char note[TEXT_SIZE(NOTE_LIMIT)];
    bool removes_results;
} ban_change;

static cc_status read_page(database *db, api_call *call, cc_error *err) {
    api_page page;
    int64_t total = 0;
    cc_status status = page_begin(call, &page, err);
    const char *kind = privileges_are_hosts(call) ? "" : "player";
    if (!status)
        status = bans_count(db, kind, &total, err);
    if (status)
        return status;
    cJSON_SetNumberHelper(page.total_json, (double)total);
    return bans_read(db, kind, page.offset, page.limit, page.items, err);
}

cc_status list_bans(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_page, NULL);
}

static cc_status check_subject(api_call *call, const ban *subject, cc_error *err) {
    if (!subject->is_address)
        return privileges_set_subject(call, subject->target, err);
    if (!privileges_are_hosts(call))
        return cc_fail(err, CC_FORBIDDEN, "only the host deals with addresses");
    return CC_OK;
}

static cc_status store_change(api_call *call, api_store_step *write) {
    const ban_change *change = call->state;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "kind", ban_kind(&change->subject));
    cJSON_AddStringToObject(call->answer, "target", change->subject.target);
    call->failure_note = "this holds only until the server restarts";
    return api_ask_store(call, STORE_WRITE, write, NULL);
}

static cc_status write_ban(database *db, api_call *call, cc_error *err) {
    const ban_change *change = call->state;
    const ban *subject = &change->subject;
    cc_status status = ban_save(db, ban_kind(subject), subject->target, change->note, err);
    if (!status)
        status = reports_close_about(db, subject->target, "chat", err);
    if (status || !change->removes_results)
        return status;
    int64_t count = 0;
    status = voids_add_player(db, subject->target, &count, err);
    cJSON_AddNumberToObject(call->answer, "matches", (double)count);
    return status;
}

cc_status post_ban(api_call *call, cc_error *err) {
    ban_change *change = api_keep(call, sizeof *change, NULL);
    if (!change)
        return cc_out_of_memory(err);
    const char *target = "", *note = "";
    if (json_require(call->body, "target", err) ||
        json_string(call->body, "target", &target, err) ||
        json_string(call->body, "note", &note, err) || ban_parse(target, &change->subject, err) ||
        json_bool(call->body, "remove_results", &change->removes_results, err) ||
        (text_trim(note).size && text_take_line(note, NOTE_LIMIT, "the note", change->note, err)))
        return CC_INVALID;
    if (check_subject(call, &change->subject, err))
        return CC_FORBIDDEN;
    if (change->removes_results && change->subject.is_address)
        return cc_fail(err, CC_INVALID, "results belong to a player, not to an address");
    cc_status status = bans_impose(call->services->banned, &change->subject, err);
    if (status)
        return status;
    directory_expel(call->services->rooms, &change->subject);
    spectator_chats_remove_player(call->services->chats, change->subject.target);
    log_info("the %s banned %s %s", call->action.role, ban_kind(&change->subject),
             change->subject.target);
    return store_change(call, write_ban);
}

static cc_status erase_ban(database *db, api_call *call, cc_error *err) {
    const ban_change *change = call->state;
    return ban_delete(db, change->subject.target, err);
}

/* It succeeds where no ban is in force, as a stored one may have failed to apply. */
cc_status delete_ban(api_call *call, cc_error *err) {
    ban_change *change = api_keep(call, sizeof *change, NULL);
    if (!change)
        return cc_out_of_memory(err);
    if (ban_parse(call->parameters[0], &change->subject, err))
        return CC_INVALID;
    if (check_subject(call, &change->subject, err))
        return CC_FORBIDDEN;
    if (bans_lift(call->services->banned, &change->subject))
        log_info("the %s lifted the ban on %s", call->action.role, change->subject.target);
    return store_change(call, erase_ban);
}
