#include "server/room/pars/pars.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/text.h"
#include "server/net/net.h"
#include "server/room/pars/job.h"

enum { QUEUE_LIMIT = 128, SETTLED_SLOTS = 4096 };

typedef struct {
    par_job *job;
    char asker[NET_ADDRESS_SIZE];
    int turn; /* how many its asker has before it in the queue */
} request;

typedef struct lane {
    pars *owner;
    worker *thread;
    int effort;
    struct lane *next; /* where a cave goes if it is not won here */
    request running, waiting[QUEUE_LIMIT];
    int count;
} lane;

/* What has been asked for. The same cave from another origin, or with replays that it did not have
 * before, may give a more trusted par. */
typedef struct {
    char key[CAVE_KEY_SIZE];
    int level, replay_count;
    cave_origin origin;
} subject;

struct pars {
    store *store;
    const catalog *sets;
    lane quick, full;
    subject settled[SETTLED_SLOTS]; /* a cache of those that need no more work */
    bool stopped;
};

static subject subject_of(const cave_ref *cave, int level) {
    subject made = {
        .level = level, .replay_count = cave->cave->replay_count, .origin = cave->origin};
    text_copy(made.key, sizeof made.key, cave->key);
    return made;
}

static bool is_same(const subject *a, subject b) {
    return a->level == b.level && a->replay_count == b.replay_count && a->origin == b.origin &&
           strcmp(a->key, b.key) == 0;
}

static subject *settled_slot(pars *self, const subject *wanted) {
    enum { HEX = 16, KEY_TAIL = CAVE_KEY_SIZE - 8 };
    unsigned long hash = strtoul(wanted->key + KEY_TAIL, NULL, HEX);
    return &self->settled[(hash + wanted->level) % SETTLED_SLOTS];
}

static bool is_for(const request *asked, const subject *wanted) {
    return asked->job && is_same(wanted, subject_of(&asked->job->ref, asked->job->level));
}

static bool lane_has(const lane *self, const subject *wanted) {
    for (int i = 0; i < self->count; i++)
        if (is_for(&self->waiting[i], wanted))
            return true;
    return is_for(&self->running, wanted);
}

static int count_asked_by(const lane *self, const char *asker) {
    int count = self->running.job && strcmp(self->running.asker, asker) == 0;
    for (int i = 0; i < self->count; i++)
        count += strcmp(self->waiting[i].asker, asker) == 0;
    return count;
}

/* The queue is in order of turns. QUEUE_LIMIT if there is no place. */
static int place_for(const lane *self, int turn) {
    int place = self->count;
    while (place > 0 && self->waiting[place - 1].turn > turn)
        place--;
    return place;
}

static void on_done(void *context, cc_status status);

static void start_next(lane *self) {
    if (self->running.job || self->count == 0 || self->owner->stopped)
        return;
    self->running = self->waiting[0];
    memmove(self->waiting, self->waiting + 1, --self->count * sizeof *self->waiting);
    par_job_start(self->running.job,
                  (par_job_setup){self->owner->store, self->thread, self->effort, on_done, self});
}

/* Takes over the job. */
static void enqueue(lane *self, request asked) {
    asked.turn = count_asked_by(self, asked.asker);
    int place = place_for(self, asked.turn);
    if (place == QUEUE_LIMIT) {
        par_job_destroy(asked.job);
        return;
    }
    if (self->count == QUEUE_LIMIT)
        par_job_destroy(self->waiting[--self->count].job);
    request *slot = &self->waiting[place];
    memmove(slot + 1, slot, (self->count++ - place) * sizeof *slot);
    *slot = asked;
    start_next(self);
}

static void on_done(void *context, cc_status status) {
    lane *self = context;
    request done = self->running;
    self->running.job = NULL;
    if (!status && !done.job->par.time_ms && self->next) {
        enqueue(self->next, done);
    } else {
        subject settled = subject_of(&done.job->ref, done.job->level);
        if (!status)
            *settled_slot(self->owner, &settled) = settled;
        par_job_destroy(done.job);
    }
    start_next(self);
}

/* A room's copy of a cave has no replays. */
static cave_ref with_replays(const pars *self, const cave_ref *cave) {
    cave_ref offered;
    bool found = !catalog_pick(self->sets, cave->set_id, cave->number, &offered, NULL);
    return found && strcmp(offered.key, cave->key) == 0 ? offered : *cave;
}

void pars_request(pars *self, const cave_ref *cave, int level, const char *asker) {
    if (!self || self->stopped || !cave->cave || !cave->cave->playable ||
        cave->origin == CAVE_DRAFT || cave->origin == CAVE_FRESH)
        return;
    cave_ref whole = with_replays(self, cave);
    subject wanted = subject_of(&whole, level);
    if (is_same(settled_slot(self, &wanted), wanted) || lane_has(&self->quick, &wanted) ||
        lane_has(&self->full, &wanted) ||
        place_for(&self->quick, count_asked_by(&self->quick, asker)) == QUEUE_LIMIT)
        return;
    request asked = {.job = par_job_create(&whole, level)};
    text_copy(asked.asker, sizeof asked.asker, asker);
    if (asked.job)
        enqueue(&self->quick, asked);
}

cc_status pars_create(struct uv_loop_s *loop, store *in, const catalog *sets, pars **out,
                      cc_error *err) {
    pars *self = *out = calloc(1, sizeof *self);
    if (!self)
        return cc_out_of_memory(err);
    self->store = in;
    self->sets = sets;
    self->quick = (lane){.owner = self, .effort = PAR_QUICK_EFFORT, .next = &self->full};
    self->full = (lane){.owner = self, .effort = PAR_FULL_EFFORT};
    worker_config config = {.queue_limit = 1, .background = true};
    cc_status status = worker_create(loop, config, &self->quick.thread, err);
    return status ? status : worker_create(loop, config, &self->full.thread, err);
}

void pars_stop(pars *self) {
    if (!self)
        return;
    self->stopped = true;
    par_job_cancel(self->quick.running.job);
    par_job_cancel(self->full.running.job);
    worker_destroy(self->quick.thread);
    worker_destroy(self->full.thread);
}

void pars_destroy(pars *self) {
    for (int i = 0; self && i < self->quick.count; i++)
        par_job_destroy(self->quick.waiting[i].job);
    for (int i = 0; self && i < self->full.count; i++)
        par_job_destroy(self->full.waiting[i].job);
    free(self);
}
