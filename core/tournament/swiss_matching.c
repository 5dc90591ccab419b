/* A Swiss round as the cheapest matching. Vertices are places in the field, and in an odd field one
 * more stands for the bye.
 *
 * Stored logs are paired again whenever they are read, so any change that could pick another
 * pairing, here or in matching.c or swiss_plan.c, needs a new CC_BRACKET_RULES. */
#include <assert.h>
#include <string.h>

#include "core/tournament/matching.h"
#include "core/tournament/swiss.h"

/* Each outweighs all that a round can add up of those after it. */
static const int64_t PER_REMATCH = INT64_C(1) << 53, PER_ROUND_LAST_MET = INT64_C(1) << 45,
                     PER_PLACE_BELOW_BYE = INT64_C(1) << 38, PER_POINT_SQUARED = INT64_C(1) << 22;

typedef struct {
    const cc_swiss_field *field;
    cc_matching_costs graph;
    int members[CC_MATCHING_LIMIT]; /* each vertex's rank by seed, which stays from round to round
                                     */
    int partners[CC_MATCHING_LIMIT];
} draw;

static int64_t squared(int64_t number) {
    return number * number;
}

/* If nobody had met: the top half of each group on equal points meets its bottom half, and one left
 * over meets the best of the next group. */
static void find_ideal_partners(const cc_swiss_field *field, int *ideal) {
    int paired = field->count - field->count % 2;
    for (int first = 0, end = 0; first < paired; first = end) {
        while (end < paired && field->rows[end].points == field->rows[first].points)
            end++;
        int half = (end - first) / 2;
        for (int place = first; place < first + half; place++) {
            ideal[place] = place + half;
            ideal[place + half] = place;
        }
        if ((end - first) % 2) {
            ideal[end - 1] = end;
            ideal[end] = end - 1;
            end++;
        }
    }
    if (paired < field->count)
        ideal[paired] = paired;
}

/* `high` is placed above `low`. */
static int64_t cost_of(const cc_swiss_field *field, const int *ideal, int high, int low) {
    const cc_placing *one = &field->rows[high];
    if (low == field->count)
        return field->byes[one->player] * PER_REMATCH + (low - 1 - high) * PER_PLACE_BELOW_BYE;
    const cc_placing *other = &field->rows[low];
    int met_in = field->met_in[one->player][other->player];
    return (met_in ? PER_REMATCH + met_in * PER_ROUND_LAST_MET : 0) +
           squared(one->points - other->points) * PER_POINT_SQUARED + squared(low - ideal[high]) +
           squared(high - ideal[low]);
}

static void set_cost(draw *self, int one, int other, int64_t cost) {
    self->graph.costs[one][other] = self->graph.costs[other][one] = cost;
}

static void set_costs(draw *self) {
    int ideal[CC_MAX_DUELLISTS] = {0};
    find_ideal_partners(self->field, ideal);
    for (int low = 0; low < self->graph.count; low++)
        for (int high = 0; high < low; high++)
            set_cost(self, high, low, cost_of(self->field, ideal, high, low));
}

static void number_members(draw *self) {
    const cc_swiss_field *field = self->field;
    for (int vertex = 0; vertex < self->graph.count; vertex++)
        for (int other = 0; other < field->count; other++)
            self->members[vertex] +=
                vertex == field->count || field->rows[other].player < field->rows[vertex].player;
}

/* As they will be after a round of `partners`, or as they are if that is NULL. */
static cc_unmet_pairs unmet_pairs(const draw *self, const int *partners) {
    cc_unmet_pairs pairs = {.count = self->graph.count};
    for (int one = 0; one < pairs.count; one++)
        for (int other = 0; other < pairs.count; other++)
            if (one != other && self->graph.costs[one][other] < PER_REMATCH &&
                !(partners && partners[one] == other))
                pairs.unmet[self->members[one]] |= UINT32_C(1) << self->members[other];
    return pairs;
}

static bool leaves_rounds(const draw *self, const int *partners, int rounds) {
    cc_unmet_pairs pairs = unmet_pairs(self, partners);
    int unused[CC_ROUND_PLAN_LIMIT];
    return cc_plan_rounds(&pairs, rounds, unused);
}

/* Tries the cheapest round without each of the present pairs in turn, and keeps the cheapest of
 * those that leave `rounds` more. False if none does. */
static bool split_a_pair(draw *self, int rounds) {
    int present[CC_MATCHING_LIMIT], tried[CC_MATCHING_LIMIT];
    memcpy(present, self->partners, sizeof present);
    int64_t cheapest = PER_REMATCH;
    for (int one = 0; one < self->graph.count; one++) {
        if (present[one] < one)
            continue;
        int64_t own_cost = self->graph.costs[one][present[one]];
        set_cost(self, one, present[one], PER_REMATCH);
        int64_t total = cc_match_cheapest(&self->graph, tried);
        set_cost(self, one, present[one], own_cost);
        if (total < cheapest && leaves_rounds(self, tried, rounds)) {
            cheapest = total;
            memcpy(self->partners, tried, sizeof tried);
        }
    }
    return cheapest < PER_REMATCH;
}

/* Changes the round if it would force a rematch sooner than need be. */
static void look_ahead(draw *self) {
    number_members(self);
    cc_unmet_pairs pairs = unmet_pairs(self, NULL);
    int planned[CC_ROUND_PLAN_LIMIT] = {0}, rounds = self->field->rounds_left;
    while (rounds > 1 && !cc_plan_rounds(&pairs, rounds, planned))
        rounds--;
    if (rounds == 1 || leaves_rounds(self, self->partners, rounds - 1) ||
        split_a_pair(self, rounds - 1))
        return;
    for (int one = 0; one < pairs.count; one++)
        for (int other = 0; other < pairs.count; other++)
            if (planned[self->members[one]] == self->members[other])
                self->partners[one] = other;
}

void cc_swiss_pair_by_matching(const cc_swiss_field *field, int tables[][2]) {
    draw self = {.field = field, .graph.count = field->count + field->count % 2};
    set_costs(&self);
    cc_match_cheapest(&self.graph, self.partners);
    /* While everyone has yet to meet half the field there is a round with no rematch (Dirac). */
    static_assert(2 * CC_MAX_SWISS_ROUNDS <= CC_ROUND_PLAN_LIMIT, "larger fields need no plan");
    if (self.graph.count < 2 * CC_MAX_SWISS_ROUNDS)
        look_ahead(&self);
    for (int place = 0, table = 0; place < field->count; place++) {
        int partner = self.partners[place];
        if (partner < place)
            continue;
        bool is_bye = partner == field->count;
        int *players = tables[is_bye ? field->count / 2 : table++];
        players[0] = field->rows[place].player;
        players[1] = is_bye ? CC_NOBODY : field->rows[partner].player;
    }
}
