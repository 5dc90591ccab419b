#include "server/api/editor/draft_call.h"

#include "server/base/json.h"
#include "server/editor/draft.h"

static void release(void *state) {
    cc_cave_free(&((draft_state *)state)->cave);
}

draft_state *draft_call_begin(api_call *call) {
    draft_state *draft = api_keep(call, sizeof *draft, release);
    if (draft)
        draft->level = 1;
    return draft;
}

cc_status draft_call_work(api_call *call, api_step *work, api_step *then, cc_error *err) {
    if (!call->state && !draft_call_begin(call))
        return cc_out_of_memory(err);
    return api_ask_worker(call, call->services->editor->parser, work, then);
}

cc_status draft_call_read(api_call *call, cc_error *err) {
    draft_state *draft = call->state;
    if (json_parse_object(call->request->body, &call->body, err) ||
        json_int(call->body, "level", 1, CC_LEVELS, &draft->level, err))
        return CC_INVALID;
    return draft_to_cave(cJSON_GetObjectItemCaseSensitive(call->body, "draft"), &draft->cave, err);
}

cc_status draft_call_read_playable(api_call *call, cc_error *err) {
    const draft_state *draft = call->state;
    cc_status status = draft_call_read(call, err);
    return status ? status : draft_check_playable(&draft->cave, err);
}
