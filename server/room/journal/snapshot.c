#include "server/room/journal/snapshot.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/room/resume.h"
#include "server/room/round.h"
#include "server/room/seats.h"

enum { STEPS_PER_CLOCK_READING = 64 };

static cc_status copy_game(const cc_match *match, game_script **out, cc_error *err) {
    const cc_match_setup *setup = cc_match_setup_of(match);
    game_script borrowed = {.rules = setup->mode,
                            .rules_version = setup->rules_version,
                            .level = setup->level,
                            .seed = setup->seed,
                            .seat_count = setup->seat_count,
                            .carried = setup->carried};
    for (int i = 0; i < setup->seat_count; i++) {
        const cc_moves *moves = cc_match_moves(match, i);
        if (!moves)
            return cc_out_of_memory(err);
        borrowed.moves[i] = *moves;
    }
    return script_copy(&borrowed, out, err);
}

static void copy_state(const room *from, room_snapshot *out) {
    out->state = from->state;
    memcpy(out->mode_state, from->mode_state, from->mode->state_size);
    int64_t left_ms = from->state.phase_ends_ms - room_now_ms(from);
    if (from->state.phase_ends_ms)
        out->state.phase_ends_ms = left_ms > 0 ? left_ms : 1;
    out->room_ms = room_now_ms(from) - from->out.epoch_ms;
    out->present_seats = from->resume.awaited_seats;
    for (int i = 0; i < from->state.capacity; i++)
        out->present_seats |= (from->connections[i].link != NULL) << i;
}

cc_status snapshot_take(const room *from, bool with_cave_and_script, room_snapshot *out,
                        cc_error *err) {
    *out = (room_snapshot){.mode = from->mode,
                           .mode_state = malloc(from->mode->state_size + 1),
                           .has_cave_and_script = with_cave_and_script};
    if (!out->mode_state)
        return cc_out_of_memory(err);
    copy_state(from, out);
    cc_status status = CC_OK;
    if (from->game && game_is_skipping(from->game))
        out->state.phase = PHASE_LOBBY; /* a take-over that has not begun will begin anew */
    else if (from->game && from->state.round.seat_count > 0)
        status = copy_game(game_match(from->game), &out->played, err);
    if (!status && with_cave_and_script && room_cave(from))
        status = cave_copy_set(&out->cave, room_cave(from), err);
    if (!status && with_cave_and_script && from->script)
        status = script_copy(from->script, &out->script, err);
    return status;
}

void snapshot_free(room_snapshot *self) {
    cc_match_destroy(self->match);
    script_destroy(self->played);
    script_destroy(self->script);
    cave_copy_free(&self->cave);
    free(self->mode_state);
    *self = (room_snapshot){0};
}

/* Not the time of day, so that a busy machine costs nobody their game. */
static int64_t thread_cpu_us(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

static cc_status replay(room_snapshot *self, int64_t deadline_us, cc_error *err) {
    const game_script *played = self->played;
    cc_match_setup setup = script_setup(played, self->cave.owned);
    cc_status status = cc_match_create(&setup, &self->match, err);
    if (status)
        return status;
    bool scripted = self->state.round.scripted;
    cc_playback recorded = script_playback(played);
    if (scripted)
        self->playback = script_playback(self->script);
    cc_input inputs[CC_MAX_PLAYERS], unused[CC_MAX_PLAYERS];
    for (int steps = 0; cc_playback_next(&recorded, self->match, inputs); steps++) {
        if (steps % STEPS_PER_CLOCK_READING == 0 && thread_cpu_us() >= deadline_us)
            return cc_fail(err, CC_LIMIT, "its game takes too long to play again");
        if (scripted) /* keeps its place, for the seats that it goes on to play */
            cc_playback_next(&self->playback, self->match, unused);
        cc_match_step(self->match, inputs);
    }
    return CC_OK;
}

cc_status snapshot_replay(room_snapshot *self, int64_t *allowed_us, cc_error *err) {
    if (!self->played)
        return CC_OK;
    if (!allowed_us)
        return replay(self, INT64_MAX, err);
    int64_t deadline_us = thread_cpu_us() + *allowed_us;
    cc_status status = replay(self, deadline_us, err);
    *allowed_us = deadline_us - thread_cpu_us();
    return status;
}

static cc_status restore_seats(room *self, cc_error *err) {
    for (seat *place = self->state.seats; place < self->state.seats + self->state.capacity;
         place++) {
        place->away_since_ms = room_now_ms(self);
        if (player_is_own_bot(&place->who) && seats_start_bot(self, place, err))
            return CC_NO_MEMORY;
    }
    return CC_OK;
}

static void restore_phase(room *self) {
    room_state *state = &self->state;
    if (state->phase == PHASE_COUNTDOWN) /* there will be another, once the players are back */
        room_set_phase(self, PHASE_PLAYING, 0);
    else
        room_set_phase(self, state->phase, state->phase_ends_ms);
    if (state->save.progress != SAVE_DONE) /* it was refused, and the reason is not kept */
        state->save.progress = SAVE_NONE;
}

cc_status snapshot_restore(room_snapshot *self, const room_host *host, room **out, cc_error *err) {
    assert(self->has_cave_and_script && !self->played == !self->match);
    room *restored;
    cc_status status = room_allocate(host, self->mode, &restored, err);
    if (status)
        return status;
    restored->state = self->state;
    memcpy(restored->mode_state, self->mode_state, self->mode->state_size);
    restored->out.epoch_ms -= self->room_ms;
    restored->marks.cave_stored = true;
    restored->cave = self->cave;
    restored->script = self->script;
    restored->playback = self->playback;
    cc_match *match = self->match;
    self->cave = (cave_copy){0};
    self->script = NULL;
    self->match = NULL;

    status = match ? round_continue(restored, match, err) : round_preview(restored, err);
    if (!status)
        status = restore_seats(restored, err);
    if (status) {
        room_destroy(restored);
        return status;
    }
    resume_await_players(restored, self->present_seats);
    restore_phase(restored);
    room_renew_permit(restored, NULL);
    room_start(restored);
    *out = restored;
    return CC_OK;
}
