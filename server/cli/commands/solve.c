/* `cavecast solve`: gives the solver a clock, and writes the set with what it found. */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "core/cave/limits.h"
#include "core/cave/write.h"
#include "core/solver/solver.h"
#include "server/base/files.h"
#include "server/base/scheduler.h"
#include "server/caves/set_file.h"
#include "server/cli/cli.h"

enum { DEFAULT_SECONDS = 30, REPORT_SECONDS = 5, SLICE_TICKS = 500 };

typedef struct {
    int first_cave, last_cave, first_level, last_level;
    uint32_t seed;
    double seconds;
    bool replace;
    int tried, solved;
    cc_buffer unsolved; /* a list, for the summary */
} job;

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    interrupted = number;
}

static double now_seconds(void) {
    return (double)monotonic_ms() / 1e3;
}

static cc_solver_progress search(cc_solver *solver, const char *label, double limit_seconds) {
    double started = now_seconds();
    for (int report_at = REPORT_SECONDS;;) {
        cc_solver_progress progress = cc_solver_run(solver, SLICE_TICKS);
        double elapsed = now_seconds() - started;
        if (progress.state >= CC_SOLVER_SOLVED || elapsed >= limit_seconds || interrupted)
            return progress;
        if (elapsed < report_at)
            continue;
        fprintf(stderr, "%s: %d s, %" PRId64 " ticks searched, %d of %d diamonds\n", label,
                report_at, progress.work, progress.diamonds, progress.required);
        report_at += REPORT_SECONDS;
    }
}

static const char *why_unsolved(cc_solver_progress progress) {
    if (progress.state == CC_SOLVER_NO_MEMORY)
        return "out of memory";
    return interrupted ? "interrupted" : "out of time";
}

static cc_status solve(const job *work, cc_cave *cave, int level, const char *label,
                       cc_error *err) {
    cc_solver *solver;
    cc_status status = cc_solver_create(cave, level, work->seed, &solver, err);
    if (status != CC_OK)
        return status;
    clock_t started = clock();
    cc_solver_progress progress = search(solver, label, work->seconds);
    double cpu_seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    int length;
    if (cc_solver_replay(solver, &length))
        status = cc_solver_record(solver, cave, err);
    else
        status = cc_fail(err, CC_NOT_FOUND, "%s with %d of %d diamonds at best (%.1f CPU s)",
                         why_unsolved(progress), progress.diamonds, progress.required, cpu_seconds);
    if (status == CC_OK)
        fprintf(stderr, "%s: solved in %d ticks, score %d (%" PRId64 " searched, %.1f CPU s)\n",
                label, length, cave->replays[cave->replay_count - 1].score, progress.work,
                cpu_seconds);
    cc_solver_destroy(solver);
    return status;
}

static void solve_cave(job *work, cc_cave *cave, int number) {
    if (work->replace && !interrupted)
        cc_cave_clear_replays(cave);
    for (int level = work->first_level; level <= work->last_level; level++) {
        char label[CC_MAX_NAME_BYTES + 64];
        snprintf(label, sizeof label, "cave %d (%s) level %d", number, cave->name, level);
        cc_error err = {"interrupted"};
        work->tried++;
        if (!interrupted && solve(work, cave, level, label, &err) == CC_OK) {
            work->solved++;
            continue;
        }
        fprintf(stderr, "%s: not solved: %s\n", label, err.message);
        cc_buffer_printf(&work->unsolved, "\n  %s", label);
    }
}

/* To standard output if `path` is NULL. */
static cc_status write_set(const cc_cave_set *set, const char *path, cc_error *err) {
    cc_buffer text = {0};
    cc_status status = cc_cave_set_write(set, true, &text, err);
    if (status == CC_OK && path)
        status = file_write(path, cc_buffer_span(&text), err);
    else if (status == CC_OK && (!fwrite(text.bytes, text.size, 1, stdout) || fflush(stdout)))
        status = cc_fail(err, CC_IO, "cannot write to standard output");
    cc_buffer_free(&text);
    return status;
}

static int solve_set(const cli_args *args, cc_cave_set *set) {
    job work = {
        .first_cave = (int)cli_number(args, "cave", 1),
        .last_cave = (int)cli_number(args, "cave", set->cave_count),
        .first_level = (int)cli_number(args, "level", 1),
        .last_level = (int)cli_number(args, "level", cli_has(args, "all-levels") ? CC_LEVELS : 1),
        .seed = (uint32_t)cli_number(args, "seed", 0),
        .seconds = (double)cli_number(args, "time-limit", DEFAULT_SECONDS),
        .replace = cli_has(args, "replace"),
    };
    if (cli_has(args, "level") && cli_has(args, "all-levels"))
        return cli_fail("give --level or --all-levels, not both");
    if (work.last_cave > set->cave_count)
        return cli_fail("there is no cave %d: the set has %d", work.last_cave, set->cave_count);
    /* Written before the search too, so that a bad path does not waste it. */
    const char *out = cli_text(args, "out", NULL);
    cc_error err;
    if (out && write_set(set, out, &err) != CC_OK)
        return cli_fail("%s", err.message);

    signal(SIGINT, on_interrupt);
    for (int number = work.first_cave; number <= work.last_cave; number++)
        solve_cave(&work, &set->caves[number - 1], number);
    fprintf(stderr, "solved %d of %d%s%s\n", work.solved, work.tried,
            work.solved < work.tried ? "; not solved:" : "", cc_buffer_text(&work.unsolved));
    cc_buffer_free(&work.unsolved);
    if (write_set(set, out, &err) != CC_OK)
        return cli_fail("%s", err.message);
    return work.solved == work.tried ? CLI_OK : CLI_FAILED;
}

static int run(const cli_args *args) {
    const char *path = cli_operand(args, 0);
    cc_warnings warnings = file_warning_printer(path);
    cc_cave_set *set;
    cc_error err;
    if (file_load_cave_set(path, &warnings, &set, &err) != CC_OK)
        return cli_fail("%s", err.message);
    int result = solve_set(args, set);
    cc_cave_set_destroy(set);
    return result;
}

static const cli_flag FLAGS[] = {
    {"cave", "N", "only this cave, counting from 1", 1, CC_MAX_CAVES, false},
    {"level", "L", "the difficulty (default 1)", 1, CC_LEVELS, false},
    {.name = "all-levels", .help = "each of the five difficulties"},
    {"seed", "S", "the cave's random seed (default 0)", 0, UINT32_MAX, false},
    {"time-limit", "SECONDS", "for each cave and level (default 30)", 1, 86400, false},
    {.name = "replace", .help = "drop the replays that these caves already have"},
    {.name = "out", .value = "FILE", .help = "where to write the set (default standard output)"},
    {0},
};

const cli_command solve_command = {
    .name = "solve",
    .summary = "Find winning replays and add them to a cave set",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = FLAGS,
    .run = run,
};
