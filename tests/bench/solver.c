/* The share of a random sample of caves that the solver wins, given so many seconds of CPU each.
 *
 *     bench_solver classic|later SECONDS PLACES FILE... [--unlike FILE...]
 *
 * The distinct playable caves of that kind are put in the order of their keys, which are hashes, so
 * any stretch of them is a random sample and two stretches share no cave. PLACES picks from that
 * order, as in "0-199" or "3,17,40-49". Each is played at level 1 with any seed, as the archive's
 * are, and without its replays. A win counts only once it has been played again on a new
 * simulation.
 *
 * Fans copy caves from set to set. --unlike leaves out any that starts nearly the same as a cave of
 * the files after it, such as those that the solver was tuned on. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/solver/solver.h"
#include "server/caves/cave_ref.h"
#include "server/caves/set_file.h"

enum { WORK_PER_SLICE = 5000, FIRST_FILE = 4 };

typedef struct {
    char key[CAVE_KEY_SIZE];
    const char *path;
    int number;
    cc_cave cave;
    cc_sim *start;
} entry;

typedef struct {
    int tried, won;
    double seconds;
} totals;

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void free_entry(entry *self) {
    cc_cave_free(&self->cave);
    cc_sim_destroy(self->start);
}

static void add_file(const char *path, bool classic, cc_buffer *entries) {
    cc_cave_set *set;
    if (file_load_cave_set(path, NULL, &set, NULL))
        return;
    for (int i = 0; i < set->cave_count; i++) {
        entry found = {.path = path, .number = i + 1};
        if (!set->caves[i].playable || set->caves[i].classic != classic ||
            cc_cave_copy(&found.cave, &set->caves[i], false, NULL))
            continue;
        cave_key(&found.cave, found.key);
        if (cc_sim_create(&found.cave, 1, 0, 1, &found.start, NULL))
            entries->failed = true;
        cc_buffer_append(entries, &found, sizeof found);
    }
    cc_cave_set_destroy(set);
}

static int by_key(const void *left, const void *right) {
    return strcmp(((const entry *)left)->key, ((const entry *)right)->key);
}

static int sort_distinct(entry *entries, int count) {
    qsort(entries, count, sizeof *entries, by_key);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept > 0 && by_key(&entries[kept - 1], &entries[i]) == 0)
            free_entry(&entries[i]);
        else
            entries[kept++] = entries[i];
    }
    return kept;
}

static bool start_alike(const cc_sim *one, const cc_sim *other) {
    enum { CELLS_PER_DIFFERENCE = 50 };
    const cc_scene *a = cc_sim_scene(one), *b = cc_sim_scene(other);
    if (a->width != b->width || a->height != b->height)
        return false;
    int size = a->width * a->height, differences = 0;
    for (int cell = 0; cell < size; cell++)
        differences += a->cells[cell] != b->cells[cell];
    return differences * CELLS_PER_DIFFERENCE <= size;
}

/* Leaves out those of `entries` that start like `known`. Returns how many are left. */
static int drop_alike(entry *entries, int count, const entry *known) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (start_alike(entries[i].start, known->start))
            free_entry(&entries[i]);
        else
            entries[kept++] = entries[i];
    }
    return kept;
}

/* The same for all the caves of a file. */
static int drop_alike_in(entry *entries, int count, const char *path, bool classic) {
    cc_buffer found = {0};
    add_file(path, classic, &found);
    entry *known = (entry *)found.bytes;
    for (size_t i = 0; i < found.size / sizeof *known; i++) {
        count = drop_alike(entries, count, &known[i]);
        free_entry(&known[i]);
    }
    cc_buffer_free(&found);
    return count;
}

static bool wins(const cc_cave *cave, uint32_t seed, const cc_input *inputs, int length) {
    cc_sim *sim;
    if (cc_sim_create(cave, 1, seed, 1, &sim, NULL))
        return false;
    for (int tick = 0; tick < length; tick++)
        cc_sim_step(sim, &inputs[tick]);
    bool won = cc_sim_state(sim) == CC_CAVE_EXITED;
    cc_sim_destroy(sim);
    return won;
}

static void measure(const entry *chosen, int place, double limit, totals *all) {
    double began = cpu_seconds();
    cc_solver *solver;
    cc_solver_progress progress = {0};
    int length = 0;
    bool won = false;
    if (!cc_solver_create(&chosen->cave, 1, CC_ANY_SEED, &solver, NULL)) {
        while (progress.state == CC_SOLVER_SEARCHING && cpu_seconds() - began < limit)
            progress = cc_solver_run(solver, WORK_PER_SLICE);
        const cc_input *inputs = cc_solver_replay(solver, &length);
        won = inputs && wins(&chosen->cave, progress.seed, inputs, length);
        cc_solver_destroy(solver);
    }
    double seconds = cpu_seconds() - began;
    printf("%4d %-4s %5.2f s %9lld ticks %3d/%-3d diamonds %5d moves seed %-3u  %s %d\n", place,
           won ? "won" : "lost", seconds, (long long)progress.work, progress.diamonds,
           progress.required, length, progress.seed, chosen->path, chosen->number);
    fflush(stdout);
    *all = (totals){all->tried + 1, all->won + won, all->seconds + seconds};
}

static totals measure_places(const entry *entries, int count, char *places, double limit) {
    totals all = {0};
    for (char *range = strtok(places, ","); range; range = strtok(NULL, ",")) {
        long first = strtol(range, &range, 10);
        long last = *range == '-' ? strtol(range + 1, NULL, 10) : first;
        for (long place = first; place >= 0 && place <= last && place < count; place++)
            measure(&entries[place], (int)place, limit, &all);
    }
    return all;
}

int main(int argc, char **argv) {
    cc_buffer found = {0};
    bool classic = argc > 1 && strcmp(argv[1], "classic") == 0;
    int next = FIRST_FILE;
    for (; next < argc && strcmp(argv[next], "--unlike") != 0; next++)
        add_file(argv[next], classic, &found);
    if (found.size == 0 || found.failed) {
        fprintf(stderr,
                "usage: bench_solver classic|later SECONDS PLACES FILE... [--unlike FILE...]\n");
        return 1;
    }
    entry *entries = (entry *)found.bytes;
    int count = sort_distinct(entries, (int)(found.size / sizeof *entries));
    while (++next < argc)
        count = drop_alike_in(entries, count, argv[next], classic);
    totals all = measure_places(entries, count, argv[3], strtod(argv[2], NULL));
    printf("won %d of %d, drawn from %d distinct caves, in %.0f s of CPU\n", all.won, all.tried,
           count, all.seconds);
    for (int i = 0; i < count; i++)
        free_entry(&entries[i]);
    cc_buffer_free(&found);
    return 0;
}
