/* The messages that players send. */
#pragma once

#include "server/room/room.h"

/* Handles a message on a link to `self`, which is a `join` if the link has no seat yet. */
void actions_handle(room *self, player_link *link, const char *type, const cJSON *message);
/* For an action whose message carries `seq`: fails unless it is the next in order. */
cc_status actions_take_seq(seat *sender, const cJSON *message, cc_error *err);
