#include "core/solver/solver.h"

#include <stdlib.h>

#include "core/bot/dice.h"
#include "core/cave/grid.h"
#include "core/solver/beam.h"
#include "core/solver/polish.h"

enum { FIRST_WIDTH = 12 };

struct cc_solver {
    cc_sim *start;
    int level;
    uint32_t seed;
    bool line_shift;
    cc_solver_progress progress;
    int passes, width;
    cc_beam *beam;
    cc_polish *polish;
    cc_buffer inputs;
    int length;
};

cc_status cc_solver_create(const cc_cave *cave, int level, uint32_t seed, cc_solver **out,
                           cc_error *err) {
    *out = NULL;
    cc_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return cc_out_of_memory(err);
    cc_status status = cc_sim_create(cave, level, seed, 1, &solver->start, err);
    if (status != CC_OK) {
        free(solver);
        return status;
    }
    solver->level = level;
    solver->seed = seed;
    solver->line_shift = cave->settings.line_shift;
    solver->width = FIRST_WIDTH;
    solver->progress.required = cc_sim_scene(solver->start)->counters[CC_COUNTER_REQUIRED];
    *out = solver;
    return CC_OK;
}

void cc_solver_destroy(cc_solver *solver) {
    if (!solver)
        return;
    cc_beam_destroy(solver->beam);
    cc_polish_destroy(solver->polish);
    cc_sim_destroy(solver->start);
    cc_buffer_free(&solver->inputs);
    free(solver);
}

static cc_temper temper_of(int pass) {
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
    temper.wall_worth = 20 * (cc_dice_below(&dice, 2) - cc_dice_below(&dice, 2));
    temper.mill_weight = 1 + cc_dice_below(&dice, 3);
    temper.prepare_ticks = 16 << cc_dice_below(&dice, 5);
    temper.prepare_ticks += cc_dice_below(&dice, temper.prepare_ticks);
    return temper;
}

/* Each pass is wider than the last, so that easy caves are quick and hard ones get a broad search.
 */
static cc_beam *next_pass(cc_solver *solver) {
    int widest = cc_beam_max_width(cc_sim_scene(solver->start));
    int width = solver->width < widest ? solver->width : widest;
    solver->width = width + width / 6;
    cc_temper temper = temper_of(solver->passes++);
    return cc_beam_create(solver->start, solver->line_shift, width, &temper, solver->passes);
}

static cc_solver_state start_polishing(cc_solver *solver) {
    cc_beam_replay(solver->beam, &solver->inputs);
    if (solver->inputs.failed)
        return CC_SOLVER_NO_MEMORY;
    solver->length = (int)(solver->inputs.size / sizeof(cc_input));
    solver->progress.diamonds = solver->progress.required;
    solver->polish =
        cc_polish_create(solver->start, (cc_input *)solver->inputs.bytes, &solver->length);
    return solver->polish ? CC_SOLVER_POLISHING : CC_SOLVER_NO_MEMORY;
}

static cc_solver_state search(cc_solver *solver) {
    if (!solver->beam)
        solver->beam = next_pass(solver);
    if (!solver->beam)
        return CC_SOLVER_NO_MEMORY;
    cc_beam_state outcome = cc_beam_advance(solver->beam, &solver->progress.work);
    if (cc_beam_diamonds(solver->beam) > solver->progress.diamonds)
        solver->progress.diamonds = cc_beam_diamonds(solver->beam);
    if (outcome == CC_BEAM_RUNNING)
        return CC_SOLVER_SEARCHING;

    cc_solver_state state = outcome == CC_BEAM_WON    ? start_polishing(solver)
                            : outcome == CC_BEAM_LOST ? CC_SOLVER_SEARCHING
                                                      : CC_SOLVER_NO_MEMORY;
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
    cc_sim *sim = cc_sim_clone(solver->start);
    if (!sim)
        return cc_out_of_memory(err);
    const cc_scene *scene = cc_sim_scene(sim);
    cc_cave_replay replay = {
        .level = solver->level,
        .seed = solver->seed,
        .has_result = true,
        .checksum = cc_grid_checksum(scene->cells, scene->width * scene->height),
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
