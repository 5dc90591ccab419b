/* One cave and one quota. The team wins or loses together, so all rank alike. */
#include "core/match/cave_modes.h"

const cc_mode CC_COOP = {
    .name = "coop",
    .game = "caves",
    .min_seats = 2,
    .max_seats = CC_MAX_PLAYERS,
    .closing_ms = 30 * 1000,
    .digested = CC_CAVE_DIGESTED,
    .create_board = cc_create_cave_board,
    .tally = cc_tally_cave,
};
