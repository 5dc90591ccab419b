#include "server/director/projector.h"

#include "core/wire/record.h"

static void append_due(projector *self) {
    int64_t now_ms = scheduler_now_ms(self->next.clock);
    cc_span rest = self->rest;
    for (cc_record record; cc_record_next(&rest, &record); self->rest = rest) {
        if (self->started_ms + record.time_ms > now_ms) {
            wakeup_at(&self->next, self->started_ms + record.time_ms);
            return;
        }
        feed_append(self->target, record.bytes);
    }
}

static void play_on(void *context) {
    projector *self = context;
    append_due(self);
    feed_flush(self->target);
}

void projector_init(projector *self, scheduler *clock, feed *target) {
    *self = (projector){.target = target};
    wakeup_init(&self->next, clock, play_on, self);
}

void projector_play(projector *self, cc_span records) {
    self->rest = records;
    self->started_ms = scheduler_now_ms(self->next.clock);
    append_due(self);
}

void projector_stop(projector *self) {
    wakeup_cancel(&self->next);
}

bool projector_is_running(const projector *self) {
    return self->next.pending;
}
