/* Searches for a winning replay by playing copies of a cave. It has no clock: the caller runs it in
 * slices of work and stops when it likes. The replay depends only on the cave, level and seed, not
 * on the machine or on how the work was sliced.
 *
 * A tactic (tactic.c) is a short move drawn at random, a scheme (schemes.c) one of several legs,
 * and an errand (errands.c) one planned backwards from a boulder that is wanted somewhere, such as
 * in a dam round an amoeba (dam.c). Positions are scored (appraise.c) by how far along each diamond
 * of the quota is, from a survey of the whole grid (sketch.c), so a tick's cost grows with the
 * cave's area. That also tells which walls could be blown up (blasts.c), and whether there are
 * flies and boulders enough (pockets.c). The planner shares the work between beams, which pass
 * through the cave's time, best-first frontiers and atlases, for puzzles, revisions of whole
 * attempts, for near misses, and waves, for exact ways between flies. Each builds on earlier
 * attempts, which judge.c ranks, and shuns what they have in common (ruts.c). A search that stalls
 * takes turns with fresh ones (rivals.c). Detours are cut from the win (polish.c). The search
 * begins with plain beams, which must never change: the generator keeps a cave only if they win it.
 *
 * It knows every random draw and sees through disguises. It is weakest where it must blow up
 * several walls with few flies to spare, get through a swarm, or get nearly every diamond out of a
 * heap or a mill. It does not know what a cave's effects turn things into, other than an amoeba. */
#pragma once

#include "core/base/status.h"
#include "core/cave/moves.h"
#include "core/rules/sim.h"

typedef struct cc_solver cc_solver;

/* Raised when the search gets stronger, so that caves it failed at are tried again. */
enum { CC_SOLVER_VERSION = 13 };
/* What it does for this many ticks of work never changes, as generated caves depend on it. */
enum { CC_SOLVER_PLAIN_WORK = 120000 };

typedef enum {
    CC_SOLVER_SEARCHING, /* may last for ever: a search cannot prove a cave impossible */
    CC_SOLVER_POLISHING, /* has a winning replay, and is making it shorter and calmer */
    CC_SOLVER_SOLVED,
    CC_SOLVER_NO_MEMORY,
} cc_solver_state;

typedef struct {
    cc_solver_state state;
    int64_t work;  /* ticks simulated */
    int diamonds;  /* the most collected in any attempt that had not yet won */
    int required;  /* the cave's quota */
    uint32_t seed; /* of the game that it has won, if it has */
} cc_solver_progress;

/* In place of a seed: it begins with 0 and goes on to others, as a player gets a new one for each
 * try. */
enum { CC_ANY_SEED = -1 };

/* `level` and `seed` are as for cc_sim_create. Copies what it needs from `cave`. */
cc_status cc_solver_create(const cc_cave *cave, int level, int64_t seed, cc_solver **out,
                           cc_error *err);
/* The same for a solo game in which `played` has been played. Its replay holds only the inputs
 * from there on, and cannot be recorded. CC_CONFLICT if that game is over or its miner dead. It
 * simulates all of `played` before it returns. */
cc_status cc_solver_resume(const cc_cave *cave, int level, uint32_t seed, const cc_moves *played,
                           cc_solver **out, cc_error *err);
void cc_solver_destroy(cc_solver *solver);

/* Simulates about `work` more ticks (over by a few replays' length at most), or until it is done.
 */
cc_solver_progress cc_solver_run(cc_solver *solver, int64_t work);
/* The best winning replay so far, one input a tick, or NULL. Borrowed until the next run. */
const cc_input *cc_solver_replay(const cc_solver *solver, int *length);
/* Adds that replay to `cave`, with its score and checksum. CC_NOT_FOUND if there is none yet. */
cc_status cc_solver_record(const cc_solver *solver, cc_cave *cave, cc_error *err);
