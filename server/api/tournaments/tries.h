/* The parts of a player's position that are about a qualifier or a premiere. */
#pragma once

#include "server/api/tournaments/answers.h"

/* Brings `json`, the position of the entrant at `place`, into line with the window if one is on. */
void position_add_window(const tournament *event, int place, cJSON *json);
/* The position of someone whom the qualifier has cut, or NULL. */
cJSON *position_when_cut(const ledger *state, const player *who);
