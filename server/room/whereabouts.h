/* Where people are playing, as far as anyone may know. */
#pragma once

#include "server/room/directory.h"

/* Gives each of `people`, which are objects with a `player` id, a field `playing`: null, or
 * {"room", "mode", "phase", "cave_name"} of a public room that they are connected to. One pass over
 * the rooms serves them all. */
cc_status whereabouts_add(const directory *rooms, cJSON *people, cc_error *err);
