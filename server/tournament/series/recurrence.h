/* The dates of a series, and the seasons that they fall in, by the clocks of one time zone. Times
 * are milliseconds since 1970. Any thread may call these. */
#pragma once

#include <stdint.h>

#include "core/base/status.h"

typedef enum { REPEAT_DAILY, REPEAT_WEEKLY, REPEAT_MONTHLY, REPEAT_MONTHLY_WEEKDAY } repeat_kind;
typedef enum { SEASON_MONTH, SEASON_QUARTER, SEASON_YEAR } season_length;

/* By kind, and then NULL. */
extern const char *const REPEAT_NAMES[], *const SEASON_LENGTH_NAMES[];

enum { TIME_ZONE_SIZE = 64, SEASON_NAME_SIZE = 16 };

typedef struct {
    repeat_kind repeat;
    season_length season;
    char time_zone[TIME_ZONE_SIZE];
    int64_t first_at; /* gives the others their time of day, and their day of the week or month */
} recurrence;

typedef struct {
    int64_t starts_at;
    char season[SEASON_NAME_SIZE]; /* "2027-03", "2027-Q1" or "2027" */
    int64_t season_ends_at;
} occurrence;

/* The zone of that IANA name, in any letter case, as it is properly spelt. */
cc_status time_zone_find(const char *name, char out[TIME_ZONE_SIZE], cc_error *err);
/* The machine's own, or else UTC. */
void time_zone_of_host(char out[TIME_ZONE_SIZE]);
/* When the zone's clocks showed that time of day on a recent date. */
cc_status time_zone_recent(const char *zone, int64_t now, int hour, int minute, int64_t *out,
                           cc_error *err);

/* The first that is later than `after`. A month without the day has it on its last, a time that the
 * clocks skip comes as much later as they jump, and one that they repeat comes the first time. */
cc_status recurrence_next(const recurrence *rule, int64_t after, occurrence *out, cc_error *err);
