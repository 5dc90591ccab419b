/* One run of the expedition, from the camp to a death or a win. */
#include "core/expedition/expedition.h"

#include "core/match/mode.h"

enum { FLOOR_POINTS = 100 };

static const cc_carried_field CARRIED[] = {
    [CC_EX_SAVED_COINS] = {"coins", CC_EX_MAX_COINS},
    [CC_EX_SAVED_DEEPEST] = {"deepest", CC_EX_FLOORS},
    [CC_EX_SAVED_HAS_WON] = {"has_won", 1},
    [CC_EX_SAVED_WARES] = {"wares", (1 << CC_EX_WARE_COUNT) - 1},
    {0},
};

_Static_assert((int)CC_EX_SAVED_COUNT <= CC_MAX_CARRIED, "a setup holds the savings");

static cc_status create_board(const cc_match_setup *setup, cc_board **out, cc_error *err) {
    return cc_expedition_create(setup->seed, setup->carried.values,
                                setup->rules_version >= CC_RULES_SHOPS_WAIT, out, err);
}

static void tally(const cc_board *board, const cc_delta *delta, int player, cc_standing *standing) {
    (void)delta;
    (void)player;
    const int32_t *counters = board->scene(board)->counters;
    standing->kills = counters[CC_EX_COUNTER_KILLS];
    standing->score = FLOOR_POINTS * counters[CC_EX_COUNTER_FLOOR] + standing->kills;
    standing->deaths = counters[CC_EX_COUNTER_STATE] == CC_EX_DEAD;
    if (standing->deaths)
        standing->status = CC_SEAT_DEAD;
    else if (counters[CC_EX_COUNTER_STATE] == CC_EX_WON)
        standing->status = CC_SEAT_EXITED;
}

const cc_mode CC_EXPEDITION = {
    .name = "expedition",
    .game = "expedition",
    .min_seats = 1,
    .max_seats = 1,
    .caveless = true,
    .aimed = true,
    .carried = CARRIED,
    .digested = {.counters = 19},
    .create_board = create_board,
    .tally = tally,
};
