#include "server/app/rating_upkeep.h"

#include "server/store/boards/ratings.h"

enum { LOOK_INTERVAL_MS = 2000, WORK_INTERVAL_MS = 20 };

static cc_status look(database *db, void *context, cc_error *err) {
    return ratings_need_recomputing(db, &((rating_upkeep *)context)->needed, err);
}

static cc_status recompute(database *db, void *context, cc_error *err) {
    cc_status status = ratings_recompute(db, err);
    return status ? status : look(db, context, err);
}

static void on_done(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    rating_upkeep *self = context;
    self->needed &= !status;
    if (self->store)
        wakeup_in(&self->next, self->needed ? WORK_INTERVAL_MS : LOOK_INTERVAL_MS);
}

static void submit(void *context) {
    rating_upkeep *self = context;
    store_submit(self->store, self->needed ? STORE_WRITE : STORE_READ,
                 (store_job){self->needed ? recompute : look, on_done, self});
}

void rating_upkeep_start(rating_upkeep *self, scheduler *clock, store *in) {
    *self = (rating_upkeep){.store = in};
    wakeup_init(&self->next, clock, submit, self);
    wakeup_in(&self->next, 0);
}

void rating_upkeep_stop(rating_upkeep *self) {
    self->store = NULL;
    wakeup_cancel(&self->next);
}
