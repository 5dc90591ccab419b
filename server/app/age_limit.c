#include "server/app/age_limit.h"

#include "server/store/pruning.h"

enum { ROUND_INTERVAL_MS = 60 * 60 * 1000, CHUNK_INTERVAL_MS = 20 };

static cc_status prune(database *db, void *context, cc_error *err) {
    age_limit *self = context;
    return prune_matches(db, self->days, &self->last_match_id, err);
}

static void on_pruned(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    age_limit *self = context;
    if (status)
        self->last_match_id = 0;
    if (self->store)
        wakeup_in(&self->next, self->last_match_id ? CHUNK_INTERVAL_MS : ROUND_INTERVAL_MS);
}

static void submit(void *context) {
    age_limit *self = context;
    store_submit(self->store, STORE_WRITE, (store_job){prune, on_pruned, self});
}

void age_limit_start(age_limit *self, scheduler *clock, store *in, int days) {
    *self = (age_limit){.store = in, .days = days};
    wakeup_init(&self->next, clock, submit, self);
    wakeup_in(&self->next, 0);
}

void age_limit_stop(age_limit *self) {
    self->store = NULL;
    wakeup_cancel(&self->next);
}
