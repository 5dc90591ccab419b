/* The solo runs and expeditions that a player can continue. */
#include "server/api/handlers.h"
#include "server/room/journal/journal.h"
#include "server/store/rooms.h"

static cc_status read_runs(database *db, api_call *call, cc_error *err) {
    call->answer = cJSON_CreateObject();
    return rooms_list_runs(db, call->who.id, cJSON_AddArrayToObject(call->answer, "items"), err);
}

cc_status list_runs(api_call *call, cc_error *err) {
    (void)err;
    return api_ask_store(call, STORE_READ, read_runs, NULL);
}

static void recall(api_call *call, bool to_end) {
    room_journal_recall(call->services->host->journal,
                        (run_recall){call->parameters[0], &call->who, to_end, api_resume, call});
}

static void recall_to_play(api_call *call) {
    recall(call, false);
}

static void recall_to_end(api_call *call) {
    recall(call, true);
}

cc_status post_run(api_call *call, cc_error *err) {
    (void)err;
    return api_wait(call, recall_to_play, get_room);
}

cc_status delete_run(api_call *call, cc_error *err) {
    (void)err;
    return api_wait(call, recall_to_end, NULL);
}
