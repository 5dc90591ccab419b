/* Carries finished games from rooms to the store, and the outcome back. */
#pragma once

#include "server/api/call.h"

/* `services` must outlive it. */
game_recorder recorder_for(api_services *services);
