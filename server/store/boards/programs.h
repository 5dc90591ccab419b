/* The boards of programs that joined as such. Their matches are unranked, which keeps them out of
 * everything that is people's; `matches.for_programs` marks the solo wins that count here. */
#pragma once

#include "server/store/database.h"

extern const char PROGRAMS_MIGRATION[];

/* For a stored match that a program won from its start, on a cave whose boards are open. */
cc_status programs_add_win(database *db, int64_t match_id, cc_error *err);
cc_status programs_rebuild(database *db, const char *changed, cc_error *err);
