#include "server/tournament/series/recurrence.h"

#include <time.h>

#include "server/base/text.h"
#include "tests/support/test.h"

#define DATES(...) ((const char *const[]){__VA_ARGS__, NULL})

static int64_t utc(const char *text) {
    struct tm parts = {0};
    assert_non_null(strptime(text, "%Y-%m-%d %H:%M", &parts));
    return (int64_t)timegm(&parts) * 1000;
}

/* The dates are in UTC. */
static void expect_dates(repeat_kind repeat, const char *zone, const char *const *dates) {
    recurrence rule = {.repeat = repeat, .first_at = utc(*dates)};
    text_copy(rule.time_zone, sizeof rule.time_zone, zone);
    for (occurrence next = {0}; *dates; dates++) {
        assert_ok(recurrence_next(&rule, next.starts_at, &next, NULL));
        assert_int_equal(next.starts_at, utc(*dates));
    }
}

static void the_hour_holds_across_daylight_saving(void **state) {
    (void)state;
    expect_dates(REPEAT_WEEKLY, "Europe/Berlin", DATES("2027-03-26 19:00", "2027-04-02 18:00"));
    expect_dates(REPEAT_DAILY, "America/New_York", DATES("2027-11-07 00:00", "2027-11-08 01:00"));
    expect_dates(REPEAT_DAILY, "Australia/Lord_Howe",
                 DATES("2027-04-03 09:00", "2027-04-04 09:30"));
}

static void an_hour_that_is_skipped_or_repeated_gives_one_event(void **state) {
    (void)state;
    expect_dates(REPEAT_DAILY, "Europe/Berlin",
                 DATES("2027-03-27 01:30", "2027-03-28 01:30", "2027-03-29 00:30"));
    expect_dates(REPEAT_DAILY, "Europe/Berlin",
                 DATES("2027-10-30 00:30", "2027-10-31 00:30", "2027-11-01 01:30"));
}

static void the_31st_is_the_last_day_of_a_shorter_month(void **state) {
    (void)state;
    expect_dates(REPEAT_MONTHLY, "Asia/Tokyo",
                 DATES("2027-12-30 23:00", "2028-01-30 23:00", "2028-02-28 23:00",
                       "2028-03-30 23:00", "2028-04-29 23:00"));
}

static void a_weekday_keeps_its_week_of_the_month(void **state) {
    (void)state;
    expect_dates(REPEAT_MONTHLY_WEEKDAY, "UTC",
                 DATES("2027-01-01 20:00", "2027-02-05 20:00", "2027-03-05 20:00"));
    expect_dates(
        REPEAT_MONTHLY_WEEKDAY, "UTC",
        DATES("2027-01-29 20:00", "2027-02-26 20:00", "2027-03-26 20:00", "2027-04-30 20:00"));
}

static void a_season_goes_by_the_zones_calendar(void **state) {
    (void)state;
    recurrence rule = {REPEAT_DAILY, SEASON_MONTH, "Pacific/Auckland", utc("2020-01-01 12:00")};
    const char *const names[] = {"2028-01", "2028-Q1", "2028"};
    const char *const ends[] = {"2028-01-31 11:00", "2028-03-31 11:00", "2028-12-31 11:00"};
    for (; rule.season <= SEASON_YEAR; rule.season++) {
        occurrence next;
        assert_ok(recurrence_next(&rule, utc("2027-12-31 00:00"), &next, NULL));
        assert_int_equal(next.starts_at, utc("2027-12-31 12:00"));
        assert_string_equal(next.season, names[rule.season]);
        assert_int_equal(next.season_ends_at, utc(ends[rule.season]));
    }
}

static void a_zone_is_found_in_any_case(void **state) {
    (void)state;
    char zone[TIME_ZONE_SIZE];
    assert_ok(time_zone_find("europe/berlin", zone, NULL));
    assert_string_equal(zone, "Europe/Berlin");
    assert_int_equal(time_zone_find("Europe/Berln", zone, NULL), CC_INVALID);
    assert_int_equal(time_zone_find("BST", zone, NULL), CC_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hour_holds_across_daylight_saving),
        cmocka_unit_test(an_hour_that_is_skipped_or_repeated_gives_one_event),
        cmocka_unit_test(the_31st_is_the_last_day_of_a_shorter_month),
        cmocka_unit_test(a_weekday_keeps_its_week_of_the_month),
        cmocka_unit_test(a_season_goes_by_the_zones_calendar),
        cmocka_unit_test(a_zone_is_found_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
