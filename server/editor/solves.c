#include "server/editor/solves.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/solver/solver.h"
#include "server/base/scheduler.h"
#include "server/replay/match_export.h"

enum {
    TIME_LIMIT_MS = 20000,
    WAITING_LIMIT = 8,
    REMEMBERED = 64,
    CELL_TICKS_PER_SLICE = 4000000,
    SOLVE_ID_SIZE = 17,
};

typedef struct {
    worker_task task; /* first, so that a task is its solve */
    char id[SOLVE_ID_SIZE], key[CAVE_KEY_SIZE];
    player who;
    int level;
    bool running; /* the loop's; while it is set, `cave` is the worker's */
    cc_cave cave;
    atomic_bool cancelled;
    atomic_int elapsed_ms, diamonds, required; /* elapsed_ms is -1 while it waits */
} solve;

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

static cc_status find(solves *self, const char *id, solve **out, cc_error *err) {
    for (*out = self->recent; *out < self->recent + REMEMBERED; ++*out)
        if (*id && strcmp((*out)->id, id) == 0)
            return CC_OK;
    return cc_fail(err, CC_NOT_FOUND, "that search is no longer known; ask the solver again");
}

cc_status solves_won_cave(solves *self, const char *id, const cc_cave **out, cc_error *err) {
    solve *found;
    if (find(self, id, &found, err))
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

static cJSON *solve_json(const solve *self) {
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

static cc_status begin_solve(editor_job *job, cc_error *err) {
    solves *self = job->editor->solves;
    for (int i = 0; i < REMEMBERED; i++)
        if (player_is(&self->recent[i].who, &job->who))
            self->recent[i].cancelled = true;
    solve *begun = recycle(self);
    begun->task = (worker_task){.work = search, .done = on_searched};
    begun->who = job->who;
    begun->level = job->level;
    begun->elapsed_ms = -1;
    begun->cave = job->cave;
    job->cave = (cc_cave){0};
    secret_id(begun->id, sizeof begun->id);
    cave_key(&begun->cave, begun->key);
    cc_status status = worker_submit(self->searcher, &begun->task, err);
    begun->running = !status;
    job->answer = solve_json(begun);
    return status;
}

static cc_status post_solve(void *context, api_call *call, cc_error *err) {
    editor_job job = {.work = editor_read_playable_draft, .finish = begin_solve};
    return editor_job_start(context, call, job, err);
}

static cc_status get_solve(void *context, api_call *call, cc_error *err) {
    solve *found;
    cc_status status = find(((editor *)context)->solves, call->parameters[0], &found, err);
    if (!status)
        call->answer = solve_json(found);
    return status;
}

static cc_status delete_solve(void *context, api_call *call, cc_error *err) {
    solve *found;
    if (find(((editor *)context)->solves, call->parameters[0], &found, err))
        return CC_NOT_FOUND;
    found->cancelled = true;
    call->answer = solve_json(found);
    return CC_OK;
}

static cc_status export_solution(editor_job *job, cc_error *err) {
    const cc_cave_replay *win = &job->cave.replays[0];
    /* It borrows what a match file would own, and so is not freed. */
    match_file file = {.setup = {.mode = cc_mode_find("solo"),
                                 .cave = &job->cave,
                                 .level = win->level,
                                 .seed = win->seed,
                                 .seat_count = 1},
                       .cave = {.ref = editor_job_cave(job), .owned = &job->cave},
                       .entrants = {{.name = "Solver", .bot = "solver"}},
                       .moves = {win->moves}};
    job->file_type = "application/octet-stream";
    return match_export_feed(&file, "solution", &job->file, err);
}

static cc_status get_solution(void *context, api_call *call, cc_error *err) {
    editor *self = context;
    editor_job job = {.work = export_solution};
    const cc_cave *won;
    cc_status status = solves_won_cave(self->solves, call->parameters[0], &won, err);
    if (!status)
        status = cc_cave_copy(&job.cave, won, true, err);
    return status ? status : editor_job_start(self, call, job, err);
}

const api_route SOLVE_ROUTES[] = {
    {.method = "POST",
     .pattern = "/api/editor/solves",
     .handle = post_solve,
     .guard = API_PLAYER,
     .raw = true},
    {.method = "GET", .pattern = "/api/editor/solves/*", .handle = get_solve},
    {.method = "DELETE", .pattern = "/api/editor/solves/*", .handle = delete_solve},
    {.method = "GET", .pattern = "/api/editor/solves/*/feed", .handle = get_solution},
    {0},
};
