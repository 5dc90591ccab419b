#include "server/caves/days.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

static const char SET_PREFIX[] = DAILY_SET_ID "_"; /* no file's id has an underscore */
static const char REMARK_PREFIX[] = "The daily cave of ";

int64_t day_today(void) {
    return time(NULL) / SECONDS_PER_DAY;
}

void day_to_date(int64_t day, char out[DATE_SIZE]) {
    time_t midnight = day * SECONDS_PER_DAY;
    struct tm utc;
    if (!strftime(out, DATE_SIZE, "%04Y-%m-%d", gmtime_r(&midnight, &utc)))
        *out = 0;
}

/* Writing it back refuses all that strptime forgives, such as 30 February or a missing zero. */
bool day_from_date(const char *date, int64_t *day) {
    struct tm utc = {0};
    char written[DATE_SIZE];
    if (!strptime(date, "%Y-%m-%d", &utc))
        return false;
    *day = timegm(&utc) / SECONDS_PER_DAY;
    day_to_date(*day, written);
    return strcmp(written, date) == 0;
}

static bool day_after_prefix(const char *text, const char *prefix, int64_t *day) {
    return strncmp(text, prefix, strlen(prefix)) == 0 && day_from_date(text + strlen(prefix), day);
}

static void write_with_prefix(const char *prefix, int64_t day, char *out, size_t size) {
    char date[DATE_SIZE];
    day_to_date(day, date);
    snprintf(out, size, "%s%s", prefix, date);
}

bool day_of_set(const char *set_id, int64_t *day) {
    return day_after_prefix(set_id, SET_PREFIX, day);
}

void day_to_set_id(int64_t day, char out[SET_ID_SIZE]) {
    write_with_prefix(SET_PREFIX, day, out, SET_ID_SIZE);
}

cc_status day_mark_cave(cc_cave *cave, int64_t day, cc_error *err) {
    char remark[sizeof REMARK_PREFIX + DATE_SIZE];
    write_with_prefix(REMARK_PREFIX, day, remark, sizeof remark);
    return cc_text_replace(&cave->remark, remark, err);
}

bool cave_is_daily(const cave_ref *cave) {
    int64_t day;
    return cave && (strcmp(cave->set_id, DAILY_SET_ID) == 0 || day_of_set(cave->set_id, &day));
}

bool day_of_cave(const cave_ref *cave, int64_t *day) {
    return cave_is_daily(cave) && day_after_prefix(cave->cave->remark, REMARK_PREFIX, day);
}

bool day_of_cave_is_over(const cave_ref *cave) {
    int64_t day;
    return day_of_cave(cave, &day) && day < day_today();
}
