#include "server/room/room.h"

#include <stdlib.h>

#include "server/room/documents.h"
#include "server/room/seats.h"

enum { UPKEEP_INTERVAL_MS = 1000, IDLE_LIMIT_MS = 30 * 60 * 1000 };

cc_status room_host_refuses_games(const room_host *host, cc_error *err) {
    return host->draining ? cc_fail(err, CC_IO, "the server is about to stop; try again later")
                          : CC_OK;
}

int64_t room_now_ms(const room *self) {
    return scheduler_now_ms(self->host->clock);
}

static bool is_abandoned(const room *self) {
    bool idle = room_now_ms(self) - self->active_ms > IDLE_LIMIT_MS;
    return !self->mode->permanent && (idle || seats_count_players(self) == 0);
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
    if (!self->closing)
        seats_expire(self);
    if (self->closing || is_abandoned(self)) {
        self->on_closed(self->keeper, self);
        return;
    }
    publish_presence(self);
    /* During play this rides with the next tick, and so costs the audience no extra message. */
    if (self->changed || self->phase != PHASE_PLAYING || self->paused)
        room_publish(self);
    wakeup_in(&self->upkeep, UPKEEP_INTERVAL_MS);
}

static void on_phase_end(void *context) {
    room *self = context;
    self->changed = true;
    self->mode->phase_ended(self);
    room_publish(self);
}

static cc_status open_mode(room *self, const room_options *options, cc_error *err) {
    cc_status status = publisher_open(&self->out, self->host->clock, err);
    if (!status && options->cave)
        status = cave_copy_set(&self->cave, options->cave, err);
    if (!status && options->owner)
        self->owner = seats_number(self, seats_reserve(self, options->owner));
    return status ? status : self->mode->open(self, options, err);
}

cc_status room_create(const room_host *host, const room_options *options, room **out,
                      cc_error *err) {
    *out = NULL;
    room *self = calloc(1, sizeof *self + options->mode->state_size);
    if (!self)
        return cc_out_of_memory(err);
    secret_id(self->id, sizeof self->id);
    self->host = host;
    self->mode = options->mode;
    self->mode_state = self + 1;
    self->visibility = options->visibility;
    self->unranked = options->unranked;
    self->level = options->level;
    self->capacity = options->capacity ? options->capacity : options->mode->max_players;
    self->owner = NO_SEAT;
    self->changed = self->pings_changed = true;
    self->active_ms = room_now_ms(self);
    wakeup_init(&self->phase_end, host->clock, on_phase_end, self);
    wakeup_init(&self->upkeep, host->clock, on_upkeep, self);

    cc_status status = open_mode(self, options, err);
    if (status) {
        room_destroy(self);
        return status;
    }
    publish_presence(self);
    room_publish(self);
    wakeup_in(&self->upkeep, UPKEEP_INTERVAL_MS);
    *out = self;
    return CC_OK;
}

void room_destroy(room *self) {
    if (!self)
        return;
    wakeup_cancel(&self->phase_end);
    wakeup_cancel(&self->upkeep);
    seats_clear(self);
    game_destroy(self->round.game);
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

static void run_or_hold_game(room *self) {
    if (!self->round.game)
        return;
    if (self->phase == PHASE_PLAYING && !self->paused)
        game_resume(self->round.game);
    else
        game_pause(self->round.game);
}

void room_set_phase(room *self, room_phase phase, int64_t duration_ms) {
    self->phase = phase;
    self->changed = true;
    if (duration_ms)
        wakeup_in(&self->phase_end, duration_ms);
    else
        wakeup_cancel(&self->phase_end);
    for (int i = 0; i < self->capacity; i++)
        keys_forget_taps(&self->seats[i].keys);
    run_or_hold_game(self);
}

void room_set_paused(room *self, bool paused) {
    if (self->paused == paused)
        return;
    self->paused = paused;
    self->changed = true;
    for (int i = 0; i < self->capacity; i++)
        keys_forget_taps(&self->seats[i].keys);
    run_or_hold_game(self);
}

void room_publish(room *self) {
    int64_t start_ms = self->round.game ? game_started_ms(self->round.game) : 0;
    if (self->changed || start_ms != self->round.shown_start_ms)
        publisher_document(&self->out, "room", room_document(self));
    self->changed = false;
    self->round.shown_start_ms = start_ms;
    publisher_flush(&self->out);
}

void room_report_saved(room *self, int round, const char *match_id, const char *error) {
    if (round != self->save.round)
        return;
    self->save.state = match_id ? SAVE_DONE : SAVE_FAILED;
    text_copy(self->save.match_id, sizeof self->save.match_id, match_id ? match_id : "");
    text_copy(self->save.error.message, sizeof self->save.error.message, error ? error : "");
    self->changed = true;
    room_publish(self);
}
