/* One page of a list, as `offset` and `limit` ask for it. */
#pragma once

#include "server/api/call.h"

typedef struct {
    int offset, limit;
    int total; /* items counted so far */
    cJSON *items, *total_json;
} api_page;

/* Only reads `offset` and `limit`. */
cc_status page_read(const api_call *call, api_page *page, cc_error *err);
/* The same, and makes the call's answer an empty list. */
cc_status page_begin(api_call *call, api_page *page, cc_error *err);
/* Counts one more item of the whole list. True if it is on this page: add it to `items`. */
bool page_count_item(api_page *page);
