/* Bots create a tournament, sign up, and play it through as any players would. */
#pragma once

#include "server/cli/bots/modes.h"

extern const bots_mode TOURNAMENT_BOTS, CUP_BOTS;
