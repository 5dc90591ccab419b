/* Ticks per CPU second over the playable caves of one file, at level 1.
 *
 * Each cave gets the same number of ticks. A wandering player runs a few cells at a time, and the
 * cave starts over a second after each death, so no time is spent on a cave that has gone still. */
#include <stdio.h>
#include <time.h>

#include "core/cave/random.h"
#include "core/rules/sim.h"
#include "server/caves/set_file.h"

enum { TICKS_PER_CAVE = 200000, LONGEST_RUN = 8, RESTART_AFTER_MS = 1000 };

typedef struct {
    double ticks, seconds, changes;
} totals;

static totals wander(cc_sim *sim, const cc_sim *start) {
    static const cc_direction WAYS[] = {CC_UP, CC_RIGHT, CC_DOWN, CC_LEFT};
    cc_twister random;
    cc_twister_seed(&random, 1);
    cc_input input = {0};
    long changes = 0;
    clock_t began = clock();
    for (int tick = 0, run = 0; tick < TICKS_PER_CAVE; tick++, run--) {
        if (run == 0) {
            run = 1 + cc_twister_below(&random, LONGEST_RUN);
            input.direction = WAYS[cc_twister_below(&random, CC_COUNT_OF(WAYS))];
        }
        if (cc_sim_over(sim) || cc_sim_lost_ms(sim) >= RESTART_AFTER_MS)
            cc_sim_copy(sim, start);
        changes += cc_sim_step(sim, &input)->change_count;
    }
    return (totals){TICKS_PER_CAVE, (double)(clock() - began) / CLOCKS_PER_SEC, changes};
}

static void print_row(const char *name, totals row) {
    printf("%-32.32s %10.0f ticks/s %6.1f changes/tick\n", name, row.ticks / row.seconds,
           row.changes / row.ticks);
}

static void measure(const cc_cave *cave, totals *all) {
    cc_sim *start, *sim = NULL;
    if (!cc_sim_create(cave, 1, 0, 1, &start, NULL))
        sim = cc_sim_clone(start);
    if (sim) {
        totals row = wander(sim, start);
        print_row(cave->name, row);
        *all = (totals){all->ticks + row.ticks, all->seconds + row.seconds,
                        all->changes + row.changes};
    }
    cc_sim_destroy(sim);
    cc_sim_destroy(start);
}

int main(int argc, char **argv) {
    cc_cave_set *set;
    cc_error err = {"usage: bench_engine FILE"};
    if (argc != 2 || file_load_cave_set(argv[1], NULL, &set, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    totals all = {0};
    for (int i = 0; i < set->cave_count; i++)
        measure(&set->caves[i], &all);
    cc_cave_set_destroy(set);
    if (all.ticks == 0) {
        fprintf(stderr, "%s has no playable cave\n", argv[1]);
        return 1;
    }
    print_row("all", all);
    return 0;
}
