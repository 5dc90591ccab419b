/* A tournament's log, on its way to the disk. Entries are saved in order, a batch at a time. While
 * the disk fails they are kept and tried again, and the tournament goes on. */
#pragma once

#include <sys/queue.h>

#include "server/base/scheduler.h"
#include "server/store/store.h"

typedef struct {
    cJSON *entry;
    cc_buffer file;    /* a finished game's match file, until it is saved */
    int64_t public_ms; /* on the scheduler's clock */
} journal_line;

/* Embed it in its owner. */
typedef struct journal_waiter {
    /* `closed` means that the journal has gone instead. */
    void (*run)(struct journal_waiter *waiter, bool closed);
    int count;
    STAILQ_ENTRY(journal_waiter) link;
} journal_waiter;

typedef struct {
    journal_line *lines;
    int count, capacity;
    int saved;
    int settled;      /* saved, or failed to be: these may be shown */
    int public_count; /* set by the owner: the games among these may join the server's matches */
    int released;     /* those among these have */
    cc_error trouble; /* empty unless the latest save failed */

    store *store;
    const char *id;
    struct batch *saving;
    wakeup retry;
    STAILQ_HEAD(, journal_waiter) waiters;
    void (*on_settled)(void *context);
    void *context;
} journal;

/* `id` is borrowed. */
void journal_open(journal *self, store *to, scheduler *clock, const char *id,
                  void (*on_settled)(void *context), void *context);
/* Hands the store what is not yet saved. */
void journal_close(journal *self);

/* Makes room, so that the next journal_add cannot fail. */
cc_status journal_reserve(journal *self, cc_error *err);
/* Takes over the line's entry and file. */
void journal_add(journal *self, journal_line line);
/* Starts saving whatever there is to save. */
void journal_flush(journal *self);
/* Runs the waiter once all the entries so far have settled, which may be at once. */
void journal_await(journal *self, journal_waiter *waiter);
