#include "server/api/call.h"

#include <assert.h>
#include <stdlib.h>

#include "server/api/privileges.h"
#include "server/base/log.h"
#include "server/base/number.h"

/* Enough for a tournament's pool in which every cave is from another set. */
enum { MISS_LIMIT = 256 };

static void respond_with_json(http_request *request, const cJSON *json, http_cache_class cache,
                              const char *cookie) {
    char *text = json ? cJSON_PrintUnformatted(json) : NULL;
    if (json && !text)
        http_respond_error(request, 500, "out of memory");
    else
        http_respond(request, &(http_response){.status = 200,
                                               .content_type = "application/json",
                                               .body = text_span(text ? text : "{}"),
                                               .cookie = cookie,
                                               .cache = cache});
    cJSON_free(text);
}

void api_respond_json(http_request *request, cJSON *json) {
    respond_with_json(request, json, HTTP_CACHE_NEVER, NULL);
    cJSON_Delete(json);
}

static void respond_with_file(const api_call *call) {
    if (call->file.bytes.failed) {
        http_respond_error(call->request, 500, "out of memory");
        return;
    }
    cc_span body =
        call->file.borrowed.bytes ? call->file.borrowed : cc_buffer_span(&call->file.bytes);
    http_respond(call->request,
                 &(http_response){.status = call->file.status ? call->file.status : 200,
                                  .content_type = call->file.type,
                                  .body = body,
                                  .shared = call->file.shared,
                                  .filename = call->file.name[0] ? call->file.name : NULL,
                                  .cache = call->cache});
}

static void respond_with_failure(const api_call *call, cc_status status, const cc_error *err) {
    static const int HTTP_STATUSES[] = {
        [CC_INVALID] = 400,   [CC_UNSUPPORTED] = 422, [CC_LIMIT] = 429,
        [CC_NOT_FOUND] = 404, [CC_FORBIDDEN] = 403,   [CC_CONFLICT] = 409,
        [CC_NO_MEMORY] = 500, [CC_IO] = 503,          [CC_UNAUTHORISED] = 401,
    };
    cc_error noted = *err;
    if (call->failure_note)
        cc_describe(&noted, "%s: %s", call->failure_note, err->message);
    http_respond_error(call->request, HTTP_STATUSES[status], noted.message);
}

static void release_state(api_call *call) {
    if (call->release_state)
        call->release_state(call->state);
    free(call->state);
}

static void finish(api_call *call, cc_status status, const cc_error *err) {
    if (status && call->failure_note && call->action.awaits_log) /* it is in force all the same */
        privileges_print_action(call);
    if (status)
        respond_with_failure(call, status, err);
    else if (call->file.type)
        respond_with_file(call);
    else
        respond_with_json(call->request, call->answer, call->cache,
                          call->cookie.size ? cc_buffer_text(&call->cookie) : NULL);
    release_state(call);
    cJSON_Delete(call->body);
    cJSON_Delete(call->answer);
    cc_buffer_free(&call->cookie);
    cc_buffer_free(&call->file.bytes);
    shared_bytes_release(call->file.shared);
    free(call);
}

static void run_step_again(void *context) {
    api_call *call = context;
    cc_error err;
    if (api_check_wanted(call, &err))
        finish(call, CC_IO, &err);
    else if (call->find_event)
        call->find_event(call);
    else
        api_run(call, call->then);
}

/* False if the step did not fail for lack of a set that is on its way. */
static bool await_missed_set(api_call *call, api_step *step) {
    call->then = step;
    call->missed_set = (catalog_waiter){.done = run_step_again, .context = call};
    return call->services->catalog && (!call->event || call->find_event) &&
           ++call->miss_count <= MISS_LIMIT &&
           catalog_await_miss(call->services->catalog, &call->missed_set);
}

static cc_status save_action(database *db, void *call, cc_error *err) {
    return privileges_save_action(db, call, err);
}

/* What was done stays done, and its answer may hold a token that is given only once. */
static void on_action_saved(void *context, cc_status status, const cc_error *err) {
    if (status)
        log_error("that action is missing from the stored log: %s", err->message);
    finish(context, CC_OK, err);
}

/* An action that wrote to the store was logged in that transaction. Any other is logged here. */
static void succeed(api_call *call, const cc_error *err) {
    if (!call->action.awaits_log) {
        finish(call, CC_OK, err);
        return;
    }
    privileges_print_action(call);
    store_submit(call->services->store, STORE_WRITE,
                 (store_job){save_action, on_action_saved, call});
}

