/* A cave's plays, likes and clears. */
#include "server/store/caves/cave_stats.h"
#include "server/api/handlers.h"
#include "server/api/query.h"

static cc_status ask(api_call *call, store_lane lane, api_store_step *work, cc_error *err) {
    cc_status status = cave_key_check(call->parameters[0], err);
    if (status)
        return status;
    query_terms *terms = api_keep(call, sizeof *terms, NULL);
    if (!terms)
        return cc_out_of_memory(err);
    api_name_cave(call, terms);
    return api_ask_store(call, lane, work, NULL);
}

static cc_status read_stats(database *db, api_call *call, cc_error *err) {
    const char *key;
    cc_status status = query_public_key(db, call->state, &key, err);
    return status ? status : cave_stats_read(db, key, call->who.id, &call->answer, err);
}

cc_status get_cave_stats(api_call *call, cc_error *err) {
    return ask(call, STORE_READ, read_stats, err);
}

static cc_status like(database *db, api_call *call, cc_error *err) {
    cc_status status = cave_stats_set_like(db, call->parameters[0], call->who.id, true, err);
    return status ? status : read_stats(db, call, err);
}

/* A cave that no set holds now, such as an old daily one, keeps its page. */
static cc_status like_if_played(database *db, api_call *call, cc_error *err) {
    const char *key;
    cc_status status = query_public_key(db, call->state, &key, err);
    if (!status)
        status = cave_stats_require(db, key, err);
    return status ? status : like(db, call, err);
}

cc_status post_like(api_call *call, cc_error *err) {
    int number;
    if (!catalog_find_key(call->services->catalog, call->parameters[0], &number))
        return ask(call, STORE_WRITE, like_if_played, err);
    return ask(call, STORE_WRITE, like, err);
}

static cc_status unlike(database *db, api_call *call, cc_error *err) {
    cc_status status = cave_stats_set_like(db, call->parameters[0], call->who.id, false, err);
    return status ? status : read_stats(db, call, err);
}

cc_status delete_like(api_call *call, cc_error *err) {
    return ask(call, STORE_WRITE, unlike, err);
}
