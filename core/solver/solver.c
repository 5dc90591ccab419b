#include "core/solver/solver.h"

#include <stdlib.h>

#include "core/bot/dice.h"
#include "core/cave/grid.h"
#include "core/solver/beam.h"
#include "core/solver/frontier.h"
#include "core/solver/polish.h"

enum {
    KEPT_ATTEMPTS = 4,
    FIRST_WIDTH = 12,
    LEAST_WIDTH = 6,
    WORK_PER_WIDENING = 250000,
    WORK_PER_PLACE = 200,
    WIDENING = 8 /* a pass is wider than the last by one part in this many */
};

typedef struct {
    cc_buffer inputs;
    int value;
    cc_temper temper;
    bool is_beam;
} ranked_attempt;

struct cc_solver {
    cc_sim *start, *branch;
    int level;
    uint32_t seed;
    cc_cave_settings settings;
    cc_temper neutral;
    cc_survey survey; /* by its rules */
    cc_solver_progress progress;
    int passes, width;
    int64_t work_before_pass;
    cc_pass *pass;
    bool is_beam;
    int64_t beam_work, frontier_work; /* since the plain passes */
    cc_polish *polish;
    cc_buffer richest; /* the inputs of the plain pass that got the most diamonds */
    ranked_attempt attempts[KEPT_ATTEMPTS]; /* the best first */
    cc_buffer inputs;                       /* of the present pass */
    int length;                             /* of those, once they win */
};

cc_status cc_solver_create(const cc_cave *cave, int level, uint32_t seed, cc_solver **out,
                           cc_error *err) {
    *out = NULL;
    cc_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        return cc_out_of_memory(err);
    cc_status status = cc_sim_create(cave, level, seed, 1, &solver->start, err);
    if (status == CC_OK) {
        const cc_scene *scene = cc_sim_scene(solver->start);
        solver->neutral = cc_neutral_temper(&cave->settings, level, scene);
        solver->branch = cc_sim_clone(solver->start);
        if (!solver->branch || !cc_survey_init(&solver->survey, scene, &solver->neutral.rules))
            status = cc_out_of_memory(err);
    }
    if (status != CC_OK) {
        cc_solver_destroy(solver);
        return status;
    }
    solver->level = level;
    solver->seed = seed;
    solver->settings = cave->settings;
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
    if (solver->pass)
        solver->pass->destroy(solver->pass);
    cc_survey_free(&solver->survey);
    cc_polish_destroy(solver->polish);
    cc_sim_destroy(solver->start);
    cc_sim_destroy(solver->branch);
    for (int i = 0; i < KEPT_ATTEMPTS; i++)
        cc_buffer_free(&solver->attempts[i].inputs);
    cc_buffer_free(&solver->richest);
    cc_buffer_free(&solver->inputs);
    free(solver);
}

static bool is_plain(const cc_solver *solver) {
    return solver->progress.work < CC_SOLVER_PLAIN_WORK;
}

static int length_of(const cc_buffer *inputs) {
    return (int)(inputs->size / sizeof(cc_input));
}

/* Leaves the first `ticks` of `attempt` in `inputs`, and their outcome in `branch`. */
static void branch_from(cc_solver *solver, const cc_buffer *attempt, int ticks) {
    cc_tactic_repeat((const cc_input *)attempt->bytes, ticks, solver->start, solver->branch);
    cc_buffer_clear(&solver->inputs);
    if (ticks > 0)
        cc_buffer_append(&solver->inputs, attempt->bytes, ticks * sizeof(cc_input));
    solver->progress.work += ticks;
}

/* Some passes take up a good attempt part of the way through, and so spend their work on what went
 * wrong late. */
static void choose_branch(cc_solver *solver) {
    cc_dice dice = {~(uint64_t)solver->passes};
    const cc_buffer *attempt = &solver->richest;
    int ticks = 0;
    if (is_plain(solver)) {
        ticks = solver->passes % 3 == 2 ? cc_dice_below(&dice, length_of(attempt)) : 0;
    } else if (cc_dice_one_in(&dice, 2)) {
        int rank = cc_dice_one_in(&dice, 2) ? 0 : cc_dice_below(&dice, KEPT_ATTEMPTS);
        attempt = &solver->attempts[rank].inputs;
        ticks = cc_dice_one_in(&dice, 4) ? length_of(attempt) * 19 / 20
                                         : cc_dice_below(&dice, length_of(attempt));
    }
    branch_from(solver, attempt, ticks);
}

