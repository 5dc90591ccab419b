#include "server/room/tv.h"

#include <stdlib.h>
#include <string.h>

#include "server/feed/copier.h"
#include "server/room/internal.h"
#include "server/room/modes/demo.h"

enum {
    REVIEW_INTERVAL_MS = 500,
    LINGER_MS = 4000, /* on a game that has stopped: long enough to read its result */
    /* A running game is left only for one that is this many times better. */
    SWITCH_FACTOR = 2,
};

struct tv {
    scheduler *clock;
    directory *rooms;
    room *demo;
    feed *out;
    feed_copier *copier;
    char shown_id[ROOM_ID_SIZE];
    int64_t shown_running_ms; /* when the shown room was last seen running */
    wakeup review;
};

static room *shown_room(const tv *self) {
    bool is_demo = strcmp(self->shown_id, self->demo->state.id) == 0;
    return is_demo ? self->demo : directory_find(self->rooms, self->shown_id);
}

static void label_snapshot(void *context, feed *target) {
    tv *self = context;
    room *shown = shown_room(self);
    if (!shown)
        return;
    publisher label = shown->out;
    label.feed = target;
    label.records = (cc_buffer){0};
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "room", shown->state.id);
    cJSON_AddBoolToObject(json, "demo", shown == self->demo);
    publisher_document(&label, "tv", json);
    feed_append(target, cc_buffer_span(&label.records));
    cc_buffer_free(&label.records);
}

static void show(tv *self, room *next) {
    room *before = shown_room(self);
    if (before == next)
        return;
    if (before)
        feed_set_extra_viewers(before->out.feed, 0);
    memcpy(self->shown_id, next->state.id, sizeof self->shown_id);
    self->shown_running_ms = scheduler_now_ms(self->clock);
    feed_copier_switch(self->copier, next->out.feed);
}

static room *best_room(const tv *self) {
    room *best = NULL;
    int best_appeal = 0;
    for (int i = 0; i < directory_count(self->rooms); i++) {
        room *candidate = directory_at(self->rooms, i);
        int appeal = candidate->state.visibility == ROOM_PUBLIC ? directory_appeal(candidate) : 0;
        if (appeal > best_appeal) {
            best = candidate;
            best_appeal = appeal;
        }
    }
    return best;
}

static room *choose(tv *self) {
    room *shown = shown_room(self), *best = best_room(self);
    if (!shown || shown->state.visibility != ROOM_PUBLIC) /* the demo, or its cave was removed */
        return best ? best : self->demo;
    int64_t now_ms = scheduler_now_ms(self->clock);
    int appeal = directory_appeal(shown);
    if (appeal > 0) {
        self->shown_running_ms = now_ms;
        return best && directory_appeal(best) >= appeal * SWITCH_FACTOR ? best : shown;
    }
    if (now_ms - self->shown_running_ms < LINGER_MS)
        return shown;
    return best ? best : self->demo;
}

static void review(void *context) {
    tv *self = context;
    room *next = choose(self);
    show(self, next);
    feed_set_extra_viewers(next->out.feed, feed_viewers(self->out));
    wakeup_in(&self->review, REVIEW_INTERVAL_MS);
}

cc_status tv_create(const room_host *host, directory *rooms, tv **out, cc_error *err) {
    *out = NULL;
    tv *self = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->clock = host->clock;
    self->rooms = rooms;
    wakeup_init(&self->review, host->clock, review, self);
    self->out = feed_create(host->clock);
    if (self->out)
        self->copier =
            feed_copier_create(self->out, (feed_copier_hooks){label_snapshot, review, self});
    room_options options = {.mode = &DEMO_MODE, .visibility = ROOM_HIDDEN, .level = 1};
    cc_status status =
        self->copier ? room_create(host, &options, &self->demo, err) : cc_out_of_memory(err);
    if (status) {
        tv_destroy(self);
        return status;
    }
    review(self);
    *out = self;
    return CC_OK;
}

void tv_destroy(tv *self) {
    if (!self)
        return;
    wakeup_cancel(&self->review);
    feed_copier_destroy(self->copier);
    room_destroy(self->demo);
    feed_close(self->out);
    free(self);
}

feed *tv_feed(const tv *self) {
    return self->out;
}
