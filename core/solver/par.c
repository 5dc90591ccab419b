#include "core/solver/par.h"

#include <string.h>

#include "core/match/fingerprint.h"
#include "core/match/match.h"
#include "core/solver/solver.h"

enum { USUAL_CELLS = 40 * 22, TICKS_PER_EFFORT = 1000, EFFORT_PER_SLICE = 1 };
/* The solver knows what is coming and never hesitates, so a person gets this much for each turn. */
enum { MS_PER_TURN = 120 };

static int64_t ticks_for(const cc_cave *cave, int effort) {
    int cells = cave->width * cave->height;
    return (int64_t)effort * TICKS_PER_EFFORT * USUAL_CELLS /
           (cells > USUAL_CELLS ? cells : USUAL_CELLS);
}

static cc_status check_wanted(const cc_par_order *order, cc_error *err) {
    return order->cancelled && order->cancelled(order->context)
               ? cc_fail(err, CC_CONFLICT, "the search was cancelled")
               : CC_OK;
}

/* `solve` signs its replays "Solver", and those of the shipped caves are signed "bot". */
static bool is_solvers(const cc_cave_replay *replay) {
    return replay->player &&
           (strcmp(replay->player, "Solver") == 0 || strcmp(replay->player, "bot") == 0);
}

static int32_t allowance_ms(const cc_moves *moves) {
    int turns = 0;
    cc_direction heading = CC_STILL;
    for (uint32_t i = 0; i < moves->run_count; i++) {
        cc_direction next = moves->runs[i].input.direction;
        turns += next != CC_STILL && heading != CC_STILL && next != heading;
        heading = next == CC_STILL ? heading : next;
    }
    return turns * MS_PER_TURN;
}

/* Plays at most *ticks_left ticks. The time is 0 unless the replay wins. */
static cc_status time_replay(const cc_par_order *order, const cc_cave_replay *replay,
                             int64_t *ticks_left, cc_par *out, cc_error *err) {
    cc_sim *sim;
    cc_status status = cc_sim_create(order->cave, order->level, replay->seed, 1, &sim, err);
    if (status)
        return status;
    const cc_scene *scene = cc_sim_scene(sim);
    cc_moves_cursor cursor = {0};
    int32_t time_ms = 0;
    for (cc_input input; !status && !cc_sim_over(sim) && time_ms < CC_MAX_MATCH_MS &&
                         (*ticks_left)-- > 0 && cc_moves_next(&replay->moves, &cursor, &input);) {
        time_ms += scene->next_tick_ms > CC_MIN_TICK_MS ? scene->next_tick_ms : CC_MIN_TICK_MS;
        cc_sim_step(sim, &input);
        status = check_wanted(order, err);
    }
    if (is_solvers(replay))
        time_ms += allowance_ms(&replay->moves);
    *out = (cc_par){cc_sim_state(sim) == CC_CAVE_EXITED ? time_ms : 0, is_solvers(replay), 0};
    cc_sim_destroy(sim);
    uint32_t unborn_ticks = 0;
    if (!status && out->time_ms)
        status = cc_unborn_ticks(order->cave, order->level, replay->seed, &unborn_ticks, err);
    out->fingerprint = cc_fingerprint_of(&replay->moves, unborn_ticks).hash;
    return status;
}

static bool is_better(cc_par par, cc_par than) {
    if (!par.time_ms || !than.time_ms)
        return par.time_ms > 0;
    return par.by_solver != than.by_solver ? than.by_solver : par.time_ms < than.time_ms;
}

cc_status cc_par_from_replays(const cc_par_order *order, cc_par *out, cc_error *err) {
    const cc_cave *cave = order->cave;
    int64_t ticks_left = ticks_for(cave, order->effort);
    cc_status status = CC_OK;
    *out = (cc_par){0};
    for (int i = 0; !status && ticks_left > 0 && i < cave->replay_count; i++) {
        cc_par par = {0};
        if (cave->replays[i].level == order->level)
            status = time_replay(order, &cave->replays[i], &ticks_left, &par, err);
        if (is_better(par, *out))
            *out = par;
    }
    return status;
}

static cc_status time_win(const cc_par_order *order, const cc_solver *solver, uint32_t seed,
                          cc_par *out, cc_error *err) {
    int length;
    const cc_input *inputs = cc_solver_replay(solver, &length);
    cc_cave_replay replay = {.seed = seed, .player = "Solver"};
    cc_status status = CC_OK;
    for (int tick = 0; !status && tick < length; tick++)
        status = cc_moves_append(&replay.moves, inputs[tick], 1, err);
    if (!status)
        status = time_replay(order, &replay, &(int64_t){length}, out, err);
    cc_moves_free(&replay.moves);
    return status;
}

cc_status cc_par_from_search(const cc_par_order *order, cc_par *out, cc_error *err) {
    *out = (cc_par){0};
    cc_solver *solver;
    cc_status status = cc_solver_create(order->cave, order->level, CC_ANY_SEED, &solver, err);
    int64_t limit = ticks_for(order->cave, order->effort);
    cc_solver_progress progress = {0};
    /* Polishing has a limit of its own, and a win should not be timed before it. */
    while (!status && (progress.state == CC_SOLVER_POLISHING ||
                       (progress.state == CC_SOLVER_SEARCHING && progress.work < limit))) {
        progress = cc_solver_run(solver, ticks_for(order->cave, EFFORT_PER_SLICE));
        status = progress.state == CC_SOLVER_NO_MEMORY ? cc_out_of_memory(err)
                                                       : check_wanted(order, err);
    }
    if (!status)
        status = time_win(order, solver, progress.seed, out, err);
    cc_solver_destroy(solver);
    return status;
}
