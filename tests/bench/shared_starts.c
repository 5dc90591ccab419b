/* Shares every playable cave of the given files among eight idle players, and counts how the
 * starts turn out. Exits 1 if a cave with an entrance cannot be shared, or if added starts are
 * deadlier than the ones that the caves' authors chose. */
#include <stdio.h>

#include "core/rules/sim.h"
#include "server/caves/set_file.h"

enum { TICKS_TO_REACT = 10, MOST_TICKS = 400 };

typedef struct {
    long starts, deaths;
} record;

typedef struct {
    long caves, without_entrance, refused, cramped;
    record own, added;
} survey;

static bool all_on_grid(const cc_scene *scene) {
    int inboxes = 0;
    for (int cell = 0; cell < scene->width * scene->height; cell++)
        inboxes += scene->cells[cell] == CC_INBOX;
    return inboxes == CC_MAX_PLAYERS;
}

/* Sets a bit for each player who dies before they have had time to react. */
static unsigned early_deaths(cc_sim *sim) {
    const cc_input idle[CC_MAX_PLAYERS] = {0};
    unsigned dead = 0;
    for (int tick = 0, awake = 0; tick < MOST_TICKS && awake < TICKS_TO_REACT; tick++) {
        const cc_delta *delta = cc_sim_step(sim, idle);
        awake += cc_sim_state(sim) != CC_CAVE_WAITING;
        for (int i = 0; i < delta->event_count; i++) {
            const cc_event *event = &delta->events[i];
            if (event->kind == CC_EVENT_DEATH && event->value != CC_DEATH_TIMEOUT)
                dead |= 1u << event->player;
        }
    }
    return dead;
}

static void try_cave(const cc_cave *cave, survey *all) {
    cc_sim *sim;
    cc_status status = cc_sim_create(cave, 1, 0, CC_MAX_PLAYERS, &sim, NULL);
    all->caves++;
    all->without_entrance += status == CC_UNSUPPORTED;
    all->refused += status && status != CC_UNSUPPORTED;
    if (status)
        return;
    all->cramped += !all_on_grid(cc_sim_scene(sim));
    unsigned dead = early_deaths(sim);
    /* With seed 0, player 0 has the cave's own start. */
    for (int player = 0; player < CC_MAX_PLAYERS; player++) {
        record *kind = player == 0 ? &all->own : &all->added;
        kind->starts++;
        kind->deaths += dead >> player & 1;
    }
    cc_sim_destroy(sim);
}

static double percent(record kind) {
    return 100.0 * kind.deaths / kind.starts;
}

int main(int argc, char **argv) {
    survey all = {0};
    for (int i = 1; i < argc; i++) {
        cc_cave_set *set;
        cc_error err;
        if (file_load_cave_set(argv[i], NULL, &set, &err)) {
            fprintf(stderr, "%s\n", err.message);
            return 1;
        }
        for (int number = 0; number < set->cave_count; number++)
            if (set->caves[number].playable)
                try_cave(&set->caves[number], &all);
        cc_cave_set_destroy(set);
    }
    if (all.own.starts == 0) {
        fprintf(stderr, "usage: bench_shared_starts FILE...\n");
        return 1;
    }
    printf("%ld caves: %ld without an entrance, %ld refused otherwise, %ld too cramped for eight "
           "at once\n",
           all.caves, all.without_entrance, all.refused, all.cramped);
    printf("dead within %d ticks of hatching: %.2f%% of first starts, %.2f%% of the others\n",
           TICKS_TO_REACT, percent(all.own), percent(all.added));
    return all.refused > 0 || percent(all.added) > percent(all.own);
}
