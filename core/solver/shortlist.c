#include "core/solver/shortlist.h"

#include <stdlib.h>
#include <string.h>

enum { TALLIES_PER_CANDIDATE = 16, SAME_CELL_COST = 60, SAME_AREA_COST = 8, AREA_SIDE = 4 };

typedef struct {
    int32_t value, index;
} ranking;

struct cc_jury {
    int variety;
    ranking *rankings;
    cc_candidate *chosen;
    uint16_t *tallies; /* a hash table of how often each likeness was seen; collisions do no harm */
    uint32_t tally_count;
};

cc_jury *cc_jury_create(int capacity, int variety) {
    cc_jury *jury = calloc(1, sizeof *jury);
    if (!jury)
        return NULL;
    jury->variety = variety;
    jury->tally_count = capacity * TALLIES_PER_CANDIDATE;
    jury->rankings = calloc(capacity, sizeof *jury->rankings);
    jury->chosen = calloc(capacity, sizeof *jury->chosen);
    jury->tallies = calloc(jury->tally_count, sizeof *jury->tallies);
    if (jury->rankings && jury->chosen && jury->tallies)
        return jury;
    cc_jury_destroy(jury);
    return NULL;
}

void cc_jury_destroy(cc_jury *jury) {
    if (!jury)
        return;
    free(jury->rankings);
    free(jury->chosen);
    free(jury->tallies);
    free(jury);
}

/* A total order, so that every qsort gives the same result. */
static int best_first(const void *left, const void *right) {
    const ranking *a = left, *b = right;
    return a->value != b->value ? b->value - a->value : a->index - b->index;
}

/* How many times this likeness was met before. */
static int tally(cc_jury *jury, uint32_t group, uint32_t place) {
    return jury->tallies[cc_scramble((uint64_t)group << 32 | place) % jury->tally_count]++;
}

static int crowding(cc_jury *jury, const cc_candidate *candidate, int places) {
    enum { ANYWHERE = 1 << 16, AREA = 1 << 17 };
    uint32_t cell = candidate->y << 8 | candidate->x;
    uint32_t area = AREA | candidate->y / AREA_SIDE << 8 | candidate->x / AREA_SIDE;
    int twins = tally(jury, candidate->appraisal.stage, cell);
    int cost = twins * SAME_CELL_COST;
    cost += tally(jury, candidate->appraisal.phase, area) * SAME_AREA_COST;
    cost += tally(jury, candidate->appraisal.phase, ANYWHERE) * jury->variety / places;
    return cost;
}

void cc_shortlist_cut(cc_shortlist *list, int places, cc_jury *jury) {
    ranking *rankings = jury->rankings;
    for (int i = 0; i < list->count; i++)
        rankings[i] = (ranking){list->candidates[i].appraisal.value, i};
    qsort(rankings, list->count, sizeof *rankings, best_first);

    memset(jury->tallies, 0, jury->tally_count * sizeof *jury->tallies);
    for (int i = 0; i < list->count; i++)
        rankings[i].value -= crowding(jury, &list->candidates[rankings[i].index], places);
    qsort(rankings, list->count, sizeof *rankings, best_first);

    if (list->count > places)
        list->count = places;
    for (int i = 0; i < list->count; i++)
        jury->chosen[i] = list->candidates[rankings[i].index];
    memcpy(list->candidates, jury->chosen, list->count * sizeof *jury->chosen);
}
