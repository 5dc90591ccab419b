#include "core/bot/dice.h"
#include "core/tournament/matching.h"
#include "tests/support/test.h"

enum { LARGEST = 14 };

/* By trying every subset. */
static int64_t cheapest_total(const cc_matching_costs *graph) {
    static int64_t totals[1 << LARGEST];
    int everyone = (1 << graph->count) - 1;
    for (int set = 1; set <= everyone; set++) {
        int first = __builtin_ctz((unsigned)set);
        totals[set] = INT64_MAX / 2;
        for (int other = first + 1; other < graph->count; other++) {
            if (!(set >> other & 1))
                continue;
            int64_t total = graph->costs[first][other] + totals[set ^ 1 << first ^ 1 << other];
            totals[set] = total < totals[set] ? total : totals[set];
        }
    }
    return totals[everyone];
}

/* Cheap edges within small groups make blossoms, and blossoms of blossoms. */
static void draw_graph(cc_matching_costs *graph, cc_dice *dice) {
    graph->count = 2 + 2 * cc_dice_below(dice, LARGEST / 2);
    int range = 2 << cc_dice_below(dice, 10), group = 1 + cc_dice_below(dice, 5);
    for (int one = 0; one < graph->count; one++)
        for (int other = 0; other < one; other++)
            graph->costs[one][other] = graph->costs[other][one] =
                cc_dice_below(dice, range) + (one / group - other / group) * range / 2;
}

static void it_is_as_cheap_as_trying_every_way(void **state) {
    static cc_matching_costs graph;
    cc_dice dice = {1};
    (void)state;
    for (int trial = 0; trial < 5000; trial++) {
        int partners[CC_MATCHING_LIMIT];
        draw_graph(&graph, &dice);
        assert_int_equal(cc_match_cheapest(&graph, partners), cheapest_total(&graph));
        for (int vertex = 0; vertex < graph.count; vertex++)
            assert_true(partners[vertex] != vertex && partners[partners[vertex]] == vertex);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_as_cheap_as_trying_every_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
