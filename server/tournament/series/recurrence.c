#include "server/tournament/series/recurrence.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

#include "server/base/text.h"

const char *const REPEAT_NAMES[] = {"daily", "weekly", "monthly", "monthly_weekday", NULL};
const char *const SEASON_LENGTH_NAMES[] = {"month", "quarter", "year", NULL};

enum { DAY_MS = 24 * 3600 * 1000, NOON = 12, LAST_IN_MONTH = -1 };

static const struct {
    UCalendarDateFields unit;
    int units, longest_days;
} PERIODS[] = {
    [REPEAT_DAILY] = {UCAL_DATE, 1, 1},
    [REPEAT_WEEKLY] = {UCAL_DATE, 7, 7},
    [REPEAT_MONTHLY] = {UCAL_MONTH, 1, 31},
    [REPEAT_MONTHLY_WEEKDAY] = {UCAL_MONTH, 1, 31},
};

/* ICU's calls do nothing once `code` holds a failure, so it is checked only at the end. */
typedef struct {
    UCalendar *icu;
    UErrorCode code;
} calendar;

static cc_status calendar_open(calendar *self, const char *zone, cc_error *err) {
    UChar name[TIME_ZONE_SIZE];
    self->code = U_ZERO_ERROR;
    self->icu = ucal_open(u_uastrcpy(name, zone), -1, "en_US", UCAL_GREGORIAN, &self->code);
    if (U_FAILURE(self->code))
        return cc_fail(err, CC_IO, "no calendar for %s: %s", zone, u_errorName(self->code));
    ucal_setAttribute(self->icu, UCAL_REPEATED_WALL_TIME, UCAL_WALLTIME_FIRST);
    return CC_OK;
}

static cc_status calendar_close(calendar *self, cc_error *err) {
    ucal_close(self->icu);
    return U_FAILURE(self->code) ? cc_fail(err, CC_IO, "the calendar: %s", u_errorName(self->code))
                                 : CC_OK;
}

static int get(calendar *self, UCalendarDateFields field) {
    return ucal_get(self->icu, field, &self->code);
}

static int64_t time_of(calendar *self) {
    return (int64_t)ucal_getMillis(self->icu, &self->code);
}

static void go_to(calendar *self, int64_t at) {
    ucal_setMillis(self->icu, (UDate)at, &self->code);
}

/* Without a clear, the zone's offset on the date before would be kept. */
static void go_to_date(calendar *self, int year, int month, int day, int ms_in_day) {
    ucal_clear(self->icu);
    ucal_setDate(self->icu, year, month, day, &self->code);
    ucal_set(self->icu, UCAL_MILLISECONDS_IN_DAY, ms_in_day);
}

static void go_to_time(calendar *self, int ms_in_day) {
    go_to_date(self, get(self, UCAL_YEAR), get(self, UCAL_MONTH), get(self, UCAL_DATE), ms_in_day);
}

/* ICU also has names of its own, such as BST, which browsers do not know. */
static bool is_iana_form(const char *zone) {
    return strchr(zone, '/') ? strncmp(zone, "SystemV/", strlen("SystemV/")) != 0
                             : strcmp(zone, "UTC") == 0 || strcmp(zone, "GMT") == 0;
}

cc_status time_zone_find(const char *name, char out[TIME_ZONE_SIZE], cc_error *err) {
    UErrorCode code = U_ZERO_ERROR;
    UEnumeration *zones = ucal_openTimeZones(&code);
    const char *known;
    while ((known = uenum_next(zones, NULL, &code)) && strcasecmp(known, name) != 0)
        continue;
    bool found = known && is_iana_form(known);
    if (found)
        text_copy(out, TIME_ZONE_SIZE, known);
    uenum_close(zones);
    return found ? CC_OK
                 : cc_fail(err, CC_INVALID,
                           "\"time_zone\" must be an IANA name, such as Europe/Berlin or UTC");
}

void time_zone_of_host(char out[TIME_ZONE_SIZE]) {
    UErrorCode code = U_ZERO_ERROR;
    UChar wide[TIME_ZONE_SIZE] = {0};
    char name[TIME_ZONE_SIZE];
    ucal_getDefaultTimeZone(wide, TIME_ZONE_SIZE - 1, &code);
    if (time_zone_find(u_austrcpy(name, wide), out, NULL))
        text_copy(out, TIME_ZONE_SIZE, "UTC");
}

/* The day before is tried too, as the clocks may have skipped that time on the first. */
cc_status time_zone_recent(const char *zone, int64_t now, int hour, int minute, int64_t *out,
                           cc_error *err) {
    calendar dates;
    if (calendar_open(&dates, zone, err))
        return CC_IO;
    int ms_in_day = (hour * 60 + minute) * 60 * 1000;
    for (int days = 2; days <= 3; days++) {
        go_to(&dates, now - (int64_t)days * DAY_MS);
        go_to_time(&dates, ms_in_day);
        *out = time_of(&dates);
        go_to(&dates, *out);
        if (get(&dates, UCAL_MILLISECONDS_IN_DAY) == ms_in_day)
            break;
    }
    return calendar_close(&dates, err);
}

/* Always counted from the first, so that a short month or a changed clock does not carry over. */
static int64_t nth_date(calendar *self, const recurrence *rule, int n) {
    if (n == 0)
        return rule->first_at;
    go_to(self, rule->first_at);
    int ms_in_day = get(self, UCAL_MILLISECONDS_IN_DAY), weekday = get(self, UCAL_DAY_OF_WEEK);
    int week = get(self, UCAL_DAY_OF_WEEK_IN_MONTH);
    go_to_time(self, NOON * 3600 * 1000);
    ucal_add(self->icu, PERIODS[rule->repeat].unit, n * PERIODS[rule->repeat].units, &self->code);
    if (rule->repeat == REPEAT_MONTHLY_WEEKDAY) {
        ucal_set(self->icu, UCAL_DAY_OF_WEEK, weekday);
        ucal_set(self->icu, UCAL_DAY_OF_WEEK_IN_MONTH, week == 5 ? LAST_IN_MONTH : week);
    }
    go_to_time(self, ms_in_day);
    return time_of(self);
}

static void find_season(calendar *self, season_length length, occurrence *out) {
    go_to(self, out->starts_at);
    int year = get(self, UCAL_YEAR), month = get(self, UCAL_MONTH);
    int months = length == SEASON_MONTH ? 1 : length == SEASON_QUARTER ? 3 : 12;
    if (length == SEASON_YEAR)
        snprintf(out->season, sizeof out->season, "%d", year);
    else
        snprintf(out->season, sizeof out->season, length == SEASON_MONTH ? "%d-%02d" : "%d-Q%d",
                 year, month / months + 1);
    go_to_date(self, year, (month / months + 1) * months, 1, 0);
    out->season_ends_at = time_of(self);
}

cc_status recurrence_next(const recurrence *rule, int64_t after, occurrence *out, cc_error *err) {
    calendar dates;
    if (calendar_open(&dates, rule->time_zone, err))
        return CC_IO;
    int64_t passed = (after - rule->first_at) / DAY_MS / PERIODS[rule->repeat].longest_days;
    int n = passed > 0 ? (int)passed - 1 : 0;
    do
        out->starts_at = nth_date(&dates, rule, n++);
    while (out->starts_at <= after && U_SUCCESS(dates.code));
    find_season(&dates, rule->season, out);
    return calendar_close(&dates, err);
}
