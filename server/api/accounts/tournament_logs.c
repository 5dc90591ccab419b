#include "server/api/accounts/tournament_logs.h"

#include "server/room/identities.h"
#include "server/store/tournaments/tournaments.h"

/* `event` is NULL outside any tournament. */
static erasure erasure_in(const player_change *change, const cJSON *event) {
    return (erasure){.who = &change->who,
                     .aliases = cJSON_GetObjectItemCaseSensitive(event, "aliases"),
                     .caves = cJSON_GetObjectItemCaseSensitive(event, "caves"),
                     .renames = change->renames};
}

static const char *id_of(const cJSON *event) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(event, "id"));
}

void rewrite_open_tournaments(api_call *call) {
    const player_change *change = call->state;
    const cJSON *event;
    cJSON_ArrayForEach(event, change->tournaments) {
        tournaments_forget_player(call->services->tournaments, id_of(event),
                                  erasure_in(change, event));
        identities_erase(call->services->rooms, erasure_in(change, event));
    }
    identities_erase(call->services->rooms, erasure_in(change, NULL));
    spectator_chats_remove_player(call->services->chats, change->who.id);
}

static cc_status rewrite_logs(database *db, api_call *call, cc_error *err) {
    const player_change *change = call->state;
    cc_status status = CC_OK;
    for (const cJSON *event = cJSON_GetArrayItem(change->tournaments, 0); !status && event;
         event = event->next)
        status = tournament_erase_player(db, id_of(event), erasure_in(change, event), err);
    return status;
}

/* The logs again, for the entries that were on their way to the store the first time. */
static cc_status after_logs(api_call *call, cc_error *err) {
    const player_change *change = call->state;
    (void)err;
    rewrite_open_tournaments(call);
    return api_ask_store(call, STORE_WRITE, rewrite_logs, change->rewritten);
}

static cc_status after_finding(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_WRITE, rewrite_logs, after_logs);
}

static cc_status find_tournaments(database *db, api_call *call, cc_error *err) {
    player_change *change = call->state;
    change->tournaments = cJSON_CreateArray();
    cc_status status = tournaments_find_player(db, change->who.id, change->tournaments, err);
    return status || change->renames
               ? status
               : tournaments_find_caves_by(db, change->who.id, change->tournaments, err);
}

cc_status api_rewrite_tournaments(api_call *call, api_step *rewritten) {
    player_change *change = call->state;
    change->rewritten = rewritten;
    return api_ask_store(call, STORE_HEAVY, find_tournaments, after_finding);
}
