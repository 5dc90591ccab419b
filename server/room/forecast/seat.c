#include "server/room/forecast/seat.h"

#include "core/wire/coding.h"
#include "server/room/seats.h"

enum {
    RECORD_KIND = 15,
    FORMAT_VERSION = 1,
    FLAG_MINER_ONLY = 1,
    FLAG_DIAGONALS = 2,
    /* A client that has sent nothing for this long is hidden or cut off, and gets no branches. */
    WANTED_FOR_MS = 1500,
    /* Forecasts may themselves be what fills a line with so long a trip, so they are halved. */
    CHOKED_TRIP_MS = 600,
    LEAST_BYTES = 512,
    MOST_BYTES = 16 * 1024,
    BYTES_REGAINED = 512,
};

/* Its inputs are forgotten if they were for an earlier round. */
static seat_forecast *forecast_of(room *self, const seat *place) {
    seat_forecast *state = &seats_connection(self, place)->forecast;
    if (state->round != self->state.round.number) {
        state->round = self->state.round.number;
        state->inputs = (turn_inputs){0};
        state->job.branch_ns = state->foretold_due_ms = 0;
    }
    return state;
}

static bool is_in_play(const room *self, const seat *place) {
    return self->game && place->match_seat != NO_SEAT && self->state.phase == PHASE_PLAYING &&
           cc_match_standings(game_match(self->game))[place->match_seat].status == CC_SEAT_PLAYING;
}

static bool is_running(const room *self, const seat *place) {
    return is_in_play(self, place) && game_is_ticking(self->game);
}

static int board_of(const room *self, const seat *place) {
    return cc_match_place(game_match(self->game), place->match_seat).board;
}

static int32_t turns_played(const room *self, const seat *place) {
    return cc_match_turns(game_match(self->game), board_of(self, place));
}

static int tick_ms(const room *self, const seat *place) {
    int32_t length_ms = game_tick_ms(self->game, board_of(self, place));
    return length_ms > CC_MIN_TICK_MS ? length_ms : CC_MIN_TICK_MS;
}

static int64_t room_time_ms(const room *self) {
    return room_now_ms(self) - self->out.epoch_ms;
}

/* In room time. */
static int64_t next_due_ms(const room *self, const seat *place) {
    return game_due_ms(self->game, board_of(self, place));
}

static void list_decided(turn_inputs inputs, int32_t played, cc_forecast_request *request) {
    int count = 0;
    for (; count < CC_MAX_FORECAST_DEPTH && turn_inputs_decide_next(&inputs); count++)
        request->decided[count] = turn_inputs_take(&inputs, played + 1 + count);
    request->decided_count = count;
}

static int wanted_depth(const seat_forecast *state) {
    if (room_now_ms(state->room) > state->wanted_until_ms)
        return 0;
    int depth = 1 + horizon_ms(&state->horizon) / tick_ms(state->room, state->place);
    return depth < CC_MAX_FORECAST_DEPTH ? depth : CC_MAX_FORECAST_DEPTH;
}

static void write_header(const seat_forecast *state, int64_t time_ms, cc_buffer *out) {
    const room *self = state->room;
    const cc_match *match = game_match(self->game);
    cc_place at = cc_match_place(match, state->place->match_seat);
    cc_steering steering = cc_steering_of(match);
    cc_put_varint(out, FORMAT_VERSION);
    cc_put_varint(out, (uint64_t)state->round);
    cc_put_varint(out, (uint64_t)cc_match_turns(match, at.board));
    cc_put_varint(out, cc_match_scene(match, at.board)->tick);
    cc_put_varint(out, (uint64_t)at.player);
    cc_put_varint(out, (steering == CC_STEER_EXPEDITION ? FLAG_MINER_ONLY : 0) |
                           (steering == CC_STEER_DIAGONALLY ? FLAG_DIAGONALS : 0));
    cc_put_varint(out, (uint64_t)state->inputs.heard_turn);
    cc_put_signed(out, (int32_t)(next_due_ms(self, state->place) - time_ms));
    cc_put_signed(out, state->inputs.heard_turn ? (int32_t)(state->heard_ms - time_ms) : 0);
}