/* Each pass is wider than the last: easy caves are quick, and hard ones get a broad search. */
static void widen(cc_solver *solver) {
    /* Width was not what stopped a pass that ended almost at once, and it is not free to set up. */
    bool lasted = solver->progress.work - solver->work_before_pass > solver->width * WORK_PER_PLACE;
    if (lasted && is_plain(solver))
        solver->width += solver->width / WIDENING;
    if (!is_plain(solver))
        solver->width = LEAST_WIDTH + (int)(solver->progress.work / WORK_PER_WIDENING);
    int widest = cc_beam_max_width(cc_sim_scene(solver->start));
    if (solver->width > widest)
        solver->width = widest;
    solver->work_before_pass = solver->progress.work;
}

static cc_pass *next_pass(cc_solver *solver) {
    bool plain = is_plain(solver);
    widen(solver);
    choose_branch(solver);
    const cc_scene *scene = cc_sim_scene(solver->start);
    cc_dice dice = {cc_scramble(~(uint64_t)solver->passes)};
    const ranked_attempt *good = &solver->attempts[cc_dice_below(&dice, 2)];
    const cc_temper *model =
        good->inputs.size > 0 && !good->temper.is_plain && cc_dice_one_in(&dice, 2) ? &good->temper
                                                                                    : NULL;
    cc_pass_setup setup = {
        .start = solver->branch,
        .temper = plain ? cc_plain_temper(&solver->settings, scene, solver->passes)
                        : cc_drawn_temper(&solver->neutral, model, scene, solver->passes),
        .width = solver->width,
        .seed = solver->passes + 1,
    };
    solver->passes++;
    solver->is_beam = plain || solver->beam_work * 3 < solver->frontier_work * 2;
    return solver->is_beam ? cc_beam_create(&setup) : cc_frontier_create(&setup);
}

static cc_solver_state start_polishing(cc_solver *solver) {
    solver->length = length_of(&solver->inputs);
    solver->polish =
        cc_polish_create(solver->start, (cc_input *)solver->inputs.bytes, &solver->length);
    return solver->polish ? CC_SOLVER_POLISHING : CC_SOLVER_NO_MEMORY;
}

static void copy_inputs(cc_buffer *to, const cc_buffer *from) {
    cc_buffer_clear(to);
    if (from->size > 0)
        cc_buffer_append(to, from->bytes, from->size);
}

/* Keeps the inputs of the pass if they are among the best few. One that gets as far sooner
 * replaces the other. */
static void rank_attempt(cc_solver *solver) {
    const cc_scene *scene = cc_sim_scene(solver->branch);
    cc_tactic_repeat((const cc_input *)solver->inputs.bytes, length_of(&solver->inputs),
                     solver->start, solver->branch);
    cc_survey_take(&solver->survey, solver->branch, CC_NORTH);
    int value = cc_appraise(&solver->survey, scene, &solver->neutral).value - (int)scene->tick / 4;
    ranked_attempt *kept = &solver->attempts[KEPT_ATTEMPTS - 1];
    if (kept->inputs.size > 0 && kept->value >= value)
        return;
    kept->value = value;
    kept->temper = solver->pass->setup.temper;
    kept->is_beam = solver->is_beam;
    copy_inputs(&kept->inputs, &solver->inputs);
    for (; kept > solver->attempts && (kept[-1].inputs.size == 0 || kept[-1].value < value);
         kept--) {
        ranked_attempt worse = kept[-1];
        kept[-1] = *kept;
        *kept = worse;
    }
}

static cc_solver_state end_pass(cc_solver *solver, bool won) {
    const cc_pass *pass = solver->pass;
    cc_pass_replay(pass, &solver->inputs);
    if (solver->inputs.failed)
        return CC_SOLVER_NO_MEMORY;
    if (won)
        return start_polishing(solver);
    if (!pass->setup.temper.is_plain)
        *(solver->is_beam ? &solver->beam_work : &solver->frontier_work) +=
            solver->progress.work - solver->work_before_pass;
    else if (pass->diamonds == solver->progress.diamonds)
        copy_inputs(&solver->richest, &solver->inputs);
    rank_attempt(solver);
    return CC_SOLVER_SEARCHING;
}

static cc_solver_state search(cc_solver *solver) {
    if (!solver->pass)
        solver->pass = next_pass(solver);
    cc_pass *pass = solver->pass;
    if (!pass)
        return CC_SOLVER_NO_MEMORY;
    cc_pass_state outcome = pass->advance(pass, &solver->progress.work);
    /* Some caves settle their quota only when the player hatches. */
    solver->progress.required = cc_sim_scene(pass->trial)->counters[CC_COUNTER_REQUIRED];
    if (pass->diamonds > solver->progress.diamonds)
        solver->progress.diamonds = pass->diamonds;
    if (outcome == CC_PASS_RUNNING && pass->setup.temper.is_plain && !is_plain(solver))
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
