#include "server/tournament/live/game_room.h"

#include <string.h>

#include "server/base/log.h"
#include "server/room/round.h"
#include "server/room/seats.h"
#include "server/store/results.h"
#include "server/tournament/live/games.h"

typedef struct {
    live_game *game; /* NULL once disowned */
} game_room;

static live_game *game_in(const room *self) {
    return ((const game_room *)self->mode_state)->game;
}

static const tournament_settings *settings_of(const room *self) {
    return &game_in(self)->event->state.settings;
}

static void enter_phase(room *self, room_phase phase, int seconds) {
    room_set_phase(self, phase, seconds ? seconds * 1000 : 1); /* to a room, 0 means for ever */
}

cJSON *game_entry_create(const char *type, const tournament_game *about) {
    cJSON *entry = entry_create(type);
    cJSON_AddNumberToObject(entry, "game", about->number);
    cJSON_AddNumberToObject(entry, "match", about->match);
    cJSON_AddItemToObject(entry, "players", cJSON_CreateIntArray(about->entrants, 2));
    return entry;
}

static void add_entrant(cJSON *entry, const char *key, const live_game *live, int slot) {
    cJSON_AddItemToObject(entry, key,
                          slot == CC_NOBODY ? cJSON_CreateNull()
                                            : cJSON_CreateNumber(live->shown.entrants[slot]));
}

/* This fails if a ruling has just overtaken the game. Its room then closes in any case. */
static void report(room *self, cJSON *entry, cc_buffer file) {
    if (tournament_record_game(game_in(self)->event, entry, file, NULL))
        room_close(self);
}

bool game_room_is_present(const room *self, int slot) {
    return self->seats[slot].link || self->seats[slot].bot;
}

static void start_if_ready(room *self) {
    if (self->phase != PHASE_LOBBY || self->paused || self->closing || self->host->draining ||
        !game_room_is_present(self, 0) || !game_room_is_present(self, 1))
        return;
    cc_error err;
    if (round_set_up(self, secret_seed(), &err)) {
        round_give_up(self, &err);
        return;
    }
    enter_phase(self, PHASE_COUNTDOWN, settings_of(self)->countdown_s);
    report(self, game_entry_create("game_started", &game_in(self)->shown), (cc_buffer){0});
}

static void on_seats_changed(room *self) {
    const live_game *live = game_in(self);
    if (!live)
        return;
    for (int slot = 0; slot < 2; slot++) {
        seat *place = &self->seats[slot];
        if (!place->taken) {
            seats_reserve(self, &live->players[slot]);
            /* Leaving or staying away gives up a game only while it runs. */
            if (self->phase == PHASE_COUNTDOWN || (self->phase == PHASE_PLAYING && self->paused))
                round_hand_over(self, place, slot);
        }
        memcpy(place->who.name, live->players[slot].name, sizeof place->who.name);
        place->ready = game_room_is_present(self, slot);
    }
    start_if_ready(self);
}

static cc_status open_room(room *self, const room_options *options, cc_error *err) {
    live_game *live = ((game_room *)self->mode_state)->game = (live_game *)options->details;
    for (int slot = 0; slot < 2; slot++) {
        const player *who = &live->players[slot];
        seat *place = seats_reserve(self, who);
        cc_bot_strength strength;
        place->ready = who->bot && cc_bot_strength_parse(who->bot, &strength);
        if (place->ready && cc_bot_create(strength, secret_seed(), &place->bot, err))
            return CC_NO_MEMORY;
    }
    enter_phase(self, PHASE_LOBBY, settings_of(self)->no_show_s);
    return round_preview(self, err);
}

static void report_no_show(room *self) {
    const live_game *live = game_in(self);
    int present = CC_NOBODY;
    for (int slot = 0; slot < 2; slot++)
        if (game_room_is_present(self, slot))
            present = slot;
    cJSON *entry = game_entry_create("no_show", &live->shown);
    add_entrant(entry, "present", live, present);
    report(self, entry, (cc_buffer){0});
}

static void on_phase_ended(room *self) {
    if (self->phase == PHASE_COUNTDOWN) {
        room_set_phase(self, PHASE_PLAYING, 0);
        return;
    }
    if (self->phase == PHASE_LOBBY && game_in(self) && !self->host->draining)
        report_no_show(self);
    room_close(self);
}

