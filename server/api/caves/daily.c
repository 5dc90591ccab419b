#include "server/api/caves/daily.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/cave/limits.h"
#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/base/json.h"
#include "server/caves/cave_json.h"
#include "server/store/caves/daily.h"

typedef struct {
    daily_request request;
    cc_buffer stored;
} awaited_day;

static bool is_wanted(void *context) {
    return api_check_wanted(context, NULL) == CC_OK;
}

static cc_status read_stored(database *db, void *context, cc_error *err) {
    awaited_day *self = ((api_call *)context)->state;
    return daily_read_cave(db, self->request.day, &self->stored, err);
}

/* Play goes on without a store, so a failure only means that the cave is generated. */
static void on_read(void *context, cc_status status, const cc_error *err) {
    (void)err;
    api_call *call = context;
    awaited_day *self = call->state;
    self->request.bdcff = status ? "" : cc_buffer_text(&self->stored);
    daily_caves_await(call->services->daily, self->request);
}

static void fetch(api_call *call) {
    const awaited_day *self = call->state;
    if (daily_caves_have(call->services->daily, &self->request))
        api_resume(call, CC_OK, NULL);
    else
        store_submit(call->services->store, STORE_READ, (store_job){read_stored, on_read, call});
}

static void release(void *state) {
    cc_buffer_free(&((awaited_day *)state)->stored);
}

static cc_status await_day(api_call *call, int64_t day, bool as_today, api_step *then,
                           cc_error *err) {
    if (day > day_today())
        return cc_fail(err, CC_NOT_FOUND, "that day has not come yet; days begin at midnight UTC");
    awaited_day *self = api_keep(call, sizeof *self, release);
    if (!self)
        return cc_out_of_memory(err);
    self->request = (daily_request){.day = day,
                                    .as_today = as_today,
                                    .address = call->request->address,
                                    .is_wanted = is_wanted,
                                    .done = api_resume,
                                    .context = call};
    return api_wait(call, fetch, then);
}

static const char *named_daily_set(const api_call *call) {
    const char *names[] = {call->parameters[0], api_query_text(call, "set"), ""};
    json_string(call->body, "set", &names[2], NULL);
    int64_t day;
    for (size_t i = 0; i < CC_COUNT_OF(names); i++)
        if (strcasecmp(names[i], DAILY_SET_ID) == 0 || day_of_set(names[i], &day))
            return names[i];
    return NULL;
}

static cc_status await_named_set(api_call *call, cc_error *err) {
    int64_t day = day_today();
    bool is_dated = day_of_set(named_daily_set(call), &day);
    return await_day(call, day, !is_dated, call->then, err);
}

void api_run_with_daily_set(api_call *call, api_step *handler) {
    call->then = handler;
    api_run(call, named_daily_set(call) ? await_named_set : handler);
}

static cc_status answer_daily(api_call *call, cc_error *err) {
    const daily_request *request = &((awaited_day *)call->state)->request;
    char id[SET_ID_SIZE] = DAILY_SET_ID, date[DATE_SIZE];
    if (!request->as_today)
        day_to_set_id(request->day, id);
    cave_ref cave;
    cc_status status = catalog_pick(call->services->catalog, id, 1, &cave, err);
    if (status)
        return status;
    day_to_date(request->day, date);
    call->answer = cave_json(&cave);
    cJSON_AddStringToObject(call->answer, "date", date);
    cJSON_AddBoolToObject(call->answer, "final", request->day < day_today());
    return CC_OK;
}

cc_status get_daily(api_call *call, cc_error *err) {
    const char *date = api_query_text(call, "date");
    int64_t today = day_today(), day = today;
    if (*date && !day_from_date(date, &day))
        return cc_fail(err, CC_INVALID, "\"date\" must be a date such as 2026-03-01");
    return await_day(call, day, day == today, answer_daily, err);
}

cc_status get_daily_calendar(api_call *call, cc_error *err) {
    const char *month = api_query_text(call, "month");
    char first[DATE_SIZE + 1]; /* so that a month that is too long is not cut to a date */
    int64_t day = day_today();
    snprintf(first, sizeof first, "%.8s-01", month);
    if (*month && !day_from_date(first, &day))
        return cc_fail(err, CC_INVALID, "\"month\" must be a month such as 2026-03");
    query_terms terms = api_caller_terms(call);
    terms.level = 1;
    day_to_date(day, terms.key);
    *strrchr(terms.key, '-') = 0;
    cc_status status = api_query_int(call, "level", 1, CC_LEVELS, &terms.level, err);
    return status ? status : api_ask_query(call, query_daily_calendar, &terms, err);
}
