/* The daily caves that were played on their days. Each is kept, since another version of the
 * generator may dig a different one. A day's board is its cave's, and streaks are read from those,
 * so there is nothing here to rebuild. */
#pragma once

#include "server/caves/days.h"
#include "server/store/queries.h"

extern const char DAILY_MIGRATION[];

/* For a stored match: keeps its cave if that is today's. */
cc_status daily_keep_cave(database *db, const cave_ref *cave, int64_t match_id, cc_error *err);
/* Whether it is the cave of a day that is over, in whatever set it was played. */
cc_status daily_board_is_final(database *db, const cave_ref *cave, bool *out, cc_error *err);
/* Appends the day's cave as BDCFF, or nothing if none is kept. */
cc_status daily_read_cave(database *db, int64_t day, cc_buffer *out, cc_error *err);

/* player_id and level, and `key` as the month, YYYY-MM. */
json_query query_daily_calendar;
