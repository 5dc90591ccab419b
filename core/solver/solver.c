#include "core/solver/solver.h"

#include <stdlib.h>

#include "core/bot/dice.h"
#include "core/cave/grid.h"
#include "core/solver/beam.h"
#include "core/solver/polish.h"

enum {
    FIRST_WIDTH = 12,
    WORK_PER_PLACE = 200,
    WIDENING = 8 /* a pass is wider than the last by one part in this many */
};

struct cc_solver {
    cc_sim *start, *branch;
    int level;
    uint32_t seed;
    bool line_shift;
    cc_solver_progress progress;
    int passes, width;
    int64_t work_before_pass;
    cc_beam *beam;
    cc_polish *polish;
    cc_buffer best;   /* the inputs of the failed attempt with the most diamonds */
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
        solver->branch = cc_sim_clone(solver->start);
    if (status == CC_OK && !solver->branch)
        status = cc_out_of_memory(err);
    if (status != CC_OK) {
        cc_solver_destroy(solver);
        return status;
    }
    solver->level = level;
    solver->seed = seed;
    solver->line_shift = cave->settings.line_shift;
    solver->width = FIRST_WIDTH;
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
    cc_beam_destroy(solver->beam);
    cc_polish_destroy(solver->polish);
    cc_sim_destroy(solver->start);
    cc_sim_destroy(solver->branch);
    cc_buffer_free(&solver->best);
    cc_buffer_free(&solver->inputs);
    free(solver);
}

static cc_temper temper_of(int pass) {
    static const int WALL_WORTHS[] = {-20, 0, 0, 20};
    cc_dice dice = {pass};
    cc_temper temper = {
        .variety = 200, .barrier_cost = 4, .lure = 1, .gap_cost = 8, .mill_weight = 1};
    if (pass == 0)
        return temper;
    temper.variety = 100 << cc_dice_below(&dice, 4);
    temper.curiosity = cc_dice_one_in(&dice, 4) ? 0 : 50 << cc_dice_below(&dice, 4);
    temper.barrier_cost = 4 << cc_dice_below(&dice, 4);
    temper.lure = cc_dice_below(&dice, 4);
    temper.gap_cost = 2 << cc_dice_below(&dice, 5);
    temper.wall_worth = WALL_WORTHS[cc_dice_below(&dice, CC_COUNT_OF(WALL_WORTHS))];
    temper.mill_weight = 1 + cc_dice_below(&dice, 3);
    temper.prepare_ticks = 16 << cc_dice_below(&dice, 5);
    temper.prepare_ticks += cc_dice_below(&dice, temper.prepare_ticks);
    return temper;
}

/* Every third pass takes up the best attempt part of the way through, and so spends its work on
 * what went wrong late. Leaves the inputs up to there in `inputs`, and their outcome in `branch`.
 */
static void choose_branch(cc_solver *solver) {
    cc_dice dice = {~(uint64_t)solver->passes};
    const cc_input *best = (const cc_input *)solver->best.bytes;
    int length = (int)(solver->best.size / sizeof *best);
    int ticks = solver->passes % 3 == 2 ? cc_dice_below(&dice, length) : 0;
    cc_sim_copy(solver->branch, solver->start);
    cc_buffer_clear(&solver->inputs);
    for (int tick = 0; tick < ticks; tick++) {
        cc_sim_step(solver->branch, &best[tick]);
        cc_buffer_append(&solver->inputs, &best[tick], sizeof *best);
    }
    solver->progress.work += ticks;
}

/* Each pass is wider than the last: easy caves are quick, and hard ones get a broad search. */
static cc_beam *next_pass(cc_solver *solver) {
    /* Width was not what stopped a pass that ended almost at once, and it is not free to set up. */
    if (solver->progress.work - solver->work_before_pass > solver->width * WORK_PER_PLACE)
        solver->width += solver->width / WIDENING;
    int widest = cc_beam_max_width(cc_sim_scene(solver->start));
    if (solver->width > widest)
        solver->width = widest;
    solver->work_before_pass = solver->progress.work;
    choose_branch(solver);
    cc_temper temper = temper_of(solver->passes++);
    return cc_beam_create(solver->branch, solver->line_shift, solver->width, &temper,
                          solver->passes);
}

static cc_solver_state start_polishing(cc_solver *solver) {
    solver->length = (int)(solver->inputs.size / sizeof(cc_input));
    solver->polish =
        cc_polish_create(solver->start, (cc_input *)solver->inputs.bytes, &solver->length);
    return solver->polish ? CC_SOLVER_POLISHING : CC_SOLVER_NO_MEMORY;
}

static cc_solver_state end_pass(cc_solver *solver, bool won) {
    cc_beam_replay(solver->beam, &solver->inputs);
    if (solver->inputs.failed)
        return CC_SOLVER_NO_MEMORY;
    if (won)
        return start_polishing(solver);
    if (cc_beam_diamonds(solver->beam) == solver->progress.diamonds) {
        cc_buffer former = solver->best;
        solver->best = solver->inputs;
        solver->inputs = former;
    }
    return CC_SOLVER_SEARCHING;
}

static cc_solver_state search(cc_solver *solver) {
    if (!solver->beam)
        solver->beam = next_pass(solver);
    if (!solver->beam)
        return CC_SOLVER_NO_MEMORY;
    cc_beam_state outcome = cc_beam_advance(solver->beam, &solver->progress.work);
    solver->progress.required = cc_beam_required(solver->beam);
    if (cc_beam_diamonds(solver->beam) > solver->progress.diamonds)
        solver->progress.diamonds = cc_beam_diamonds(solver->beam);
    if (outcome == CC_BEAM_RUNNING)
        return CC_SOLVER_SEARCHING;

    cc_solver_state state = outcome == CC_BEAM_NO_MEMORY ? CC_SOLVER_NO_MEMORY
                                                         : end_pass(solver, outcome == CC_BEAM_WON);
    cc_beam_destroy(solver->beam);
    solver->beam = NULL;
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
