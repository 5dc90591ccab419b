#include "server/room/pars/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "core/solver/solver.h"
#include "server/base/json.h"
#include "server/base/log.h"
#include "server/base/text.h"
#include "server/room/pars/job.h"

enum { LOOK_INTERVAL_MS = 1000, RETRY_MS = 30000 };

typedef enum { WAITING, PLANNING, QUICK_ROUND, FULL_ROUND, DONE } phase;
static const char *const PHASE_NAMES[] = {"waiting", "counting", "quick", "full", "done"};

typedef enum { UNTRIED, TRIED_QUICKLY, UNSOLVED, SOLVED, STANDING_COUNT } standing;

typedef struct {
    char key[CAVE_KEY_SIZE];
    uint8_t level, standing;
    bool counted; /* it is part of the archive, and not just played */
} task;

struct par_sweep {
    par_sweep_config config;
    worker *thread;
    wakeup timer;
    catalog_waiter loading;
    bool stopped, has_done_played;

    phase phase;
    uint32_t version; /* the catalog's, when the plan was begun */
    cc_buffer tasks;
    int next; /* a set while planning, and then a task */
    int counts[STANDING_COUNT];

    cc_buffer keys; /* these two are the store's while it is asked */
    cJSON *rows;
    par_job *job;
};

static void go_on(void *context);

static int task_count(const par_sweep *self) {
    return (int)(self->tasks.size / sizeof(task));
}

static task *task_in_hand(const par_sweep *self) {
    return (task *)self->tasks.bytes + self->next;
}

static standing standing_of(const stored_par *par) {
    if (par->time_ms)
        return SOLVED;
    if (par->solver_version < CC_SOLVER_VERSION)
        return UNTRIED;
    return par->effort < PAR_FULL_EFFORT ? TRIED_QUICKLY : UNSOLVED;
}

/* Each step goes back to the loop, so that none is held up by a long run of easy ones. */
static void go_on_in(par_sweep *self, int delay_ms) {
    if (!self->stopped)
        wakeup_in(&self->timer, delay_ms);
}

static void enter(par_sweep *self, phase next) {
    self->phase = next;
    self->next = 0;
    go_on_in(self, 0);
}

/* After a failure such as a full disk, which the store has logged. */
static void retry_later(par_sweep *self) {
    self->phase = WAITING;
    go_on_in(self, RETRY_MS);
}

static void add_tasks(par_sweep *self, bool counted) {
    const cJSON *row;
    cJSON_ArrayForEach(row, self->rows) {
        par_row read = par_row_from_json(row);
        task found = {.level = read.level, .standing = standing_of(&read.par), .counted = counted};
        text_copy(found.key, sizeof found.key, read.key);
        self->counts[found.standing] += counted;
        if (found.standing < UNSOLVED)
            cc_buffer_append(&self->tasks, &found, sizeof found);
    }
}

static void take_rows(par_sweep *self, cc_status status, bool counted) {
    add_tasks(self, counted);
    cJSON_Delete(self->rows);
    self->rows = NULL;
    if (status || self->tasks.failed)
        retry_later(self);
    else
        go_on_in(self, 0);
}

static cc_status read_played(database *db, void *context, cc_error *err) {
    par_sweep *self = context;
    return pars_read_of_played(db, &self->rows, err);
}

static void on_played_read(void *context, cc_status status, const cc_error *err) {
    (void)err;
    take_rows(context, status, false);
}

static cc_status read_set(database *db, void *context, cc_error *err) {
    par_sweep *self = context;
    return pars_read_of_keys(db, cc_buffer_text(&self->keys), &self->rows, err);
}

static void on_set_read(void *context, cc_status status, const cc_error *err) {
    (void)err;
    take_rows(context, status, true);
}

static void begin_plan(par_sweep *self) {
    if (catalog_is_indexing(self->config.sets)) {
        self->phase = WAITING;
        go_on_in(self, LOOK_INTERVAL_MS);
        return;
    }
    self->version = catalog_version(self->config.sets);
    cc_buffer_free(&self->tasks);
    memset(self->counts, 0, sizeof self->counts);
    self->phase = PLANNING;
    self->next = 0;
    if (self->has_done_played)
        go_on_in(self, 0);
    else
        store_submit(self->config.store, STORE_HEAVY,
                     (store_job){read_played, on_played_read, self});
}

/* A cave that several sets hold belongs to the first. */
static void list_own_keys(const catalog *sets, const catalog_set *set, cc_buffer *keys) {
    const char *comma = "";
    cc_buffer_clear(keys);
    cc_buffer_printf(keys, "[");
    for (int i = 0; i < set->cave_count; i++) {
        const cave_outline *cave = &set->outlines[i];
        int number;
        if (!cave->playable || catalog_find_key(sets, cave->key, &number) != set || number != i + 1)
            continue;
        cc_buffer_printf(keys, "%s\"%s\"", comma, cave->key);
        comma = ",";
    }
    cc_buffer_printf(keys, "]");
}

