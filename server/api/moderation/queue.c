/* The moderators' side of reports. */
#include "server/api/handlers.h"
#include "server/api/page.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/store/moderation/reports.h"

static cc_status read_page(database *db, api_call *call, cc_error *err) {
    api_page page;
    int closed = 0;
    int64_t total = 0;
    if (api_query_int(call, "closed", 0, 1, &closed, err) || page_begin(call, &page, err))
        return CC_INVALID;
    cc_status status = reports_read(db, closed, page.offset, page.limit, page.items, &total, err);
    cJSON_SetNumberHelper(page.total_json, (double)total);
    return status;
}

cc_status list_reports(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_page, NULL);
}

static cc_status save_outcome(database *db, api_call *call, cc_error *err) {
    static const char *const OUTCOMES[] = {"open", "acted", "dismissed", NULL};
    int64_t id;
    int outcome = 0;
    if (!number_parse(call->parameters[0], 1, INT64_MAX / 2, &id))
        return cc_fail(err, CC_NOT_FOUND, "there is no such report");
    if (json_require(call->body, "outcome", err) ||
        json_choice(call->body, "outcome", OUTCOMES, &outcome, err))
        return CC_INVALID;
    return report_close(db, id, outcome ? OUTCOMES[outcome] : NULL, call->action.subject_id, err);
}

cc_status post_report_outcome(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, save_outcome, NULL);
}
