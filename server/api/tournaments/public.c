/* What anyone may read. All of it comes from the public's view, and so is behind the delay. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "server/api/page.h"
#include "server/api/pages/public_url.h"
#include "server/api/tournaments/answers.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/calendar.h"
#include "server/tournament/live/games.h"

static const ledger *public_state(const tournament *event) {
    return &event->views[AUDIENCE_PUBLIC].state;
}

static bool explains(const api_call *call) {
    return *api_query_text(call, "explain") != 0;
}

static void add_damaged(cJSON *list, tournament_listing listing) {
    cJSON *json = json_append_object(list);
    cJSON_AddStringToObject(json, "id", listing.id);
    cJSON_AddStringToObject(json, "error", listing.damage);
}

cc_status list_tournaments(api_call *call, cc_error *err) {
    const tournaments *all = call->services->tournaments;
    const char *state = api_query_text(call, "state");
    if (*state && strcmp(state, "signup") != 0 && strcmp(state, "running") != 0 &&
        strcmp(state, "finished") != 0)
        return cc_fail(err, CC_INVALID, "\"state\" must be signup, running or finished");
    api_page page;
    cc_status status = page_begin(call, &page, err);
    cJSON *damaged = cJSON_AddArrayToObject(call->answer, "damaged");
    for (int i = tournaments_count(all) - 1; !status && i >= 0; i--) {
        tournament_listing listing = tournaments_at(all, i);
        bool wanted = listing.state && (!*state || strcmp(state, listing.state) == 0);
        if (listing.damage)
            add_damaged(damaged, listing);
        else if (wanted && page_count_item(&page))
            cJSON_AddItemToArray(page.items, tournaments_summary_at(all, i, explains(call)));
    }
    return status;
}

static cc_status answer_with_state(api_call *call, tournament_audience audience, cc_error *err) {
    shared_bytes *text = view_state_text(&call->event->views[audience], call->event->id);
    if (!text)
        return cc_out_of_memory(err);
    call->file.type = "application/json";
    call->file.shared = shared_bytes_hold(text);
    return CC_OK;
}

cc_status get_tournament(api_call *call, cc_error *err) {
    return answer_with_state(call, AUDIENCE_PUBLIC, err);
}

/* The exception: its guard lets in only casters. */
cc_status get_live_tournament(api_call *call, cc_error *err) {
    return answer_with_state(call, AUDIENCE_CASTER, err);
}

cc_status get_summary(api_call *call, cc_error *err) {
    call->answer =
        view_summary_json(&call->event->views[AUDIENCE_PUBLIC], call->event->id, explains(call));
    return call->answer ? CC_OK : cc_out_of_memory(err);
}

cc_status get_calendar(api_call *call, cc_error *err) {
    cc_buffer link = {0};
    public_url_write(call, &link);
    cc_buffer_printf(&link, "t/%s", call->event->id);
    cc_status status = calendar_write(public_state(call->event), call->event->id,
                                      cc_buffer_text(&link), &call->file.bytes, err);
    cc_buffer_free(&link);
    call->file.type = "text/calendar; charset=utf-8";
    snprintf(call->file.name, sizeof call->file.name, "%s.ics", call->event->id);
    return status;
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
