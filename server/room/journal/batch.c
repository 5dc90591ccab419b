/* What one of the journal's transactions holds. The loop only copies; the store's thread makes the
 * texts. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/room/documents.h"
#include "server/room/journal/shared.h"
#include "server/store/boards/rescues.h"
#include "server/store/results.h"
#include "server/store/rooms.h"

bool id_list_add(id_list *list, const char *id) {
    listed_id *added = malloc(sizeof *added);
    if (!added)
        return false;
    text_copy(added->id, sizeof added->id, id);
    STAILQ_INSERT_TAIL(list, added, link);
    return true;
}

listed_id *id_list_find(const id_list *list, const char *id) {
    listed_id *each = STAILQ_FIRST(list);
    while (each && strcmp(each->id, id) != 0)
        each = STAILQ_NEXT(each, link);
    return each;
}

void id_list_free(id_list *list) {
    for (listed_id *first; (first = STAILQ_FIRST(list));) {
        STAILQ_REMOVE_HEAD(list, link);
        free(first);
    }
}

void result_list_free(result_list *list) {
    for (pending_result *first; (first = STAILQ_FIRST(list));) {
        STAILQ_REMOVE_HEAD(list, link);
        match_file_free(&first->result.file);
        free(first);
    }
}

journal_batch *batch_create(room_journal *journal) {
    journal_batch *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->journal = journal;
    STAILQ_INIT(&self->checkpoints);
    STAILQ_INIT(&self->results);
    STAILQ_INIT(&self->closed);
    STAILQ_INIT(&self->waiters);
    return self;
}

static void destroy_checkpoint(checkpoint *self) {
    snapshot_free(&self->snapshot);
    cJSON_free(self->summary);
    free(self);
}

void batch_destroy(journal_batch *self) {
    for (checkpoint *first; (first = STAILQ_FIRST(&self->checkpoints));) {
        STAILQ_REMOVE_HEAD(&self->checkpoints, link);
        destroy_checkpoint(first);
    }
    result_list_free(&self->results);
    id_list_free(&self->closed);
    cc_buffer_free(&self->inputs);
    for (journal_waiter *first; (first = STAILQ_FIRST(&self->waiters));) {
        STAILQ_REMOVE_HEAD(&self->waiters, link);
        first->done(first->context);
    }
    free(self);
}

bool batch_is_empty(const journal_batch *self) {
    return self->inputs.size == 0 && STAILQ_EMPTY(&self->checkpoints) &&
           STAILQ_EMPTY(&self->results) && STAILQ_EMPTY(&self->closed);
}

static cc_moves_cursor end_of(const cc_moves *moves) {
    uint32_t runs = moves->run_count;
    return runs ? (cc_moves_cursor){runs - 1, moves->runs[runs - 1].ticks} : (cc_moves_cursor){0};
}

void batch_add_checkpoint(journal_batch *self, room *from) {
    if (!from->mode->stored_name)
        return;
    journal_marks *marks = &from->marks;
    checkpoint *taken = calloc(1, sizeof *taken);
    self->inputs.failed |= !taken; /* which fails the batch */
    if (!taken)
        return;
    STAILQ_INSERT_TAIL(&self->checkpoints, taken, link);
    self->inputs.failed |= snapshot_take(from, !marks->cave_stored, &taken->snapshot, NULL) != 0;
    if (room_can_wait(from)) {
        cJSON *summary = run_summary_document(from);
        taken->summary = cJSON_PrintUnformatted(summary);
        cJSON_Delete(summary);
    }
    taken->parked = taken->summary && room_should_park(from);

    const game_script *played = taken->snapshot.played;
    *marks = (journal_marks){.state_stored = played || from->state.round.seat_count == 0,
                             .cave_stored = true,
                             .parked = taken->parked,
                             .swept = marks->swept};
    for (int i = 0; played && i < played->seat_count; i++)
        marks->inputs_stored[i] = end_of(&played->moves[i]);
}

