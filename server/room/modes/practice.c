#include "server/room/modes/practice.h"

#include <stdlib.h>

#include "core/match/rewind.h"
#include "core/rules/sim.h"
#include "server/base/json.h"
#include "server/room/modes/alone.h"
#include "server/room/modes/hint.h"
#include "server/room/round.h"

enum { CELLS_PER_REWIND_SLICE = 250000 };

typedef struct {
    char outcome[OUTCOME_SIZE];
    int attempts;
    bool has_hint;
    hint hint;
} practice;

/* What is under way for a game that stands still. A restart drops it. */
typedef struct {
    cc_rewind rewind;
    wakeup next_slice;
    hint_search *search;
} practice_work;

static const stored_field STATE_FIELDS[] = {
    FIELD_TEXT(practice, outcome),
    FIELD_NUMBER(practice, attempts),
    FIELD_NUMBER(practice, has_hint),
    FIELD_STRUCT(practice, hint, HINT_FIELDS),
    {0},
};

static const cc_sim *sim_of(const room *self) {
    return (const cc_sim *)cc_match_board(game_match(self->game), 0);
}

static void stop_work(room *self) {
    practice_work *work = self->mode_work;
    if (!work)
        return;
    wakeup_cancel(&work->next_slice);
    cc_rewind_cancel(&work->rewind);
    hint_search_cancel(work->search);
    work->search = NULL;
    self->changed = true;
}

static void free_work(room *self) {
    practice_work *work = self->mode_work;
    stop_work(self);
    if (work)
        cc_rewind_free(&work->rewind);
    free(work);
    self->mode_work = NULL;
}

static void play_on(room *self, bool paused) {
    practice *state = self->mode_state;
    state->outcome[0] = 0;
    state->has_hint = false;
    room_set_paused(self, paused);
    room_set_phase(self, PHASE_PLAYING, 0);
}

static void begin_attempt(room *self) {
    practice *state = self->mode_state;
    cc_error err;
    free_work(self);
    if (round_set_up(self, secret_seed(), &err)) {
        round_give_up(self, &err);
        return;
    }
    state->attempts++;
    play_on(self, false);
}

static void run_rewind_slice(room *self) {
    practice_work *work = self->mode_work;
    int64_t cells = CELLS_PER_REWIND_SLICE;
    cc_match *earlier = cc_rewind_run(&work->rewind, game_match(self->game), &cells);
    tick_budget *budget = self->host->budget;
    int64_t wait_ms = budget ? tick_budget_spend(budget, room_now_ms(self), cells) : 0;
    cc_error err;
    if (!earlier)
        wakeup_in(&work->next_slice, 1 + wait_ms);
    else if (round_replace_match(self, earlier, &err))
        round_give_up(self, &err);
    else
        play_on(self, true);
}

static void on_next_slice(void *context) {
    run_rewind_slice(context);
    room_publish(context);
}

static cc_status prepare_work(room *self, cc_error *err) {
    if (self->state.phase == PHASE_LOBBY)
        return cc_fail(err, CC_CONFLICT, "no game has begun");
    if (self->mode_work)
        return CC_OK;
    practice_work *work = self->mode_work = calloc(1, sizeof *work);
    if (!work)
        return cc_out_of_memory(err);
    wakeup_init(&work->next_slice, self->host->clock, on_next_slice, self);
    return CC_OK;
}

/* From a death it counts back from the fatal tick, as what came after is of no use. */
static cc_status on_rewind(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    cc_status status = prepare_work(self, err);
    if (status)
        return status;
    practice_work *work = self->mode_work;
    const cc_match *match = game_match(self->game);
    bool under_way = cc_rewind_is_under_way(&work->rewind);
    int32_t from_ms =
        under_way ? work->rewind.until_ms : cc_match_time_ms(match) - cc_sim_lost_ms(sim_of(self));
    if (!under_way)
        stop_work(self);
    int32_t until_ms = from_ms > message->rewind_ms ? from_ms - message->rewind_ms : 0;
    room_set_paused(self, self->state.phase == PHASE_PLAYING);
    status = cc_rewind_begin(&work->rewind, match, until_ms, err);
    if (status)
        stop_work(self);
    else if (!under_way)
        wakeup_in(&work->next_slice, 0);
    return status;
}

static void keep_hint(room *self, const hint *found) {
    practice *state = self->mode_state;
    state->has_hint = true;
    state->hint = *found;
    self->changed = true;
}

