#include "core/solver/shortlist.h"

#include <stdlib.h>
#include <string.h>

enum { TALLIES_PER_CANDIDATE = 16, SAME_CELL_COST = 60, SAME_AREA_COST = 8, AREA_SIDE = 4 };

typedef struct {
    int32_t value, index;
} ranking;

struct cc_selector {
    int variety;
    ranking *rankings;
    cc_candidate *chosen;
    uint16_t *tallies; /* a hash table of how often each likeness was seen; collisions do no harm */
    uint32_t tally_count;
};

cc_selector *cc_selector_create(int capacity, int variety) {
    cc_selector *selector = calloc(1, sizeof *selector);
    if (!selector)
        return NULL;
    selector->variety = variety;
    selector->tally_count = capacity * TALLIES_PER_CANDIDATE;
    selector->rankings = calloc(capacity, sizeof *selector->rankings);
    selector->chosen = calloc(capacity, sizeof *selector->chosen);
    selector->tallies = calloc(selector->tally_count, sizeof *selector->tallies);
    if (selector->rankings && selector->chosen && selector->tallies)
        return selector;
    cc_selector_destroy(selector);
    return NULL;
}

void cc_selector_destroy(cc_selector *selector) {
    if (!selector)
        return;
    free(selector->rankings);
    free(selector->chosen);
    free(selector->tallies);
    free(selector);
}

/* A total order, so that every qsort gives the same result. */
static int best_first(const void *left, const void *right) {
    const ranking *a = left, *b = right;
    return a->value != b->value ? b->value - a->value : a->index - b->index;
}

/* How many times this likeness was met before. */
static int tally(cc_selector *selector, uint32_t group, uint32_t place) {
    return selector->tallies[cc_scramble((uint64_t)group << 32 | place) % selector->tally_count]++;
}

static int crowding(cc_selector *selector, const cc_candidate *candidate, int places) {
    enum { ANYWHERE = 1 << 16, AREA = 1 << 17 };
    uint32_t cell = candidate->y << 8 | candidate->x;
    uint32_t area = AREA | candidate->y / AREA_SIDE << 8 | candidate->x / AREA_SIDE;
    int twins = tally(selector, candidate->appraisal.stage, cell);
    int cost = twins * SAME_CELL_COST;
    cost += tally(selector, candidate->appraisal.phase, area) * SAME_AREA_COST;
    cost += tally(selector, candidate->appraisal.phase, ANYWHERE) * selector->variety / places;
    return cost;
}

void cc_shortlist_cut(cc_shortlist *list, int places, cc_selector *selector) {
    ranking *rankings = selector->rankings;
    for (int i = 0; i < list->count; i++)
        rankings[i] = (ranking){list->candidates[i].appraisal.value, i};
    qsort(rankings, list->count, sizeof *rankings, best_first);

    memset(selector->tallies, 0, selector->tally_count * sizeof *selector->tallies);
    for (int i = 0; i < list->count; i++)
        rankings[i].value -= crowding(selector, &list->candidates[rankings[i].index], places);
    qsort(rankings, list->count, sizeof *rankings, best_first);

    if (list->count > places)
        list->count = places;
    for (int i = 0; i < list->count; i++)
        selector->chosen[i] = list->candidates[rankings[i].index];
    memcpy(list->candidates, selector->chosen, list->count * sizeof *selector->chosen);
}