static void send_forecast(forecast_job *job) {
    room *self = ((seat_forecast *)job)->room;
    const seat *place = ((seat_forecast *)job)->place;
    const seat_forecast *state = forecast_of(self, place);
    if (!is_running(self, place))
        return;
    cc_forecast_request request = {.match = game_match(self->game),
                                   .seat = place->match_seat,
                                   .depth = wanted_depth(state),
                                   .max_bytes = (size_t)state->byte_limit,
                                   .half_speed = self->state.half_speed};
    list_decided(state->inputs, turns_played(self, place), &request);

    cc_buffer *out = forecast_queue_buffer(self->host->forecasts);
    int64_t time_ms = room_time_ms(self);
    size_t start =
        cc_begin_record(out, (cc_record_kind)RECORD_KIND, board_of(self, place), time_ms);
    write_header(state, time_ms, out);
    forecast_queue_write(self->host->forecasts, job, &request, out);
    cc_end_record(out, start);
    player_link *link = seats_connection(self, place)->link;
    if (!out->failed)
        link->send_forecast(link, cc_buffer_span(out));
}

cc_status forecasts_on_request(room *self, seat *sender, const room_message *message,
                               cc_error *err) {
    (void)message;
    (void)err;
    seat_forecast *state = forecast_of(self, sender);
    if (state->room)
        return CC_OK;
    state->job.run = send_forecast;
    state->room = self;
    state->place = sender;
    state->horizon = (horizon){0};
    state->byte_limit = MOST_BYTES;
    state->foretold_due_ms = 0;
    return CC_OK;
}

static void time_the_trip(seat_forecast *state, const room_message *message) {
    const room *self = state->room;
    int32_t played = turns_played(self, state->place);
    int64_t due_ms =
        next_due_ms(self, state->place) +
        (int64_t)(message->input.given.turn - played - 1) * tick_ms(self, state->place);
    horizon_receipt receipt = {message->input.seen_turn, message->input.waited_ms,
                               message->input.given.turn > played ? (int)(due_ms - state->heard_ms)
                                                                  : 0};
    int trip_ms = horizon_note_input(&state->horizon, played, receipt, room_now_ms(self));
    int limit =
        trip_ms > CHOKED_TRIP_MS ? state->byte_limit / 2 : state->byte_limit + BYTES_REGAINED;
    state->byte_limit = limit < LEAST_BYTES ? LEAST_BYTES : limit > MOST_BYTES ? MOST_BYTES : limit;
}

cc_status forecasts_on_input(room *self, seat *sender, const room_message *message, cc_error *err) {
    seat_forecast *state = forecast_of(self, sender);
    if (!state->room)
        return cc_fail(err, CC_INVALID, "an input must come after a \"forecasts\" message");
    /* Otherwise it crossed with the end of its game. */
    if (message->input.round != state->round || !is_in_play(self, sender))
        return CC_OK;
    turn_input given = message->input.given;
    int32_t played = turns_played(self, sender);
    if (!turn_inputs_add(&state->inputs, given, played))
        return CC_OK;
    state->heard_ms = room_time_ms(self);
    state->wanted_until_ms = room_now_ms(self) + WANTED_FOR_MS;
    if (given.first)
        self->state.active_ms = room_now_ms(self);
    if (is_running(self, sender))
        time_the_trip(state, message);
    forecast_counters *counters = forecast_queue_counters(self->host->forecasts);
    counters->inputs++;
    counters->late_inputs += given.turn <= played;
    return CC_OK;
}

bool forecasts_take_input(room *self, const seat *place, cc_input *input) {
    seat_forecast *state = forecast_of(self, place);
    if (!state->room && !turn_inputs_decide_next(&state->inputs))
        return false;
    *input = turn_inputs_take(&state->inputs, turns_played(self, place) + 1);
    return true;
}

static void follow_seat(room *self, seat_forecast *state) {
    int64_t due_ms = is_running(self, state->place) ? next_due_ms(self, state->place) : 0;
    if (due_ms && !state->foretold_due_ms)
        state->wanted_until_ms = room_now_ms(self) + WANTED_FOR_MS;
    if (due_ms && due_ms != state->foretold_due_ms) {
        horizon_note_tick(&state->horizon, turns_played(self, state->place), room_now_ms(self));
        forecast_queue_add(self->host->forecasts, &state->job);
    }
    state->foretold_due_ms = due_ms;
}

void forecasts_follow_game(room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        if (self->connections[i].forecast.room)
            follow_seat(self, forecast_of(self, &self->state.seats[i]));
}

void forecasts_stop(room *self, const seat *place) {
    seat_forecast *state = &seats_connection(self, place)->forecast;
    if (state->room)
        forecast_queue_cancel(self->host->forecasts, &state->job);
    state->room = NULL;
    turn_inputs_release(&state->inputs);
}
