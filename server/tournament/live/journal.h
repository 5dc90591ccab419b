/* A tournament's log, on its way to the disk. Entries are saved in order, a batch at a time, and
 * leave memory once they are saved and public.
 *
 * An entry about play has happened already: while the disk fails it is kept and tried again, and
 * the tournament goes on. A change that someone asks for is proposed instead, and joins the log
 * only if it is saved. */
#pragma once

#include "server/base/scheduler.h"
#include "server/store/store.h"

typedef struct {
    cJSON *entry;
    cc_buffer file;             /* a finished game's match file, until it is saved */
    int64_t made_ms, public_ms; /* on the scheduler's clock */
} journal_line;

/* A batch has been saved, or has failed. So has the proposal, if there was one. */
typedef void journal_listener(void *context, cc_status status, const cc_error *err);

/* The counts are of entries, from the start of the log. */
typedef struct {
    int forgotten, count; /* those in between are in memory */
    int saved;
    int settled;      /* saved, or failed to be: these may be shown */
    int public_count; /* see journal_set_public */
    int released;     /* the store knows these to be public, or has no need to */
    cc_error trouble; /* empty unless the latest save failed */

    journal_line *lines, proposal;
    int capacity;
    store *store;
    const char *id;
    struct batch *saving;
    wakeup retry;
    journal_listener *on_settled;
    void *context;
} journal;

/* `id` is borrowed. */
void journal_open(journal *self, store *to, scheduler *clock, const char *id,
                  journal_listener *on_settled, void *context);
/* Takes up a stored log of `count` entries. It takes over `last`, which holds the journal_lines at
 * its end that are not public. */
void journal_resume(journal *self, int count, int released, cc_buffer last);
/* Hands the store what is not yet saved. */
void journal_close(journal *self);

/* Makes room, so that the next journal_add or journal_propose cannot fail for want of it. */
cc_status journal_reserve(journal *self, cc_error *err);
/* Both take over the line's entry and file. Nothing may be added while a proposal is being saved,
 * and none may be made while anything is. */
void journal_add(journal *self, journal_line line);
void journal_propose(journal *self, journal_line line);
const journal_line *journal_line_at(const journal *self, int index);

/* The first `count` entries are public, so their games may join the server's matches. */
void journal_set_public(journal *self, int count);
/* Starts saving whatever there is to save. */
void journal_flush(journal *self);
/* Whether the store has it all, and knows it all to be public. */
bool journal_is_complete(const journal *self);

/* Frees a buffer of journal_lines, with all that they hold. */
void journal_free_lines(cc_buffer *lines);
