/* Medal times, and who has won which. */
#include <string.h>

#include "server/api/handlers.h"
#include "server/api/query.h"
#include "server/store/boards/medals.h"

enum { KEY_LIMIT = 50, KEY_LENGTH = CAVE_KEY_SIZE - 1 };

static cc_status check_keys(const char *list, cc_error *err) {
    for (int count = 1; count <= KEY_LIMIT; count++, list += KEY_LENGTH + 1) {
        if (strspn(list, "0123456789abcdef") != KEY_LENGTH)
            break;
        if (!list[KEY_LENGTH])
            return CC_OK;
        if (list[KEY_LENGTH] != ',')
            break;
    }
    return cc_fail(err, CC_INVALID,
                   "give a \"set\", or \"caves\": 1 to %d keys with commas between", KEY_LIMIT);
}

static cc_status write_keys(const char *list, cc_buffer *out, cc_error *err) {
    if (check_keys(list, err))
        return CC_INVALID;
    for (size_t at = 0, end = strlen(list); at < end; at += KEY_LENGTH + 1)
        cc_buffer_printf(out, "%c\"%.*s\"", at ? ',' : '[', KEY_LENGTH, list + at);
    cc_buffer_byte(out, ']');
    return CC_OK;
}

static cc_status write_keys_asked_for(const api_call *call, cc_buffer *out, cc_error *err) {
    const char *set_id = api_query_text(call, "set");
    if (!*set_id)
        return write_keys(api_query_text(call, "caves"), out, err);
    const catalog_set *set;
    cc_status status = catalog_require(call->services->catalog, set_id, &set, err);
    if (!status)
        catalog_write_key_list(set, out);
    return status;
}

cc_status list_cave_medals(api_call *call, cc_error *err) {
    const char *named = api_query_text(call, "player");
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    text_copy(terms.player_id, sizeof terms.player_id, *named ? named : call->who.id);
    if (!status)
        status = write_keys_asked_for(call, &terms.cave_keys, err);
    return status ? status : api_ask_query(call, query_cave_medals, &terms, err);
}

cc_status list_player_medals(api_call *call, cc_error *err) {
    query_terms terms;
    cc_status status = api_read_terms(call, &terms, err);
    text_copy(terms.player_id, sizeof terms.player_id, call->parameters[0]);
    return status ? status : api_ask_query(call, query_player_medals, &terms, err);
}
