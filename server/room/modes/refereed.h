/* What the rooms of a tournament share: a duel, a try and an airing each answer to a referee. */
#pragma once

#include "server/room/internal.h"
#include "server/room/modes/duel.h"

/* All zero if it has no referee. */
duel_timing refereed_timing(const room *self);
/* 0 seconds is a moment here, and not for ever. */
void refereed_enter_phase(room *self, room_phase phase, int seconds);

/* For their room_mode. */
void refereed_describe(const room *self, cJSON *document);
void refereed_close(room *self);

/* A restored room has no referee until it is claimed. This gives the one that `is_for` this
 * referee, or NULL. */
room *refereed_find_unclaimed(const directory *rooms, const duel_referee *referee,
                              bool (*is_for)(const room *candidate, const duel_referee *referee));