/* A wait begins only once its step has returned, so that no step outlives its call. */
void api_run(api_call *call, api_step *handler) {
    cc_error err = {""};
    bool had_answer = call->answer != NULL;
    call->wait = call->find_event = NULL;
    if (call->services->catalog)
        catalog_forget_miss(call->services->catalog);
    cc_status status = handler ? handler(call, &err) : CC_OK;
    bool runs_again = status && await_missed_set(call, handler);
    call->event = NULL;
    if (runs_again && !had_answer) {
        cJSON_Delete(call->answer);
        call->answer = NULL;
    }
    if (!status && call->wait)
        call->wait(call);
    else if (!status)
        succeed(call, &err);
    else if (!runs_again)
        finish(call, status, &err);
}

void api_resume(void *context, cc_status status, const cc_error *err) {
    api_call *call = context;
    if (status)
        finish(call, status, err);
    else
        api_run(call, call->then);
}

void *api_keep(api_call *call, size_t size, void (*release)(void *)) {
    release_state(call);
    call->state = calloc(1, size);
    call->release_state = call->state ? release : NULL;
    return call->state;
}

cc_status api_wait(api_call *call, void (*begin)(api_call *), api_step *then) {
    assert(!call->wait);
    call->wait = begin;
    call->then = then;
    return CC_OK;
}

cc_status api_check_wanted(const api_call *call, cc_error *err) {
    const http_request *request = call->request->parent ? call->request->parent : call->request;
    if (request->abandoned && !call->has_written)
        return cc_fail(err, CC_IO, "the connection was closed, or the server is stopping");
    return CC_OK;
}

/* The store would take a failure for the disk's, so a skipped step leaves its own in the call. */
static cc_status run_store_step(database *db, void *context, cc_error *err) {
    api_call *call = context;
    call->status = api_check_wanted(call, &call->err);
    if (call->status)
        return CC_OK;
    cc_status status = call->store_step(db, call, err);
    if (!status && call->lane == STORE_WRITE && call->action.awaits_log)
        status = privileges_save_action(db, call, err);
    return status;
}

static void on_store_step_done(void *context, cc_status status, const cc_error *err) {
    api_call *call = context;
    if (!status && call->lane == STORE_WRITE && call->action.awaits_log) {
        call->action.awaits_log = false;
        privileges_print_action(call);
    }
    if (call->status)
        api_resume(call, call->status, &call->err);
    else
        api_resume(call, status, err);
}

static void submit_to_store(api_call *call) {
    store_submit(call->services->store, call->lane,
                 (store_job){run_store_step, on_store_step_done, call});
}

cc_status api_ask_store(api_call *call, store_lane lane, api_store_step *work, api_step *then) {
    call->lane = lane;
    call->has_written |= lane == STORE_WRITE;
    call->store_step = work;
    return api_wait(call, submit_to_store, then);
}

static void run_thread_step(worker_task *task) {
    api_call *call = (api_call *)task;
    call->status = api_check_wanted(call, &call->err);
    if (!call->status)
        call->status = call->thread_step(call, &call->err);
}

static void on_thread_step_done(worker_task *task) {
    api_call *call = (api_call *)task;
    api_resume(call, call->status, &call->err);
}

static void submit_to_worker(api_call *call) {
    cc_error err;
    call->task = (worker_task){.work = run_thread_step, .done = on_thread_step_done};
    cc_status status = worker_submit(call->thread, &call->task, &err);
    if (status)
        api_resume(call, status, &err);
}

cc_status api_ask_worker(api_call *call, worker *thread, api_step *work, api_step *then) {
    call->thread = thread;
    call->thread_step = work;
    return api_wait(call, submit_to_worker, then);
}

bool api_is_admin(const api_call *call) {
    const char *token = call->request->token;
    char hash[SHA256_HEX_SIZE];
    sha256_hex(text_trim(token ? token : ""), hash);
    return sha256_equal(hash, call->services->admin_hash);
}

const char *api_query_text(const api_call *call, const char *name) {
    const char *text = net_query_get(&call->request->query, name);
    return text ? text : "";
}

cc_status api_query_int(const api_call *call, const char *name, int min, int max, int *out,
                        cc_error *err) {
    const char *text = api_query_text(call, name);
    int64_t number = *out;
    if (*text && !number_parse(text, min, max, &number))
        return cc_fail(err, CC_INVALID, "\"%s\" must be a whole number from %d to %d", name, min,
                       max);
    *out = (int)number;
    return CC_OK;
}
