#include "server/room/modes/rerun.h"

#include <string.h>

#include "server/room/modes/alone.h"
#include "server/room/round.h"

typedef struct {
    char match_id[STORED_ID_SIZE];
    bool take_over;
    int seat;
    int32_t time_ms;
    char outcome[OUTCOME_SIZE];
} rerun;

static const stored_field STATE_FIELDS[] = {
    FIELD_TEXT(rerun, match_id),  FIELD_NUMBER(rerun, take_over), FIELD_NUMBER(rerun, seat),
    FIELD_NUMBER(rerun, time_ms), FIELD_TEXT(rerun, outcome),     {0},
};

static cc_status set_up(room *self, cc_error *err) {
    rerun *state = self->mode_state;
    if (!state->take_over)
        return round_set_up(self, self->script->seed, err);
    cc_status status = round_set_up_script(self, err);
    if (status)
        return status;
    round_hand_over(self, &self->state.seats[0], state->seat);
    game_skip(self->game, state->time_ms);
    return CC_OK;
}

static void begin_attempt(room *self) {
    rerun *state = self->mode_state;
    cc_error err;
    if (set_up(self, &err)) {
        round_give_up(self, &err);
        return;
    }
    state->outcome[0] = 0;
    room_set_paused(self, state->take_over); /* the player needs a look at the board first */
    room_set_phase(self, PHASE_PLAYING, 0);
}

static cc_status open_rerun(room *self, const room_options *options, cc_error *err) {
    rerun *state = self->mode_state;
    const rerun_details *details = options->details;
    if (details->seat >= details->script->seat_count)
        return cc_fail(err, CC_INVALID, "that match has no seat %d", details->seat);
    *state = (rerun){
        .take_over = details->take_over, .seat = details->seat, .time_ms = details->time_ms};
    text_copy(state->match_id, sizeof state->match_id, details->match_id);
    self->state.level = details->script->level;
    cc_status status = round_keep_script(self, details->script, err);
    return status ? status : round_preview(self, err);
}

static void on_seats_changed(room *self) {
    if (alone_follow_seat(self))
        begin_attempt(self);
}

/* 0 if there is none, or if the ghost's cave is no longer the one in its set. */
static int cave_after(const room *self) {
    const cave_ref *played = &self->cave.ref;
    const catalog_set *set = catalog_find(self->host->catalog, played->set_id);
    bool current = set && played->number >= 1 && played->number <= set->cave_count &&
                   strcmp(set->outlines[played->number - 1].key, played->key) == 0;
    return current ? catalog_next_playable(set, played->number) : 0;
}

static void on_finished(room *self, game_record *record) {
    rerun *state = self->mode_state;
    cc_seat_status status = cc_match_standings(record->match)->status;
    bool won = status == CC_SEAT_EXITED;
    text_copy(state->outcome, OUTCOME_SIZE,
              state->take_over ? "practice"
              : won            ? "completed"
                               : "game_over");
    if (won && !state->take_over)
        record->unlocked_cave = cave_after(self);
    if (!self->state.round.touched || !cc_match_over(record->match))
        record->match = NULL;
    bool goes_again =
        self->state.self_paced && !won && !state->take_over && self->state.round.touched;
    if (goes_again)
        text_copy(state->outcome, OUTCOME_SIZE, cc_seat_status_name(status));
    room_set_phase(self, goes_again ? PHASE_RESULT : PHASE_OVER,
                   goes_again ? SELF_PACED_LOSS_MS : 0);
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    (void)err;
    begin_attempt(self);
    return CC_OK;
}

static void describe(const room *self, cJSON *document) {
    const rerun *state = self->mode_state;
    run_summary run = {.lives = UNLIMITED_LIVES};
    text_copy(run.ghost, sizeof run.ghost, state->take_over ? "" : state->match_id);
    text_copy(run.outcome, sizeof run.outcome, state->outcome);
    if (self->state.phase >= PHASE_RESULT) {
        const cc_match *match = game_match(self->game);
        run.score = cc_match_standings(match)[state->take_over ? state->seat : 0].score;
        run.time_ms = cc_match_time_ms(match);
    }
    alone_describe(&run, document);
    alone_describe_pauses(self, document);
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_PAUSE, .handle = alone_pause},
    {.type = MESSAGE_RETRY, .handle = on_retry, .begins_game = true},
    {.type = MESSAGE_SELF_PACED, .handle = alone_set_own_pace},
    {0},
};

const room_mode RERUN_MODE = {
    .name = "solo",
    .stored_name = "rerun",
    .game = "caves",
    .rules = "solo",
    .min_players = 1,
    .max_players = 1,
    .state_size = sizeof(rerun),
    .state_fields = STATE_FIELDS,
    .actions = ACTIONS,
    .open = open_rerun,
    .finished = on_finished,
    .seats_changed = on_seats_changed,
    .phase_ended = begin_attempt,
    .describe = describe,
};
