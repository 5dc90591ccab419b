#include "server/cli/bots/modes.h"

#include "server/cli/bots/party.h"
#include "server/cli/bots/tournament.h"

#define IN_CAVES .max_players = CC_MAX_PLAYERS, .start = parties_start, .brain = &CAVE_BRAIN

static const bots_mode *const MODES[] = {
    &(const bots_mode){.name = "solo", .min_players = 1, .one_to_a_room = true, IN_CAVES},
    &(const bots_mode){.name = "race", .min_players = 2, IN_CAVES},
    &(const bots_mode){.name = "coop", .min_players = 2, IN_CAVES},
    &(const bots_mode){.name = "versus", .min_players = 2, IN_CAVES},
    &(const bots_mode){.name = "expedition",
                       .min_players = 1,
                       .max_players = CC_MAX_PLAYERS,
                       .one_to_a_room = true,
                       .sees_result_out = true,
                       .start = parties_start,
                       .brain = &EXPEDITION_BRAIN},
    &TOURNAMENT_BOTS,
    &CUP_BOTS,
};

const bots_mode *bots_mode_at(size_t index) {
    return index < CC_COUNT_OF(MODES) ? MODES[index] : NULL;
}
