/* A bounded log of wire records, with a mirror of the state at its head. One writer appends and
 * flushes; any number of readers follow it with cursors. Not thread safe. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

#include "core/base/buffer.h"
#include "server/base/scheduler.h"

typedef struct feed feed;

/* A record stays in the log until this much time has passed or this much has been written after it,
 * and for at most about twice that. */
enum { FEED_KEEP_MS = 2000, FEED_KEEP_BYTES = 128 * 1024 };

/* A place in a feed. Zeroed, it is new or resynchronised: its next read is a snapshot. */
typedef struct {
    uint64_t position;
} feed_cursor;

/* Is told what happens to a feed. Set the first three fields, and embed it in its owner. */
typedef struct feed_listener feed_listener;
struct feed_listener {
    void (*on_flush)(void *context); /* also runs when the feed closes */
    void *context;
    bool urgent;  /* told before all that are not: a player */
    feed *source; /* for reading; NULL while not listening */
    TAILQ_ENTRY(feed_listener) link;
};

/* NULL if out of memory. */
feed *feed_create(scheduler *clock);
/* Flushes, tells the listeners and ends the writer's use of the feed, which may be NULL. Its memory
 * goes when the last listener has left, so each can read it to the end. */
void feed_close(feed *self);

/* Adds whole records. Readers see nothing of them before the flush. */
void feed_append(feed *self, cc_span records);
/* Publishes what was appended, if anything, and tells the listeners. */
void feed_flush(feed *self);

/* Spectators on this feed plus the extra count. Players are not viewers. */
int feed_viewers(const feed *self);
/* Viewers who watch through another feed, such as the TV's or a delayed one. */
void feed_set_extra_viewers(feed *self, int count);
/* For the fan-out: spectators came or, if negative, left. */
void feed_add_viewers(feed *self, int change);

void feed_listen(feed *self, feed_listener *listener);
/* Does nothing if it is not listening. Any listener may leave from inside any on_flush. */
void feed_unlisten(feed_listener *listener);
/* The first listener with this function, or NULL. */
feed_listener *feed_find_listener(const feed *self, void (*on_flush)(void *context));
bool feed_has_listeners(const feed *self);
bool feed_is_closed(const feed *self);

/* The room time now, going by the latest record. */
int64_t feed_room_ms(const feed *self);
bool feed_has_news(const feed *self, feed_cursor cursor);
/* True if the cursor is new, resynchronised or has fallen off the log. */
bool feed_needs_snapshot(const feed *self, feed_cursor cursor);
/* Moves the cursor to the head and returns the records in between, or a snapshot if it needs one.
 * Empty if there is no news. Borrowed until the feed is next flushed or read. */
cc_span feed_read(feed *self, feed_cursor *cursor);
