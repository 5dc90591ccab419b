/* When the journal writes. One batch is under way at a time: a sweep of all rooms, gathered in
 * slices so that no tick waits for it, or in between one of finished games and new rooms alone. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/base/log.h"
#include "server/room/journal/shared.h"
#include "server/store/rooms.h"

enum {
    SWEEP_INTERVAL_MS = 900, /* with the write, a room is at most a second behind */
    RETRY_MS = 2000,
    SLICES_PER_SWEEP = 32,
    SMALLEST_SLICE = 32,
    CHECKPOINT_EVERY_SWEEPS = ROOM_INPUT_ROWS_KEPT / 2,
    PENDING_RESULT_LIMIT = 10000,
    FIRST_EXPIRY_MS = 10000,
    REPLAY_LIMIT_US = 5 * 1000 * 1000,
};

static int64_t now_ms(const room_journal *self) {
    return scheduler_now_ms(self->step.clock);
}

static void plan_next_step(room_journal *self) {
    if (self->stopped || self->writing || self->gathering)
        return;
    bool urgent = !(STAILQ_EMPTY(&self->results) && STAILQ_EMPTY(&self->opened)) && !self->failing;
    wakeup_at(&self->step, urgent ? now_ms(self) : self->next_sweep_ms);
}

static void report_results(const room_journal *self, const result_list *results,
                           const char *error) {
    for (const pending_result *each = STAILQ_FIRST(results); each; each = STAILQ_NEXT(each, link)) {
        char id[STORED_ID_SIZE];
        snprintf(id, sizeof id, "%" PRId64, each->match_id);
        const char *why = error;
        if (!error && !each->match_id) {
            why = each->refusal.message;
            log_error("a game of room %s cannot be saved: %s", each->room_id, why);
        }
        directory_report_saved(self->rooms, each->room_id, each->round, why ? NULL : id, why);
    }
}

static void close_parked_rooms(room_journal *self, const journal_batch *written) {
    for (const checkpoint *each = STAILQ_FIRST(&written->checkpoints); each;
         each = STAILQ_NEXT(each, link)) {
        room *stored = each->parked ? directory_find(self->rooms, each->snapshot.state.id) : NULL;
        if (stored && stored->marks.state_stored && room_should_park(stored))
            room_close_parked(stored);
    }
}

/* What the batch had of each room is gone, so all of them start again from a checkpoint. */
static void keep_for_retry(room_journal *self, journal_batch *failed) {
    STAILQ_CONCAT(&failed->results, &self->results);
    STAILQ_CONCAT(&self->results, &failed->results);
    STAILQ_CONCAT(&self->closed, &failed->closed);
    for (int i = 0; i < directory_count(self->rooms); i++)
        directory_at(self->rooms, i)->marks = (journal_marks){0};
    self->next_sweep_ms = now_ms(self) + RETRY_MS;
}

static void on_written(void *context, cc_status status, const cc_error *err) {
    journal_batch *batch = context;
    room_journal *self = batch->journal;
    self->writing = NULL;
    self->failing = status != CC_OK;
    report_results(self, &batch->results, status ? err->message : NULL);
    if (status) {
        keep_for_retry(self, batch);
    } else {
        for (const pending_result *each = STAILQ_FIRST(&batch->results); each;
             each = STAILQ_NEXT(each, link))
            self->result_count--;
        close_parked_rooms(self, batch);
    }
    batch_destroy(batch);
    plan_next_step(self);
}

static void checkpoint_if_changed(journal_batch *batch, const char *room_id) {
    room *found = directory_find(batch->journal->rooms, room_id);
    if (found && !found->marks.state_stored)
        batch_add_checkpoint(batch, found);
}

static void write_gathered(room_journal *self) {
    journal_batch *batch = self->gathering;
    self->gathering = NULL;
    for (const pending_result *each = STAILQ_FIRST(&self->results); each;
         each = STAILQ_NEXT(each, link))
        checkpoint_if_changed(batch, each->room_id);
    for (const listed_id *each = STAILQ_FIRST(&self->opened); each; each = STAILQ_NEXT(each, link))
        checkpoint_if_changed(batch, each->id);
    id_list_free(&self->opened);
    STAILQ_CONCAT(&batch->waiters, &self->waiters);
    STAILQ_CONCAT(&batch->results, &self->results);
    STAILQ_CONCAT(&batch->closed, &self->closed);
    if (batch_is_empty(batch)) {
        batch_destroy(batch);
        plan_next_step(self);
        return;
    }
    self->writing = batch;
    store_submit(self->store, STORE_WRITE, (store_job){batch_write, on_written, batch});
}

static void sweep_room(room_journal *self, room *each) {
    journal_marks *marks = &each->marks;
    /* A room that opens moves the later ones along, so one can come up twice. */
    if (marks->swept == self->sweep_number)
        return;
    marks->swept = self->sweep_number;
    if (each->closing || !each->mode->stored_name)
        return;
    bool overdue = marks->first_inputs_sweep &&
                   self->sweep_number - marks->first_inputs_sweep >= CHECKPOINT_EVERY_SWEEPS;
    if (!marks->state_stored || overdue || marks->parked != room_should_park(each))
        batch_add_checkpoint(self->gathering, each);
    else
        batch_add_inputs(self->gathering, each);
}

