/* The moment that decided a finished game: the one that a broadcast would show again. Where its
 * loser went wrong is earlier, and core/match/rescue.h finds that. */
#pragma once

#include "server/director/spotter.h"

/* `recording` is a whole game's records, as match_export_feed writes them. The moment's time is the
 * game's. */
cc_status highlight_find(cc_span recording, cc_moment *out, cc_error *err);
/* Appends it as JSON, with the stretch of the game that shows it. */
cc_status highlight_write(cc_span recording, cc_buffer *out, cc_error *err);
