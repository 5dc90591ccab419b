#include "server/room/modes/hint.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "core/cave/cave.h"
#include "core/solver/solver.h"
#include "server/base/json.h"

enum {
    SEARCH_CPU_MS = 4000,
    POLISH_CPU_MS = 1000, /* a win that is in hand by then is given as it is */
    /* The thread yields to all others, so on a busy machine its CPU time may never run out. */
    SEARCH_WALL_MS = 12000,
    CELLS_PER_SLICE = 1000 * 1000,
};

struct hint_search {
    worker_task task; /* first, so that a task is its search */
    cc_cave cave;
    int level;
    uint32_t seed;
    cc_moves played;
    cc_sim *sim; /* as `played` left it */
    hint found;
    atomic_bool cancelled;
    hint_listener *listener;
    void *context;
};

static const stored_field STEP_FIELDS[] = {
    FIELD_NUMBER(hint_step, x),         FIELD_NUMBER(hint_step, y),
    FIELD_NUMBER(hint_step, direction), FIELD_NUMBER(hint_step, grab),
    FIELD_NUMBER(hint_step, wait),      {0},
};

const stored_field HINT_FIELDS[] = {
    FIELD_NUMBER(hint, starved),
    FIELD_NUMBER(hint, step_count),
    FIELD_ARRAY(hint, steps, STEP_FIELDS),
    {0},
};

static int64_t read_ms(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Returns the CPU time that it had. */
static int64_t run_solver(const hint_search *self, cc_solver *solver) {
    const cc_scene *scene = cc_sim_scene(self->sim);
    int64_t slice = 1 + CELLS_PER_SLICE / (scene->width * scene->height);
    int64_t cpu_start_ms = read_ms(CLOCK_THREAD_CPUTIME_ID);
    int64_t deadline_ms = read_ms(CLOCK_MONOTONIC) + SEARCH_WALL_MS;
    while (!self->cancelled && read_ms(CLOCK_MONOTONIC) < deadline_ms) {
        cc_solver_state state = cc_solver_run(solver, slice).state;
        int allowed_ms = state == CC_SOLVER_SEARCHING   ? SEARCH_CPU_MS
                         : state == CC_SOLVER_POLISHING ? POLISH_CPU_MS
                                                        : 0;
        if (read_ms(CLOCK_THREAD_CPUTIME_ID) - cpu_start_ms >= allowed_ms)
            break;
    }
    return read_ms(CLOCK_THREAD_CPUTIME_ID) - cpu_start_ms;
}

/* Such as a push, which takes as many tries as luck wants. */
static bool repeats_last(const hint *self, const hint_step *step) {
    const hint_step *last = self->step_count ? &self->steps[self->step_count - 1] : NULL;
    return last && last->x == step->x && last->y == step->y && last->direction == step->direction &&
           last->grab == step->grab;
}

/* Plays the inputs, since only that shows where each is made. */
static void trace_steps(cc_sim *sim, const cc_input *inputs, int length, hint *out) {
    for (int tick = 0, wait = 0; tick < length && out->step_count < HINT_STEP_LIMIT; tick++) {
        cc_actor miner = cc_sim_scene(sim)->actors[0];
        cc_input input = inputs[tick];
        cc_sim_step(sim, &input);
        if (cc_sim_scene(sim)->actors[0].pose == CC_POSE_UNBORN)
            continue;
        hint_step step = {miner.x, miner.y, input.direction, input.buttons & CC_BUTTON_GRAB, wait};
        if (input.direction && !repeats_last(out, &step))
            out->steps[out->step_count++] = step;
        wait = input.direction ? 0 : wait + 1;
    }
}

static void search(worker_task *task) {
    hint_search *self = (hint_search *)task;
    cc_solver *solver;
    if (self->cancelled ||
        cc_solver_resume(&self->cave, self->level, self->seed, &self->played, &solver, NULL))
        return;
    int64_t used_ms = run_solver(self, solver);
    int length = 0;
    const cc_input *inputs = cc_solver_replay(solver, &length);
    if (inputs)
        trace_steps(self->sim, inputs, length, &self->found);
    self->found.starved = !inputs && used_ms < SEARCH_CPU_MS / 4;
    cc_solver_destroy(solver);
}

static void destroy(hint_search *self) {
    cc_cave_free(&self->cave);
    cc_moves_free(&self->played);
    cc_sim_destroy(self->sim);
    free(self);
}

static void report(worker_task *task) {
    hint_search *self = (hint_search *)task;
    if (!self->cancelled)
        self->listener(self->context, &self->found);
    destroy(self);
}

static cc_status copy_game(hint_search *self, const cc_match *match, cc_error *err) {
    const cc_match_setup *setup = cc_match_setup_of(match);
    const cc_moves *played = cc_match_moves(match, 0);
    self->level = setup->level;
    self->seed = setup->seed;
    self->sim = cc_sim_clone((const cc_sim *)cc_match_board(match, 0));
    if (!played || !self->sim)
        return cc_out_of_memory(err);
    cc_status status = cc_moves_copy(&self->played, played, err);
    return status ? status : cc_cave_copy(&self->cave, setup->cave, false, err);
}

cc_status hint_search_begin(worker *thread, const cc_match *match, hint_listener *listener,
                            void *context, hint_search **out, cc_error *err) {
    hint_search *self = malloc(sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    *self = (hint_search){
        .task = {.work = search, .done = report}, .listener = listener, .context = context};
    cc_status status = copy_game(self, match, err);
    if (!status && worker_submit(thread, &self->task, NULL))
        status = cc_fail(err, CC_LIMIT, "many players are waiting for hints; try again shortly");
    if (status)
        destroy(self);
    else
        *out = self;
    return status;
}

void hint_search_cancel(hint_search *self) {
    if (self)
        self->cancelled = true;
}

bool hint_leads_on_from(const hint *self, int x, int y) {
    for (int i = 0; i < self->step_count; i++)
        if (self->steps[i].x == x && self->steps[i].y == y)
            return true;
    return false;
}

cJSON *hint_steps_json(const hint *self) {
    cJSON *steps = cJSON_CreateArray();
    for (const hint_step *step = self->steps; step < self->steps + self->step_count; step++) {
        cJSON *json = json_append_object(steps);
        cJSON_AddNumberToObject(json, "x", step->x);
        cJSON_AddNumberToObject(json, "y", step->y);
        cJSON_AddNumberToObject(json, "direction", step->direction);
        cJSON_AddBoolToObject(json, "grab", step->grab);
        cJSON_AddNumberToObject(json, "wait", step->wait);
    }
    return steps;
}
