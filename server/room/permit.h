/* The one door to rooms: who may play, on what, and on which terms. A room passes it when it opens
 * and again before each game, so no route and no mode has rules of its own about this. */
#pragma once

#include "server/room/room.h"

/* Fails if no game may begin on these terms. Either way it may make them stricter: a draft or a
 * removed cave is only ever played unlisted and unranked. */
cc_status room_permit(const room_host *host, room_options *terms, cc_error *err);
