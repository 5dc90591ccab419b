/* The stock of fresh caves. */
#include "server/api/handlers.h"
#include "server/base/json.h"

static void await_stock(api_call *call) {
    const int *count = call->state;
    generated_caves_await(call->services->generated, (generated_waiter){*count, api_resume, call});
}

static cc_status answer_stock(api_call *call, cc_error *err) {
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddStringToObject(call->answer, "set", FRESH_SET_ID);
    cJSON_AddNumberToObject(call->answer, "stock",
                            generated_caves_stock(call->services->generated));
    return CC_OK;
}

cc_status post_fresh(api_call *call, cc_error *err) {
    int *count = api_keep(call, sizeof *count, NULL);
    if (!count)
        return cc_out_of_memory(err);
    *count = 1;
    cc_status status = json_int(call->body, "count", 1, FRESH_STOCK_LIMIT, count, err);
    return status ? status : api_wait(call, await_stock, answer_stock);
}
