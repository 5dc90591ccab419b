#include "server/api/query.h"

#include <stdlib.h>

#include "server/api/page.h"
#include "server/base/number.h"

typedef struct {
    json_query *query;
    query_terms terms;
} asked_query;

static cc_status run_query(database *db, api_call *call, cc_error *err) {
    const asked_query *asked = call->state;
    return asked->query(db, &asked->terms, &call->answer, err);
}

static void release_query(void *state) {
    cc_buffer_free(&((asked_query *)state)->terms.cave_keys);
}

cc_status api_ask_query(api_call *call, json_query *query, const query_terms *terms,
                        cc_error *err) {
    asked_query *asked = api_keep(call, sizeof *asked, release_query);
    if (!asked) {
        free(terms->cave_keys.bytes);
        return cc_out_of_memory(err);
    }
    *asked = (asked_query){query, *terms};
    return api_ask_store(call, STORE_READ, run_query, NULL);
}

cc_status api_read_terms(const api_call *call, query_terms *terms, cc_error *err) {
    api_page page;
    cc_status status = page_read(call, &page, err);
    *terms = (query_terms){.level = 1, .offset = page.offset, .limit = page.limit};
    return status ? status : api_query_int(call, "level", 1, CC_LEVELS, &terms->level, err);
}

void api_name_cave(const api_call *call, query_terms *terms) {
    int number;
    text_copy(terms->key, sizeof terms->key, call->parameters[0]);
    terms->is_delisted = !catalog_find_key(call->services->catalog, terms->key, &number);
}

query_terms api_caller_terms(const api_call *call) {
    query_terms terms = {0};
    text_copy(terms.player_id, sizeof terms.player_id, call->who.id);
    return terms;
}

cc_status api_match_id(const char *text, int64_t *out, cc_error *err) {
    if (!number_parse(text, 1, INT64_MAX, out))
        return cc_fail(err, CC_NOT_FOUND, "there is no such match");
    return CC_OK;
}
