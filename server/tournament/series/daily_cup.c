#include "server/tournament/series/daily_cup.h"

#include <time.h>

#include "server/base/json.h"
#include "server/caves/catalog.h"
#include "server/store/tournaments/series.h"

enum { USUAL_MINUTE = 20 * 60, QUALIFIER_S = 15 * 60, BEST_RESULTS = 10, EVENTS_KEPT = 14 };

cc_status daily_cup_read(const cJSON *json, daily_cup_switch *out, cc_error *err) {
    *out = (daily_cup_switch){.minute_of_day = -1};
    const char *time = NULL, *zone = NULL;
    if (json_require(json, "on", err) || json_bool(json, "on", &out->on, err) ||
        json_string(json, "time", &time, err) || json_string(json, "time_zone", &zone, err) ||
        (zone && time_zone_find(zone, out->time_zone, err)))
        return CC_INVALID;
    if (!time)
        return CC_OK;
    struct tm parsed = {0};
    const char *rest = strptime(time, " %H:%M ", &parsed);
    out->minute_of_day = parsed.tm_hour * 60 + parsed.tm_min;
    return rest && !*rest ? CC_OK : cc_fail(err, CC_INVALID, "\"time\" must be like 20:00");
}

/* With `check_in`, whoever signed up and then stayed away from the qualifier is left out. */
static cJSON *create_template(void) {
    tournament_settings settings = settings_default();
    text_copy(settings.name, sizeof settings.name, "Daily Cup");
    text_copy(settings.description, sizeof settings.description,
              "Fifteen minutes to set a time on a cave that nobody has seen, then heats until one "
              "miner is left.");
    settings.format = cc_format_find("cup");
    settings.qualifier_s = settings.check_in_s = QUALIFIER_S;
    settings.check_in = true;
    settings.no_show_s = 45;
    settings.caves[settings.cave_count++] = pool_cave_fresh();
    cJSON *entry = entry_create("create");
    cJSON_AddItemToObject(entry, "settings", settings_json(&settings));
    return entry;
}

static series_rules first_rules(void) {
    series_rules rules = series_rules_default(REPEAT_DAILY);
    rules.best = BEST_RESULTS;
    rules.keep = EVENTS_KEPT;
    time_zone_of_host(rules.dates.time_zone);
    return rules;
}

static cc_status apply(const daily_cup_switch *wanted, int64_t now, series_rules *rules,
                       cc_error *err) {
    recurrence *dates = &rules->dates;
    int minute = wanted->minute_of_day;
    rules->paused = !wanted->on;
    if (minute < 0 && !dates->first_at)
        minute = USUAL_MINUTE;
    if (wanted->time_zone[0])
        text_copy(dates->time_zone, sizeof dates->time_zone, wanted->time_zone);
    return minute < 0 ? CC_OK
                      : time_zone_recent(dates->time_zone, now, minute / 60, minute % 60,
                                         &dates->first_at, err);
}

/* A new hour goes through a pause, so that the coming cup moves to it. */
static cc_status change(database *db, const daily_cup_switch *wanted, const cJSON *stored,
                        series_round *round, cc_error *err) {
    const cJSON *template = cJSON_GetObjectItem(stored, "template");
    series_rules rules = {0};
    occurrence before, after;
    if (series_rules_read(&rules, cJSON_GetObjectItem(stored, "rules"), err) ||
        recurrence_next(&rules.dates, round->now, &before, err) ||
        apply(wanted, round->now, &rules, err) ||
        recurrence_next(&rules.dates, round->now, &after, err))
        return CC_IO;
    cc_status status = CC_OK;
    if (rules.paused || before.starts_at != after.starts_at) {
        series_rules paused = rules;
        paused.paused = true;
        status = series_round_stop(db, round, DAILY_CUP_ID, err);
        if (!status)
            status = series_save(db, DAILY_CUP_ID, NULL, &paused, template, err);
    }
    return status ? status : series_save(db, DAILY_CUP_ID, NULL, &rules, template, err);
}

static cc_status create(database *db, const daily_cup_switch *wanted, int64_t now, cc_error *err) {
    series_rules rules = first_rules();
    cJSON *template = create_template();
    cc_status status = apply(wanted, now, &rules, err);
    if (!status)
        status = series_save(db, DAILY_CUP_ID, "", &rules, template, err);
    cJSON_Delete(template);
    return status;
}

cc_status daily_cup_set(database *db, const daily_cup_switch *wanted, series_round *round,
                        cc_error *err) {
    cJSON *stored;
    cc_status status = series_read(db, DAILY_CUP_ID, &stored, err);
    if (status == CC_NOT_FOUND)
        status = create(db, wanted, round->now, err);
    else if (!status)
        status = change(db, wanted, stored, round, err);
    cJSON_Delete(stored);
    return status;
}
