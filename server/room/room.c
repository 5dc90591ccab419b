#include "server/room/internal.h"

#include <assert.h>
#include <stdlib.h>

#include "server/room/absence.h"
#include "server/room/documents.h"
#include "server/room/identities.h"
#include "server/room/journal/shared.h"
#include "server/room/permit.h"
#include "server/room/seats.h"

enum { UPKEEP_INTERVAL_MS = 1000, STALL_MS = 1000, IDLE_LIMIT_MS = 30 * 60 * 1000 };

const char *room_id(const room *self) {
    return self->state.id;
}

feed *room_feed(const room *self) {
    return self->out.feed;
}

const cave_ref *room_cave(const room *self) {
    return self->cave.owned ? &self->cave.ref : NULL;
}

bool room_is_hidden(const room *self) {
    return self->state.visibility == ROOM_HIDDEN;
}

bool room_is_secret(const room *self) {
    return self->mode->secret;
}

bool room_is_closing(const room *self) {
    return self->closing;
}

bool room_game_is_running(const room *self) {
    const room_state *state = &self->state;
    bool begun = state->round.touched || state->round.seat_count > 1;
    return begun && !state->paused &&
           (state->phase == PHASE_PLAYING || state->phase == PHASE_COUNTDOWN);
}

int64_t room_now_ms(const room *self) {
    return scheduler_now_ms(self->host->clock);
}

static bool is_idle(const room *self) {
    return room_now_ms(self) - self->state.active_ms > IDLE_LIMIT_MS;
}

static bool is_abandoned(const room *self) {
    return !self->mode->permanent && (is_idle(self) || seats_count_players(self) == 0);
}

/* A draft is tried again from the editor, and a bot does not come back. */
bool room_can_wait(const room *self) {
    const seat *place = &self->state.seats[0];
    return self->mode->can_wait && place->taken && !place->who.bot &&
           self->cave.ref.origin != CAVE_DRAFT && self->mode->can_wait(self);
}

bool room_should_park(const room *self) {
    if (!room_can_wait(self) || !room_journal_is_working(self->host->journal))
        return false;
    int64_t away_ms = room_now_ms(self) - self->state.seats[0].away_since_ms;
    return self->connections[0].link ? is_idle(self) : away_ms >= SEAT_HOLD_MS;
}

void room_close_parked(room *self) {
    self->parked = true;
    self->on_closed(self->keeper, self);
}

/* While the process was held up nobody could arrive or act, so that time counts against no one.
 * The upkeep is always due within a second, which is how a stall shows. */
static bool forgive_stall(room *self) {
    int64_t stall_ms = room_now_ms(self) - self->upkeep.due_ms;
    if (stall_ms < STALL_MS || self->closing)
        return false;
    self->state.active_ms += stall_ms;
    for (int i = 0; i < self->state.capacity; i++)
        self->state.seats[i].away_since_ms += stall_ms;
    if (self->state.phase_ends_ms) {
        self->state.phase_ends_ms += stall_ms + UPKEEP_INTERVAL_MS;
        wakeup_at(&self->phase_end, self->state.phase_ends_ms);
        self->changed = true;
    }
    wakeup_in(&self->upkeep, 0);
    return true;
}

static void publish_presence(room *self) {
    int viewers = feed_viewers(self->out.feed);
    if (viewers == self->shown_viewers && !self->pings_changed)
        return;
    self->shown_viewers = viewers;
    self->pings_changed = false;
    publisher_document(&self->out, "presence", presence_document(self));
}

static void on_upkeep(void *context) {
    room *self = context;
    if (forgive_stall(self))
        return;
    bool may_lapse = !self->closing && !room_should_park(self);
    if (may_lapse)
        absence_review(self);
    if (self->closing || (may_lapse && is_abandoned(self))) {
        self->on_closed(self->keeper, self);
        return;
    }
    identities_review(self);
    publish_presence(self);
    /* During play this rides with the next tick, and so costs the audience no extra message. */
    if (self->changed || self->state.phase != PHASE_PLAYING || self->state.paused)
        room_publish(self);
    wakeup_in(&self->upkeep, UPKEEP_INTERVAL_MS);
}

static void on_phase_end(void *context) {
    room *self = context;
    if (forgive_stall(self))
        return;
    /* No game may begin, but the run goes on after the restart. */
    if (self->host->draining && room_can_wait(self)) {
        wakeup_in(&self->phase_end, UPKEEP_INTERVAL_MS);
        return;
    }
    self->state.phase_ends_ms = 0;
    self->changed = true;
    self->mode->phase_ended(self);
    room_publish(self);
}

static cc_status open_mode(room *self, const room_options *options, cc_error *err) {
    cc_status status = options->cave ? cave_copy_set(&self->cave, options->cave, err) : CC_OK;
    if (!status && options->owner)
        self->state.owner = seats_number(self, seats_reserve(self, options->owner));
    return status ? status : self->mode->open(self, options, err);
}

