#include "server/room/modes/expedition.h"

#include <string.h>

#include "core/expedition/expedition.h"
#include "server/base/json.h"
#include "server/room/modes/alone.h"
#include "server/room/modes/expedition_controls.h"
#include "server/room/round.h"
#include "server/room/seats.h"

enum { LOST_MS = 4000, WON_MS = 12000, SPEEDRUN_ID_SIZE = 17 };

typedef struct {
    expedition_controls controls;
    bool claiming, holds_savings;
    cc_error save_error; /* empty while all is well */
    char outcome[OUTCOME_SIZE];
    int64_t speedrun_ms;
    char speedrun_id[SPEEDRUN_ID_SIZE];
} expedition;

/* Not `claiming`: an answer that a restart lost is asked for again. */
static const stored_field STATE_FIELDS[] = {
    FIELD_NUMBER(expedition, holds_savings),
    FIELD_TEXT(expedition, outcome),
    FIELD_NUMBER(expedition, speedrun_ms),
    FIELD_TEXT(expedition, speedrun_id),
    {0},
};

static const int32_t *counters_of(const room *self) {
    return cc_match_scene(game_match(self->game), 0)->counters;
}

static void ask_savings(room *self, const cc_carried *contents) {
    /* The last coin may come as the seat is being emptied. */
    const player *who = contents ? &self->state.round.lineup[0] : &self->state.seats[0].who;
    savings_request request = {self->state.id, cc_mode_find(self->mode->rules), who, contents};
    self->host->savings.ask(self->host->savings.context, &request);
}

static void begin_game(room *self) {
    expedition *state = self->mode_state;
    cc_error err;
    if (round_set_up(self, secret_seed(), &err)) {
        round_give_up(self, &err);
        return;
    }
    state->outcome[0] = 0;
    state->speedrun_ms = 0;
    state->controls = (expedition_controls){.held = state->controls.held};
    room_set_phase(self, PHASE_PLAYING, 0);
}

static cc_status open_expedition(room *self, const room_options *options, cc_error *err) {
    if (options->level != 1)
        return cc_fail(err, CC_INVALID, "an expedition has only level 1");
    return round_preview(self, err);
}

static void release_controls(room *self) {
    expedition *state = self->mode_state;
    state->controls = (expedition_controls){0};
}

/* A bot's savings last only as long as its room. */
static void on_seats_changed(room *self) {
    expedition *state = self->mode_state;
    if (!alone_follow_seat(self) || state->claiming)
        return;
    state->claiming = true;
    if (self->state.seats[0].who.bot)
        begin_game(self);
    else
        ask_savings(self, NULL);
}

/* If the savings could not be read the player starts from nothing, and they are left untouched. */
static void on_savings_answered(room *self, const savings_answer *answer) {
    expedition *state = self->mode_state;
    if (!self->state.seats[0].taken)
        return;
    if (answer->status == CC_CONFLICT) {
        state->holds_savings = false;
        seats_vacate(self, &self->state.seats[0], NET_REPLACED,
                     "your expedition goes on in another tab");
        return;
    }
    const char *error = answer->status ? answer->error : "";
    self->changed |= strcmp(error, state->save_error.message) != 0;
    cc_describe(&state->save_error, "%s", error);
    if (!answer->claimed)
        return;
    state->holds_savings = !answer->status;
    if (state->holds_savings)
        self->state.carried = answer->contents;
    begin_game(self);
}

static void keep_savings(room *self) {
    const expedition *state = self->mode_state;
    const int32_t *saved = &counters_of(self)[CC_EX_COUNTER_SAVED_COINS];
    size_t size = CC_EX_SAVED_COUNT * sizeof *saved;
    if (memcmp(self->state.carried.values, saved, size) == 0)
        return;
    memcpy(self->state.carried.values, saved, size);
    if (state->holds_savings)
        ask_savings(self, &self->state.carried);
}

