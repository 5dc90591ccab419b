/* Decides when each spectator is sent its feed's news. It knows no sockets.
 *
 * A send costs about the same whatever its size, so a large audience is served in rotation: each
 * viewer gets all its news once per turn, and the load is even over the turn. All serving is done
 * in short slices from one wakeup, so any other deadline waits for one slice at most. */
#pragma once

#include "server/feed/feed.h"

enum {
    FANOUT_AUTOMATIC = -1,
    FANOUT_MAX_BATCH_MS = 500,
    FANOUT_SMALL_AUDIENCE = 500, /* automatic batching leaves this many unbatched */
    FANOUT_SLICE = 64,           /* viewers served at a stretch */
};

typedef struct fanout fanout;

/* Embed it, zeroed, in its owner. */
typedef struct fanout_viewer {
    struct audience *audience;
    TAILQ_ENTRY(fanout_viewer) link;
} fanout_viewer;

/* `serve` should read the feed, which may have no news or be closed, and may make that viewer
 * leave. A feed belongs to one fan-out at most. NULL if out of memory. */
fanout *fanout_create(scheduler *clock, int batch_ms, void (*serve)(fanout_viewer *viewer));
/* Every viewer must have left. */
void fanout_destroy(fanout *self);

/* The feed stays readable until the viewer leaves. False if out of memory. */
bool fanout_join(fanout *self, feed *source, fanout_viewer *viewer);
/* Does nothing if the viewer has not joined. */
void fanout_leave(fanout_viewer *viewer);
/* The turn of the largest audience. */
int fanout_batch_ms(const fanout *self);
/* For use inside `serve`: who is `place` turns behind the next in this audience, or NULL. It reads
 * only the viewers ahead of that one. */
fanout_viewer *fanout_upcoming(const fanout_viewer *served, int place);
