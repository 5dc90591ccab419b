/* Feeds across a boundary: to another thread, or to another machine.
 *
 * An exporter, beside the real feeds, follows each watched one with a single cursor. Any number of
 * importers keep local copies for their own viewers. What carries the two kinds of message between
 * them is the caller's affair, and it may lose some: importers repeat their requests, and mend a
 * gap with a snapshot. A hook must not call back into the object that ran it. */
#pragma once

#include "server/feed/feed.h"

enum {
    FEED_KEY_SIZE = 256,
    FEED_IMPORTER_NAME_SIZE = 32,
    FEED_RENEW_MS = 1000, /* an importer repeats each request this often */
    FEED_LEASE_MS = 5000, /* and is forgotten, with its viewers, after this much silence */
};

/* From an importer to the exporter. */
typedef struct {
    enum { FEED_WATCH, FEED_WATCH_AFRESH, FEED_UNWATCH } kind; /* afresh asks for a snapshot */
    const char *key;
    int viewers;
} feed_request;

/* From the exporter to every importer of the key. Others ignore it. */
typedef struct {
    enum { FEED_RECORDS, FEED_SNAPSHOT, FEED_ENDED } kind; /* ended: closed, or there is none */
    const char *key;
    uint64_t sequence; /* starts at random, so a restarted exporter shows as a gap */
    cc_span records;   /* may be empty */
} feed_update;

typedef struct feed_exporter feed_exporter;
typedef struct {
    feed *(*find)(void *context, const char *key); /* NULL if there is none */
    void (*send)(void *context, const feed_update *update);
    void *context;
} feed_exporter_hooks;

/* NULL if out of memory. */
feed_exporter *feed_exporter_create(scheduler *clock, feed_exporter_hooks hooks);
/* `importer` is a name that no other has. Its viewers count as the feed's own. */
void feed_exporter_receive(feed_exporter *self, const char *importer, const feed_request *request);
/* Sends nothing, so that viewers outlast a restart. Accepts NULL. */
void feed_exporter_destroy(feed_exporter *self);

typedef struct feed_importer feed_importer;
typedef struct {
    /* A key's first request is FEED_WATCH_AFRESH. Its last is FEED_UNWATCH, even if it ended. */
    void (*send)(void *context, const feed_request *request);
    void *context;
} feed_importer_hooks;

/* NULL if out of memory. */
feed_importer *feed_importer_create(scheduler *clock, feed_importer_hooks hooks);
/* The local copy, opened on first demand. It is empty until the snapshot comes, closes if the
 * source ends, and is dropped soon after its last listener leaves, so listen at once. NULL if the
 * key is too long or memory ran out. */
feed *feed_importer_find(feed_importer *self, const char *key);
void feed_importer_receive(feed_importer *self, const feed_update *update);
/* Unwatches and closes every copy. Accepts NULL. */
void feed_importer_destroy(feed_importer *self);
