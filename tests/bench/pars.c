/* The solver's pars beside the times of people's replays of the same caves.
 *
 *     bench_pars EFFORT FILE...
 *
 * It takes each cave and level that has a winning replay by a person. */
#include <stdio.h>
#include <stdlib.h>

#include "core/solver/par.h"
#include "server/caves/set_file.h"

enum { AMPLE_EFFORT = 1000, PERCENT = 100 };

static void compare(const cc_cave *cave, int level, int effort, cc_buffer *percents) {
    cc_par persons, solvers;
    cc_par_order order = {.cave = cave, .level = level, .effort = AMPLE_EFFORT};
    if (cc_par_from_replays(&order, &persons, NULL) || !persons.time_ms || persons.by_solver)
        return;
    order.effort = effort;
    if (cc_par_from_search(&order, &solvers, NULL) || !solvers.time_ms)
        return;
    int percent = PERCENT * solvers.time_ms / persons.time_ms;
    cc_buffer_append(percents, &percent, sizeof percent);
    printf("%4d%% par %6d ms, person %6d ms  %s, level %d\n", percent, solvers.time_ms,
           persons.time_ms, cave->name, level);
}

static int ascending(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

int main(int argc, char **argv) {
    cc_buffer found = {0};
    for (int i = 2; i < argc; i++) {
        cc_cave_set *set;
        if (file_load_cave_set(argv[i], NULL, &set, NULL))
            continue;
        for (int n = 0; n < set->cave_count; n++)
            for (int level = 1; level <= CC_LEVELS; level++)
                compare(&set->caves[n], level, (int)strtol(argv[1], NULL, 10), &found);
        cc_cave_set_destroy(set);
    }
    int *percents = (int *)found.bytes, count = (int)(found.size / sizeof *percents);
    if (count == 0) {
        fprintf(stderr, "usage: bench_pars EFFORT FILE..., of files with people's replays\n");
        return 1;
    }
    qsort(percents, count, sizeof *percents, ascending);
    printf("%d pars, as a share of the person's time: quartiles %d%%, %d%% and %d%%\n", count,
           percents[count / 4], percents[count / 2], percents[count * 3 / 4]);
    cc_buffer_free(&found);
    return 0;
}
