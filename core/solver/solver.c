#include "core/solver/solver.h"

#include <stdlib.h>

#include "core/cave/grid.h"
#include "core/solver/attempts.h"
#include "core/solver/polish.h"
#include "core/solver/rivals.h"

struct cc_solver {
    cc_rivals rivals;
    cc_solver_progress progress;
    cc_search *winner; /* borrowed from those; NULL until there is one */
    int length;        /* of its inputs */
    cc_polish *polish;
};

cc_status cc_solver_create(const cc_cave *cave, int level, int64_t seed, cc_solver **out,
                           cc_error *err) {
    *out = calloc(1, sizeof **out);
    if (!*out)
        return cc_out_of_memory(err);
    cc_status status = cc_rivals_init(&(*out)->rivals, cave, level, seed, err);
    if (status) {
        cc_solver_destroy(*out);
        *out = NULL;
    }
    return status;
}

cc_status cc_solver_resume(const cc_cave *cave, int level, uint32_t seed, const cc_moves *played,
                           cc_solver **out, cc_error *err) {
    cc_status status = cc_solver_create(cave, level, seed, out, err);
    if (status)
        return status;
    cc_sim *sim = (*out)->rivals.favourite->start;
    cc_moves_cursor cursor = {0};
    for (cc_input input; !cc_sim_over(sim) && cc_moves_next(played, &cursor, &input);)
        cc_sim_step(sim, &input);
    if (!cc_sim_over(sim) && !cc_has_died(cc_sim_scene(sim)))
        return CC_OK;
    cc_solver_destroy(*out);
    *out = NULL;
    return cc_fail(err, CC_CONFLICT, "that game is over");
}

void cc_solver_destroy(cc_solver *solver) {
    if (!solver)
        return;
    cc_polish_destroy(solver->polish);
    cc_rivals_free(&solver->rivals);
    free(solver);
}

static cc_solver_state start_polishing(cc_solver *solver) {
    cc_search *winner = solver->winner = cc_rivals_running(&solver->rivals);
    solver->progress.seed = winner->seed;
    solver->length = cc_ticks_in(&winner->inputs);
    solver->polish =
        cc_polish_create(winner->start, (cc_input *)winner->inputs.bytes, &solver->length);
    return solver->polish ? CC_SOLVER_POLISHING : CC_SOLVER_NO_MEMORY;
}

static cc_solver_state search(cc_solver *solver) {
    cc_pass_state outcome = cc_rivals_advance(&solver->rivals, &solver->progress);
    if (outcome == CC_PASS_WON)
        return start_polishing(solver);
    return outcome == CC_PASS_NO_MEMORY ? CC_SOLVER_NO_MEMORY : CC_SOLVER_SEARCHING;
}

cc_solver_progress cc_solver_run(cc_solver *solver, int64_t work) {
    cc_solver_progress *progress = &solver->progress;
    for (int64_t before = progress->work; progress->work - before < work;) {
        if (progress->state == CC_SOLVER_SEARCHING)
            progress->state = search(solver);
        else if (progress->state != CC_SOLVER_POLISHING)
            break;
        else if (!cc_polish_advance(solver->polish, &progress->work))
            progress->state = CC_SOLVER_SOLVED;
    }
    return *progress;
}

const cc_input *cc_solver_replay(const cc_solver *solver, int *length) {
    *length = solver->length;
    return solver->length > 0 ? (const cc_input *)solver->winner->inputs.bytes : NULL;
}

cc_status cc_solver_record(const cc_solver *solver, cc_cave *cave, cc_error *err) {
    int length;
    const cc_input *inputs = cc_solver_replay(solver, &length);
    if (!inputs)
        return cc_fail(err, CC_NOT_FOUND, "no winning replay has been found");
    if (cc_sim_scene(solver->winner->start)->tick > 0)
        return cc_fail(err, CC_CONFLICT, "the replay does not begin with the cave");
    cc_sim *sim = cc_sim_clone(solver->winner->start);
    if (!sim)
        return cc_out_of_memory(err);
    const cc_scene *scene = cc_sim_scene(sim);
    cc_cave_replay replay = {
        .level = solver->rivals.level,
        .seed = solver->winner->seed,
        .has_result = true,
        .checksum = cc_grid_checksum(cc_sim_elements(sim), scene->width * scene->height),
        .player = "Solver",
    };
    cc_status status = CC_OK;
    for (int tick = 0; tick < length && status == CC_OK; tick++) {
        cc_sim_step(sim, &inputs[tick]);
        status = cc_moves_append(&replay.moves, inputs[tick], 1, err);
    }
    replay.score = cc_player_counter_of(scene, 0, CC_PLAYER_SCORE);
    replay.success = cc_sim_state(sim) == CC_CAVE_EXITED;
    if (status == CC_OK)
        status = cc_cave_add_replay(cave, &replay, err);
    cc_moves_free(&replay.moves);
    cc_sim_destroy(sim);
    return status;
}
