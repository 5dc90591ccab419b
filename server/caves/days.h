/* The days of daily caves: in UTC, counted from 1970. */
#pragma once

#include "server/caves/cave_ref.h"

enum { SECONDS_PER_DAY = 86400, DATE_SIZE = 11 };

int64_t day_today(void);
/* False unless `date` is a real one, written YYYY-MM-DD. */
bool day_from_date(const char *date, int64_t *day);
void day_to_date(int64_t day, char out[DATE_SIZE]);

/* False unless `set_id` names one day's set, such as daily_2026-03-01. */
bool day_of_set(const char *set_id, int64_t *day);
void day_to_set_id(int64_t day, char out[SET_ID_SIZE]);

/* Writes the day into the cave's remark, which goes wherever the cave does and is not in its key.
 */
cc_status day_mark_cave(cc_cave *cave, int64_t day, cc_error *err);
/* False for any but a daily cave, and for one from 1.0, which has no mark. `cave` may be NULL. */
bool day_of_cave(const cave_ref *cave, int64_t *day);
bool day_of_cave_is_over(const cave_ref *cave);
/* Whether it is any day's. `cave` may be NULL. */
bool cave_is_daily(const cave_ref *cave);
