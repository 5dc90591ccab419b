#include "server/editor/solves.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/solver/solver.h"
#include "server/base/scheduler.h"
#include "server/base/worker.h"
#include "server/caves/cave_ref.h"

enum {
    TIME_LIMIT_MS = 20000,
    WAITING_LIMIT = 8,
    REMEMBERED = 64,
    CELL_TICKS_PER_SLICE = 4000000,
    SOLVE_ID_SIZE = 17,
};

struct solve {
    worker_task task; /* first, so that a task is its solve */
    char id[SOLVE_ID_SIZE], key[CAVE_KEY_SIZE];
    player who;
    int level;
    bool running; /* the loop's; while it is set, `cave` is the worker's */
    cc_cave cave;
    atomic_bool cancelled;
    atomic_int elapsed_ms, diamonds, required; /* elapsed_ms is -1 while it waits */
};

struct solves {
    worker *searcher;
    solve recent[REMEMBERED];
    int next;
};

static void search(worker_task *task) {
    solve *self = (solve *)task;
    int64_t start_ms = monotonic_ms();
    cc_solver *solver;
    self->elapsed_ms = 0;
    if (cc_solver_create(&self->cave, self->level, 0, &solver, NULL))
        return;
    int64_t slice = CELL_TICKS_PER_SLICE / (self->cave.width * self->cave.height);
    cc_solver_state state = CC_SOLVER_SEARCHING;
    while (state < CC_SOLVER_SOLVED && !self->cancelled && self->elapsed_ms < TIME_LIMIT_MS) {
        cc_solver_progress progress = cc_solver_run(solver, slice);
        state = progress.state;
        self->diamonds = progress.diamonds;
        self->required = progress.required;
        self->elapsed_ms = (int)(monotonic_ms() - start_ms);
    }
    cc_solver_record(solver, &self->cave, NULL); /* adds nothing if there was no win */
    cc_solver_destroy(solver);
}

static void on_searched(worker_task *task) {
    ((solve *)task)->running = false;
}

cc_status solves_create(struct uv_loop_s *loop, solves **out, cc_error *err) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return cc_out_of_memory(err);
    worker_config config = {.queue_limit = WAITING_LIMIT, .background = true};
    return worker_create(loop, config, &(*out)->searcher, err);
}

void solves_destroy(solves *self) {
    if (!self)
        return;
    for (int i = 0; i < REMEMBERED; i++)
        self->recent[i].cancelled = true;
    worker_destroy(self->searcher);
    for (int i = 0; i < REMEMBERED; i++)
        cc_cave_free(&self->recent[i].cave);
    free(self);
}

cc_status solves_find(solves *self, const char *id, solve **out, cc_error *err) {
    for (*out = self->recent; *out < self->recent + REMEMBERED; ++*out)
        if (*id && strcmp((*out)->id, id) == 0)
            return CC_OK;
    return cc_fail(err, CC_NOT_FOUND, "that search is no longer known; ask the solver again");
}

cc_status solves_won_cave(solves *self, const char *id, const cc_cave **out, cc_error *err) {
    solve *found;
    if (solves_find(self, id, &found, err))
        return CC_NOT_FOUND;
    if (found->running || found->cave.replay_count == 0)
        return cc_fail(err, CC_CONFLICT, "the solver has not won this cave");
    *out = &found->cave;
    return CC_OK;
}

static const char *state_of(const solve *self) {
    if (self->running)
        return self->elapsed_ms < 0 ? "queued" : "searching";
    return self->cave.replay_count > 0 ? "solved" : "unsolved";
}

cJSON *solve_json(const solve *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "id", self->id);
    cJSON_AddStringToObject(json, "state", state_of(self));
    cJSON_AddNumberToObject(json, "elapsed_ms", self->elapsed_ms < 0 ? 0 : self->elapsed_ms);
    cJSON_AddNumberToObject(json, "limit_ms", TIME_LIMIT_MS);
    cJSON_AddNumberToObject(json, "diamonds", self->diamonds);
    cJSON_AddNumberToObject(json, "required", self->required);
    cJSON_AddStringToObject(json, "key", self->key);
    return json;
}

/* Forgets the oldest finished one. There always is one, as far fewer can wait than are kept. */
static solve *recycle(solves *self) {
    solve *slot;
    do
        slot = &self->recent[self->next++ % REMEMBERED];
    while (slot->running);
    self->next %= REMEMBERED;
    cc_cave_free(&slot->cave);
    memset(slot, 0, sizeof *slot);
    return slot;
}

cc_status solves_begin(solves *self, const player *who, cc_cave *cave, int level, solve **out,
                       cc_error *err) {
    for (int i = 0; i < REMEMBERED; i++)
        if (player_is(&self->recent[i].who, who))
            solve_cancel(&self->recent[i]);
    solve *begun = *out = recycle(self);
    begun->task = (worker_task){.work = search, .done = on_searched};
    begun->who = *who;
    begun->level = level;
    begun->elapsed_ms = -1;
    begun->cave = *cave;
    *cave = (cc_cave){0};
    secret_id(begun->id, sizeof begun->id);
    cave_key(&begun->cave, begun->key);
    cc_status status = worker_submit(self->searcher, &begun->task, err);
    begun->running = !status;
    return status;
}

void solve_cancel(solve *self) {
    self->cancelled = true;
}
