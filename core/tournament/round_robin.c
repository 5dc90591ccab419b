/* Everyone meets everyone, by the circle method: the best seed stays put and the rest rotate, so
 * that the best two meet in the last round. */
#include <string.h>

#include "core/tournament/format.h"

static int count_pairings(const cc_bracket_settings *settings) {
    return settings->player_count * (settings->player_count - 1) / 2;
}

int cc_round_robin_rounds(int count) {
    return count - 1 + count % 2;
}

void cc_round_robin_pair(int count, int round, int pairs[][2]) {
    /* In an odd field, one of those who rotate stands for a round off. */
    int rotating = cc_round_robin_rounds(count), top = rotating - round;
    for (int step = 0; step <= rotating / 2; step++) {
        int one = 1 + (top + step) % rotating;
        int other = step ? 1 + (top + rotating - step) % rotating : 0;
        if (one == count || other == count)
            continue;
        int *players = *pairs++;
        players[0] = one < other ? one : other;
        players[1] = one < other ? other : one;
    }
}

static void lay_out(cc_bracket *bracket) {
    int count = bracket->settings.player_count;
    for (int round = 1; round <= cc_round_robin_rounds(count); round++) {
        int pairs[CC_MAX_ENTRANTS / 2][2];
        int first = cc_bracket_add_round(bracket, CC_SIDE_TABLE, round, count / 2);
        cc_round_robin_pair(count, round, pairs);
        for (int i = 0; i < count / 2; i++)
            memcpy(bracket->pairings[first + i].players, pairs[i], sizeof pairs[i]);
    }
}

int cc_points_against_equals(const cc_placing *own, const cc_placing *opponent, int points) {
    return own->points == opponent->points ? points : 0;
}

const cc_format CC_ROUND_ROBIN = {
    .name = "round_robin",
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .tie_break = cc_points_against_equals,
};
