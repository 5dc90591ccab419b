#include "core/tournament/qualifier.h"

#include <stdlib.h>

/* Of two equal tries, the earlier stands. */
static bool is_better(const cc_try *one, const cc_try *other) {
    if (one->cleared != other->cleared)
        return one->cleared;
    int32_t lead = one->cleared ? other->time_ms - one->time_ms : one->diamonds - other->diamonds;
    return lead ? lead > 0 : one->id < other->id;
}

static void add_up(cc_qualifier_row *row) {
    for (int cave = 0; cave < CC_MAX_QUALIFIER_CAVES; cave++) {
        const cc_try *best = row->best[cave];
        if (!best)
            continue;
        row->played++;
        row->cleared += best->cleared;
        row->time_ms += best->cleared ? best->time_ms : 0;
        row->diamonds += best->cleared ? 0 : best->diamonds;
        row->latest = best->id > row->latest ? best->id : row->latest;
    }
}

static int best_first(const void *one, const void *other) {
    const cc_qualifier_row *a = one, *b = other;
    const int32_t orders[] = {
        a->disqualified - b->disqualified, b->cleared - a->cleared, a->time_ms - b->time_ms,
        b->diamonds - a->diamonds,         b->played - a->played,   a->latest - b->latest,
    };
    for (size_t i = 0; i < CC_COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return a->player - b->player;
}

void cc_qualifier_table(const cc_qualifier *qualifier, cc_qualifier_row *rows) {
    for (int player = 0; player < qualifier->player_count; player++)
        rows[player] =
            (cc_qualifier_row){.player = player, .disqualified = qualifier->disqualified[player]};
    for (int i = 0; i < qualifier->try_count; i++) {
        const cc_try *each = &qualifier->tries[i], **best = &rows[each->player].best[each->cave];
        if (each->cave < qualifier->cave_count && (!*best || is_better(each, *best)))
            *best = each;
    }
    for (int player = 0; player < qualifier->player_count; player++)
        add_up(&rows[player]);
    qsort(rows, (size_t)qualifier->player_count, sizeof *rows, best_first);
    for (int i = 0; i < qualifier->player_count; i++)
        rows[i].through = !rows[i].disqualified && (!qualifier->cut || i < qualifier->cut) &&
                          (rows[i].played || !qualifier->needs_a_try);
}

int cc_airing_heat_count(int count) {
    return (count + CC_MAX_PLAYERS - 1) / CC_MAX_PLAYERS;
}

int cc_airing_heat_start(int count, int heat) {
    return heat * count / cc_airing_heat_count(count);
}
