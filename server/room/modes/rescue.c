#include "server/room/modes/rescue.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/base/json.h"
#include "server/room/modes/alone.h"
#include "server/room/round.h"

enum { FIRST_COUNTDOWN_MS = 3000, RETRY_COUNTDOWN_MS = 1000 };

typedef struct {
    int64_t match_id;
    int seat;
    int32_t from_ms;
    int attempts;
    bool has_best;
    int64_t best_cost; /* of those that were sent to the store */
    bool attended;     /* its player is connected; false after a restart */
} rescue;

static const stored_field STATE_FIELDS[] = {
    FIELD_NUMBER(rescue, match_id),
    FIELD_NUMBER(rescue, seat),
    FIELD_NUMBER(rescue, from_ms),
    FIELD_NUMBER(rescue, attempts),
    FIELD_NUMBER(rescue, has_best),
    FIELD_NUMBER(rescue, best_cost),
    {0},
};

static void count_down(room *self) {
    const rescue *state = self->mode_state;
    room_set_phase(self, PHASE_COUNTDOWN,
                   state->attempts > 1 ? RETRY_COUNTDOWN_MS : FIRST_COUNTDOWN_MS);
}

static void begin_attempt(room *self) {
    rescue *state = self->mode_state;
    cc_error err;
    if (round_set_up_script(self, &err)) {
        round_give_up(self, &err);
        return;
    }
    self->playback.stands_still_at_end = true;
    round_hand_over(self, &self->state.seats[0], state->seat);
    game_skip(self->game, state->from_ms);
    state->attempts++;
    count_down(self);
}

static cc_status open_rescue(room *self, const room_options *options, cc_error *err) {
    const rescue_details *details = options->details;
    *(rescue *)self->mode_state =
        (rescue){.match_id = details->match_id, .seat = details->seat, .from_ms = details->from_ms};
    cc_status status = round_keep_script(self, details->script, err);
    return status ? status : round_preview(self, err);
}

/* An attempt that loses its player begins again when they are back, or that would be a pause. */
static void on_seats_changed(room *self) {
    rescue *state = self->mode_state;
    bool was_attended = state->attended;
    state->attended = self->connections[0].link != NULL;
    if (!self->state.seats[0].taken)
        room_close(self);
    else if (self->state.phase == PHASE_OVER)
        return;
    else if (!state->attended)
        room_set_phase(self, PHASE_LOBBY, 0);
    else if (!was_attended)
        begin_attempt(self);
}

static void on_phase_ended(room *self) {
    if (game_is_skipping(self->game))
        count_down(self);
    else
        room_set_phase(self, PHASE_PLAYING, 0);
}

static void on_ticked(room *self) {
    const rescue *state = self->mode_state;
    const cc_standing *own = &cc_match_standings(game_match(self->game))[state->seat];
    if (self->state.phase == PHASE_COUNTDOWN) /* the moment has only now come into view */
        count_down(self);
    else if (own->status != CC_SEAT_PLAYING && !game_is_over(self->game))
        game_skip(self->game, CC_MAX_MATCH_MS); /* nobody need wait for recordings to finish */
}

static void on_finished(room *self, game_record *record) {
    rescue *state = self->mode_state;
    room_set_phase(self, PHASE_OVER, 0);
    state->has_best &= self->state.save.progress != SAVE_FAILED;
    bool counts =
        self->state.round.touched && cc_match_over(record->match) && !self->state.seats[0].who.bot;
    cc_rescue_result result = cc_judge_rescue(record->match, state->seat);
    if (!counts || (state->has_best && result.cost >= state->best_cost)) {
        record->match = NULL;
        return;
    }
    state->has_best = true;
    state->best_cost = result.cost;
    record->rescue = (rescue_attempt){state->match_id, state->seat, result};
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender, (void)message, (void)err;
    begin_attempt(self);
    return CC_OK;
}

static void describe_result(const room *self, cJSON *parent) {
    const rescue *state = self->mode_state;
    cc_rescue_result result = cc_judge_rescue(game_match(self->game), state->seat);
    cJSON *json = json_replace_with_object(parent, "result");
    cJSON_AddBoolToObject(json, "saved", result.saved);
    cJSON_AddBoolToObject(json, "exited", result.exited);
    cJSON_AddNumberToObject(json, "time_ms", result.time_ms);
    cJSON_AddNumberToObject(json, "diamonds", result.diamonds);
    cJSON_AddNumberToObject(json, "margin", result.margin);
}

static void describe(const room *self, cJSON *document) {
    const rescue *state = self->mode_state;
    char match_id[STORED_ID_SIZE];
    snprintf(match_id, sizeof match_id, "%" PRId64, state->match_id);
    alone_describe(&(run_summary){.lives = UNLIMITED_LIVES}, document);
    cJSON *json = cJSON_AddObjectToObject(document, "rescue");
    cJSON_AddStringToObject(json, "match", match_id);
    cJSON_AddStringToObject(json, "mode", cc_mode_name(self->script->rules));
    cJSON_AddNumberToObject(json, "attempt", state->attempts);
    cJSON_AddNullToObject(json, "result");
    if (self->state.phase == PHASE_OVER)
        describe_result(self, json);
    /* No match was stored, so the news of saving goes with the attempt that it is about. */
    cJSON *saving = cJSON_DetachItemFromObject(document, "match");
    cJSON_AddNullToObject(document, "match");
    if (self->state.save.round == self->state.round.number)
        cJSON_AddItemToObject(json, "stored", saving);
    else
        cJSON_Delete(saving);
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_RETRY, .handle = on_retry, .begins_game = true},
    {0},
};

const room_mode RESCUE_MODE = {
    .name = "solo",
    .stored_name = "rescue",
    .game = "caves",
    .rules = "solo",
    .min_players = 1,
    .max_players = 1,
    .state_size = sizeof(rescue),
    .state_fields = STATE_FIELDS,
    .actions = ACTIONS,
    .open = open_rescue,
    .finished = on_finished,
    .seats_changed = on_seats_changed,
    .phase_ended = on_phase_ended,
    .ticked = on_ticked,
    .describe = describe,
};
