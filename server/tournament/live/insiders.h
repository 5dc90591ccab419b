/* Who is on the players' side of a tournament's delay. A caster's link and a seat link are tokens
 * of their own, so someone who has one is also known by the network that they used it from. */
#pragma once

#include "server/tournament/live/observer.h"

/* Zeroed, it is empty. */
typedef struct {
    uint64_t hashes[2 * CC_MAX_ENTRANTS]; /* the latest, in a ring */
    unsigned count;
} insider_networks;

/* Call it for each request of someone with a role in the tournament, or with none, of `who`. */
void insiders_note_request(tournament *event, const player *who, bool has_role,
                           const char *address);
/* Whether, as the public sees it, they have a game in it or may get one. */
bool insiders_is_playing(const tournament *event, const player *who);
/* How far past the public they may see; 0 if not at all. */
int insiders_ahead_ms(const tournament *event, const player *who, bool has_role,
                      const char *address);
