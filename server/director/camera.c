#include "server/director/camera.h"

#include <stdlib.h>
#include <string.h>

#include "server/director/spotter.h"
#include "server/director/tape.h"

enum {
    MOMENT_LIMIT = 512, /* waiting in the delay; any more go unnoticed */
    CLIP_AFTER_MS = 500,
};

struct camera {
    scheduler *clock;
    camera_setup setup;
    spotter live, delayed;
    cc_moment moments[MOMENT_LIMIT];
    int moment_count;

    cc_game_phase phase;
    int64_t phase_since_ms;
    bool has_picture;
    int64_t room_epoch_ms;
    tape recent;
    cc_buffer clip;
    int64_t cut_at_ms; /* when to cut the clip, or INT64_MAX */
};

static void on_live_moment(void *context, cc_moment_kind kind) {
    camera *self = context;
    int64_t at_ms = scheduler_now_ms(self->clock) + self->setup.delay_ms;
    if (self->moment_count < MOMENT_LIMIT && self->setup.future_count == 0)
        self->moments[self->moment_count++] = (cc_moment){kind, at_ms};
}

static void on_delayed_moment(void *context, cc_moment_kind kind) {
    camera *self = context;
    bool has_clip = self->clip.size > 0 || self->cut_at_ms != INT64_MAX;
    if (spotter_decides(&self->delayed, kind, has_clip))
        self->cut_at_ms = scheduler_now_ms(self->clock) + CLIP_AFTER_MS;
}

static void on_delayed_record(void *context, const cc_record *record) {
    camera *self = context;
    int64_t now_ms = scheduler_now_ms(self->clock);
    self->has_picture = true;
    self->room_epoch_ms = now_ms - record->time_ms;
    if (self->phase != self->delayed.phase)
        self->phase_since_ms = now_ms;
    self->phase = self->delayed.phase;
    tape_add(&self->recent, record);
    if (self->cut_at_ms != INT64_MAX &&
        (now_ms >= self->cut_at_ms || self->phase == CC_GAME_OVER)) {
        tape_cut(&self->recent, &self->clip);
        self->cut_at_ms = INT64_MAX;
    }
}

camera *camera_create(scheduler *clock, camera_setup setup) {
    camera *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->clock = clock;
    self->setup = setup;
    self->cut_at_ms = INT64_MAX;
    for (; self->moment_count < setup.future_count; self->moment_count++)
        self->moments[self->moment_count] = setup.future[self->moment_count];
    if (tape_open(&self->recent) &&
        spotter_start(&self->live, setup.live, (spotter_hooks){on_live_moment, NULL, self}) &&
        spotter_start(&self->delayed, setup.delayed,
                      (spotter_hooks){on_delayed_moment, on_delayed_record, self}))
        return self;
    camera_destroy(self);
    return NULL;
}

void camera_destroy(camera *self) {
    if (!self)
        return;
    spotter_stop(&self->live);
    spotter_stop(&self->delayed);
    tape_close(&self->recent);
    cc_buffer_free(&self->clip);
    free(self);
}

int camera_game(const camera *self) {
    return self->setup.game;
}

feed *camera_feed(const camera *self) {
    return self->has_picture ? self->setup.delayed : NULL;
}

int64_t camera_room_ms(const camera *self) {
    return scheduler_now_ms(self->clock) - self->room_epoch_ms;
}

static void forget_past_moments(camera *self) {
    int64_t limit_ms = scheduler_now_ms(self->clock) - CC_FOLLOW_MS;
    int past = 0;
    while (past < self->moment_count && self->moments[past].at_ms < limit_ms)
        past++;
    self->moment_count -= past;
    memmove(self->moments, self->moments + past, (size_t)self->moment_count * sizeof(cc_moment));
}

cc_prospect camera_prospect(camera *self) {
    forget_past_moments(self);
    return (cc_prospect){.game = self->setup.game,
                         .phase = self->phase,
                         .phase_since_ms = self->phase_since_ms,
                         .tension = spotter_tension(&self->delayed),
                         .moments = self->moments,
                         .moment_count = self->moment_count};
}

cc_buffer camera_take_clip(camera *self) {
    if (self->phase != CC_GAME_OVER)
        return (cc_buffer){0};
    cc_buffer clip = self->clip;
    self->clip = (cc_buffer){0};
    return clip;
}
