/* Runs that wait on disk: opens one when its player asks, and ends those whose time is up. */
#include <stdlib.h>
#include <string.h>

#include "server/room/journal/shared.h"
#include "server/room/seats.h"
#include "server/store/rooms.h"

enum { EXPIRY_INTERVAL_MS = 10000, EXPIRIES_AT_ONCE = 8, EXPIRY_BACKLOG_MS = 200 };

typedef struct {
    room_journal *journal;
    stored_room stored;
    char player_id[PLAYER_ID_SIZE]; /* empty when the run has expired */
    run_recall asked;
    int64_t allowed_us; /* for playing it again */
} recalling;

static void end_run(room *self) {
    seats_vacate(self, &self->state.seats[0], NET_NO_ROOM, "this run has been given up");
    room_publish(self);
}

static cc_status load_parked(database *db, void *context, cc_error *err) {
    recalling *self = context;
    cc_status status =
        room_check_parked(db, self->stored.id, self->player_id[0] ? self->player_id : NULL, err);
    if (!status)
        status = stored_room_read(db, &self->stored, err);
    return status ? status : snapshot_replay(&self->stored.snapshot, &self->allowed_us, err);
}

static cc_status reopen(recalling *self, cc_error *err) {
    room_journal *journal = self->journal;
    if (journal->stopped)
        return cc_fail(err, CC_IO, "the server is stopping");
    room *opened;
    cc_status status = self->asked.to_end ? CC_OK : directory_check_space(journal->rooms, err);
    if (!status)
        status = stored_room_open(journal, &self->stored, &opened, err);
    if (!status && self->asked.to_end)
        end_run(opened);
    return status;
}

static void on_parked_loaded(void *context, cc_status status, const cc_error *failure) {
    recalling *self = context;
    room_journal *journal = self->journal;
    cc_error err = *failure;
    bool too_costly = status == CC_LIMIT && self->allowed_us <= 0;
    if (status == CC_INVALID || status == CC_UNSUPPORTED || too_costly)
        stored_room_give_up(journal, self->stored.id, failure);
    if (!status)
        status = reopen(self, &err);
    listed_id *listed = id_list_find(&journal->recalling, self->stored.id);
    STAILQ_REMOVE(&journal->recalling, listed, listed_id, link);
    free(listed);
    if (self->asked.done)
        self->asked.done(self->asked.context, status, &err);
    snapshot_free(&self->stored.snapshot);
    free(self);
}

/* While the disk is behind, it could give a run as it was before it was played on and ended. */
static cc_status check_settled(const room_journal *self, const char *id, cc_error *err) {
    if (room_journal_has_forgotten(self, id))
        return cc_fail(err, CC_NOT_FOUND, "that run has ended");
    if (id_list_find(&self->recalling, id))
        return cc_fail(err, CC_CONFLICT, "that run is being fetched; try again shortly");
    return CC_OK;
}

static cc_status fetch_parked(room_journal *self, run_recall recall, cc_error *err) {
    if (strlen(recall.room_id) >= ROOM_ID_SIZE)
        return cc_fail(err, CC_NOT_FOUND, "that is not the id of a room");
    cc_status status = check_settled(self, recall.room_id, err);
    if (status)
        return status;
    recalling *job = calloc(1, sizeof *job);
    if (!job || !id_list_add(&self->recalling, recall.room_id)) {
        free(job);
        return cc_out_of_memory(err);
    }
    job->journal = self;
    job->asked = recall;
    job->allowed_us = self->replay_limit_us;
    text_copy(job->stored.id, sizeof job->stored.id, recall.room_id);
    text_copy(job->player_id, sizeof job->player_id, recall.who ? recall.who->id : "");
    store_submit(self->store, STORE_HEAVY, (store_job){load_parked, on_parked_loaded, job});
    return CC_OK;
}

static cc_status recall_open_room(room *open, run_recall recall, cc_error *err) {
    if (open->closing || !open->mode->can_wait || !seats_find(open, recall.who))
        return cc_fail(err, CC_NOT_FOUND, "no such run is waiting for you");
    open->state.seats[0].away_since_ms = open->state.active_ms = room_now_ms(open);
    if (recall.to_end)
        end_run(open);
    return CC_OK;
}

void room_journal_recall(room_journal *self, run_recall recall) {
    cc_error err;
    room *open = directory_find(self->rooms, recall.room_id);
    cc_status status =
        open ? recall_open_room(open, recall, &err) : fetch_parked(self, recall, &err);
    if (open || status)
        recall.done(recall.context, status, &err);
}

typedef struct {
    room_journal *journal;
    cJSON *ids;
} expiring;

static cc_status find_expired(database *db, void *context, cc_error *err) {
    return rooms_list_expired(db, EXPIRIES_AT_ONCE, ((expiring *)context)->ids, err);
}

static void end_expired(void *context, cc_status status, const cc_error *err) {
    (void)err;
    expiring *found = context;
    room_journal *self = found->journal;
    bool go_on = !status && !self->stopped;
    for (const cJSON *id = cJSON_GetArrayItem(found->ids, 0); go_on && id; id = id->next)
        if (!directory_find(self->rooms, id->valuestring))
            fetch_parked(self, (run_recall){.room_id = id->valuestring, .to_end = true}, NULL);
    if (go_on && cJSON_GetArraySize(found->ids) == EXPIRIES_AT_ONCE && !self->failing)
        wakeup_in(&self->expiry, EXPIRY_BACKLOG_MS);
    cJSON_Delete(found->ids);
    free(found);
}

/* A run that nobody came back to is saved as one that its player left. */
void room_journal_expire_runs(void *journal) {
    room_journal *self = journal;
    wakeup_in(&self->expiry, EXPIRY_INTERVAL_MS);
    expiring *found = malloc(sizeof *found);
    if (!found)
        return;
    *found = (expiring){self, cJSON_CreateArray()};
    store_submit(self->store, STORE_READ, (store_job){find_expired, end_expired, found});
}
