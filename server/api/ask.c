#include "server/api/ask.h"

#include <stdlib.h>

#include "server/api/page.h"
#include "server/base/number.h"

typedef struct {
    http_request *request;
    json_query *query;
    query_terms terms;
    cJSON *answer;
} question;

static cc_status run_query(database *db, void *context, cc_error *err) {
    question *self = context;
    return self->query(db, &self->terms, &self->answer, err);
}

static void answer(void *context, cc_status status, const cc_error *err) {
    question *self = context;
    api_respond(self->request, status, self->answer, err);
    cc_buffer_free(&self->terms.cave_keys);
    free(self);
}

cc_status api_ask(store *from, api_call *call, json_query *query, const query_terms *terms,
                  cc_error *err) {
    question *asked = malloc(sizeof *asked);
    if (!asked) {
        free(terms->cave_keys.bytes);
        return cc_out_of_memory(err);
    }
    *asked = (question){.request = call->request, .query = query, .terms = *terms};
    call->answered = true;
    store_submit(from, STORE_READ, (store_job){run_query, answer, asked});
    return CC_OK;
}

cc_status api_read_terms(const api_call *call, query_terms *terms, cc_error *err) {
    api_page page;
    cc_status status = page_read(call, &page, err);
    *terms = (query_terms){.level = 1, .offset = page.offset, .limit = page.limit};
    return status ? status : api_query_int(call, "level", 1, CC_LEVELS, &terms->level, err);
}

cc_status api_match_id(const char *text, int64_t *out, cc_error *err) {
    if (!number_parse(text, 1, INT64_MAX, out))
        return cc_fail(err, CC_NOT_FOUND, "there is no such match");
    return CC_OK;
}
