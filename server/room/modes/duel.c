#include "server/room/modes/duel.h"

#include <string.h>

#include "server/room/round.h"
#include "server/room/seats.h"

typedef struct {
    char game_id[DUEL_ID_SIZE];
} duel;

static const stored_field STATE_FIELDS[] = {FIELD_TEXT(duel, game_id), {0}};

static duel_timing timing_of(const room *self) {
    return self->referee->timing(self->referee->context);
}

static void enter_phase(room *self, room_phase phase, int seconds) {
    room_set_phase(self, phase, seconds ? seconds * 1000 : 1); /* to a room, 0 means for ever */
}

bool duel_is_present(const room *self, int slot) {
    return seats_is_present(self, &self->state.seats[slot]);
}

int64_t duel_no_show_in_ms(const room *self) {
    bool waiting = self->state.phase == PHASE_LOBBY && self->state.phase_ends_ms;
    int64_t left_ms = self->state.phase_ends_ms - room_now_ms(self);
    return !waiting ? -1 : left_ms > 0 ? left_ms : 0;
}

static void start_if_ready(room *self) {
    if (self->state.phase != PHASE_LOBBY || self->state.paused || self->closing ||
        self->host->draining || !duel_is_present(self, 0) || !duel_is_present(self, 1))
        return;
    cc_error err;
    if (round_set_up(self, secret_seed(), &err)) {
        round_give_up(self, &err);
        return;
    }
    enter_phase(self, PHASE_COUNTDOWN, timing_of(self).countdown_s);
    if (self->referee->started(self->referee->context))
        room_close(self);
}

static void on_seats_changed(room *self) {
    if (!self->referee)
        return;
    room_phase phase = self->state.phase;
    for (int slot = 0; slot < 2; slot++) {
        const player *entrant = &self->referee->players[slot];
        seat *place = &self->state.seats[slot];
        if (!place->taken) {
            seats_reserve(self, entrant);
            /* Leaving or staying away gives up a game only while it runs. */
            if (phase == PHASE_COUNTDOWN || (phase == PHASE_PLAYING && self->state.paused))
                round_hand_over(self, place, slot);
        }
        memcpy(place->who.name, entrant->name, sizeof place->who.name);
        place->ready = duel_is_present(self, slot);
    }
    start_if_ready(self);
}

static cc_status open_duel(room *self, const room_options *options, cc_error *err) {
    self->referee = options->details;
    memcpy(((duel *)self->mode_state)->game_id, self->referee->game_id, DUEL_ID_SIZE);
    for (int slot = 0; slot < 2; slot++) {
        seat *place = seats_reserve(self, &self->referee->players[slot]);
        if (player_is_own_bot(&place->who) && seats_start_bot(self, place, err))
            return CC_NO_MEMORY;
    }
    enter_phase(self, PHASE_LOBBY, timing_of(self).no_show_s);
    return round_preview(self, err);
}

static void report_no_show(room *self) {
    int present = CC_NOBODY;
    for (int slot = 0; slot < 2; slot++)
        if (duel_is_present(self, slot))
            present = slot;
    self->referee->no_show(self->referee->context, present);
}

static void on_phase_ended(room *self) {
    if (self->state.phase == PHASE_COUNTDOWN) {
        room_set_phase(self, PHASE_PLAYING, 0);
        return;
    }
    if (self->state.phase == PHASE_LOBBY && self->referee && !self->host->draining)
        report_no_show(self);
    room_close(self);
}

static void on_finished(room *self, game_record *record) {
    enter_phase(self, PHASE_RESULT, self->referee ? timing_of(self).rest_s : 0);
    room_publish(self); /* before the result is logged, so that it is also first out of the delay */
    if (self->referee && self->referee->finished(self->referee->context, record))
        room_close(self);
    record->match = NULL; /* the referee saves it, and holds it back for the delay */
}

static void set_paused(room *self, bool paused) {
    if (self->state.paused == paused)
        return;
    if (self->state.phase == PHASE_LOBBY)
        room_set_phase(self, PHASE_LOBBY, paused ? 0 : timing_of(self).no_show_s * 1000);
    else if (!paused)
        enter_phase(self, PHASE_COUNTDOWN, timing_of(self).countdown_s);
    room_set_paused(self, paused);
}

static bool is_unclaimed(const room *candidate) {
    return candidate->mode->state_fields == STATE_FIELDS && !candidate->referee &&
           !candidate->closing;
}

room *duel_find_restored(const directory *rooms, const duel_referee *referee) {
    for (int i = 0; i < directory_count(rooms); i++) {
        room *each = directory_at(rooms, i);
        const seat *seats = each->state.seats;
        if (is_unclaimed(each) &&
            strcmp(((const duel *)each->mode_state)->game_id, referee->game_id) == 0 &&
            strcmp(seats[0].who.hash, referee->players[0].hash) == 0 &&
            strcmp(seats[1].who.hash, referee->players[1].hash) == 0)
            return each;
    }
    return NULL;
}

void duel_close_unclaimed(const directory *rooms) {
    for (int i = 0; i < directory_count(rooms); i++)
        if (is_unclaimed(directory_at(rooms, i)))
            room_close(directory_at(rooms, i));
}

void duel_claim(room *self, const duel_referee *referee) {
    self->referee = referee;
    self->changed = true;
    if (self->state.phase == PHASE_LOBBY && !self->state.paused)
        enter_phase(self, PHASE_LOBBY, timing_of(self).no_show_s);
    else if (self->state.phase == PHASE_RESULT)
        round_finish(self);
    room_publish(self);
}

void duel_continue(room *self, bool paused) {
    set_paused(self, paused);
    start_if_ready(self);
    room_publish(self);
}

void duel_call_off(room *self) {
    if (self->state.phase != PHASE_RESULT)
        room_close(self);
}

void duel_disown(room *self) {
    self->referee = NULL;
    room_close(self);
}

static void describe(const room *self, cJSON *document) {
    if (self->referee)
        self->referee->describe(self->referee->context, document);
}

static void on_close(room *self) {
    if (self->referee)
        self->referee->closed(self->referee->context);
}

#define DUEL(mode_name, set)                                                                       \
    {                                                                                              \
        .name = (mode_name), .game = "caves", .rules = (mode_name), .default_set = (set),          \
        .min_players = 2, .max_players = 2, .permanent = true, .stored_name = "duel_" mode_name,   \
        .state_size = sizeof(duel), .state_fields = STATE_FIELDS, .open = open_duel,               \
        .finished = on_finished, .seats_changed = on_seats_changed, .phase_ended = on_phase_ended, \
        .describe = describe, .close = on_close,                                                   \
    }

const room_mode *duel_mode(const char *name) {
    static const room_mode MODES[] = {DUEL("race", "races"), DUEL("versus", "arenas")};
    for (size_t i = 0; i < CC_COUNT_OF(MODES); i++)
        if (strcmp(MODES[i].name, name) == 0)
            return &MODES[i];
    return NULL;
}
