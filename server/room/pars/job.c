#include "server/room/pars/job.h"

#include <stdlib.h>
#include <string.h>

#include "core/cave/set.h"
#include "core/solver/par.h"
#include "core/solver/solver.h"
#include "server/store/caves/published.h"

par_job *par_job_create(const cave_ref *cave, int level) {
    par_job *self = calloc(1, sizeof *self);
    if (!self || cc_cave_copy(&self->cave, cave->cave, true, NULL)) {
        free(self);
        return NULL;
    }
    self->ref = *cave;
    self->ref.cave = &self->cave;
    self->level = level;
    return self;
}

void par_job_destroy(par_job *self) {
    if (!self)
        return;
    cc_cave_free(&self->cave);
    cc_buffer_free(&self->published);
    free(self);
}

void par_job_cancel(par_job *self) {
    if (self)
        self->cancelled = true;
}

static bool is_cancelled(void *context) {
    return ((par_job *)context)->cancelled;
}

static bool is_visitors(const par_job *self) {
    return self->ref.origin == CAVE_PUBLISHED;
}

static bool wants_replays(const par_job *self) {
    if (is_visitors(self))
        return self->par.trust == PAR_NONE;
    return self->par.trust < PAR_OF_AUTHOR && self->cave.replay_count > 0;
}

static bool wants_search(const par_job *self) {
    const stored_par *par = &self->par;
    return par->trust < (is_visitors(self) ? PAR_OF_VISITOR : PAR_OF_SOLVER) &&
           (par->solver_version < CC_SOLVER_VERSION || par->effort < self->setup.effort);
}

static void adopt(par_job *self, cc_par found, par_trust trust) {
    if (!found.time_ms || trust <= self->par.trust)
        return;
    self->par.time_ms = found.time_ms;
    self->par.by_solver = found.by_solver;
    self->par.fingerprint = found.fingerprint;
    self->par.trust = trust;
}

/* A published cave's replay is kept out of the catalog. If the cave has been replaced meanwhile,
 * the stored one is another cave's. */
static cc_status time_published_replay(const par_job *self, cc_par_order order, cc_par *found) {
    cc_cave_set *set;
    char key[CAVE_KEY_SIZE];
    cc_status status = cc_cave_set_read(cc_buffer_span(&self->published), NULL, &set, NULL);
    if (!status && set->cave_count > 0) {
        order.cave = set->caves;
        cave_key(order.cave, key);
        if (strcmp(key, self->ref.key) == 0)
            status = cc_par_from_replays(&order, found, NULL);
    }
    cc_cave_set_destroy(set);
    return status;
}

static cc_status try_replays(par_job *self, cc_par_order order) {
    cc_par found = {0};
    order.effort = PAR_FULL_EFFORT;
    cc_status status = self->published.size ? time_published_replay(self, order, &found)
                                            : cc_par_from_replays(&order, &found, NULL);
    par_trust own = found.by_solver ? PAR_OF_SOLVER : PAR_OF_AUTHOR;
    adopt(self, found, is_visitors(self) ? PAR_OF_VISITOR : own);
    return status;
}

static cc_status try_search(par_job *self, cc_par_order order) {
    cc_par found;
    cc_status status = cc_par_from_search(&order, &found, NULL);
    adopt(self, found, PAR_OF_SOLVER);
    self->par.effort = order.effort;
    self->par.solver_version = CC_SOLVER_VERSION;
    return status;
}

/* Any other failure is the cave's own, such as a level that cannot start, and is stored. */
static bool is_interrupted(const par_job *self) {
    return self->status == CC_CONFLICT || self->status == CC_NO_MEMORY;
}

static void work(worker_task *task) {
    par_job *self = (par_job *)task;
    cc_par_order order = {&self->cave, self->level, self->setup.effort, is_cancelled, self};
    self->status = wants_replays(self) ? try_replays(self, order) : CC_OK;
    if (!is_interrupted(self) && wants_search(self))
        self->status = try_search(self, order);
    if (!is_interrupted(self))
        self->status = CC_OK;
}

static void finish(void *context, cc_status status, const cc_error *err) {
    (void)err; /* the store has logged it */
    const par_job *self = context;
    self->setup.done(self->setup.context, status);
}

static cc_status save(database *db, void *context, cc_error *err) {
    const par_job *self = context;
    return par_save(db, self->ref.key, self->level, &self->par, err);
}

static void on_worked(worker_task *task) {
    par_job *self = (par_job *)task;
    if (self->status)
        finish(self, self->status, NULL);
    else
        store_submit(self->setup.store, STORE_WRITE, (store_job){save, finish, self});
}

static cc_status read_stored(database *db, void *context, cc_error *err) {
    par_job *self = context;
    cc_buffer_clear(&self->published);
    cc_status status = par_read(db, self->ref.key, self->level, &self->par, err);
    if (!status && is_visitors(self) && wants_replays(self))
        status = published_next(db, &(int){self->ref.number - 1}, &self->published, err);
    return status;
}

static void on_read(void *context, cc_status status, const cc_error *err) {
    par_job *self = context;
    if (!status && self->cancelled)
        status = CC_CONFLICT;
    bool wanted = !status && (wants_replays(self) || wants_search(self));
    if (wanted)
        status = worker_submit(self->setup.thread, &self->task, NULL);
    if (status || !wanted)
        finish(self, status, err);
}

void par_job_start(par_job *self, par_job_setup setup) {
    self->setup = setup;
    self->task = (worker_task){.work = work, .done = on_worked};
    store_submit(setup.store, STORE_READ, (store_job){read_stored, on_read, self});
}
