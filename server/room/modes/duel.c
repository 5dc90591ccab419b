#include "server/room/modes/duel.h"

#include <string.h>

#include "server/room/modes/refereed.h"
#include "server/room/round.h"
#include "server/room/seats.h"

/* For a player who missed their last game, so that one who has gone home holds nobody up. */
enum { BRIEF_WAIT_MS = 15000 };

typedef struct {
    char game_id[DUEL_ID_SIZE];
} duel;

static const stored_field STATE_FIELDS[] = {FIELD_TEXT(duel, game_id), {0}};

bool duel_is_present(const room *self, int slot) {
    return seats_is_present(self, &self->state.seats[slot]);
}

int64_t duel_no_show_in_ms(const room *self) {
    bool waiting = self->state.phase == PHASE_LOBBY && self->state.phase_ends_ms;
    int64_t left_ms = self->state.phase_ends_ms - room_now_ms(self);
    return !waiting ? -1 : left_ms > 0 ? left_ms : 0;
}

static duel_wait wait_for(const room *self, int slot) {
    return self->referee->wait_for(self->referee->context, slot);
}

static bool can_race(const room *self, int slot) {
    return duel_is_present(self, slot) && wait_for(self, slot) != DUEL_LEAVE_OUT;
}

static int count_racers(const room *self) {
    int count = 0;
    for (int slot = 0; slot < self->state.capacity; slot++)
        count += can_race(self, slot);
    return count;
}

/* The longest that any missing player is waited for. */
static duel_wait longest_wait(const room *self) {
    duel_wait longest = DUEL_LEAVE_OUT;
    for (int slot = 0; slot < self->state.capacity; slot++)
        if (!duel_is_present(self, slot) && wait_for(self, slot) < longest)
            longest = wait_for(self, slot);
    return longest;
}

static void name_seats(room *self) {
    for (int slot = 0; slot < self->state.capacity; slot++) {
        player *seated = &self->state.seats[slot].who;
        memcpy(seated->name, self->referee->players[slot].name, sizeof seated->name);
    }
}

static void start(room *self) {
    for (int slot = 0; slot < self->state.capacity; slot++)
        if (!can_race(self, slot)) /* a seat with no name is only reserved, and gets no board */
            self->state.seats[slot].who.name[0] = 0;
    cc_error err;
    cc_status status = round_set_up(self, secret_seed(), &err);
    name_seats(self);
    if (status) {
        round_give_up(self, &err);
        return;
    }
    refereed_enter_phase(self, PHASE_COUNTDOWN, refereed_timing(self).countdown_s);
    if (self->referee->started(self->referee->context))
        room_close(self);
}

static void start_if_ready(room *self) {
    if (self->state.phase != PHASE_LOBBY || self->state.paused || self->closing ||
        self->host->draining)
        return;
    duel_wait wait = longest_wait(self);
    if (wait == DUEL_LEAVE_OUT && count_racers(self) >= 2)
        start(self);
    else if (wait == DUEL_WAIT_BRIEFLY && duel_no_show_in_ms(self) > BRIEF_WAIT_MS)
        room_set_phase(self, PHASE_LOBBY, BRIEF_WAIT_MS);
}

/* Leaving or staying away gives up a game only while it runs. */
static void keep_board(room *self, int slot) {
    const room_state *state = &self->state;
    if (state->phase != PHASE_COUNTDOWN && !(state->phase == PHASE_PLAYING && state->paused))
        return;
    for (int match_seat = 0; match_seat < state->round.seat_count; match_seat++)
        if (state->round.room_seats[match_seat] == slot)
            round_hand_over(self, &self->state.seats[slot], match_seat);
}

static void on_seats_changed(room *self) {
    if (!self->referee)
        return;
    for (int slot = 0; slot < self->state.capacity; slot++) {
        seat *place = &self->state.seats[slot];
        if (!place->taken) {
            seats_reserve(self, &self->referee->players[slot]);
            keep_board(self, slot);
        }
        place->ready = duel_is_present(self, slot);
    }
    name_seats(self);
    start_if_ready(self);
}

