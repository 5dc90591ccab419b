#include "server/room/tv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/wire/record.h"
#include "server/feed/copier.h"
#include "server/room/internal.h"
#include "server/room/modes/demo.h"

enum {
    REVIEW_INTERVAL_MS = 500,
    LINGER_MS = 4000, /* on a game that has stopped: long enough to read its result */
    /* A running game is left only for one that is this many times better. */
    SWITCH_FACTOR = 2,
    EVENT_ID_SIZE = 16,
};

struct tv {
    scheduler *clock;
    directory *rooms;
    room *demo;
    feed *out;
    feed_copier *copier;
    tv_event (*find_event)(void *context, const char *shown_id); /* may be NULL */
    void *events;
    char event_id[EVENT_ID_SIZE], shown_id[ROOM_ID_SIZE]; /* one of them is empty */
    feed *shown_feed;
    cJSON *label;             /* the `tv` document */
    int64_t shown_running_ms; /* when the shown room was last seen running */
    wakeup review;
};

static room *shown_room(const tv *self) {
    bool is_demo = strcmp(self->shown_id, self->demo->state.id) == 0;
    return is_demo ? self->demo : directory_find(self->rooms, self->shown_id);
}

static void append_label(feed *target, const feed *source, cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    cc_buffer record = {0};
    cc_write_document(&record, feed_room_ms(source), "tv", text);
    if (!record.failed)
        feed_append(target, cc_buffer_span(&record));
    cc_buffer_free(&record);
    cJSON_free(text);
}

static void label_snapshot(void *context, feed *target) {
    tv *self = context;
    append_label(target, self->shown_feed, self->label);
}

static void show(tv *self, feed *source, cJSON *label) {
    cJSON_Delete(self->label);
    self->label = label;
    self->shown_feed = source;
    feed_copier_switch(self->copier, source);
}

static cJSON *label_for(const char *watch_id, bool is_demo) {
    cJSON *label = cJSON_CreateObject();
    cJSON_AddStringToObject(label, "room", watch_id);
    cJSON_AddBoolToObject(label, "demo", is_demo);
    return label;
}

static void leave_shown(tv *self) {
    room *before = shown_room(self);
    if (before)
        feed_set_extra_viewers(before->out.feed, 0);
    self->shown_id[0] = self->event_id[0] = 0;
}

static void show_room(tv *self, room *next) {
    if (shown_room(self) != next) {
        leave_shown(self);
        memcpy(self->shown_id, next->state.id, sizeof self->shown_id);
        self->shown_running_ms = scheduler_now_ms(self->clock);
        show(self, next->out.feed, label_for(next->state.id, next == self->demo));
    }
    feed_set_extra_viewers(next->out.feed, feed_viewers(self->out));
}

static void show_event(tv *self, tv_event next) {
    if (strcmp(self->event_id, next.id) == 0)
        return;
    leave_shown(self);
    text_copy(self->event_id, sizeof self->event_id, next.id);
    char watch_id[2 * EVENT_ID_SIZE];
    snprintf(watch_id, sizeof watch_id, "t-%s-stream", self->event_id);
    cJSON *label = label_for(watch_id, false);
    cJSON *event = cJSON_AddObjectToObject(label, "tournament");
    cJSON_AddStringToObject(event, "id", next.id);
    cJSON_AddStringToObject(event, "name", next.name);
    show(self, next.picture, label);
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
    tv_event event =
        self->find_event ? self->find_event(self->events, self->event_id) : (tv_event){0};
    room *next = choose(self);
    if (event.picture && (event.has_people || next == self->demo))
        show_event(self, event);
    else
        show_room(self, next);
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
    cJSON_Delete(self->label);
    free(self);
}

feed *tv_feed(const tv *self) {
    return self->out;
}

void tv_offer_events(tv *self, tv_event (*find)(void *, const char *), void *context) {
    self->find_event = find;
    self->events = context;
}

const room *tv_shown_room(const tv *self) {
    return shown_room(self);
}

const char *tv_shown_event(const tv *self) {
    return self->event_id;
}
