/* One attempt at one cave. Lives and the next cave are the room's business. */
#include "core/match/cave_modes.h"

const cc_mode CC_SOLO = {
    .name = "solo",
    .game = "caves",
    .min_seats = 1,
    .max_seats = 1,
    .digested = CC_CAVE_DIGESTED,
    .create_board = cc_create_cave_board,
    .tally = cc_tally_cave,
};
