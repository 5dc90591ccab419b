#include "core/solver/solver.h"

#include <stdlib.h>

#include "core/cave/grid.h"
#include "core/solver/planner.h"
#include "core/solver/polish.h"

struct cc_solver {
    cc_sim *start;
    int level;
    uint32_t seed;
    cc_solver_progress progress;
    cc_planner *planner;
    cc_pass *pass;
    cc_polish *polish;
    cc_buffer inputs; /* of the present pass */
    int length;       /* of those, once they win */
};

cc_status cc_solver_create(const cc_cave *cave, int level, uint32_t seed, cc_solver **out,
                           cc_error *err) {
    *out = NULL;
    cc_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return cc_out_of_memory(err);
    cc_status status = cc_sim_create(cave, level, seed, 1, &solver->start, err);
    if (status == CC_OK)
        solver->planner = cc_planner_create(solver->start, &cave->settings, level);
    if (status == CC_OK && !solver->planner)
        status = cc_out_of_memory(err);
    if (status != CC_OK) {
        cc_solver_destroy(solver);
        return status;
    }
    solver->level = level;
    solver->seed = seed;
    *out = solver;
    return CC_OK;
}

cc_status cc_solver_resume(const cc_cave *cave, int level, uint32_t seed, const cc_moves *played,
                           cc_solver **out, cc_error *err) {
    cc_status status = cc_solver_create(cave, level, seed, out, err);
    if (status)
        return status;
    cc_sim *sim = (*out)->start;
    cc_moves_cursor cursor = {0};
    for (cc_input input; !cc_sim_over(sim) && cc_moves_next(played, &cursor, &input);)
        cc_sim_step(sim, &input);
    if (!cc_sim_over(sim) && cc_sim_scene(sim)->actors[0].pose != CC_POSE_DEAD)
        return CC_OK;
    cc_solver_destroy(*out);
    *out = NULL;
    return cc_fail(err, CC_CONFLICT, "that game is over");
}

void cc_solver_destroy(cc_solver *solver) {
    if (!solver)
        return;
    if (solver->pass)
        solver->pass->destroy(solver->pass);
    cc_planner_destroy(solver->planner);
    cc_polish_destroy(solver->polish);
    cc_sim_destroy(solver->start);
    cc_buffer_free(&solver->inputs);
    free(solver);
}

static cc_solver_state start_polishing(cc_solver *solver) {
    solver->length = (int)(solver->inputs.size / sizeof(cc_input));
    solver->polish =
        cc_polish_create(solver->start, (cc_input *)solver->inputs.bytes, &solver->length);
    return solver->polish ? CC_SOLVER_POLISHING : CC_SOLVER_NO_MEMORY;
}

static cc_solver_state end_pass(cc_solver *solver, bool won) {
    cc_pass_replay(solver->pass, &solver->inputs);
    if (solver->inputs.failed)
        return CC_SOLVER_NO_MEMORY;
    if (won)
        return start_polishing(solver);
    cc_planner_review(solver->planner, solver->pass, &solver->inputs, solver->progress.work);
    return CC_SOLVER_SEARCHING;
}

static cc_solver_state search(cc_solver *solver) {
    if (!solver->pass)
        solver->pass = cc_planner_next(solver->planner, &solver->inputs, &solver->progress.work);
    cc_pass *pass = solver->pass;
    if (!pass)
        return CC_SOLVER_NO_MEMORY;
    cc_pass_state outcome = pass->advance(pass, &solver->progress.work);
    /* Some caves settle their quota only when the player hatches. */
    solver->progress.required = cc_sim_scene(pass->trial)->counters[CC_COUNTER_REQUIRED];
    if (pass->diamonds > solver->progress.diamonds)
        solver->progress.diamonds = pass->diamonds;
    if (outcome == CC_PASS_RUNNING && pass->setup.temper.is_plain &&
        solver->progress.work >= CC_SOLVER_PLAIN_WORK)
        outcome = CC_PASS_LOST;
    if (outcome == CC_PASS_RUNNING)
        return CC_SOLVER_SEARCHING;

    cc_solver_state state = outcome == CC_PASS_NO_MEMORY ? CC_SOLVER_NO_MEMORY
                                                         : end_pass(solver, outcome == CC_PASS_WON);
    pass->destroy(pass);
    solver->pass = NULL;
    return state;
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
    return solver->length > 0 ? (const cc_input *)solver->inputs.bytes : NULL;
}

cc_status cc_solver_record(const cc_solver *solver, cc_cave *cave, cc_error *err) {
    int length;
    const cc_input *inputs = cc_solver_replay(solver, &length);
    if (!inputs)
        return cc_fail(err, CC_NOT_FOUND, "no winning replay has been found");
    if (cc_sim_scene(solver->start)->tick > 0)
        return cc_fail(err, CC_CONFLICT, "the replay does not begin with the cave");
    cc_sim *sim = cc_sim_clone(solver->start);
    if (!sim)
        return cc_out_of_memory(err);
    const cc_scene *scene = cc_sim_scene(sim);
    cc_cave_replay replay = {
        .level = solver->level,
        .seed = solver->seed,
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
