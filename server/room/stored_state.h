/* The fields of a room that outlive a restart. A mode's own are in its `state_fields`. */
#pragma once

#include "server/base/fields.h"

extern const stored_field ROOM_STATE_FIELDS[], PLAYER_FIELDS[], CARRIED_FIELDS[];
