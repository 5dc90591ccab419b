/* The casters' routes of docs/reference/api.md. */
#include <limits.h>

#include "server/api/handlers.h"
#include "server/api/rescues/attempts.h"
#include "server/base/json.h"
#include "server/director/broadcasts.h"
#include "server/director/mixer.h"

static cc_status read_cue(const cJSON *body, director_cue *cue, cc_error *err) {
    int kind = -1;
    cc_status status = json_choice(body, "shot", SHOT_NAMES, &kind, err);
    *cue = (director_cue){.automatic = kind < 0};
    if (status || cue->automatic)
        return status;
    cue->shot.kind = (cc_shot_kind)kind;
    if (kind == CC_SHOT_BRACKET)
        return CC_OK;
    status = json_require(body, "game", err);
    return status ? status : json_int(body, "game", 1, INT_MAX, &cue->shot.game, err);
}

cc_status get_director(api_call *call, cc_error *err) {
    const director *directing = broadcasts_director(call->event);
    if (!directing)
        return cc_out_of_memory(err);
    call->answer = director_json(directing);
    return CC_OK;
}

cc_status post_cue(api_call *call, cc_error *err) {
    director *directing = broadcasts_director(call->event);
    director_cue cue;
    bool at_once = false;
    const char *rescuer = NULL;
    if (!directing)
        return cc_out_of_memory(err);
    if (read_cue(call->body, &cue, err) || json_bool(call->body, "at_once", &at_once, err) ||
        json_string(call->body, "rescue", &rescuer, err))
        return CC_INVALID;
    if (rescuer && cue.shot.kind != CC_SHOT_REPLAY)
        return cc_fail(err, CC_INVALID, "a \"rescue\" goes with the shot \"replay\"");
    if (rescuer)
        return rescue_cue(call, cue.shot.game, rescuer, err);
    cc_status status =
        director_give_cue(directing, cue, at_once ? 0 : tournament_delay_ms(call->event), err);
    return status ? status : get_director(call, err);
}
