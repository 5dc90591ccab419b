/* One cave, and the most diamonds win. Whoever leads can end it by taking the exit. */
#include "core/match/cave_modes.h"

static int32_t time_limit_ms(const cc_board *board) {
    (void)board;
    return CC_MAX_CONTEST_MS;
}

static cc_merit merit(const cc_board *board, int player, const cc_standing *standing) {
    (void)board;
    (void)player;
    return (cc_merit){{standing->diamonds, standing->kills, standing->score, -standing->deaths},
                      {CC_LEAD_DIAMONDS, CC_LEAD_KILLS, CC_LEAD_SCORE, CC_LEAD_DEATHS}};
}

const cc_mode CC_VERSUS = {
    .name = "versus",
    .game = "caves",
    .min_seats = 2,
    .max_seats = CC_MAX_PLAYERS,
    .closing_ms = 10 * 1000,
    .last_left_wins = true,
    .digested = CC_CAVE_DIGESTED,
    .create_board = cc_create_cave_board,
    .time_limit_ms = time_limit_ms,
    .tally = cc_tally_cave,
    .merit = merit,
};
