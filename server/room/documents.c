#include "server/room/documents.h"

#include "server/base/json.h"
#include "server/caves/cave_json.h"
#include "server/replay/standings_json.h"
#include "server/room/seats.h"

static const char *const VISIBILITIES[] = {"public", "unlisted", "hidden"};
static const char *const PHASES[] = {"lobby", "countdown", "playing", "result", "over"};

static void add_number_if(cJSON *json, const char *key, bool present, int64_t number) {
    cJSON_AddItemToObject(json, key,
                          present ? cJSON_CreateNumber((double)number) : cJSON_CreateNull());
}

static void add_seat(const room *self, cJSON *seats, int number, const seat *place) {
    bool plays = place->match_seat != NO_SEAT;
    cc_place at =
        plays ? cc_match_place(game_match(self->round.game), place->match_seat) : (cc_place){0};
    cJSON *json = json_append_object(seats);
    cJSON_AddNumberToObject(json, "seat", number);
    cJSON_AddStringToObject(json, "name", place->who.name);
    json_add_optional(json, "player", place->who.id);
    json_add_optional(json, "bot", place->who.bot);
    cJSON_AddBoolToObject(json, "ready", place->ready);
    cJSON_AddBoolToObject(json, "connected", !place->taken || place->link || place->bot);
    add_number_if(json, "board", plays, at.board);
    add_number_if(json, "actor", plays, at.player);
}

static void add_seats(const room *self, cJSON *document) {
    const room_round *round = &self->round;
    cJSON *seats = cJSON_AddArrayToObject(document, "seats");
    for (int i = 0; i < self->capacity; i++)
        if (seat_is_occupied(&self->seats[i]))
            add_seat(self, seats, i, &self->seats[i]);
    for (int i = 0; round->script && i < round->seat_count; i++)
        if (!seat_is_occupied(&self->seats[round->room_seats[i]]))
            add_seat(self, seats, round->room_seats[i],
                     &(seat){.who = round->lineup[i], .match_seat = i});
}

static cJSON *save_json(const room *self) {
    static const char *const STATES[] = {
        [SAVE_PENDING] = "pending", [SAVE_DONE] = "yes", [SAVE_FAILED] = "no"};
    save_state state = self->save.state;
    if (state == SAVE_NONE)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    json_add_optional(json, "id", state == SAVE_DONE ? self->save.match_id : NULL);
    cJSON_AddStringToObject(json, "saved", STATES[state]);
    json_add_optional(json, "error", state == SAVE_FAILED ? self->save.error.message : NULL);
    return json;
}

cJSON *room_document(const room *self) {
    const game *shown = self->round.game;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", self->id);
    cJSON_AddStringToObject(json, "mode", self->mode->name);
    cJSON_AddStringToObject(json, "game", self->mode->game);
    cJSON_AddStringToObject(json, "visibility", VISIBILITIES[self->visibility]);
    cJSON_AddStringToObject(json, "phase", PHASES[self->phase]);
    add_number_if(json, "phase_ends_ms", self->phase_end.pending,
                  self->phase_end.due_ms - self->out.epoch_ms);
    cJSON_AddBoolToObject(json, "paused", self->paused);
    add_number_if(json, "started_ms", shown, shown ? game_started_ms(shown) : 0);
    cJSON_AddNumberToObject(json, "round", self->round.number);
    add_number_if(json, "owner", self->owner != NO_SEAT, self->owner);
    cJSON_AddBoolToObject(json, "chat", self->host->chat);
    cJSON_AddBoolToObject(json, "ranked", self->round.ranked);
    cJSON_AddNumberToObject(json, "level", self->level);
    cJSON_AddItemToObject(json, "cave",
                          self->cave.owned ? cave_json(&self->cave.ref) : cJSON_CreateNull());
    cJSON_AddNumberToObject(json, "capacity", self->capacity);
    add_seats(self, json);
    cJSON_AddItemToObject(json, "match", save_json(self));
    if (self->mode->describe)
        self->mode->describe(self, json);
    if (!cJSON_HasObjectItem(json, "run"))
        cJSON_AddNullToObject(json, "run");
    return json;
}

cJSON *standings_document(const room *self) {
    const room_round *round = &self->round;
    if (round->seat_count == 0)
        return NULL;
    const char *names[CC_MAX_PLAYERS];
    for (int i = 0; i < round->seat_count; i++)
        names[i] = round->lineup[i].name;
    return standings_json(game_match(round->game), names, round->room_seats);
}

cJSON *presence_document(const room *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "viewers", feed_viewers(self->out.feed));
    cJSON *pings = cJSON_AddArrayToObject(json, "pings");
    for (int i = 0; i < self->capacity; i++) {
        if (!self->seats[i].link || !self->seats[i].ping_ms)
            continue;
        cJSON *ping = json_append_object(pings);
        cJSON_AddNumberToObject(ping, "seat", i);
        cJSON_AddNumberToObject(ping, "ms", self->seats[i].ping_ms);
    }
    return json;
}