static cc_status open_duel(room *self, const room_options *options, cc_error *err) {
    self->referee = options->details;
    memcpy(((duel *)self->mode_state)->game_id, self->referee->game_id, DUEL_ID_SIZE);
    for (int slot = 0; slot < self->state.capacity; slot++) {
        seat *place = seats_reserve(self, &self->referee->players[slot]);
        if (player_is_own_bot(&place->who) && seats_start_bot(self, place, err))
            return CC_NO_MEMORY;
    }
    refereed_enter_phase(self, PHASE_LOBBY, refereed_timing(self).no_show_s);
    return round_preview(self, err);
}

static void report_no_show(room *self) {
    int present = CC_NOBODY;
    for (int slot = 0; slot < self->state.capacity; slot++)
        if (can_race(self, slot))
            present = slot;
    self->referee->no_show(self->referee->context, present);
}

static void on_phase_ended(room *self) {
    if (self->state.phase == PHASE_COUNTDOWN) {
        room_set_phase(self, PHASE_PLAYING, 0);
        return;
    }
    bool at_deadline = self->state.phase == PHASE_LOBBY && self->referee && !self->host->draining;
    if (at_deadline && count_racers(self) >= 2) {
        start(self);
        return;
    }
    if (at_deadline)
        report_no_show(self);
    room_close(self);
}

static void on_finished(room *self, game_record *record) {
    refereed_enter_phase(self, PHASE_RESULT, refereed_timing(self).rest_s);
    room_publish(self); /* before the result is logged, so that it is also first out of the delay */
    if (self->referee && self->referee->finished(self->referee->context, record))
        room_close(self);
    record->match = NULL; /* the referee saves it, and holds it back for the delay */
}

static void set_paused(room *self, bool paused) {
    if (self->state.paused == paused)
        return;
    if (self->state.phase == PHASE_LOBBY)
        room_set_phase(self, PHASE_LOBBY, paused ? 0 : refereed_timing(self).no_show_s * 1000);
    else if (!paused)
        refereed_enter_phase(self, PHASE_COUNTDOWN, refereed_timing(self).countdown_s);
    room_set_paused(self, paused);
}

static bool has_players_of(const room *candidate, const duel_referee *referee) {
    for (int slot = 0; slot < referee->player_count; slot++)
        if (strcmp(candidate->state.seats[slot].who.hash, referee->players[slot].hash) != 0)
            return false;
    return candidate->state.capacity == referee->player_count;
}

static bool is_for(const room *candidate, const duel_referee *referee) {
    return candidate->mode->state_fields == STATE_FIELDS &&
           strcmp(((const duel *)candidate->mode_state)->game_id, referee->game_id) == 0 &&
           has_players_of(candidate, referee);
}

room *duel_find_restored(const directory *rooms, const duel_referee *referee) {
    return refereed_find_unclaimed(rooms, referee, is_for);
}

void duel_claim(room *self, const duel_referee *referee) {
    self->referee = referee;
    self->changed = true;
    if (self->state.phase == PHASE_LOBBY && !self->state.paused)
        refereed_enter_phase(self, PHASE_LOBBY, refereed_timing(self).no_show_s);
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

#define DUEL(mode_name, set, players, stored)                                                      \
    {                                                                                              \
        .name = (mode_name), .game = "caves", .rules = (mode_name), .default_set = (set),          \
        .min_players = 2, .max_players = (players), .permanent = true, .stored_name = (stored),    \
        .state_size = sizeof(duel), .state_fields = STATE_FIELDS, .open = open_duel,               \
        .finished = on_finished, .seats_changed = on_seats_changed, .phase_ended = on_phase_ended, \
        .describe = refereed_describe, .close = refereed_close,                                    \
    }

const room_mode HEAT_MODE = DUEL("race", "races", CC_MAX_PLAYERS, "heat");

const room_mode *duel_mode(const char *name) {
    static const room_mode MODES[] = {DUEL("race", "races", 2, "duel_race"),
                                      DUEL("versus", "arenas", 2, "duel_versus")};
    for (size_t i = 0; i < CC_COUNT_OF(MODES); i++)
        if (strcmp(MODES[i].name, name) == 0)
            return &MODES[i];
    return NULL;
}
