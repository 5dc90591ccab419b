/* Which tournament the TV shows. Only the host and organisers can make one, and one is shown only
 * while its broadcast has play in it, so waiting, a pause or a window of tries holds nothing. */
#pragma once

#include "server/room/tv.h"
#include "server/tournament/live/tournaments.h"

/* Through a result, its replay and the call to the next game. */
enum { FEATURED_BREAK_MS = 45 * 1000 };

/* For tv_offer_events, with the `tournaments` as its context. */
tv_event featured_tournament(void *all, const char *shown_id);
