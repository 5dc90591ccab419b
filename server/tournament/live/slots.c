#include "server/tournament/live/slots.h"

#include <stdlib.h>
#include <string.h>

#include "server/tournament/live/milestones.h"

const cc_error NO_SUCH_TOURNAMENT = {"there is no such tournament"};

int64_t slots_now_ms(const tournaments *self) {
    return scheduler_now_ms(self->config.host->clock);
}

int slots_index_of(const tournaments *self, const char *id) {
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->slots[i].id, id) == 0)
            return i;
    return -1;
}

slot *slots_find(tournaments *self, const char *id) {
    int index = slots_index_of(self, id);
    return index < 0 ? NULL : &self->slots[index];
}

slot *slots_append(tournaments *self, const char *id) {
    slot moved = {0};
    int index = slots_index_of(self, id);
    text_copy(moved.id, sizeof moved.id, id);
    if (index >= 0) {
        slot *known = &self->slots[index];
        moved = *known;
        memmove(known, known + 1, (size_t)(--self->count - index) * sizeof *known);
    }
    if (self->count == TOURNAMENT_LIMIT)
        return NULL;
    self->slots[self->count] = moved;
    return &self->slots[self->count++];
}

tournament *tournaments_loaded_at(const tournaments *self, int index) {
    tournament *event = self->slots[index].event;
    return event && event->loaded ? event : NULL;
}

void slot_unload(slot *place, cc_status status, const cc_error *why) {
    tournament *event = place->event;
    place->event = NULL;
    if (event)
        tournament_destroy(event, status, why);
}

/* Reading one into memory. */

typedef struct {
    stored_tournament stored; /* first, so that it is the job's context too */
    tournaments *all;
} reading;

/* Gives the slot an empty tournament. NULL if out of memory. */
static reading *begin_reading(tournaments *self, slot *place) {
    reading *job = calloc(1, sizeof *job);
    place->event = job ? tournament_create(&self->config, place->id) : NULL;
    if (!place->event) {
        free(job);
        return NULL;
    }
    job->all = self;
    text_copy(job->stored.id, sizeof job->stored.id, place->id);
    job->stored.now_ms = slots_now_ms(self);
    job->stored.wall_ms = self->config.epoch_ms + job->stored.now_ms;
    if (!self->sweep.pending)
        wakeup_in(&self->sweep, SLOTS_SWEEP_MS);
    return job;
}

static void end_reading(void *context, cc_status status, const cc_error *err) {
    reading *job = context;
    slot *place = slots_find(job->all, job->stored.id);
    cc_error why = status ? *err : (cc_error){""};
    if (place && job->stored.damaged)
        place->damage = why;
    if (place && !status)
        status = tournament_load(place->event, &job->stored, &why);
    if (place && status) {
        slot_unload(place, status, &why);
    } else if (place && place->is_news) {
        place->is_news = false;
        milestone_reached(place->event, MILESTONE_ANNOUNCED);
    }
    stored_tournament_free(&job->stored);
    free(job);
}

cc_status slots_use(tournaments *self, const char *id, tournament **out, cc_error *err) {
    slot *place = slots_find(self, id);
    if (!place)
        return cc_fail(err, CC_NOT_FOUND, "%s", NO_SUCH_TOURNAMENT.message);
    if (place->damage.message[0])
        return cc_fail(err, CC_IO, "%s", place->damage.message);
    place->used_ms = slots_now_ms(self);
    reading *job = place->event ? NULL : begin_reading(self, place);
    if (job)
        store_submit(self->config.store, STORE_READ,
                     (store_job){stored_tournament_read, end_reading, job});
    *out = place->event;
    return *out ? CC_OK : cc_fail(err, CC_IO, "the tournament cannot be read just now; try again");
}

cc_status slots_read_now(tournaments *self, slot *place, cc_error *err) {
    reading *job = begin_reading(self, place);
    if (!job)
        return cc_out_of_memory(err);
    cc_status status = store_read_now(self->config.store, stored_tournament_read, job, err);
    end_reading(job, status, err);
    return status;
}
