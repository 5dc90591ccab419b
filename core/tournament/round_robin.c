/* Everyone meets everyone, by the circle method: the best seed stays put and the rest rotate, so
 * that the best two meet in the last round. */
#include "core/tournament/format.h"

static int count_pairings(const cc_bracket_settings *settings) {
    return settings->player_count * (settings->player_count - 1) / 2;
}

static void lay_out(cc_bracket *bracket) {
    int count = bracket->settings.player_count;
    int rotating = count - 1 + count % 2; /* in an odd field, one of them stands for a round off */
    for (int round = 1; round <= rotating; round++) {
        int index = cc_bracket_add_round(bracket, CC_SIDE_TABLE, round, count / 2);
        int top = rotating - round;
        for (int step = 0; step <= rotating / 2; step++) {
            int one = 1 + (top + step) % rotating;
            int other = step ? 1 + (top + rotating - step) % rotating : 0;
            if (one == count || other == count)
                continue;
            int *players = bracket->pairings[index++].players;
            players[0] = one < other ? one : other;
            players[1] = one < other ? other : one;
        }
    }
}

static int points_against_equals(const cc_placing *own, const cc_placing *opponent, int points) {
    return own->points == opponent->points ? points : 0;
}

const cc_format CC_ROUND_ROBIN = {
    .name = "round_robin",
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .tie_break = points_against_equals,
};