static void on_finished(room *self, game_record *record) {
    expedition *state = self->mode_state;
    const int32_t *counters = counters_of(self);
    cc_seat_status status = cc_match_standings(record->match)->status;
    bool won = status == CC_SEAT_EXITED;
    text_copy(state->outcome, OUTCOME_SIZE, won ? "won" : cc_seat_status_name(status));
    if (won && counters[CC_EX_COUNTER_SPEEDRUN]) {
        secret_id(state->speedrun_id, sizeof state->speedrun_id);
        record->speedrun_id = state->speedrun_id;
        record->speedrun_key = EXPEDITION_SPEEDRUN_KEY;
        record->speedrun_ms = state->speedrun_ms =
            (int64_t)counters[CC_EX_COUNTER_RUN_TICKS] * 1000 / CC_EX_TICKS_PER_SECOND;
    }
    if (counters[CC_EX_COUNTER_FLOOR] == 0)
        record->match = NULL; /* a stroll in the camp is not worth a replay */
    keep_savings(self);
    if (state->holds_savings && state->save_error.message[0])
        ask_savings(self, &self->state.carried);
    room_set_phase(self, PHASE_RESULT, won ? WON_MS : LOST_MS);
}

static cc_input read_input(room *self, seat *from) {
    (void)from;
    expedition *state = self->mode_state;
    return controls_take_input(&state->controls);
}

static bool can_wait(const room *self) {
    return self->state.phase == PHASE_PLAYING && counters_of(self)[CC_EX_COUNTER_FLOOR] > 0;
}

static void describe(const room *self, cJSON *document) {
    const expedition *state = self->mode_state;
    cJSON *json = cJSON_AddObjectToObject(document, "expedition");
    json_add_optional(json, "outcome", state->outcome);
    cJSON_AddItemToObject(json, "speedrun_ms",
                          state->speedrun_ms ? cJSON_CreateNumber((double)state->speedrun_ms)
                                             : cJSON_CreateNull());
    json_add_optional(json, "save_error", state->save_error.message);
    alone_describe_pauses(self, document);
}

static expedition_controls *use_controls(room *self) {
    expedition *state = self->mode_state;
    self->state.active_ms = room_now_ms(self);
    return &state->controls;
}

static cc_status on_steer(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)err;
    controls_steer(use_controls(self), message->steer);
    return CC_OK;
}

static cc_status on_throw(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)err;
    if (!self->state.paused)
        controls_throw(use_controls(self), message->throw_aim);
    return CC_OK;
}

static cc_status on_dash(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)message, (void)err;
    if (!self->state.paused)
        use_controls(self)->dash = true;
    return CC_OK;
}

static cc_status on_release(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)message, (void)err;
    *use_controls(self) = (expedition_controls){0};
    return CC_OK;
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    if (self->state.phase == PHASE_LOBBY)
        return cc_fail(err, CC_CONFLICT, "the expedition has not begun");
    room_set_paused(self, false);
    if (self->state.phase == PHASE_PLAYING) {
        round_abandon(self);
        room_publish(self);
    }
    begin_game(self);
    return CC_OK;
}

static cc_status on_continue(room *self, seat *sender, const room_message *message, cc_error *err) {
    /* Outside the phase, the message crossed with its end. */
    return self->state.phase == PHASE_RESULT ? on_retry(self, sender, message, err) : CC_OK;
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_STEER, .handle = on_steer},
    {.type = MESSAGE_THROW, .handle = on_throw},
    {.type = MESSAGE_DASH, .handle = on_dash},
    {.type = MESSAGE_RELEASE, .handle = on_release},
    {.type = MESSAGE_PAUSE, .handle = alone_pause},
    {.type = MESSAGE_RETRY, .handle = on_retry, .begins_game = true},
    {.type = MESSAGE_CONTINUE, .handle = on_continue, .begins_game = true},
    {0},
};

const room_mode EXPEDITION_MODE = {
    .name = "expedition",
    .stored_name = "expedition",
    .game = "expedition",
    .rules = "expedition",
    .caveless = true,
    .min_players = 1,
    .max_players = 1,
    .state_size = sizeof(expedition),
    .state_fields = STATE_FIELDS,
    .actions = ACTIONS,
    .open = open_expedition,
    .finished = on_finished,
    .seats_changed = on_seats_changed,
    .phase_ended = begin_game,
    .ticked = keep_savings,
    .savings_answered = on_savings_answered,
    .read_input = read_input,
    .describe = describe,
    .can_wait = can_wait,
    .link_changed = release_controls,
};
