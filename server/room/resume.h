/* A restored room holds its game until those who were connected are back, or have had their time,
 * and then counts down. To clients the game is paused meanwhile. */
#pragma once

#include "server/room/internal.h"

/* `seats` has a bit for each seat to wait for. */
void resume_await_players(room *self, int seats);
/* Call it when seats have changed. */
void resume_review(room *self);
/* Whether the player in this seat has not had the chance to come back yet. */
bool resume_awaits(const room *self, const seat *place);
/* The `resume` of the room document. */
cJSON *resume_json(const room *self);
