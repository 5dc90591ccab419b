/* The series that a host turns on with one switch. */
#pragma once

#include "server/tournament/series/series.h"

#define DAILY_CUP_ID "daily-cup"

typedef struct {
    bool on;
    /* What is left out stays as it is, and is at first 20:00 by the machine's clock. */
    int minute_of_day;              /* or -1 */
    char time_zone[TIME_ZONE_SIZE]; /* or empty */
} daily_cup_switch;

/* From the fields `on`, `time` and `time_zone`. */
cc_status daily_cup_read(const cJSON *json, daily_cup_switch *out, cc_error *err);
/* Follow it with series_round_work. */
cc_status daily_cup_set(database *db, const daily_cup_switch *wanted, series_round *round,
                        cc_error *err);
