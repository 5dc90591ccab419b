/* What anyone may read. All of it comes from the public's view, and so is behind the delay. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/api/page.h"
#include "server/base/json.h"
#include "server/base/number.h"
#include "server/store/tournaments.h"
#include "server/tournament/ledger/archive.h"
#include "server/tournament/live/games.h"
#include "server/api/tournaments/answers.h"

static const ledger *public_state(const tournament *event) {
    return &event->views[AUDIENCE_PUBLIC].state;
}

static cc_status list(void *context, api_call *call, cc_error *err) {
    api_page page;
    cc_status status = page_begin(call, &page, err);
    for (int i = tournaments_count(context) - 1; !status && i >= 0; i--) {
        const tournament *event = tournaments_at(context, i);
        if (page_count_item(&page))
            cJSON_AddItemToArray(page.items, ledger_summary_json(public_state(event), event->id));
    }
    return status;
}

static cc_status get_state(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    const char *text = view_state_text(&event->views[AUDIENCE_PUBLIC], event->id);
    if (!text)
        return cc_out_of_memory(err);
    api_answer_bytes(call, "application/json", (cc_span){(const uint8_t *)text, strlen(text)});
    return CC_OK;
}

static cc_status get_live_state(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    if (!tournament_is_caster(event, call->request->token))
        return cc_fail(err, CC_FORBIDDEN, "this needs a caster's token");
    call->answer = tournament_state_json(event, AUDIENCE_CASTER);
    return CC_OK;
}

static cc_status get_log(void *context, api_call *call, cc_error *err) {
    return answer_with_log(context, call, AUDIENCE_PUBLIC, err);
}

static cc_status get_standings(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    call->answer = cJSON_CreateObject();
    cJSON_AddItemToObject(call->answer, "items", ledger_standings_json(public_state(event)));
    return CC_OK;
}

/* Frees `body`. */
static void send_file(http_request *request, const char *id, const char *extension,
                      const char *content_type, cc_buffer *body) {
    char filename[64];
    snprintf(filename, sizeof filename, "tournament-%s.%s", id, extension);
    if (body->failed)
        http_respond_error(request, 500, "out of memory");
    else
        http_respond(request, &(http_response){200, content_type, cc_buffer_span(body), filename});
    cc_buffer_free(body);
}

static cc_status get_csv(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    cc_buffer csv = {0};
    ledger_standings_csv(public_state(event), &csv);
    send_file(call->request, event->id, "csv", "text/csv; charset=utf-8", &csv);
    call->answered = true;
    return CC_OK;
}

/* A request that waits for the store. */
typedef struct {
    http_request *request;
    char id[TOURNAMENT_ID_SIZE];
    int number; /* of the game, or of entries */
    cJSON *json;
    cc_buffer bytes;
} inquiry;

/* Takes over `json`. */
static cc_status inquire(const tournament *event, api_call *call, store_lane lane, store_job job,
                         int number, cJSON *json, cc_error *err) {
    inquiry *self = job.context = malloc(sizeof *self);
    if (!self) {
        cJSON_Delete(json);
        return cc_out_of_memory(err);
    }
    *self = (inquiry){.request = call->request, .number = number, .json = json};
    text_copy(self->id, sizeof self->id, event->id);
    call->answered = true;
    store_submit(event->config->store, lane, job);
    return CC_OK;
}

static cc_status read_archive(database *db, void *context, cc_error *err) {
    inquiry *self = context;
    return archive_write(db, self->id, self->number, self->json, &self->bytes, err);
}

static void send_archive(void *context, cc_status status, const cc_error *err) {
    inquiry *self = context;
    if (status)
        api_respond(self->request, status, NULL, err);
    else
        send_file(self->request, self->id, "json", "application/json", &self->bytes);
    cc_buffer_free(&self->bytes);
    cJSON_Delete(self->json);
    free(self);
}

static cc_status get_archive(void *context, api_call *call, cc_error *err) {
    tournament *event;
    if (tournaments_require(context, call, &event, err))
        return CC_NOT_FOUND;
    int count = event->views[AUDIENCE_PUBLIC].seen;
    if (event->log.saved < count)
        return cc_fail(err, CC_IO, "the tournament has not been saved in full; try again later");
    return inquire(event, call, STORE_HEAVY, (store_job){read_archive, send_archive, NULL}, count,
                   ledger_standings_json(public_state(event)), err);
}

static cc_status find_game(void *context, const api_call *call, tournament **event, int *number,
                           cc_error *err) {
    int64_t parsed;
    if (tournaments_require(context, call, event, err))
        return CC_NOT_FOUND;
    if (!number_parse(call->parameters[1], 1, public_state(*event)->last_game_number, &parsed))
        return cc_fail(err, CC_NOT_FOUND, "there is no such game");
    *number = (int)parsed;
    return CC_OK;
}

static cc_status read_match_id(database *db, void *context, cc_error *err) {
    inquiry *self = context;
    int64_t match_id = 0;
    char text[STORED_ID_SIZE];
    cc_status status = tournament_read_match_id(db, self->id, self->number, &match_id, err);
    snprintf(text, sizeof text, "%" PRId64, match_id);
    json_add_optional(self->json, "match_id", match_id ? text : NULL);
    return status;
}

static void send_json(void *context, cc_status status, const cc_error *err) {
    inquiry *self = context;
    api_respond(self->request, status, self->json, err);
    free(self);
}

static cc_status get_game(void *context, api_call *call, cc_error *err) {
    tournament *event;
    int number;
    if (find_game(context, call, &event, &number, err))
        return CC_NOT_FOUND;
    const live_game *live = games_find(event, number);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "game", number);
    json_add_optional(json, "feed", live ? live->shown.feed_id : NULL);
    return inquire(event, call, STORE_READ, (store_job){read_match_id, send_json, NULL}, number,
                   json, err);
}

static cc_status get_tape(void *context, api_call *call, cc_error *err) {
    tournament *event;
    int number;
    if (find_game(context, call, &event, &number, err))
        return CC_NOT_FOUND;
    const live_game *live = games_find(event, number);
    if (!live)
        return cc_fail(err, CC_NOT_FOUND, "that game's feed has closed");
    if (live->tape.size > TAPE_MAX_BYTES || live->tape.failed)
        return cc_fail(err, CC_LIMIT, "a game cannot be rewound once its feed is over %d MB",
                       TAPE_MAX_BYTES >> 20);
    api_answer_bytes(call, "application/octet-stream", cc_buffer_span(&live->tape));
    return CC_OK;
}

const api_route TOURNAMENT_PUBLIC_ROUTES[] = {
    {.method = "GET", .pattern = "/api/tournaments", .handle = list},
    {.method = "GET", .pattern = TOURNAMENT_PATH(""), .handle = get_state},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/live"), .handle = get_live_state},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/log"), .handle = get_log},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/standings"), .handle = get_standings},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/standings.csv"), .handle = get_csv},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/archive"), .handle = get_archive},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/games/*"), .handle = get_game},
    {.method = "GET", .pattern = TOURNAMENT_PATH("/games/*/feed"), .handle = get_tape},
    {0},
};
