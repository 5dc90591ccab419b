/* Who sits where, and for how long. */
#pragma once

#include "server/room/internal.h"

/* Seats `who` on `link`, taking over their own seat if they have one. On refusal it ends the link.
 */
void seats_join(room *self, player_link *link, const player *who);

/* Holds a free seat for someone who is about to connect. NULL if there is none. */
seat *seats_reserve(room *self, const player *who);
/* Has the server play a seat whose `who` is one of its bots. */
cc_status seats_start_bot(room *self, seat *place, cc_error *err);
cc_status seats_add_bot(room *self, cc_bot_strength strength, cc_error *err);
/* Ends the seat's link as player_link.end does. The seat is kept as for a lost connection. */
void seats_disconnect(room *self, seat *place, net_failure failure, const char *message);
/* Ends the seat's link as player_link.end does, and empties it. */
void seats_vacate(room *self, seat *place, net_failure failure, const char *message);
/* Empties the seat, and keeps its player out. */
void seats_kick(room *self, seat *place, const char *reason);
/* Empties the seat of someone who has stayed away, and remembers to tell them why. */
void seats_lapse(room *self, seat *place);
/* Call it after any change to a seat. */
void seats_announce(room *self);
/* For a room that is being destroyed. */
void seats_clear(room *self);

int seats_number(const room *self, const seat *place);
seat_connection *seats_connection(room *self, const seat *place);
/* Its player is connected, or is one of the server's bots. */
bool seats_is_present(const room *self, const seat *place);
/* Some player is connected. */
bool seats_are_attended(const room *self);
seat *seats_find(room *self, const player *who);
bool seats_would_admit(const room *self, const player *who, const char *address);
/* Taken, and not merely reserved. */
bool seat_is_occupied(const seat *place);
int seats_count_occupied(const room *self);
/* Seats held by a token rather than by one of the server's bots. */
int seats_count_players(const room *self);
