#include "core/generator/generator.h"

#include "core/generator/compose.h"
#include "core/solver/solver.h"

enum {
    CANDIDATE_LIMIT = 200,
    WORK_PER_CANDIDATE = 100000, /* ticks */
    WORK_PER_SLICE = 20000,
    /* A shorter win is no fun, and a longer one leaves people too little time. */
    SHORTEST_WIN_TICKS = 110,
    LONGEST_WIN_TICKS = 420,
};

/* Gives the cave a replay if the solver finds a fitting one. */
static cc_status try_to_win(const cc_cave_order *order, cc_cave *cave, cc_error *err) {
    cc_solver *solver;
    cc_status status = cc_solver_create(cave, 1, 0, &solver, err);
    cc_solver_progress progress = {0};
    while (!status && progress.state != CC_SOLVER_SOLVED && progress.work < WORK_PER_CANDIDATE) {
        progress = cc_solver_run(solver, WORK_PER_SLICE);
        if (progress.state == CC_SOLVER_NO_MEMORY)
            status = cc_out_of_memory(err);
        else if (order->cancelled && order->cancelled(order->context))
            status = cc_fail(err, CC_CONFLICT, "generating was cancelled");
    }
    int ticks = 0;
    if (!status && cc_solver_replay(solver, &ticks) && ticks >= SHORTEST_WIN_TICKS &&
        ticks <= LONGEST_WIN_TICKS)
        status = cc_solver_record(solver, cave, err);
    cc_solver_destroy(solver);
    return status;
}

cc_status cc_generate_cave(const cc_cave_order *order, cc_cave *cave, cc_error *err) {
    const cc_cave_style *style = cc_cave_style_at(order->seed);
    cc_dice dice = {cc_scramble(order->seed) + cc_scramble((uint64_t)order->difficulty)};
    for (int candidate = 0; candidate < CANDIDATE_LIMIT; candidate++) {
        cc_status status = cc_compose_cave(style, order->difficulty, &dice, cave, err);
        if (!status)
            status = try_to_win(order, cave, err);
        if (!status && cave->replay_count > 0)
            return CC_OK;
        cc_cave_free(cave);
        if (status)
            return status;
    }
    return cc_fail(err, CC_LIMIT, "the solver won none of %d candidates", CANDIDATE_LIMIT);
}
