/* Following players, and seeing which of them are playing. */
#include "server/store/people/follows.h"

#include <string.h>

#include "server/api/handlers.h"
#include "server/room/whereabouts.h"
#include "server/store/people/profiles.h"

static cc_status read_follows(database *db, api_call *call, cc_error *err) {
    return follows_read(db, call->who.id, &call->answer, err);
}

static cc_status add_whereabouts(api_call *call, cc_error *err) {
    return whereabouts_add(call->services->rooms, cJSON_GetObjectItem(call->answer, "items"), err);
}

cc_status list_follows(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_follows, add_whereabouts);
}

static cc_status add_follow(database *db, api_call *call, cc_error *err) {
    cc_status status = profile_require(db, call->parameters[0], err);
    return status ? status : follows_add(db, call->who.id, call->parameters[0], err);
}

cc_status post_follow(api_call *call, cc_error *err) {
    if (strcmp(call->who.id, call->parameters[0]) == 0)
        return cc_fail(err, CC_INVALID, "you cannot follow yourself");
    return api_ask_store(call, STORE_WRITE, add_follow, NULL);
}

static cc_status remove_follow(database *db, api_call *call, cc_error *err) {
    return follows_remove(db, call->who.id, call->parameters[0], err);
}

cc_status delete_follow(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, remove_follow, NULL);
}
