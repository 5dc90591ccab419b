#include "core/solver/aim.h"

#include "core/solver/load.h"
#include "core/solver/rounds.h"
#include "core/solver/schemes.h"

enum { SAFE_FALL = 4, LONGEST_FALL = 28, MOST_STRIKES = 48, SHORTEST_WAIT = 32 };

/* A fly that is in the cell so many ticks after the drop is hit. */
typedef struct {
    int cell, ticks;
} strike;

typedef struct {
    strike strikes[MOST_STRIKES];
    int count;
} fall;

/* A runner that goes on from where `run` is, in its copy of the cave. */
static cc_runner look_ahead(const cc_runner *run) {
    cc_runner ahead = *run;
    cc_sim_copy(run->preview, run->sim);
    ahead.sim = run->preview;
    ahead.scene = cc_sim_scene(run->preview);
    return ahead;
}

static const cc_delta *step_ahead(cc_runner *run, cc_input input) {
    run->foreseen++;
    return cc_sim_step(run->preview, &input);
}

static void foresee_fall(cc_runner *run, cc_input release, fall *path) {
    cc_runner ahead = look_ahead(run);
    for (int ticks = 1, last = 1; ticks <= LONGEST_FALL && ticks < last + 3; ticks++) {
        const cc_delta *delta = step_ahead(run, ticks == 1 ? release : (cc_input){0});
        for (int i = 0; i < delta->change_count && path->count < MOST_STRIKES; i++) {
            int cell = (int)delta->changes[i].index, below = cc_beside(run, cell, CC_SOUTH);
            if (!cc_is_falling(cc_seen(&ahead, cell)))
                continue;
            last = ticks;
            if (cc_seen(&ahead, below) == CC_SPACE || cc_is_fly(cc_seen(&ahead, below)))
                path->strikes[path->count++] = (strike){below, ticks};
        }
    }
}

/* How much a blast there is to be wished for, as a weight. */
static int merit_of(const cc_runner *ahead, int cell) {
    enum { OF_BUTTERFLY = 6, PER_WALL = 2, OF_OBSTACLE = 60, OF_SITE = 200 };
    int merit = cc_seen(ahead, cell) >= CC_BUTTERFLY_LEFT ? OF_BUTTERFLY : 1;
    merit += OF_SITE * (cell == ahead->site);
    for (int i = 0; i < CC_AROUND; i++) {
        int blasted = cc_survey_around(ahead->survey, cell, i);
        merit += PER_WALL * (CC_KIND_OF[cc_seen(ahead, blasted)] == CC_KIND_WALL);
        merit += OF_OBSTACLE * (blasted == ahead->obstacle);
    }
    return merit;
}

static bool is_killed(const cc_sim *sim) {
    return cc_has_died(cc_sim_scene(sim));
}

/* For how many ticks to look out for a fly. */
static int horizon_of(cc_runner *run) {
    enum { LEEWAY = 8 };
    int horizon = SHORTEST_WAIT << cc_roll(run, 3);
    if (run->site < 0)
        return horizon;
    int due = cc_ticks_until_fly(run, run->site);
    if (due == CC_NEVER)
        return SHORTEST_WAIT / 2;
    return 2 * horizon > due + LEEWAY ? 2 * horizon : due + LEEWAY;
}

/* Stands still in the copy, and picks a hit. Returns the ticks to wait, or -1 if no fly comes.
 * `lead` more ticks are to pass between the wait and the release. */
static int foresee_hit(cc_runner *run, const fall *path, int lead, strike *hit) {
    cc_runner ahead = look_ahead(run);
    int wait = -1, merits = 0, horizon = cc_least(horizon_of(run), run->limit - run->length - 2);
    for (int ticks = 1; ticks <= horizon && !is_killed(run->preview); ticks++) {
        step_ahead(run, (cc_input){0});
        for (const strike *each = path->strikes; each < path->strikes + path->count; each++) {
            if (lead + each->ticks > ticks || !cc_is_fly(cc_seen(&ahead, each->cell)))
                continue;
            int merit = merit_of(&ahead, each->cell);
            if (cc_roll(run, merits += merit) < merit) {
                wait = ticks - each->ticks - lead;
                *hit = *each;
            }
            if (run->site < 0 || each->cell == run->site)
                horizon = cc_least(horizon, ticks + SHORTEST_WAIT / 2);
        }
    }
    return wait;
}

static void go_back(cc_runner *run, int length) {
    cc_sim_copy(run->sim, run->start);
    run->foreseen += run->length;
    run->length = run->lives = 0;
    run->ended = run->fatal = run->aims = false;
    while (run->length < length && !run->ended)
        cc_press(run, run->inputs[run->length]);
}

/* Tries a few ways of being out of the blast when it comes. */
static void take_cover(cc_runner *run, strike hit) {
    enum { MOST_TRIES = 3 };
    int end = run->length + hit.ticks + 2;
    bool is_left_of_it = run->scene->actors[0].x < hit.cell % run->scene->width;
    cc_keep_lives(run, 0);
    for (int tries = 0; tries == 0 || (run->fatal && tries < MOST_TRIES); tries++) {
        if (tries > 0)
            cc_take_back(run);
        cc_way way = tries > 0 ? cc_roll(run, CC_WAYS) : is_left_of_it ? CC_WEST : CC_EAST;
        if (tries > 0 || hit.ticks < SAFE_FALL || cc_roll(run, 2))
            cc_flee(run, way, 1 + cc_roll(run, 3) + tries * hit.ticks / 2);
        cc_pause(run, end - run->length);
    }
    if (run->site >= 0 && !run->fatal)
        cc_load_delivered(run);
}

/* For where the flies would get him at his post: he waits a few steps back along his way, and comes
 * at the last moment. Returns the ticks still to wait there, which is 0, or else -1 if that gives
 * no hit either. */
static int lie_in_wait(cc_runner *run, const fall *path, strike *hit) {
    enum { LONGEST_LEAD = 6 };
    cc_input approach[LONGEST_LEAD];
    int lead = cc_least(1 + cc_roll(run, LONGEST_LEAD), run->length);
    memcpy(approach, run->inputs + run->length - lead, lead * sizeof *approach);
    go_back(run, run->length - lead);
    int wait = foresee_hit(run, path, lead, hit);
    cc_pause(run, wait);
    for (int i = 0; i < lead; i++)
        cc_press(run, approach[i]);
    return wait < 0 ? -1 : 0;
}

void cc_aim(cc_runner *run) {
    if (run->release < 0 || cc_sim_state(run->sim) == CC_CAVE_EXITED)
        return;
    cc_input release = run->inputs[run->release];
    go_back(run, run->release);
    fall path = {.count = 0};
    strike hit = {0};
    foresee_fall(run, release, &path);
    int wait = path.count > 0 ? foresee_hit(run, &path, 0, &hit) : -1;
    if (wait < 0 && path.count > 0 && is_killed(run->preview))
        wait = lie_in_wait(run, &path, &hit);
    if (wait < 0 && run->site >= 0 && cc_roll(run, 2)) /* leaves the trap set */
        return;
    cc_pause(run, wait);
    cc_press(run, release);
    if (wait < 0)
        cc_pause(run, 2);
    else if (!run->ended)
        take_cover(run, hit);
}
