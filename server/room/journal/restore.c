/* Opens stored rooms again: all those that were open, at a start, and parked ones on demand. */
#include <stdlib.h>
#include <string.h>

#include "server/base/key_tree.h"
#include "server/base/log.h"
#include "server/room/journal/shared.h"
#include "server/room/seats.h"
#include "server/store/rooms.h"

enum { EXPIRY_INTERVAL_MS = 10000, EXPIRIES_AT_ONCE = 8, EXPIRY_BACKLOG_MS = 200 };

typedef struct {
    char id[ROOM_ID_SIZE]; /* first, as the key */
    int64_t inputs_included;
    room_snapshot snapshot;
} stored_room;

static cc_status read_room(database *db, stored_room *out, cc_error *err) {
    cc_buffer state = {0}, cave = {0};
    cc_status status = room_read(db, out->id, &state, &cave, &out->inputs_included, err);
    if (!status)
        status = snapshot_read(&out->snapshot, cc_buffer_span(&state), cc_buffer_span(&cave), err);
    cc_buffer_free(&state);
    cc_buffer_free(&cave);
    return status;
}

static cc_status open_room(room_journal *self, stored_room *stored, room **out, cc_error *err) {
    cc_status status = snapshot_restore(&stored->snapshot, directory_host(self->rooms), out, err);
    return status ? status : directory_adopt(self->rooms, *out, err);
}

/* At a start. */

typedef struct {
    room_journal *journal;
    key_tree rooms; /* of stored_room */
} start_up;

static void destroy_stored(void *stored) {
    snapshot_free(&((stored_room *)stored)->snapshot);
    free(stored);
}

static void give_up_on(room_journal *self, const char *id, const cc_error *why) {
    log_error("room %s cannot be restored: %s", id, why->message);
    room_journal_forget(self, id);
}

/* One bad room must not keep the others from coming back. */
static cc_status load_room(database *db, start_up *self, const char *id, cc_error *err) {
    stored_room *stored = calloc(1, sizeof *stored);
    if (!stored)
        return cc_out_of_memory(err);
    text_copy(stored->id, sizeof stored->id, id);
    cc_error why;
    cc_status status = read_room(db, stored, &why);
    if (!status && key_tree_add(&self->rooms, stored))
        return CC_OK;
    destroy_stored(stored);
    if (!status)
        return cc_out_of_memory(err);
    if (status == CC_IO)
        return cc_fail(err, status, "%s", why.message);
    give_up_on(self->journal, id, &why);
    return CC_OK;
}

static void add_inputs(const start_up *self, int64_t row_number, char *lines) {
    for (char *line; (line = strtok_r(lines, "\n", &lines));) {
        stored_room *stored = key_tree_find(&self->rooms, strsep(&line, " "));
        game_script *played = stored ? stored->snapshot.played : NULL;
        if (!played || !line || row_number <= stored->inputs_included)
            continue;
        long match_seat = strtol(line, &line, 10);
        if (match_seat < 0 || match_seat >= played->seat_count ||
            cc_moves_parse_aimed(&played->moves[match_seat], line, NULL))
            stored->inputs_included = INT64_MAX; /* it goes on from where the damage begins */
    }
}

static cc_status load_rooms(database *db, void *context, cc_error *err) {
    start_up *self = context;
    cJSON *ids = cJSON_CreateArray(), *rows = cJSON_CreateArray();
    cc_status status = rooms_list_open(db, ids, err);
    for (const cJSON *id = cJSON_GetArrayItem(ids, 0); !status && id; id = id->next)
        if (!directory_find(self->journal->rooms, id->valuestring) &&
            !id_list_find(&self->journal->closed, id->valuestring))
            status = load_room(db, self, id->valuestring, err);
    if (!status)
        status = rooms_read_inputs(db, rows, err);
    for (const cJSON *row = cJSON_GetArrayItem(rows, 0); !status && row; row = row->next)
        add_inputs(self, (int64_t)row->child->valuedouble, row->child->next->valuestring);
    cJSON_Delete(ids);
    cJSON_Delete(rows);
    return status;
}

cc_status room_journal_restore(room_journal *self, cc_error *err) {
    start_up loaded = {.journal = self};
    cc_status status = store_read_now(self->store, load_rooms, &loaded, err);
    int count = 0;
    for (stored_room *each; (each = key_tree_any(&loaded.rooms));) {
        room *opened;
        cc_error why;
        if (!status &&
            (snapshot_replay(&each->snapshot, &why) || open_room(self, each, &opened, &why)))
            give_up_on(self, each->id, &why);
        else
            count += !status;
        key_tree_remove(&loaded.rooms, each);
        destroy_stored(each);
    }
    if (count > 0)
        log_info("restored %d room%s", count, count == 1 ? "" : "s");
    return status;
}

/* Parked runs. */

typedef struct {
    room_journal *journal;
    stored_room stored;
    char player_id[PLAYER_ID_SIZE]; /* empty when the run has expired */
    run_recall asked;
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
        status = read_room(db, &self->stored, err);
    return status ? status : snapshot_replay(&self->stored.snapshot, err);
}

static cc_status reopen(recalling *self, cc_error *err) {
    room_journal *journal = self->journal;
    if (journal->stopped)
        return cc_fail(err, CC_IO, "the server is stopping");
    room *opened;
    cc_status status = self->asked.to_end ? CC_OK : directory_check_space(journal->rooms, err);
    if (!status)
        status = open_room(journal, &self->stored, &opened, err);
    if (!status && self->asked.to_end)
        end_run(opened);
    return status;
}

static void on_parked_loaded(void *context, cc_status status, const cc_error *failure) {
    recalling *self = context;
    room_journal *journal = self->journal;
    cc_error err = *failure;
    if (status == CC_INVALID || status == CC_UNSUPPORTED)
        give_up_on(journal, self->stored.id, failure);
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
    if (id_list_find(&self->closed, id) ||
        (self->writing && id_list_find(&self->writing->closed, id)))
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