void batch_add_inputs(journal_batch *self, room *from) {
    for (int i = 0; i < from->state.round.seat_count; i++) {
        const cc_moves *all = cc_match_moves(game_match(from->game), i);
        cc_moves news = {0};
        for (cc_input input; all && cc_moves_next(all, &from->marks.inputs_stored[i], &input);)
            self->inputs.failed |= cc_moves_append(&news, input, 1, NULL) != 0;
        if (news.ticks > 0) {
            cc_buffer_printf(&self->inputs, "%s %d ", from->state.id, i);
            cc_moves_write(&news, &self->inputs);
            cc_buffer_byte(&self->inputs, '\n');
            if (!from->marks.first_inputs_sweep)
                from->marks.first_inputs_sweep = from->marks.swept;
        }
        cc_moves_free(&news);
    }
}

static cc_status write_checkpoint(database *db, const checkpoint *taken, cc_error *err) {
    const room_snapshot *snapshot = &taken->snapshot;
    cc_buffer state = {0}, cave = {0};
    cc_status status = snapshot_write(snapshot, &state, &cave, err);
    room_row row = {.id = snapshot->state.id,
                    .state = cc_buffer_text(&state),
                    .cave = snapshot->has_cave_and_script ? cc_buffer_text(&cave) : NULL,
                    .player_id = taken->summary ? snapshot->state.seats[0].who.id : NULL,
                    .summary = taken->summary,
                    .parked = taken->parked};
    if (!status)
        status = room_save(db, &row, err);
    cc_buffer_free(&state);
    cc_buffer_free(&cave);
    return status;
}

/* A result that the store can never take is left out, or it would hold up all others for good. */
static cc_status write_result(database *db, pending_result *pending, cc_error *err) {
    cc_status status = db_script(db, "SAVEPOINT result", err);
    if (status)
        return status;
    pending->match_id = pending->result.rescue.match_id;
    status = pending->match_id
                 ? rescues_save(db, &pending->result, &pending->refusal)
                 : result_save(db, &pending->result, &pending->match_id, &pending->refusal);
    if (!status)
        return db_script(db, "RELEASE result", err);
    if (status == CC_NO_MEMORY || (status == CC_IO && !db_broke_key(db)))
        return cc_fail(err, status, "%s", pending->refusal.message);
    pending->match_id = 0;
    return db_script(db, "ROLLBACK TO result; RELEASE result", err);
}

/* So that its players still learn the match's id if a crash comes next. */
static void note_saved(room_state *state, const result_list *results) {
    for (const pending_result *each = STAILQ_FIRST(results); each; each = STAILQ_NEXT(each, link)) {
        if (each->match_id && each->round == state->save.round &&
            strcmp(each->room_id, state->id) == 0) {
            state->save.progress = SAVE_DONE;
            snprintf(state->save.match_id, sizeof state->save.match_id, "%" PRId64, each->match_id);
        }
    }
}

/* Inputs go first, so that a checkpoint in the same batch counts as including them. */
cc_status batch_write(database *db, void *batch, cc_error *err) {
    journal_batch *self = batch;
    if (self->inputs.failed)
        return cc_out_of_memory(err);
    cc_status status =
        self->inputs.size ? rooms_append_inputs(db, cc_buffer_text(&self->inputs), err) : CC_OK;
    for (pending_result *each = STAILQ_FIRST(&self->results); each && !status;
         each = STAILQ_NEXT(each, link))
        status = write_result(db, each, err);
    for (checkpoint *each = STAILQ_FIRST(&self->checkpoints); each && !status;
         each = STAILQ_NEXT(each, link)) {
        note_saved(&each->snapshot.state, &self->results);
        status = write_checkpoint(db, each, err);
    }
    for (listed_id *each = STAILQ_FIRST(&self->closed); each && !status;
         each = STAILQ_NEXT(each, link))
        status = room_delete(db, each->id, err);
    return status;
}
