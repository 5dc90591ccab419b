/* The featured feed: a tournament's broadcast, else the best public game, else demo replays. */
#pragma once

#include "server/room/directory.h"

typedef struct tv tv;

/* `host` and `rooms` must outlive it. */
cc_status tv_create(const room_host *host, directory *rooms, tv **out, cc_error *err);
void tv_destroy(tv *self);
feed *tv_feed(const tv *self);

/* A tournament that is on air. Borrowed until the return to the loop, or until `picture` closes. */
typedef struct {
    feed *picture; /* NULL if there is none */
    const char *id, *name;
    bool has_people; /* one of bots alone comes after the public games */
} tv_event;

/* `find` is asked twice a second, and told which one is on show, or "". */
void tv_offer_events(tv *self, tv_event (*find)(void *context, const char *shown_id),
                     void *context);
/* NULL while it shows a tournament. */
const room *tv_shown_room(const tv *self);
/* That tournament's id, or "". */
const char *tv_shown_event(const tv *self);
