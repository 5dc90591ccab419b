/* What anyone may read. All of it comes from the public's view, and so is behind the delay. */
#include <inttypes.h>
#include <stdio.h>

#include "server/api/page.h"
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/store/tournaments.h"
#include "server/tournament/ledger/archive.h"
#include "server/tournament/live/games.h"

static const ledger *public_state(const tournament *event) {
    return &event->views[AUDIENCE_PUBLIC].state;
}

cc_status list_tournaments(api_call *call, cc_error *err) {
    const tournaments *all = call->services->tournaments;
    api_page page;
    cc_status status = page_begin(call, &page, err);
    for (int i = tournaments_count(all) - 1; !status && i >= 0; i--) {
        const tournament *event = tournaments_at(all, i);
        if (page_count_item(&page))
            cJSON_AddItemToArray(page.items, ledger_summary_json(public_state(event), event->id));
    }
    return status;
}

cc_status get_tournament(api_call *call, cc_error *err) {
    const char *text = view_state_text(&call->event->views[AUDIENCE_PUBLIC], call->event->id);
    if (!text)
        return cc_out_of_memory(err);
    call->file.type = "application/json";
    call->file.borrowed = text_span(text);
    return CC_OK;
}

/* The exception: its guard lets in only casters. */
cc_status get_live_tournament(api_call *call, cc_error *err) {
    (void)err;
    call->answer = tournament_state_json(call->event, AUDIENCE_CASTER);
    return CC_OK;
}

cc_status get_public_log(api_call *call, cc_error *err) {
    return answer_with_log(call, AUDIENCE_PUBLIC, err);
}

cc_status get_standings(api_call *call, cc_error *err) {
    (void)err;
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items", ledger_standings_json(public_state(call->event)));
    return CC_OK;
}

static void name_file(api_call *call, const char *extension, const char *type) {
    call->file.type = type;
    snprintf(call->file.name, sizeof call->file.name, "tournament-%s.%s", call->event->id,
             extension);
}

cc_status get_standings_csv(api_call *call, cc_error *err) {
    (void)err;
    name_file(call, "csv", "text/csv; charset=utf-8");
    ledger_standings_csv(public_state(call->event), &call->file.bytes);
    return CC_OK;
}

typedef struct {
    int entry_count;
    cJSON *standings;
} wanted_archive;

static void release_archive(void *state) {
    cJSON_Delete(((wanted_archive *)state)->standings);
}

static cc_status read_archive(database *db, api_call *call, cc_error *err) {
    const wanted_archive *wanted = call->state;
    return archive_write(db, call->parameters[0], wanted->entry_count, wanted->standings,
                         &call->file.bytes, err);
}

cc_status get_archive(api_call *call, cc_error *err) {
    const tournament *event = call->event;
    int count = event->views[AUDIENCE_PUBLIC].seen;
    if (event->log.saved < count)
        return cc_fail(err, CC_IO, "the tournament has not been saved in full; try again later");
    wanted_archive *wanted = api_keep(call, sizeof *wanted, release_archive);
    if (!wanted)
        return cc_out_of_memory(err);
    *wanted = (wanted_archive){count, ledger_standings_json(public_state(event))};
    name_file(call, "json", "application/json");
    return api_ask_store(call, STORE_HEAVY, read_archive, NULL);
}

static cc_status read_game_number(const api_call *call, int *number, cc_error *err) {
    int64_t parsed;
    if (!number_parse(call->parameters[1], 1, public_state(call->event)->last_game_number, &parsed))
        return cc_fail(err, CC_NOT_FOUND, "there is no such game");
    *number = (int)parsed;
    return CC_OK;
}

static cc_status read_match_id(database *db, api_call *call, cc_error *err) {
    const int *number = call->state;
    int64_t match_id = 0;
    char text[STORED_ID_SIZE];
    cc_status status = tournament_read_match_id(db, call->parameters[0], *number, &match_id, err);
    snprintf(text, sizeof text, "%" PRId64, match_id);
    json_add_optional(call->answer, "match_id", match_id ? text : NULL);
    return status;
}

cc_status get_game(api_call *call, cc_error *err) {
    int *number = api_keep(call, sizeof *number, NULL);
    if (!number)
        return cc_out_of_memory(err);
    if (read_game_number(call, number, err))
        return CC_NOT_FOUND;
    const live_game *live = games_find(call->event, *number);
    call->answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(call->answer, "game", *number);
    json_add_optional(call->answer, "feed", live ? live->shown.feed_id : NULL);
    return api_ask_store(call, STORE_READ, read_match_id, NULL);
}

cc_status get_game_feed(api_call *call, cc_error *err) {
    int number;
    if (read_game_number(call, &number, err))
        return CC_NOT_FOUND;
    const live_game *live = games_find(call->event, number);
    if (!live)
        return cc_fail(err, CC_NOT_FOUND, "that game's feed has closed");
    if (live->tape.size > TAPE_MAX_BYTES || live->tape.failed)
        return cc_fail(err, CC_LIMIT, "a game cannot be rewound once its feed is over %d MB",
                       TAPE_MAX_BYTES >> 20);
    call->file.type = "application/octet-stream";
    call->file.borrowed = cc_buffer_span(&live->tape);
    return CC_OK;
}
