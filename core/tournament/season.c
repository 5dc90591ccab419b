#include "core/tournament/season.h"

#include <stdlib.h>

#include "core/base/status.h"

static const int TOP_POINTS[] = {100, 80, 65, 55, 50, 45, 40, 36};

int cc_season_points(int rank) {
    const int top = CC_COUNT_OF(TOP_POINTS);
    if (rank <= top)
        return TOP_POINTS[rank - 1];
    int points = TOP_POINTS[top - 1] * top / rank;
    return points > 0 ? points : 1;
}

static int by_player_then_rank(const void *one, const void *other) {
    const cc_season_result *a = one, *b = other;
    if (a->player != b->player)
        return a->player - b->player;
    return a->rank != b->rank ? a->rank - b->rank : a->event - b->event;
}

/* Level points are split by the best result, then the second best, and so on. */
static int compare_merits(const cc_season_row *a, const cc_season_row *b) {
    if (a->points != b->points)
        return b->points - a->points;
    for (int i = 0; i < a->played && i < b->played; i++)
        if (a->results[i].rank != b->results[i].rank)
            return a->results[i].rank - b->results[i].rank;
    return b->played - a->played;
}

static int best_first(const void *one, const void *other) {
    const cc_season_row *a = one, *b = other;
    int order = compare_merits(a, b);
    return order ? order : a->player - b->player;
}

static void add_result(cc_season_row *row, cc_season_result *result, int best) {
    result->counted = best == 0 || row->played < best;
    row->points += result->counted ? cc_season_points(result->rank) : 0;
    row->wins += result->rank == 1;
    row->played++;
}

int cc_season_table(cc_season_result *results, int count, int best, cc_season_row *rows) {
    if (count == 0)
        return 0;
    qsort(results, (size_t)count, sizeof *results, by_player_then_rank);
    int row_count = 0;
    for (cc_season_result *result = results; result < results + count; result++) {
        if (row_count == 0 || rows[row_count - 1].player != result->player)
            rows[row_count++] = (cc_season_row){.player = result->player, .results = result};
        add_result(&rows[row_count - 1], result, best);
    }
    qsort(rows, (size_t)row_count, sizeof *rows, best_first);
    for (int i = 0; i < row_count; i++) {
        bool level = i > 0 && compare_merits(&rows[i - 1], &rows[i]) == 0;
        rows[i].rank = level ? rows[i - 1].rank : i + 1;
    }
    return row_count;
}
