/* The host sees how the webhooks are doing, and tests them. Only the file sets their URLs. */
#include <limits.h>

#include "server/api/handlers.h"
#include "server/base/number.h"

cc_status list_webhooks(api_call *call, cc_error *err) {
    (void)err;
    call->answer = webhooks_json(call->services->webhooks);
    return CC_OK;
}

cc_status post_webhook_test(api_call *call, cc_error *err) {
    int64_t line = 0;
    number_parse(call->parameters[0], 1, INT_MAX, &line);
    return webhooks_test(call->services->webhooks, (int)line,
                         site_display_name(call->services->site), err);
}
