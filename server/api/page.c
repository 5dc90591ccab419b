#include "server/api/page.h"

enum { DEFAULT_LIMIT = 50, LARGEST_LIMIT = 200, LARGEST_OFFSET = 1000 * 1000 * 1000 };

cc_status page_read(const api_call *call, api_page *page, cc_error *err) {
    *page = (api_page){.limit = DEFAULT_LIMIT};
    cc_status status = api_query_int(call, "offset", 0, LARGEST_OFFSET, &page->offset, err);
    return status ? status : api_query_int(call, "limit", 1, LARGEST_LIMIT, &page->limit, err);
}

cc_status page_begin(api_call *call, api_page *page, cc_error *err) {
    cc_status status = page_read(call, page, err);
    if (status)
        return status;
    call->answer = cJSON_CreateObject();
    page->items = cJSON_AddArrayToObject(call->answer, "items");
    page->total_json = cJSON_AddNumberToObject(call->answer, "total", 0);
    return page->total_json ? CC_OK : cc_out_of_memory(err);
}

bool page_count_item(api_page *page) {
    int position = page->total++;
    cJSON_SetNumberHelper(page->total_json, page->total);
    return position >= page->offset && position - page->offset < page->limit;
}
