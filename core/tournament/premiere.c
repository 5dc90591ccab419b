/* All of a premiere's play is in its window (qualifier.h), which leaves the players seeded by their
 * results. So its bracket has no matches, and is finished as soon as it is made. */
#include "core/tournament/format.h"

static int count_pairings(const cc_bracket_settings *settings) {
    (void)settings;
    return 0;
}

static void lay_out(cc_bracket *bracket) {
    (void)bracket;
}

const cc_format CC_PREMIERE = {
    .name = "premiere",
    .count_pairings = count_pairings,
    .lay_out = lay_out,
    .max_players = CC_MAX_ENTRANTS,
};
