/* The moment that decided a finished game: the one that a broadcast would show again. */
#pragma once

#include "server/director/spotter.h"

/* `recording` is a whole game's records, as match_export_feed writes them. The moment's time is the
 * game's. */
cc_status deciding_moment_of(cc_span recording, cc_moment *out, cc_error *err);
/* Appends it as JSON, with the stretch of the game that shows it. */
cc_status deciding_moment_write(cc_span recording, cc_buffer *out, cc_error *err);