/* True once the sweep is complete. */
static bool sweep_slice(room_journal *self) {
    int count = directory_count(self->rooms);
    /* A room that closes moves the later ones back, behind the sweep. */
    if (self->sweep_position > count)
        self->sweep_position = count;
    while (self->sweep_position > 0 &&
           directory_at(self->rooms, self->sweep_position - 1)->marks.swept != self->sweep_number)
        self->sweep_position--;
    int end = self->sweep_position + count / SLICES_PER_SWEEP + SMALLEST_SLICE;
    for (; self->sweep_position < end && self->sweep_position < count; self->sweep_position++)
        sweep_room(self, directory_at(self->rooms, self->sweep_position));
    return self->sweep_position >= count;
}

static void begin_sweep(room_journal *self) {
    self->sweep_number++;
    self->sweep_position = 0;
    self->next_sweep_ms = now_ms(self) + SWEEP_INTERVAL_MS;
}

static void step(void *context) {
    room_journal *self = context;
    assert(!self->writing);
    bool sweeping = self->gathering != NULL;
    if (!sweeping) {
        self->gathering = batch_create(self);
        sweeping = now_ms(self) >= self->next_sweep_ms;
        if (sweeping)
            begin_sweep(self);
    }
    if (!self->gathering)
        wakeup_in(&self->step, RETRY_MS);
    else if (sweeping && !sweep_slice(self))
        wakeup_in(&self->step, 1);
    else
        write_gathered(self);
}

static cc_status queue_result(room_journal *self, const game_record *record, cc_error *err) {
    if (self->result_count == PENDING_RESULT_LIMIT)
        return cc_fail(err, CC_LIMIT, "too many games are waiting to be saved");
    pending_result *pending = malloc(sizeof *pending);
    if (!pending)
        return cc_out_of_memory(err);
    *pending = (pending_result){.round = record->round};
    text_copy(pending->room_id, sizeof pending->room_id, record->room_id);
    cc_status status = result_from_record(&pending->result, record, err);
    if (status) {
        free(pending);
        return status;
    }
    STAILQ_INSERT_TAIL(&self->results, pending, link);
    self->result_count++;
    return CC_OK;
}

/* Once stopped, the stored room is from before this end, and will come to it again. */
static void save_result(void *context, const game_record *record) {
    room_journal *self = context;
    cc_error err;
    if (!self->stopped && queue_result(self, record, &err))
        directory_report_saved(self->rooms, record->room_id, record->round, NULL, err.message);
    plan_next_step(self);
}

game_recorder room_journal_recorder(room_journal *self) {
    return (game_recorder){save_result, self};
}

void room_journal_add(room_journal *self, const char *room_id) {
    if (!self || self->stopped)
        return;
    id_list_add(&self->opened, room_id); /* failing that, the next sweep stores it */
    plan_next_step(self);
}

void room_journal_await_opened(room_journal *self, journal_waiter *waiter) {
    bool is_working = room_journal_is_working(self) && !self->stopped;
    if (is_working && !STAILQ_EMPTY(&self->opened))
        STAILQ_INSERT_TAIL(&self->waiters, waiter, link);
    else if (is_working && self->writing)
        STAILQ_INSERT_TAIL(&self->writing->waiters, waiter, link);
    else
        waiter->done(waiter->context);
}

void room_journal_forget(room_journal *self, const char *room_id) {
    if (self && !self->stopped)
        id_list_add(&self->closed, room_id); /* failing that, it closes again after a restart */
}

bool room_journal_has_forgotten(const room_journal *self, const char *room_id) {
    return id_list_find(&self->closed, room_id) ||
           (self->writing && id_list_find(&self->writing->closed, room_id));
}

bool room_journal_is_working(const room_journal *self) {
    return self && !self->failing;
}

room_journal *room_journal_create(scheduler *clock) {
    room_journal *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->replay_limit_us = REPLAY_LIMIT_US;
    STAILQ_INIT(&self->results);
    STAILQ_INIT(&self->closed);
    STAILQ_INIT(&self->opened);
    STAILQ_INIT(&self->waiters);
    STAILQ_INIT(&self->recalling);
    wakeup_init(&self->step, clock, step, self);
    wakeup_init(&self->expiry, clock, room_journal_expire_runs, self);
    return self;
}

void room_journal_start(room_journal *self, store *to, directory *rooms) {
    self->store = to;
    self->rooms = rooms;
    self->next_sweep_ms = now_ms(self) + SWEEP_INTERVAL_MS;
    plan_next_step(self);
    wakeup_in(&self->expiry, FIRST_EXPIRY_MS);
}

void room_journal_stop(room_journal *self) {
    if (!self || !self->store || self->stopped)
        return;
    /* If it fails, its results must go into the last batch, whose rooms are past those games. */
    while (self->writing)
        store_await_write(self->store);
    self->stopped = true;
    wakeup_cancel(&self->step);
    wakeup_cancel(&self->expiry);
    if (!self->gathering && !(self->gathering = batch_create(self)))
        return;
    for (int i = 0; i < directory_count(self->rooms); i++) {
        room *each = directory_at(self->rooms, i);
        if (each->closing)
            id_list_add(&self->closed, each->state.id);
        else
            batch_add_checkpoint(self->gathering, each);
    }
    write_gathered(self);
}

void room_journal_destroy(room_journal *self) {
    if (!self)
        return;
    result_list_free(&self->results);
    id_list_free(&self->closed);
    id_list_free(&self->opened);
    free(self);
}
