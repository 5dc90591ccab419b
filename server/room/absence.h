/* How long the seat of someone who is away is kept. Anyone has a minute. The owner of a room that
 * is between games is then awaited for longer, as sending the invitation from a phone means leaving
 * the page. Meanwhile someone who is there stands in as the owner. */
#pragma once

#include "server/room/internal.h"

enum { SEAT_HOLD_MS = 60 * 1000, OWNER_WAIT_MS = 15 * 60 * 1000 };

/* Empties the seats of those who have been away too long. */
void absence_review(room *self);
/* The seat of the owner who is awaited, or NULL. */
seat *absence_awaited(room *self);
