#include "core/tournament/season.h"

#include "core/bot/dice.h"
#include "core/tournament/bracket.h"
#include "tests/support/test.h"

enum { PLAYERS = 40, EVENTS = 12, MOST = PLAYERS * EVENTS, SEASONS = 300 };

typedef struct {
    cc_season_result results[MOST];
    cc_season_row rows[PLAYERS];
    int count, best, row_count;
} season;

/* Players stay away, and ranks are shared, as they are in elimination. */
static void draw_season(season *self, cc_dice *dice) {
    int players = 1 + cc_dice_below(dice, PLAYERS), events = 1 + cc_dice_below(dice, EVENTS);
    self->best = cc_dice_below(dice, EVENTS + 1);
    self->count = 0;
    for (int event = 1; event <= events; event++)
        for (int player = 0; player < players; player++)
            if (cc_dice_below(dice, 4))
                self->results[self->count++] =
                    (cc_season_result){player, event, 1 + cc_dice_below(dice, players), false};
}

static void rank(season *self) {
    self->row_count = cc_season_table(self->results, self->count, self->best, self->rows);
}

static const cc_season_row *row_of(const season *self, int player) {
    for (int i = 0; i < self->row_count; i++)
        if (self->rows[i].player == player)
            return &self->rows[i];
    fail_msg("player %d has no row", player);
    return self->rows;
}

/* By trying every choice of events. */
static int most_points(const season *self, int player) {
    int by_event[EVENTS] = {0}, most = 0;
    for (int i = 0; i < self->count; i++)
        if (self->results[i].player == player)
            by_event[self->results[i].event - 1] = cc_season_points(self->results[i].rank);
    for (unsigned chosen = 0; chosen < 1U << EVENTS; chosen++) {
        if (self->best && __builtin_popcount(chosen) != self->best)
            continue;
        int sum = 0;
        for (int event = 0; event < EVENTS; event++)
            sum += chosen >> event & 1 ? by_event[event] : 0;
        most = sum > most ? sum : most;
    }
    return most;
}

static void every_rank_scores_and_a_better_one_never_scores_less(void **state) {
    (void)state;
    assert_int_equal(cc_season_points(1), 100);
    assert_int_equal(cc_season_points(16), 18);
    for (int place = 2; place <= CC_MAX_ENTRANTS; place++)
        assert_in_range(cc_season_points(place), 1, cc_season_points(place - 1));
}

static void the_best_results_count_and_the_table_is_in_order(void **state) {
    (void)state;
    cc_dice dice = {1};
    for (int round = 0; round < SEASONS; round++) {
        season one;
        draw_season(&one, &dice);
        rank(&one);
        int played = 0;
        for (const cc_season_row *row = one.rows; row < one.rows + one.row_count; row++) {
            int counted = 0;
            for (int i = 0; i < row->played; i++)
                counted += row->results[i].counted ? cc_season_points(row->results[i].rank) : 0;
            assert_int_equal(row->points, counted);
            played += row->played;
            assert_true(row == one.rows || row->points <= row[-1].points);
            assert_true(row->rank == row - one.rows + 1 ||
                        (row->rank == row[-1].rank && row->points == row[-1].points));
        }
        assert_int_equal(played, one.count);
        if (one.count)
            assert_int_equal(row_of(&one, one.results[0].player)->points,
                             most_points(&one, one.results[0].player));
    }
}

static void a_correction_in_a_players_favour_never_costs_them_a_place(void **state) {
    (void)state;
    cc_dice dice = {2};
    for (int round = 0; round < SEASONS; round++) {
        season before;
        draw_season(&before, &dice);
        if (!before.count)
            continue;
        season after = before;
        cc_season_result *mended = &after.results[cc_dice_below(&dice, after.count)];
        mended->rank = 1 + cc_dice_below(&dice, mended->rank);
        int player = mended->player;
        rank(&before);
        rank(&after);
        assert_in_range(row_of(&after, player)->rank, 1, row_of(&before, player)->rank);
    }
}

static void the_order_in_which_results_come_does_not_matter(void **state) {
    (void)state;
    cc_dice dice = {3};
    for (int round = 0; round < SEASONS; round++) {
        season one;
        draw_season(&one, &dice);
        season other = one;
        for (int i = 0; i < one.count; i++)
            other.results[i] = one.results[one.count - 1 - i];
        rank(&one);
        rank(&other);
        for (int i = 0; i < one.row_count; i++) {
            assert_int_equal(one.rows[i].player, other.rows[i].player);
            assert_int_equal(one.rows[i].rank, other.rows[i].rank);
        }
    }
}

static void level_points_go_to_the_better_best_result_or_are_shared(void **state) {
    (void)state;
    season one = {
        .results = {{0, 1, 5, false}, {0, 2, 5, false}, {1, 1, 1, false}, {2, 2, 1, false}},
        .count = 4};
    rank(&one);
    assert_int_equal(row_of(&one, 0)->points, 100);
    assert_int_equal(row_of(&one, 0)->rank, 3);
    assert_int_equal(row_of(&one, 1)->rank, 1);
    assert_int_equal(row_of(&one, 2)->rank, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rank_scores_and_a_better_one_never_scores_less),
        cmocka_unit_test(the_best_results_count_and_the_table_is_in_order),
        cmocka_unit_test(a_correction_in_a_players_favour_never_costs_them_a_place),
        cmocka_unit_test(the_order_in_which_results_come_does_not_matter),
        cmocka_unit_test(level_points_go_to_the_better_best_result_or_are_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
