#include "server/tournament/live/journal.h"

#include <stdlib.h>

#include "server/store/tournaments.h"
#include "server/tournament/ledger/ledger.h"
#include "server/tournament/live/observer.h"

enum { RETRY_MS = 5000 };

/* It owns all it needs, since the journal may close while the store has it. */
typedef struct batch {
    journal *owner; /* NULL once that has closed */
    char id[TOURNAMENT_ID_SIZE];
    int first, end, public_count;
    struct {
        char *entry;
        cc_buffer file;
    } lines[];
} batch;

static cc_status write_batch(database *db, void *context, cc_error *err) {
    const batch *self = context;
    cc_status status = CC_OK;
    for (int i = 0; !status && i < self->end - self->first; i++) {
        const cc_buffer *file = &self->lines[i].file;
        status = !self->lines[i].entry || file->failed
                     ? cc_out_of_memory(err)
                     : tournament_save_entry(db, self->id, self->first + i + 1,
                                             self->lines[i].entry, cc_buffer_text(file), err);
    }
    return status ? status : tournament_release_games(db, self->id, self->public_count, err);
}

static void run_waiters(journal *self, bool closed) {
    for (journal_waiter *first;
         (first = STAILQ_FIRST(&self->waiters)) && (closed || first->count <= self->settled);) {
        STAILQ_REMOVE_HEAD(&self->waiters, link);
        first->run(first, closed);
    }
}

static void settle(journal *self, const batch *done, const cc_error *failure) {
    self->saving = NULL;
    self->settled = done->end;
    cc_describe(&self->trouble, "%s", failure ? failure->message : "");
    if (failure) {
        wakeup_in(&self->retry, RETRY_MS);
    } else {
        for (; self->saved < done->end; self->saved++)
            cc_buffer_free(&self->lines[self->saved].file);
        self->released = done->public_count;
    }
    self->on_settled(self->context);
    run_waiters(self, false);
    journal_flush(self);
}

static void on_batch_done(void *context, cc_status status, const cc_error *err) {
    batch *self = context;
    if (self->owner)
        settle(self->owner, self, status ? err : NULL);
    for (int i = 0; i < self->end - self->first; i++) {
        cJSON_free(self->lines[i].entry);
        cc_buffer_free(&self->lines[i].file);
    }
    free(self);
}

static void submit(journal *self, journal *owner) {
    batch *next =
        calloc(1, sizeof *next + (size_t)(self->count - self->saved) * sizeof *next->lines);
    if (!next) {
        wakeup_in(&self->retry, RETRY_MS);
        return;
    }
    *next = (batch){.owner = owner,
                    .first = self->saved,
                    .end = self->count,
                    .public_count = self->public_count};
    text_copy(next->id, sizeof next->id, self->id);
    for (int i = 0; i < next->end - next->first; i++) {
        const journal_line *line = &self->lines[next->first + i];
        next->lines[i].entry = cJSON_PrintUnformatted(line->entry);
        if (line->file.size)
            cc_buffer_append(&next->lines[i].file, line->file.bytes, line->file.size);
    }
    self->saving = next;
    store_submit(self->store, STORE_WRITE, (store_job){write_batch, on_batch_done, next});
}

static bool has_games_to_release(journal *self) {
    while (self->released < self->public_count &&
           !entry_is(self->lines[self->released].entry, "game_finished"))
        self->released++;
    return self->released < self->public_count;
}

void journal_flush(journal *self) {
    if (self->saving)
        return;
    if (!self->retry.pending) {
        if (self->saved < self->count || has_games_to_release(self))
            submit(self, self);
    } else if (self->settled < self->count) {
        self->settled = self->count;
        self->on_settled(self->context);
        run_waiters(self, false);
    }
}

static void retry(void *context) {
    journal_flush(context);
}

void journal_open(journal *self, store *to, scheduler *clock, const char *id,
                  void (*on_settled)(void *context), void *context) {
    *self = (journal){.store = to, .id = id, .on_settled = on_settled, .context = context};
    STAILQ_INIT(&self->waiters);
    wakeup_init(&self->retry, clock, retry, self);
}

void journal_close(journal *self) {
    run_waiters(self, true);
    if (self->saving)
        self->saving->owner = NULL;
    if (self->saved < self->count)
        submit(self, NULL);
    wakeup_cancel(&self->retry);
    for (int i = 0; i < self->count; i++) {
        cJSON_Delete(self->lines[i].entry);
        cc_buffer_free(&self->lines[i].file);
    }
    free(self->lines);
}

cc_status journal_reserve(journal *self, cc_error *err) {
    if (self->count < self->capacity)
        return CC_OK;
    int capacity = 2 * self->capacity + 16;
    journal_line *lines = realloc(self->lines, (size_t)capacity * sizeof *lines);
    if (!lines)
        return cc_out_of_memory(err);
    self->lines = lines;
    self->capacity = capacity;
    return CC_OK;
}

void journal_add(journal *self, journal_line line) {
    self->lines[self->count++] = line;
}

void journal_await(journal *self, journal_waiter *waiter) {
    waiter->count = self->count;
    STAILQ_INSERT_TAIL(&self->waiters, waiter, link);
    run_waiters(self, false);
}
