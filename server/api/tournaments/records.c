/* A tournament's log, standings and archive: for anyone as the public has seen them, and for the
 * organiser without the delay. */
#include <stdio.h>

#include "server/api/page.h"
#include "server/api/tournaments/answers.h"
#include "server/tournament/ledger/archive.h"
#include "server/tournament/ledger/qualifier.h"

/* The part of a page that is in the store, and the entries after it, which are in memory. */
typedef struct {
    int first, end;
    cJSON *items, *from_memory;
} log_page;

static void release_log_page(void *state) {
    cJSON_Delete(((log_page *)state)->from_memory);
}

/* A logo is large, and only the archive has it. */
static cJSON *as_listed(cJSON *entry) {
    if (cJSON_IsString(cJSON_GetObjectItemCaseSensitive(entry, "logo")))
        cJSON_ReplaceItemInObject(entry, "logo", cJSON_CreateTrue());
    return entry_without_secrets(entry);
}

static cc_status add_stored_entry(void *items, cJSON *entry, stored_entry line, cc_error *err) {
    (void)line, (void)err;
    cJSON_AddItemToArray(items, as_listed(entry));
    return CC_OK;
}

static cc_status read_log_page(database *db, api_call *call, cc_error *err) {
    const log_page *page = call->state;
    log_reader reader = {page->first, page->end, false, add_stored_entry, page->items};
    cc_status status = tournament_read_log(db, call->parameters[0], reader, err);
    for (cJSON *entry; (entry = cJSON_DetachItemFromArray(page->from_memory, 0));)
        cJSON_AddItemToArray(page->items, entry);
    return status;
}

static cc_status answer_with_log(api_call *call, tournament_audience audience, cc_error *err) {
    const journal *log = &call->event->log;
    const tournament_view *view = &call->event->views[audience];
    int seen = qualifier_open_entries(&view->state, view->seen, false);
    api_page asked;
    cc_status status = page_begin(call, &asked, err);
    log_page *page = status ? NULL : api_keep(call, sizeof *page, release_log_page);
    if (!page)
        return status ? status : cc_out_of_memory(err);
    cJSON_SetNumberHelper(asked.total_json, seen);
    int end = asked.offset + asked.limit < seen ? asked.offset + asked.limit : seen;
    *page = (log_page){asked.offset, end < log->forgotten ? end : log->forgotten, asked.items,
                       cJSON_CreateArray()};
    bool needs_store = page->first < page->end;
    for (int index = needs_store ? page->end : page->first; index < end; index++) {
        cJSON *entry = cJSON_Duplicate(journal_line_at(log, index)->entry, true);
        cJSON_AddItemToArray(needs_store ? page->from_memory : page->items, as_listed(entry));
    }
    return needs_store ? api_ask_store(call, STORE_READ, read_log_page, NULL) : CC_OK;
}

static cc_status answer_with_standings(api_call *call, tournament_audience audience,
                                       cc_error *err) {
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items",
                          ledger_standings_json(&call->event->views[audience].state));
    return call->answer ? CC_OK : cc_out_of_memory(err);
}

static void name_file(api_call *call, const char *extension, const char *type) {
    call->file.type = type;
    snprintf(call->file.name, sizeof call->file.name, "tournament-%s.%s", call->event->id,
             extension);
}

static cc_status answer_with_csv(api_call *call, tournament_audience audience, cc_error *err) {
    name_file(call, "csv", "text/csv; charset=utf-8");
    ledger_standings_csv(&call->event->views[audience].state, &call->file.bytes);
    return call->file.bytes.failed ? cc_out_of_memory(err) : CC_OK;
}

typedef struct {
    int version, entry_count;
    cJSON *standings;
} wanted_archive;

static void release_archive(void *state) {
    cJSON_Delete(((wanted_archive *)state)->standings);
}

static cc_status read_archive(database *db, api_call *call, cc_error *err) {
    const wanted_archive *wanted = call->state;
    return archive_write(db, call->parameters[0], wanted->version, wanted->entry_count,
                         wanted->standings, &call->file.bytes, err);
}

static cc_status answer_with_archive(api_call *call, tournament_audience audience, cc_error *err) {
    const tournament_view *view = &call->event->views[audience];
    if (call->event->log.saved < view->seen)
        return cc_fail(err, CC_IO, "the tournament has not been saved in full; try again later");
    wanted_archive *wanted = api_keep(call, sizeof *wanted, release_archive);
    if (!wanted)
        return cc_out_of_memory(err);
    *wanted = (wanted_archive){archive_version(&view->state),
                               qualifier_open_entries(&view->state, view->seen, true),
                               ledger_standings_json(&view->state)};
    name_file(call, "json", "application/json");
    return api_ask_store(call, STORE_HEAVY, read_archive, NULL);
}

cc_status get_public_log(api_call *call, cc_error *err) {
    return answer_with_log(call, AUDIENCE_PUBLIC, err);
}

cc_status get_organiser_log(api_call *call, cc_error *err) {
    return answer_with_log(call, AUDIENCE_CASTER, err);
}

cc_status get_standings(api_call *call, cc_error *err) {
    return answer_with_standings(call, AUDIENCE_PUBLIC, err);
}

cc_status get_organiser_standings(api_call *call, cc_error *err) {
    return answer_with_standings(call, AUDIENCE_CASTER, err);
}

cc_status get_standings_csv(api_call *call, cc_error *err) {
    return answer_with_csv(call, AUDIENCE_PUBLIC, err);
}

cc_status get_organiser_csv(api_call *call, cc_error *err) {
    return answer_with_csv(call, AUDIENCE_CASTER, err);
}

cc_status get_archive(api_call *call, cc_error *err) {
    return answer_with_archive(call, AUDIENCE_PUBLIC, err);
}

cc_status get_organiser_archive(api_call *call, cc_error *err) {
    return answer_with_archive(call, AUDIENCE_CASTER, err);
}