cc_status room_allocate(const room_host *host, const room_mode *mode, room **out, cc_error *err) {
    room *self = *out = calloc(1, sizeof *self + mode->state_size);
    if (!self)
        return cc_out_of_memory(err);
    self->host = host;
    self->mode = mode;
    self->mode_state = self + 1;
    self->changed = self->pings_changed = true;
    wakeup_init(&self->phase_end, host->clock, on_phase_end, self);
    wakeup_init(&self->upkeep, host->clock, on_upkeep, self);
    cc_status status = publisher_open(&self->out, host->clock, err);
    if (status) {
        free(self);
        *out = NULL;
    }
    return status;
}

void room_start(room *self) {
    self->state.active_ms = room_now_ms(self);
    publish_presence(self);
    room_publish(self);
    wakeup_in(&self->upkeep, UPKEEP_INTERVAL_MS);
}

cc_status room_create(const room_host *host, const room_options *options, room **out,
                      cc_error *err) {
    assert(options->capacity <= options->mode->max_players);
    cc_status status = room_allocate(host, options->mode, out, err);
    if (status)
        return status;
    room *self = *out;
    secret_id(self->state.id, sizeof self->state.id);
    self->state.visibility = options->visibility;
    self->state.unranked = options->unranked;
    self->state.unrecorded = options->unrecorded;
    self->state.level = options->level;
    self->state.capacity = options->capacity ? options->capacity : options->mode->max_players;
    self->state.owner = NO_SEAT;
    status = open_mode(self, options, err);
    if (status) {
        room_destroy(self);
        *out = NULL;
    } else {
        room_start(self);
    }
    return status;
}

void room_destroy(room *self) {
    if (!self)
        return;
    wakeup_cancel(&self->phase_end);
    wakeup_cancel(&self->upkeep);
    wakeup_cancel(&self->resume.deadline);
    seats_clear(self);
    game_destroy(self->game);
    script_destroy(self->script);
    if (self->mode->close)
        self->mode->close(self);
    publisher_close(&self->out);
    cave_copy_free(&self->cave);
    free(self);
}

void room_close(room *self) {
    self->closing = true;
    wakeup_in(&self->upkeep, 0);
}

void room_run_or_hold_game(room *self) {
    for (int i = 0; i < self->state.capacity; i++)
        keys_forget_taps(&self->connections[i].keys);
    if (!self->game)
        return;
    if (self->state.phase == PHASE_PLAYING && !self->state.paused && !self->resume.stage)
        game_resume(self->game);
    else
        game_pause(self->game);
}

void room_set_phase(room *self, room_phase phase, int64_t duration_ms) {
    self->state.phase = phase;
    self->changed = true;
    self->state.phase_ends_ms = duration_ms ? room_now_ms(self) + duration_ms : 0;
    if (duration_ms)
        wakeup_at(&self->phase_end, self->state.phase_ends_ms);
    else
        wakeup_cancel(&self->phase_end);
    room_run_or_hold_game(self);
}

void room_set_paused(room *self, bool paused) {
    if (self->state.paused == paused)
        return;
    self->state.paused = paused;
    self->changed = true;
    room_run_or_hold_game(self);
}

cc_status room_renew_permit(room *self, cc_error *err) {
    room_options terms = {.mode = self->mode,
                          .visibility = self->state.visibility,
                          .cave = room_cave(self),
                          .level = self->state.level,
                          .unranked = self->state.unranked};
    cc_status status = room_permit(self->host, &terms, err);
    self->changed |=
        terms.visibility != self->state.visibility || terms.unranked != self->state.unranked;
    self->state.visibility = terms.visibility;
    self->state.unranked = terms.unranked;
    self->state.round.ranked &= !terms.unranked;
    return status;
}

void room_publish(room *self) {
    self->marks.state_stored &= !self->changed;
    int64_t start_ms = self->game ? game_started_ms(self->game) : 0;
    if (self->changed || start_ms != self->shown.started_ms)
        publisher_document(&self->out, "room", room_document(self));
    self->changed = false;
    self->shown.started_ms = start_ms;
    publisher_flush(&self->out);
    forecasts_follow_game(self);
}

void room_report_saved(room *self, int round, const char *match_id, const char *error) {
    if (round != self->state.save.round)
        return;
    self->state.save.progress = match_id ? SAVE_DONE : SAVE_FAILED;
    text_copy(self->state.save.match_id, sizeof self->state.save.match_id,
              match_id ? match_id : "");
    text_copy(self->state.save.error.message, sizeof self->state.save.error.message,
              error ? error : "");
    self->changed = true;
    room_publish(self);
}
