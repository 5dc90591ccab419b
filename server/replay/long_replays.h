/* Most replays become a feed in a millisecond. One of an hour in a huge, busy cave takes many
 * seconds, so those have a thread of their own, where they hold up only each other, and the latest
 * outcomes are kept. */
#pragma once

#include "server/base/shared_bytes.h"
#include "server/base/worker.h"
#include "server/replay/match_file.h"

typedef struct long_replays long_replays;

/* What is made by playing a match again. */
typedef enum { REPLAY_FEED, REPLAY_SPLITS, REPLAY_MOMENT } replay_form;

/* What exporting a match in one form gave. */
typedef struct {
    int64_t match_id;
    replay_form form;
    shared_bytes *bytes; /* NULL if it is too long to show, which `refusal` then says */
    cc_error refusal;
} long_replay;

bool match_is_long(const match_file *file);

/* Destroy *out after a failure too. */
cc_status long_replays_create(struct uv_loop_s *loop, long_replays **out, cc_error *err);
/* Waits for its thread. Accepts NULL. */
void long_replays_stop(long_replays *self);
/* Call it once no call is left. Accepts NULL. */
void long_replays_destroy(long_replays *self);
/* NULL once stopped. */
worker *long_replays_thread(const long_replays *self);

/* Borrowed until the next is kept; NULL if there is none. */
const long_replay *long_replays_find(const long_replays *self, int64_t match_id, replay_form form);
/* Becomes a holder of its bytes, and forgets the oldest to make room. */
void long_replays_keep(long_replays *self, const long_replay *outcome);
