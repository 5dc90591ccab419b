#include "server/tournament/live/journal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "server/store/tournaments/tournaments.h"
#include "server/tournament/ledger/ledger.h"

enum { RETRY_MS = 5000 };

typedef struct {
    char *entry;
    cc_buffer file;
    int64_t made_ms;
} batch_line;

/* It owns all it needs, since the journal may close while the store has it. */
typedef struct batch {
    journal *owner; /* NULL once that has closed */
    char id[TOURNAMENT_ID_SIZE];
    int first, count, public_count;
    batch_line lines[];
} batch;

static cc_status write_batch(database *db, void *context, cc_error *err) {
    const batch *self = context;
    cc_status status = CC_OK;
    for (int i = 0; !status && i < self->count; i++) {
        const batch_line *line = &self->lines[i];
        stored_entry stored = {self->first + i + 1, line->entry, cc_buffer_text(&line->file),
                               line->made_ms};
        status = !line->entry || line->file.failed
                     ? cc_out_of_memory(err)
                     : tournament_save_entry(db, self->id, stored, err);
    }
    return status ? status : tournament_release(db, self->id, self->public_count, err);
}

const journal_line *journal_line_at(const journal *self, int index) {
    assert(index >= self->forgotten && index < self->count);
    return &self->lines[index - self->forgotten];
}

static void forget_lines(journal *self, int end) {
    int count = end - self->forgotten;
    if (count <= 0)
        return;
    for (int i = 0; i < count; i++) {
        cJSON_Delete(self->lines[i].entry);
        cc_buffer_free(&self->lines[i].file);
    }
    memmove(self->lines, self->lines + count, (size_t)(self->count - end) * sizeof *self->lines);
    self->forgotten = end;
}

static void settle(journal *self, cc_status status, const cc_error *err) {
    const batch *done = self->saving;
    journal_line proposal = self->proposal;
    self->saving = NULL;
    self->proposal = (journal_line){0};
    cc_describe(&self->trouble, "%s", status ? err->message : "");
    if (status) {
        cJSON_Delete(proposal.entry);
        self->settled = self->count;
        wakeup_in(&self->retry, RETRY_MS);
    } else {
        if (proposal.entry)
            journal_add(self, proposal);
        for (; self->saved < done->first + done->count; self->saved++)
            cc_buffer_free(&self->lines[self->saved - self->forgotten].file);
        if (self->settled < self->saved)
            self->settled = self->saved;
        if (self->released < done->public_count)
            self->released = done->public_count;
        wakeup_cancel(&self->retry);
    }
    self->on_settled(self->context, status, err);
}

static void on_batch_done(void *context, cc_status status, const cc_error *err) {
    batch *self = context;
    if (self->owner)
        settle(self->owner, status, err);
    for (int i = 0; i < self->count; i++) {
        cJSON_free(self->lines[i].entry);
        cc_buffer_free(&self->lines[i].file);
    }
    free(self);
}

static void add_to_batch(batch *self, const journal_line *line) {
    batch_line *copy = &self->lines[self->count++];
    *copy = (batch_line){.entry = cJSON_PrintUnformatted(line->entry), .made_ms = line->made_ms};
    if (line->file.size)
        cc_buffer_append(&copy->file, line->file.bytes, line->file.size);
}

static void submit(journal *self, journal *owner) {
    batch *next =
        calloc(1, sizeof *next + (size_t)(self->count - self->saved + 1) * sizeof *next->lines);
    if (!next) {
        cc_error err;
        if (owner)
            settle(self, cc_out_of_memory(&err), &err);
        return;
    }
    *next = (batch){.owner = owner, .first = self->saved, .public_count = self->public_count};
    text_copy(next->id, sizeof next->id, self->id);
    for (int index = self->saved; index < self->count; index++)
        add_to_batch(next, journal_line_at(self, index));
    if (owner && self->proposal.entry)
        add_to_batch(next, &self->proposal);
    self->saving = next;
    store_submit(self->store, STORE_WRITE, (store_job){write_batch, on_batch_done, next});
}

static bool needs_release(const journal_line *line) {
    return line->public_ms > line->made_ms || entry_is(line->entry, "game_finished") ||
           cJSON_HasObjectItem(line->entry, "struck") ||
           cJSON_HasObjectItem(line->entry, "awarded") || cJSON_HasObjectItem(line->entry, "runs");
}

void journal_set_public(journal *self, int count) {
    self->public_count = count;
    while (self->released < count && self->released >= self->forgotten &&
           !needs_release(journal_line_at(self, self->released)))
        self->released++;
    forget_lines(self, self->saved < count ? self->saved : count);
}

void journal_flush(journal *self) {
    if (self->saving)
        return;
    if (self->retry.pending)
        self->settled = self->count;
    else if (self->saved < self->count || self->released < self->public_count)
        submit(self, self);
}

bool journal_is_complete(const journal *self) {
    return !self->saving && self->saved == self->count && self->released == self->count;
}

static void retry(void *context) {
    journal *self = context;
    journal_flush(self);
    if (!self->saving && !self->retry.pending) /* only a proposal had failed */
        self->trouble.message[0] = 0;
}

void journal_open(journal *self, store *to, scheduler *clock, const char *id,
                  journal_listener *on_settled, void *context) {
    *self = (journal){.store = to, .id = id, .on_settled = on_settled, .context = context};
    wakeup_init(&self->retry, clock, retry, self);
}

void journal_resume(journal *self, int count, int released, cc_buffer last) {
    assert(self->count == 0);
    self->lines = (journal_line *)last.bytes;
    self->capacity = (int)(last.size / sizeof *self->lines);
    self->count = self->saved = self->settled = count;
    self->forgotten = self->public_count = count - self->capacity;
    self->released = released;
}

void journal_close(journal *self) {
    if (self->saving)
        self->saving->owner = NULL;
    if (self->saved < self->count)
        submit(self, NULL);
    wakeup_cancel(&self->retry);
    forget_lines(self, self->count);
    cJSON_Delete(self->proposal.entry);
    free(self->lines);
}

cc_status journal_reserve(journal *self, cc_error *err) {
    if (self->count - self->forgotten < self->capacity)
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
    assert(!self->proposal.entry && self->count - self->forgotten < self->capacity);
    self->lines[self->count++ - self->forgotten] = line;
}

void journal_propose(journal *self, journal_line line) {
    assert(!self->saving && !line.file.size);
    self->proposal = line;
    submit(self, self);
}

void journal_free_lines(cc_buffer *lines) {
    journal_line *each = (journal_line *)lines->bytes;
    for (size_t i = 0; i < lines->size / sizeof *each; i++) {
        cJSON_Delete(each[i].entry);
        cc_buffer_free(&each[i].file);
    }
    cc_buffer_free(lines);
}
