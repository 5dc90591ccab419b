/* Sending and answering challenges, and choosing whom to take them from. */
#include "server/api/handlers.h"
#include "server/base/json.h"
#include "server/store/people/follows.h"
#include "server/store/people/names.h"
#include "server/store/people/profiles.h"

static const char *const MODES[] = {"race", "versus", "coop", NULL};

typedef struct {
    player to;
    int mode, level;
} asked_challenge;

/* The receiver is shown the sender's stored name, which moderators can act on. */
static cc_status require_own_name(database *db, api_call *call, cc_error *err) {
    cc_status status = names_read_player(db, &call->who, err);
    return status == CC_NOT_FOUND ? cc_fail(err, CC_CONFLICT, "choose a name first") : status;
}

static cc_status read_both_players(database *db, api_call *call, cc_error *err) {
    asked_challenge *asked = call->state;
    text_copy(asked->to.id, sizeof asked->to.id, call->parameters[0]);
    cc_status status = profile_require(db, call->parameters[0], err);
    if (!status)
        status = names_read_player(db, &asked->to, err);
    if (!status)
        status = require_own_name(db, call, err);
    return status ? status : follows_check_challenger(db, call->who.id, &asked->to, err);
}

static cc_status send_challenge(api_call *call, cc_error *err) {
    const asked_challenge *asked = call->state;
    cave_ref cave;
    room_options options = {.mode = room_mode_find(MODES[asked->mode]),
                            .owner = &call->who,
                            .address = call->request->address,
                            .cave = &cave,
                            .level = asked->level,
                            .capacity = 2,
                            .visibility = ROOM_UNLISTED};
    cc_status status =
        catalog_pick(call->services->catalog, options.mode->default_set, 0, &cave, err);
    if (status)
        return status;
    return challenges_send(call->services->challenges, &options, &asked->to, &call->answer, err);
}

cc_status post_challenge(api_call *call, cc_error *err) {
    asked_challenge *asked = api_keep(call, sizeof *asked, NULL);
    if (!asked)
        return cc_out_of_memory(err);
    asked->level = 1;
    if (json_choice(call->body, "mode", MODES, &asked->mode, err) ||
        json_int(call->body, "level", 1, CC_LEVELS, &asked->level, err))
        return CC_INVALID;
    return api_ask_store(call, STORE_READ, read_both_players, send_challenge);
}

cc_status list_challenges(api_call *call, cc_error *err) {
    call->answer = challenges_list(call->services->challenges, &call->who);
    return call->answer ? CC_OK : cc_out_of_memory(err);
}

cc_status post_acceptance(api_call *call, cc_error *err) {
    return challenges_accept(call->services->challenges, call->parameters[0], &call->who,
                             &call->answer, err);
}

cc_status delete_challenge(api_call *call, cc_error *err) {
    return challenges_end(call->services->challenges, call->parameters[0], &call->who, err);
}

static cc_status save_challengers(database *db, api_call *call, cc_error *err) {
    cc_status status = require_own_name(db, call, err);
    if (status)
        return status;
    return follows_choose_challengers(db, call->who.id, json_text(call->body, "from"), err);
}

cc_status post_challengers(api_call *call, cc_error *err) {
    int choice;
    if (json_require(call->body, "from", err) ||
        json_choice(call->body, "from", CHALLENGER_CHOICES, &choice, err))
        return CC_INVALID;
    return api_ask_store(call, STORE_WRITE, save_challengers, NULL);
}
