/* The featured feed: the best public game, or demo replays while nobody plays. */
#pragma once

#include "server/room/directory.h"

typedef struct tv tv;

/* `host` and `rooms` must outlive it. */
cc_status tv_create(const room_host *host, directory *rooms, tv **out, cc_error *err);
void tv_destroy(tv *self);
feed *tv_feed(const tv *self);
