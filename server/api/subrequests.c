#include "server/api/subrequests.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "server/api/router.h"

static void count_answer(subrequests *self) {
    if (--self->unanswered == 0)
        api_resume(self->call, CC_OK, NULL);
}

static void take_answer(http_request *request, const http_response *response) {
    subrequest *self = (subrequest *)request;
    self->body = shared_bytes_copy(http_response_body(response));
    self->status = self->body ? response->status : 500;
    count_answer(self->owner);
}

subrequest *subrequests_add(subrequests *self, const char *format, ...) {
    assert(self->count < SUBREQUEST_LIMIT);
    subrequest *item = &self->items[self->count++];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(item->path, sizeof item->path, format, arguments);
    va_end(arguments);
    char *query = item->path;
    item->owner = self;
    item->request = (http_request){.method = "GET",
                                   .path = strsep(&query, "?"),
                                   .body = text_span(""),
                                   .respond = take_answer};
    if (length >= (int)sizeof item->path ||
        !net_query_decode(text_span(query ? query : ""), &item->request.query))
        item->status = 400;
    return item;
}

/* An answer may come at once, so this loop counts as unanswered too. */
static void begin(api_call *call) {
    subrequests *self = call->state;
    self->call = call;
    self->unanswered = 1;
    for (subrequest *item = self->items; item < self->items + self->count; item++) {
        if (item->status)
            continue;
        item->request.parent = call->request;
        item->request.address = call->request->address;
        self->unanswered++;
        api_handle(call->services, &item->request);
    }
    count_answer(self);
}

cc_status subrequests_run(api_call *call, api_step *then, cc_error *err) {
    cc_status status = api_check_wanted(call, err);
    return status ? status : api_wait(call, begin, then);
}

cJSON *subrequest_json(const subrequest *self) {
    if (!self || self->status != 200)
        return NULL;
    return cJSON_Parse((const char *)shared_bytes_span(self->body).bytes);
}

void subrequests_free(subrequests *self) {
    for (int i = 0; i < self->count; i++) {
        cc_buffer_free(&self->items[i].request.query.pairs);
        shared_bytes_release(self->items[i].body);
    }
}
