#include "server/room/documents.h"

#include "server/base/json.h"
#include "server/replay/room_json.h"
#include "server/replay/standings_json.h"
#include "server/room/audience.h"
#include "server/room/identities.h"
#include "server/room/resume.h"
#include "server/room/seats.h"

static const char *const VISIBILITIES[] = {"public", "unlisted", "hidden"};
static const char *const PHASES[] = {"lobby", "countdown", "playing", "result", "over"};

const char *room_phase_name(const room *self) {
    return PHASES[self->state.phase];
}

static cJSON *describe_seat(const room *self, int number, const seat *place, bool connected) {
    bool plays = place->match_seat != NO_SEAT;
    cc_place at = plays ? cc_match_place(game_match(self->game), place->match_seat) : (cc_place){0};
    cJSON *json = room_json_seat(&(seat_description){.number = number,
                                                     .name = place->who.name,
                                                     .player = place->who.id,
                                                     .bot = bot_kind_name(place->who.bot),
                                                     .miner = place->who.miner,
                                                     .ready = place->ready,
                                                     .connected = connected,
                                                     .place = plays ? &at : NULL});
    cJSON_AddBoolToObject(json, "guest", identities_is_guest(self, &place->who));
    return json;
}

static void add_seats(const room *self, cJSON *document) {
    const room_round *round = &self->state.round;
    const seat *seats = self->state.seats;
    cJSON *taken = cJSON_GetObjectItemCaseSensitive(document, "seats");
    cJSON *departed = cJSON_AddArrayToObject(document, "departed");
    for (int i = 0; i < self->state.capacity; i++)
        if (seat_is_occupied(&seats[i]))
            cJSON_AddItemToArray(
                taken, describe_seat(self, i, &seats[i], seats_is_present(self, &seats[i])));
    for (int i = 0; i < round->seat_count; i++) {
        int number = round->room_seats[i];
        if (seat_is_occupied(&seats[number]) && seats[number].match_seat == i)
            continue;
        const seat as_it_was = {.who = round->lineup[i], .match_seat = i};
        cJSON_AddItemToArray(round->scripted ? taken : departed,
                             describe_seat(self, number, &as_it_was, round->scripted));
    }
}

static void add_privacy(const room *self, cJSON *document) {
    char watch_id[ROOM_WATCH_ID_SIZE];
    audience_watch_id(self, watch_id);
    cJSON_AddStringToObject(document, "visibility", VISIBILITIES[self->state.visibility]);
    cJSON_AddStringToObject(document, "watch_id", watch_id);
    cJSON_AddBoolToObject(document, "recorded", !self->state.unrecorded);
}

static void add_save(const room_state *state, cJSON *document) {
    static const char *const NAMES[] = {
        [SAVE_PENDING] = "pending", [SAVE_DONE] = "yes", [SAVE_FAILED] = "no"};
    save_progress progress = state->save.progress;
    if (progress == SAVE_NONE)
        return;
    cJSON *json = json_replace_with_object(document, "match");
    json_add_optional(json, "id", progress == SAVE_DONE ? state->save.match_id : NULL);
    cJSON_AddStringToObject(json, "saved", NAMES[progress]);
    json_add_optional(json, "error", progress == SAVE_FAILED ? state->save.error.message : NULL);
}

cJSON *room_document(const room *self) {
    const room_state *state = &self->state;
    cJSON *json = room_json(&(room_description){
        .id = state->id,
        .mode = self->mode->name,
        .game = self->mode->game,
        .phase = room_phase_name(self),
        .phase_ends_ms =
            state->phase_ends_ms ? state->phase_ends_ms - self->out.epoch_ms : ROOM_JSON_NULL,
        .started_ms = self->game ? game_started_ms(self->game) : ROOM_JSON_NULL,
        .owner = state->owner == NO_SEAT ? ROOM_JSON_NULL : state->owner,
        .paused = state->paused || (self->resume.stage && state->phase == PHASE_PLAYING),
        .chat = self->host->chat,
        .round = state->round.number,
        .level = state->level,
        .capacity = state->capacity,
        .cave = room_cave(self),
    });
    add_privacy(self, json);
    cJSON_AddBoolToObject(json, "ranked", state->round.ranked);
    cJSON_AddItemToObject(json, "resume", resume_json(self));
    bool stands_still = self->game && !game_is_ticking(self->game);
    cJSON_AddItemToObject(json, "stopped_at_ms",
                          stands_still
                              ? cJSON_CreateNumber(cc_match_time_ms(game_match(self->game)))
                              : cJSON_CreateNull());
    cJSON_AddBoolToObject(json, "draining", self->host->draining);
    add_seats(self, json);
    add_save(state, json);
    if (self->mode->describe)
        self->mode->describe(self, json);
    return json;
}

cJSON *run_summary_document(const room *self) {
    const cave_ref *cave = room_cave(self);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", self->state.id);
    cJSON_AddStringToObject(json, "game", self->mode->game);
    cJSON_AddNumberToObject(json, "level", self->state.level);
    json_add_optional(json, "set_name", cave ? cave->set_name : NULL);
    json_add_optional(json, "cave_name", cave ? cave->cave->name : NULL);
    json_add_optional(json, "set", cave ? cave->set_id : NULL);
    json_add_optional(json, "cave_key", cave ? cave->key : NULL);
    self->mode->describe(self, json);
    return json;
}

cJSON *room_listing(const room *self) {
    cJSON *json = room_document(self);
    cJSON_AddNumberToObject(json, "viewers", feed_viewers(self->out.feed));
    return json;
}

cJSON *room_listing_with_addresses(const room *self) {
    cJSON *json = room_listing(self), *entry;
    cJSON_ArrayForEach(entry, cJSON_GetObjectItem(json, "seats")) {
        int number = 0;
        json_int(entry, "seat", 0, self->state.capacity - 1, &number, NULL);
        const player_link *link = self->connections[number].link;
        json_add_optional(entry, "address", link ? link->address : NULL);
    }
    return json;
}

cJSON *standings_document(const room *self) {
    const room_round *round = &self->state.round;
    if (round->seat_count == 0)
        return NULL;
    const char *names[CC_MAX_PLAYERS];
    for (int i = 0; i < round->seat_count; i++)
        names[i] = round->lineup[i].name;
    return standings_json(game_match(self->game), names, round->room_seats);
}

cJSON *presence_document(const room *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "viewers", feed_viewers(self->out.feed));
    cJSON *pings = cJSON_AddArrayToObject(json, "pings");
    for (int i = 0; i < self->state.capacity; i++) {
        if (!self->connections[i].link || !self->connections[i].ping_ms)
            continue;
        cJSON *ping = json_append_object(pings);
        cJSON_AddNumberToObject(ping, "seat", i);
        cJSON_AddNumberToObject(ping, "ms", self->connections[i].ping_ms);
    }
    return json;
}