static void on_hint_found(void *context, const hint *found) {
    room *self = context;
    ((practice_work *)self->mode_work)->search = NULL;
    keep_hint(self, found);
    room_publish(self);
}

static cc_status on_hint(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    cc_status status = prepare_work(self, err);
    if (status)
        return status;
    practice_work *work = self->mode_work;
    if (self->state.phase != PHASE_PLAYING || cc_sim_lost_ms(sim_of(self)) > 0)
        return cc_fail(err, CC_CONFLICT, "this try is over; rewind first");
    if (work->search)
        return CC_OK;
    stop_work(self);
    status = hint_search_begin(self->host->hint_thread, game_match(self->game), on_hint_found, self,
                               &work->search, err);
    if (status)
        return status;
    ((practice *)self->mode_state)->has_hint = false;
    room_set_paused(self, true);
    return CC_OK;
}

static cc_status on_pause(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)err;
    if (!message->pause)
        stop_work(self);
    room_set_paused(self, message->pause);
    return CC_OK;
}

static cc_status on_speed(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)err;
    round_set_half_speed(self, message->half_speed);
    return CC_OK;
}

static cc_status on_retry(room *self, seat *sender, const room_message *message, cc_error *err) {
    (void)sender;
    (void)message;
    (void)err;
    begin_attempt(self);
    return CC_OK;
}

/* A hint lasts until the miner comes to its end or leaves it. */
static void follow_hint(room *self) {
    practice *state = self->mode_state;
    const cc_actor *miner = cc_sim_scene(sim_of(self))->actors;
    if (!state->has_hint || hint_leads_on_from(&state->hint, miner->x, miner->y))
        return;
    state->has_hint = false;
    self->changed = true;
}

static cc_status open_practice(room *self, const room_options *options, cc_error *err) {
    (void)options;
    self->state.unranked = self->state.unrecorded = true;
    return round_preview(self, err);
}

static void on_seats_changed(room *self) {
    if (alone_follow_seat(self))
        begin_attempt(self);
}

static void on_finished(room *self, game_record *record) {
    practice *state = self->mode_state;
    text_copy(state->outcome, OUTCOME_SIZE,
              cc_seat_status_name(cc_match_standings(record->match)->status));
    state->has_hint = false;
    stop_work(self);
    room_set_phase(self, PHASE_OVER, 0);
}

static void describe_hint(const room *self, cJSON *into) {
    const practice *state = self->mode_state;
    const practice_work *work = self->mode_work;
    bool searching = work && work->search;
    if (!searching && !state->has_hint) {
        cJSON_AddNullToObject(into, "hint");
        return;
    }
    cJSON *json = cJSON_AddObjectToObject(into, "hint");
    cJSON_AddBoolToObject(json, "searching", searching);
    cJSON_AddBoolToObject(json, "starved", !searching && state->hint.starved);
    cJSON_AddItemToObject(json, "steps", hint_steps_json(searching ? &(hint){0} : &state->hint));
}

static void describe(const room *self, cJSON *document) {
    const practice *state = self->mode_state;
    run_summary run = {.lives = UNLIMITED_LIVES};
    text_copy(run.outcome, sizeof run.outcome, state->outcome);
    if (self->state.phase == PHASE_OVER) {
        run.score = cc_match_standings(game_match(self->game))->score;
        run.time_ms = cc_match_time_ms(game_match(self->game));
    }
    alone_describe(&run, document);
    cJSON *json = cJSON_AddObjectToObject(document, "practice");
    cJSON_AddNumberToObject(json, "attempt", state->attempts);
    cJSON_AddBoolToObject(json, "half_speed", self->state.half_speed);
    describe_hint(self, json);
}

static const room_action ACTIONS[] = {
    {.type = MESSAGE_PAUSE, .handle = on_pause},
    {.type = MESSAGE_RETRY, .handle = on_retry, .begins_game = true},
    {.type = MESSAGE_REWIND, .handle = on_rewind, .begins_game = true},
    {.type = MESSAGE_SPEED, .handle = on_speed},
    {.type = MESSAGE_HINT, .handle = on_hint},
    {0},
};

const room_mode PRACTICE_MODE = {
    .name = "solo",
    .stored_name = "practice",
    .game = "caves",
    .rules = "solo",
    .min_players = 1,
    .max_players = 1,
    .state_size = sizeof(practice),
    .state_fields = STATE_FIELDS,
    .actions = ACTIONS,
    .open = open_practice,
    .finished = on_finished,
    .seats_changed = on_seats_changed,
    .ticked = follow_hint,
    .describe = describe,
    .close = free_work,
};