static void plan_next_set(par_sweep *self) {
    const catalog *sets = self->config.sets;
    if (!self->config.whole_archive || self->next >= catalog_count(sets)) {
        enter(self, QUICK_ROUND);
        return;
    }
    list_own_keys(sets, catalog_at(sets, self->next++), &self->keys);
    store_submit(self->config.store, STORE_READ, (store_job){read_set, on_set_read, self});
}

static bool is_outdated(const par_sweep *self) {
    return self->config.whole_archive && self->version != catalog_version(self->config.sets);
}

static void on_job_done(void *context, cc_status status) {
    par_sweep *self = context;
    task *done = task_in_hand(self);
    standing now = standing_of(&self->job->par);
    par_job_destroy(self->job);
    self->job = NULL;
    if (status) {
        retry_later(self);
        return;
    }
    self->counts[done->standing] -= done->counted;
    self->counts[now] += done->counted;
    done->standing = now;
    self->next++;
    /* Only after a job, so that a catalog that never rests cannot stop all work. */
    if (is_outdated(self))
        self->phase = WAITING;
    go_on_in(self, 0);
}

/* A cave that has gone, or whose file can no longer be read, is passed over. */
static void start_job(void *context) {
    par_sweep *self = context;
    const task *wanted = task_in_hand(self);
    cave_ref cave;
    if (!catalog_pick_key(self->config.sets, wanted->key, &cave, NULL))
        self->job = par_job_create(&cave, wanted->level);
    if (!self->job) {
        self->next++;
        go_on_in(self, 0);
        return;
    }
    int effort = self->phase == QUICK_ROUND ? PAR_QUICK_EFFORT : PAR_FULL_EFFORT;
    par_job_start(self->job,
                  (par_job_setup){self->config.store, self->thread, effort, on_job_done, self});
}

static void end_round(par_sweep *self) {
    const int *counts = self->counts;
    if (self->config.whole_archive && task_count(self) > 0)
        log_info("the solver has ended its %s round: %d caves solved, %d not",
                 PHASE_NAMES[self->phase], counts[SOLVED],
                 counts[UNTRIED] + counts[TRIED_QUICKLY] + counts[UNSOLVED]);
    if (self->phase == FULL_ROUND) {
        self->has_done_played = true;
        cc_buffer_free(&self->tasks);
    }
    enter(self, self->phase + 1);
}

static void do_next_task(par_sweep *self) {
    standing due = self->phase == QUICK_ROUND ? UNTRIED : TRIED_QUICKLY;
    while (self->next < task_count(self) && task_in_hand(self)->standing != due)
        self->next++;
    if (self->next == task_count(self)) {
        end_round(self);
        return;
    }
    const catalog *sets = self->config.sets;
    const catalog_set *set = catalog_find_key(sets, task_in_hand(self)->key, &(int){0});
    if (!set || !catalog_await(sets, set->id, &self->loading))
        start_job(self);
}

static void go_on(void *context) {
    par_sweep *self = context;
    if (self->phase == WAITING || (self->phase == DONE && is_outdated(self)))
        begin_plan(self);
    else if (self->phase == PLANNING)
        plan_next_set(self);
    else if (self->phase != DONE)
        do_next_task(self);
    else if (self->config.whole_archive)
        go_on_in(self, LOOK_INTERVAL_MS);
}

cc_status par_sweep_start(struct uv_loop_s *loop, par_sweep_config config, par_sweep **out,
                          cc_error *err) {
    par_sweep *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->config = config;
    self->loading = (catalog_waiter){.done = start_job, .context = self};
    wakeup_init(&self->timer, config.clock, go_on, self);
    worker_config idle = {.queue_limit = 1, .background = true, .idle = true};
    cc_status status = worker_create(loop, idle, &self->thread, err);
    if (!status)
        go_on_in(self, 0);
    return status;
}

void par_sweep_stop(par_sweep *self) {
    if (!self)
        return;
    self->stopped = true;
    wakeup_cancel(&self->timer);
    catalog_cancel(&self->loading);
    par_job_cancel(self->job);
    worker_destroy(self->thread);
}

void par_sweep_destroy(par_sweep *self) {
    if (!self)
        return;
    cc_buffer_free(&self->tasks);
    cc_buffer_free(&self->keys);
    free(self);
}

cJSON *par_sweep_json(const par_sweep *self) {
    if (!self->config.whole_archive)
        return cJSON_CreateNull();
    const int *counts = self->counts;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "phase", PHASE_NAMES[self->phase]);
    cJSON_AddNumberToObject(
        json, "caves", counts[UNTRIED] + counts[TRIED_QUICKLY] + counts[UNSOLVED] + counts[SOLVED]);
    cJSON_AddNumberToObject(json, "solved", counts[SOLVED]);
    cJSON_AddNumberToObject(json, "unsolved", counts[UNSOLVED]);
    cJSON_AddNumberToObject(json, "tried_quickly", counts[TRIED_QUICKLY]);
    cJSON_AddNumberToObject(json, "untried", counts[UNTRIED]);
    json_add_optional(json, "cave", self->job ? self->job->cave.name : NULL);
    json_add_optional(json, "set_name", self->job ? self->job->ref.set_name : NULL);
    return json;
}
