/* How likely each change of input is. A forecast cannot hold every path of inputs, so it holds
 * those whose surprise, the sum of -log2 of each change's probability, is within a limit. */
#pragma once

#include <stdint.h>

#include "core/board/input.h"

/* A choice is an input as a forecast tells them apart: a direction, plus CC_DIRECTION_COUNT with
 * the game's one button that bears on movement. */
enum {
    CC_CHOICES = 2 * CC_DIRECTION_COUNT,
    CC_MAX_FORECAST_DEPTH = 12,
    CC_MAX_SURPRISE = 20,
};

typedef enum {
    CC_STEER_STRAIGHT,
    CC_STEER_DIAGONALLY,
    CC_STEER_EXPEDITION,
    CC_STEERING_COUNT,
} cc_steering;

typedef struct {
    uint8_t button;
    uint8_t surprise[CC_CHOICES][CC_CHOICES]; /* in bits, from one choice to the next */
    int least_limit, greatest_limit;          /* that are worth having */
    /* By depth, the choice before and the limit. */
    int32_t branches[CC_MAX_FORECAST_DEPTH + 1][CC_CHOICES][CC_MAX_SURPRISE + 1];
} cc_odds;

typedef struct {
    int depth, surprise_limit;
} cc_tree_shape;

void cc_odds_init(cc_odds *odds, cc_steering steering);
int cc_choice_of(const cc_odds *odds, cc_input input);
cc_input cc_input_of(const cc_odds *odds, int choice);
/* The fullest tree after `choice` that has at most `max_branches`. Rare paths are left out first,
 * and then it gets shallower than `depth`. */
cc_tree_shape cc_odds_fit(const cc_odds *odds, int choice, int depth, int max_branches);
