/* A cave's plays, likes and clears. */
#include <string.h>

#include "server/api/handlers.h"
#include "server/store/cave_stats.h"

static cc_status ask(api_call *call, store_lane lane, api_store_step *work, cc_error *err) {
    const char *key = call->parameters[0];
    if (strlen(key) != CAVE_KEY_SIZE - 1 || key[strspn(key, "0123456789abcdef")])
        return cc_fail(err, CC_NOT_FOUND, "that is not the key of a cave");
    return api_ask_store(call, lane, work, NULL);
}

static cc_status read_stats(database *db, api_call *call, cc_error *err) {
    return cave_stats_read(db, call->parameters[0], call->who.id, &call->answer, err);
}

cc_status get_cave_stats(api_call *call, cc_error *err) {
    return ask(call, STORE_READ, read_stats, err);
}

static cc_status like(database *db, api_call *call, cc_error *err) {
    cc_status status = cave_stats_set_like(db, call->parameters[0], call->who.id, true, err);
    return status ? status : read_stats(db, call, err);
}

cc_status post_like(api_call *call, cc_error *err) {
    return ask(call, STORE_WRITE, like, err);
}

static cc_status unlike(database *db, api_call *call, cc_error *err) {
    cc_status status = cave_stats_set_like(db, call->parameters[0], call->who.id, false, err);
    return status ? status : read_stats(db, call, err);
}

cc_status delete_like(api_call *call, cc_error *err) {
    return ask(call, STORE_WRITE, unlike, err);
}