static void report_result(room *self, const game_record *record) {
    const live_game *live = game_in(self);
    game_result result;
    cc_buffer file = {0};
    cc_error err;
    if (result_from_record(&result, record, &err) || match_file_write(&result.file, &file, &err)) {
        log_error("game %s is lost: %s", live->shown.feed_id, err.message);
        cc_buffer_free(&file);
        room_close(self);
    } else {
        int lead = result.file.standings[1].rank - result.file.standings[0].rank;
        cJSON *entry = game_entry_create("game_finished", &live->shown);
        add_entrant(entry, "winner", live, lead ? lead < 0 : CC_NOBODY);
        entry_add_hash(entry, live->players[0].hash);
        entry_add_hash(entry, live->players[1].hash);
        report(self, entry, file);
    }
    match_file_free(&result.file);
}

static void on_finished(room *self, game_record *record) {
    enter_phase(self, PHASE_RESULT, game_in(self) ? settings_of(self)->rest_s : 0);
    room_publish(self); /* before the result is logged, so that it is also first out of the delay */
    if (game_in(self))
        report_result(self, record);
    record->match = NULL; /* the journal saves it, and holds it back for the delay */
}

static void set_paused(room *self, bool paused) {
    if (self->paused == paused)
        return;
    const tournament_settings *settings = settings_of(self);
    if (self->phase == PHASE_LOBBY)
        room_set_phase(self, PHASE_LOBBY, paused ? 0 : settings->no_show_s * 1000);
    else if (!paused)
        enter_phase(self, PHASE_COUNTDOWN, settings->countdown_s);
    room_set_paused(self, paused);
}

void game_room_follow_ledger(room *self) {
    const ledger *state = &game_in(self)->event->state;
    const open_game *wanted = ledger_game(state, game_in(self)->shown.number);
    if (wanted) {
        set_paused(self, state->paused || wanted->paused);
        start_if_ready(self);
        room_publish(self);
    } else if (self->phase != PHASE_RESULT) {
        room_close(self);
    }
}

void game_room_disown(room *self) {
    ((game_room *)self->mode_state)->game = NULL;
    room_close(self);
}

static void describe(const room *self, cJSON *document) {
    const live_game *live = game_in(self);
    if (!live)
        return;
    /* With the room's own id, a delayed viewer could ask the play socket whether it is over. */
    cJSON_ReplaceItemInObject(document, "id", cJSON_CreateString(live->shown.feed_id));
    cJSON *json = cJSON_AddObjectToObject(document, "tournament");
    cJSON_AddStringToObject(json, "id", live->event->id);
    cJSON_AddStringToObject(json, "name", settings_of(self)->name);
    cJSON_AddNumberToObject(json, "game", live->shown.number);
    ledger_locate_match(&live->event->state, live->shown.match - 1, json);
    cJSON_AddNumberToObject(json, "best_of", settings_of(self)->best_of);
    cJSON_AddItemToObject(json, "players", cJSON_CreateIntArray(live->shown.entrants, 2));
    cJSON_AddItemToObject(json, "wins", cJSON_CreateIntArray(live->wins, 2));
}

static void on_close(room *self) {
    live_game *live = game_in(self);
    if (!live)
        return;
    live->room = NULL;
    live->shown.feeds[AUDIENCE_CASTER] = NULL;
    tournament_wake(live->event);
}

#define GAME_ROOM(mode_name, set)                                                                  \
    {                                                                                              \
        .name = (mode_name), .game = "caves", .rules = (mode_name), .default_set = (set),          \
        .min_players = 2, .max_players = 2, .state_size = sizeof(game_room), .permanent = true,    \
        .open = open_room, .finished = on_finished, .seats_changed = on_seats_changed,             \
        .phase_ended = on_phase_ended, .describe = describe, .close = on_close,                    \
    }

const room_mode *game_room_mode(const char *name) {
    static const room_mode MODES[] = {GAME_ROOM("race", "races"), GAME_ROOM("versus", "arenas")};
    for (size_t i = 0; i < CC_COUNT_OF(MODES); i++)
        if (strcmp(MODES[i].name, name) == 0)
            return &MODES[i];
    return NULL;
}
