/* Keeps seats in step with the accounts: their names, and whether their devices are signed in. */
#pragma once

#include "server/base/erasure.h"
#include "server/room/directory.h"

/* seats_join, for whoever `token` belongs to. `asked` is what the message made of it. */
void identities_join(room *self, player_link *link, const char *token, const player *asked);
/* For a room's upkeep, which spreads the cost of comparing names. Does nothing unless an account
 * has changed. */
void identities_review(room *self);
/* At once, for the seats of a player who has just been changed. If `changed` has a name and is a
 * guest, the seats take it. */
void identities_review_player(directory *rooms, const player *changed);
/* Empties the seats of a player who is being deleted. A game that others are in goes on without
 * their name, and any other is not recorded. */
void identities_erase(directory *rooms, erasure gone);
/* Whether to mark them as a guest. A bot is marked as a bot instead. */
bool identities_is_guest(const room *self, const player *who);
/* In any room, or NULL. Borrowed until the return to the loop. */
const player *identities_find_seated(const directory *rooms, const char *player_id);
