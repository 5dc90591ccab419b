/* Several small reads in one request, which is how the lobby opens. */
#include <string.h>

#include "server/api/handlers.h"
#include "server/api/router.h"
#include "server/api/subrequests.h"

/* A batch counts as one request, so it must not be a way to ask for one thing many times. */
enum { REPEAT_LIMIT = 2 };

static void release_batch(void *state) {
    subrequests_free(state);
}

static cc_status answer_batch(api_call *call, cc_error *err) {
    (void)err;
    const subrequests *asked = call->state;
    cc_buffer *out = &call->file.bytes;
    call->file.type = "application/json";
    cc_buffer_printf(out, "{\"items\":[");
    for (int i = 0; i < asked->count; i++) {
        const subrequest *item = &asked->items[i];
        cc_span body = item->body ? shared_bytes_span(item->body)
                                  : text_span("{\"error\":\"that request could not be read\"}");
        cc_buffer_printf(out, "%s{\"status\":%d,\"body\":", i ? "," : "", item->status);
        cc_buffer_append(out, body.bytes, body.size);
        cc_buffer_byte(out, '}');
    }
    cc_buffer_printf(out, "]}");
    return CC_OK;
}

static cc_status check_newest(const subrequests *asked, cc_error *err) {
    const api_route *route = api_route_of("GET", asked->items[asked->count - 1].path);
    if (!route || !route->in_batch)
        return cc_fail(err, CC_INVALID, "request %d is not for a route that a batch may hold",
                       asked->count);
    int uses = 0;
    for (int i = 0; i < asked->count; i++)
        uses += api_route_of("GET", asked->items[i].path) == route;
    if (uses > REPEAT_LIMIT)
        return cc_fail(err, CC_INVALID, "a batch may ask for %s at most %d times", route->pattern,
                       REPEAT_LIMIT);
    return CC_OK;
}

cc_status get_batch(api_call *call, cc_error *err) {
    subrequests *asked = api_keep(call, sizeof *asked, release_batch);
    if (!asked)
        return cc_out_of_memory(err);
    for (const char *target;
         (target = net_query_nth(&call->request->query, "get", asked->count));) {
        if (asked->count == SUBREQUEST_LIMIT)
            return cc_fail(err, CC_INVALID, "a batch holds at most %d requests", SUBREQUEST_LIMIT);
        subrequests_add(asked, "/%s", target + (*target == '/'))->request.token =
            call->request->token;
        cc_status status = check_newest(asked, err);
        if (status)
            return status;
    }
    return subrequests_run(call, answer_batch, err);
}
