#include "server/room/modes/one_try.h"

#include <string.h>

#include "server/room/modes/refereed.h"
#include "server/room/round.h"
#include "server/room/seats.h"

typedef struct {
    char game_id[DUEL_ID_SIZE];
    int64_t seed;
    bool interrupted, paused_by_referee;
} one_try;

static const stored_field STATE_FIELDS[] = {
    FIELD_TEXT(one_try, game_id), FIELD_NUMBER(one_try, seed), {0}};

static bool has_begun(const room *self) {
    return self->state.phase == PHASE_COUNTDOWN || self->state.phase == PHASE_PLAYING;
}

static void begin(room *self) {
    cc_error err;
    if (round_set_up(self, (uint32_t)((one_try *)self->mode_state)->seed, &err))
        round_give_up(self, &err);
    else
        refereed_enter_phase(self, PHASE_COUNTDOWN, refereed_timing(self).countdown_s);
}

static void run_or_hold(room *self) {
    one_try *state = self->mode_state;
    bool present = seats_is_present(self, &self->state.seats[0]);
    state->interrupted &= !present;
    bool held = state->interrupted || state->paused_by_referee;
    if (has_begun(self) && self->state.paused && !held)
        refereed_enter_phase(self, PHASE_COUNTDOWN, refereed_timing(self).countdown_s);
    room_set_paused(self, held && has_begun(self));
    if (self->state.phase == PHASE_LOBBY && present && !held && !self->closing &&
        !self->host->draining)
        begin(self);
}

static void on_seats_changed(room *self) {
    if (!self->referee)
        return;
    seat *place = &self->state.seats[0];
    if (!place->taken && self->state.phase == PHASE_RESULT) {
        room_close(self);
        return;
    }
    if (!place->taken) {
        seats_reserve(self, &self->referee->players[0]);
        /* Leaving or staying away gives up a try only while its clock runs. */
        if (has_begun(self) && (self->state.phase == PHASE_COUNTDOWN || self->state.paused))
            round_hand_over(self, place, 0);
    }
    memcpy(place->who.name, self->referee->players[0].name, sizeof place->who.name);
    run_or_hold(self);
}

static cc_status open_try(room *self, const room_options *options, cc_error *err) {
    const one_try_details *details = options->details;
    one_try *state = self->mode_state;
    self->referee = details->referee;
    self->cave.ref.sealed = true;
    state->seed = details->seed;
    memcpy(state->game_id, self->referee->game_id, DUEL_ID_SIZE);
    seat *place = seats_reserve(self, &self->referee->players[0]);
    if (player_is_own_bot(&place->who) && seats_start_bot(self, place, err))
        return CC_NO_MEMORY;
    refereed_enter_phase(self, PHASE_LOBBY, refereed_timing(self).no_show_s);
    return round_preview(self, err);
}

static void on_phase_ended(room *self) {
    if (self->state.phase == PHASE_COUNTDOWN) {
        room_set_phase(self, PHASE_PLAYING, 0);
        return;
    }
    if (self->state.phase == PHASE_LOBBY && self->referee)
        self->referee->no_show(self->referee->context, CC_NOBODY);
    room_close(self);
}

static void on_finished(room *self, game_record *record) {
    ((one_try *)self->mode_state)->interrupted = false;
    refereed_enter_phase(self, PHASE_RESULT, refereed_timing(self).rest_s);
    room_set_paused(self, false);
    if (self->referee && self->referee->finished(self->referee->context, record))
        room_close(self);
    record->match = NULL; /* the referee saves it, and holds it back */
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)message, (void)err;
    if (has_begun(self))
        round_abandon(self);
    return CC_OK;
}

static bool is_for(const room *candidate, const duel_referee *referee) {
    return candidate->mode == &ONE_TRY_MODE &&
           strcmp(((const one_try *)candidate->mode_state)->game_id, referee->game_id) == 0;
}

room *one_try_find_restored(const directory *rooms, const duel_referee *referee) {
    return refereed_find_unclaimed(rooms, referee, is_for);
}

void one_try_claim(room *self, const duel_referee *referee) {
    self->referee = referee;
    self->changed = true;
    ((one_try *)self->mode_state)->interrupted = has_begun(self);
    if (self->state.phase == PHASE_LOBBY)
        refereed_enter_phase(self, PHASE_LOBBY, refereed_timing(self).no_show_s);
    else if (self->state.phase == PHASE_RESULT)
        round_finish(self); /* its report may not have reached the disk */
    run_or_hold(self);
    room_publish(self);
}

void one_try_continue(room *self, bool paused) {
    ((one_try *)self->mode_state)->paused_by_referee = paused;
    run_or_hold(self);
    if (self->changed)
        room_publish(self);
}

bool one_try_is_interrupted(const room *self) {
    return ((const one_try *)self->mode_state)->interrupted;
}

void one_try_end(room *self) {
    if (!has_begun(self))
        return;
    round_abandon(self);
    room_publish(self);
}

static const room_action ACTIONS[] = {{.type = MESSAGE_RETRY, .handle = on_retry}, {0}};

const room_mode ONE_TRY_MODE = {
    .name = "solo",
    .stored_name = "one_try",
    .game = "caves",
    .rules = "solo",
    .min_players = 1,
    .max_players = 1,
    .permanent = true,
    .secret = true,
    .state_size = sizeof(one_try),
    .state_fields = STATE_FIELDS,
    .actions = ACTIONS,
    .open = open_try,
    .finished = on_finished,
    .seats_changed = on_seats_changed,
    .phase_ended = on_phase_ended,
    .describe = refereed_describe,
    .close = refereed_close,
};
