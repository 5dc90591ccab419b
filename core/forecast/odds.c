#include "core/forecast/odds.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

enum { NEVER = CC_MAX_SURPRISE + 1, EIGHTHS = 8 };

static int direction_of(int choice) {
    return choice % CC_DIRECTION_COUNT;
}

static bool has_button(int choice) {
    return choice >= CC_DIRECTION_COUNT;
}

static bool is_diagonal(int choice) {
    return cc_direction_dx(direction_of(choice)) && cc_direction_dy(direction_of(choice));
}

/* The angle between two directions, from 0 to 4. */
static int eighths_between(int from, int to) {
    int turn = abs(direction_of(from) - direction_of(to));
    return turn > EIGHTHS / 2 ? EIGHTHS - turn : turn;
}

/* Counted in 150,000 ticks of people's replays, which have no diagonals: those are estimates. */
static int cave_surprise(int from, int to, bool diagonals) {
    static const uint8_t STEP_AFTER_STEP[] = {0, 5, 4, 8, 6};
    static const uint8_t GRAB_AFTER_STEP[] = {10, 11, 10, 12, 12};
    if (from == to)
        return 0;
    if ((is_diagonal(to) && !diagonals) || to == CC_DIRECTION_COUNT + CC_STILL)
        return NEVER;
    if (to == CC_STILL)
        return has_button(from) ? 1 : 3;
    int rarer = is_diagonal(to) ? 2 : 0;
    if (direction_of(from) == CC_STILL)
        return (has_button(to) ? 7 : 5) + rarer;
    if (has_button(from))
        return 6 + rarer;
    return (has_button(to) ? GRAB_AFTER_STEP : STEP_AFTER_STEP)[eighths_between(from, to)];
}

/* A tick is so short that a path can have only one change: a turn, or a dash for one tick. */
static int expedition_surprise(int from, int to) {
    if (has_button(to))
        return !has_button(from) && direction_of(to) == from ? 1 : NEVER;
    return to == direction_of(from) ? 0 : 1;
}

static int32_t count_branches(const cc_odds *odds, int depth, int from, int limit) {
    int32_t count = 0;
    for (int to = 0; to < CC_CHOICES; to++) {
        int left = limit - odds->surprise[from][to];
        if (left >= 0)
            count += 1 + odds->branches[depth - 1][to][left];
    }
    return count;
}

void cc_odds_init(cc_odds *odds, cc_steering steering) {
    bool expedition = steering == CC_STEER_EXPEDITION;
    *odds = (cc_odds){
        .button = expedition ? CC_BUTTON_DASH : CC_BUTTON_GRAB,
        .least_limit = expedition ? 1 : 7,
        .greatest_limit = expedition ? 1 : CC_MAX_SURPRISE,
    };
    for (int from = 0; from < CC_CHOICES; from++)
        for (int to = 0; to < CC_CHOICES; to++)
            odds->surprise[from][to] =
                expedition ? expedition_surprise(from, to)
                           : cave_surprise(from, to, steering == CC_STEER_DIAGONALLY);
    for (int depth = 1; depth <= CC_MAX_FORECAST_DEPTH; depth++)
        for (int from = 0; from < CC_CHOICES; from++)
            for (int limit = 0; limit <= odds->greatest_limit; limit++)
                odds->branches[depth][from][limit] = count_branches(odds, depth, from, limit);
}

int cc_choice_of(const cc_odds *odds, cc_input input) {
    return input.direction + (input.buttons & odds->button ? CC_DIRECTION_COUNT : 0);
}

cc_input cc_input_of(const cc_odds *odds, int choice) {
    return (cc_input){direction_of(choice), has_button(choice) ? odds->button : 0, 0};
}

cc_tree_shape cc_odds_fit(const cc_odds *odds, int choice, int depth, int max_branches) {
    assert(depth <= CC_MAX_FORECAST_DEPTH);
    for (; depth > 0; depth--)
        for (int limit = odds->greatest_limit; limit >= odds->least_limit; limit--)
            if (odds->branches[depth][choice][limit] <= max_branches)
                return (cc_tree_shape){depth, limit};
    return (cc_tree_shape){0};
}
