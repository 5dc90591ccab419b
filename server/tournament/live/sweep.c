#include "server/tournament/live/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "server/tournament/ledger/outcome.h"
#include "server/tournament/live/writing.h"

enum { OUTCOME_RETRY_MS = 5000 };

static cc_status write_summary(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_summary(db, self->id, self->count, self->text, err);
}

static void end_summary(void *context, cc_status status, const cc_error *err) {
    (void)status,
        (void)err; /* a summary that was not saved only makes the next start read the log */
    writing_destroy(context);
}

/* False if out of memory. */
static bool summarise(tournaments *self, slot *place) {
    if (place->summary && place->summarised_count == place->event->log.count)
        return true;
    cJSON *json = ledger_summary_json(&place->event->state, place->id);
    writing *job = writing_create(self, place->id, json);
    cJSON_Delete(json);
    if (!job)
        return false;
    free(place->summary);
    place->summary = strdup(job->text);
    place->summarised_count = job->count = place->event->log.count;
    store_submit(self->config.store, STORE_WRITE, (store_job){write_summary, end_summary, job});
    return place->summary != NULL;
}

/* Changes whenever the public's result or date may have, and is never 0. */
static int outcome_version(const tournament *event) {
    const tournament_view *shown = &event->views[AUDIENCE_PUBLIC];
    return ledger_is_over(&shown->state) ? shown->seen : -shown->state.revision;
}

static cc_status write_outcome(database *db, void *context, cc_error *err) {
    const writing *self = context;
    return tournament_save_outcome(db, self->id, self->count, self->text, err);
}

static void end_outcome(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    writing *job = context;
    slot *place = slots_find(job->all, job->id);
    if (place) {
        place->outcome.saving = false;
        place->outcome.saved = status ? 0 : job->count;
        place->outcome.retry_ms = status ? slots_now_ms(job->all) + OUTCOME_RETRY_MS : 0;
    }
    writing_destroy(job);
}

/* Whether the store has the public's result. The summary waits for that, so that a restart reads
 * every tournament whose result may be missing. */
static bool keep_outcome(tournaments *self, slot *place) {
    const tournament *event = place->event;
    if (!event->loaded || place->outcome.saving || slots_now_ms(self) < place->outcome.retry_ms)
        return false;
    if (place->outcome.saved == outcome_version(event))
        return true;
    if (event->log.saved < event->views[AUDIENCE_PUBLIC].seen)
        return false;
    cJSON *json = ledger_outcome_json(&event->views[AUDIENCE_PUBLIC].state);
    writing *job = writing_create(self, place->id, json);
    cJSON_Delete(json);
    if (job) {
        job->count = outcome_version(event);
        place->outcome.saving = true;
        store_submit(self->config.store, STORE_WRITE, (store_job){write_outcome, end_outcome, job});
    }
    return false;
}

void tournaments_sweep(void *context) {
    tournaments *self = context;
    for (slot *place = self->slots; place < self->slots + self->count; place++) {
        if (!place->event)
            continue;
        if (tournament_is_watched(place->event))
            place->used_ms = slots_now_ms(self);
        if (keep_outcome(self, place) && tournament_is_at_rest(place->event) &&
            summarise(self, place) && slots_now_ms(self) - place->used_ms >= TOURNAMENT_IDLE_MS)
            slot_unload(place, CC_OK, NULL);
        else
            wakeup_in(&self->sweep, SLOTS_SWEEP_MS);
    }
}
