#include "server/tournament/series/rules.h"

#include "server/base/json.h"
#include "server/tournament/ledger/settings.h"

enum { MOST_BEST = 366, MOST_KEPT = 100 };

series_rules series_rules_default(repeat_kind repeat) {
    series_rules rules = {.dates = {repeat, SEASON_YEAR, "UTC"}, .keep = 24};
    if (repeat == REPEAT_DAILY)
        rules.dates.season = SEASON_MONTH;
    if (repeat == REPEAT_WEEKLY)
        rules.dates.season = SEASON_QUARTER;
    return rules;
}

cc_status series_rules_read(series_rules *self, const cJSON *json, cc_error *err) {
    int repeat = (int)self->dates.repeat, season = (int)self->dates.season;
    const char *zone = NULL;
    if (json_choice(json, "repeat", REPEAT_NAMES, &repeat, err) ||
        json_choice(json, "season", SEASON_LENGTH_NAMES, &season, err) ||
        json_string(json, "time_zone", &zone, err) ||
        (zone && time_zone_find(zone, self->dates.time_zone, err)) ||
        json_int64(json, "first_at", 1, LATEST_START_MS, &self->dates.first_at, err) ||
        json_int(json, "best", 0, MOST_BEST, &self->best, err) ||
        json_int(json, "keep", 1, MOST_KEPT, &self->keep, err) ||
        json_bool(json, "paused", &self->paused, err))
        return CC_INVALID;
    self->dates.repeat = (repeat_kind)repeat;
    self->dates.season = (season_length)season;
    return CC_OK;
}

cJSON *series_rules_json(const series_rules *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "repeat", REPEAT_NAMES[self->dates.repeat]);
    cJSON_AddStringToObject(json, "season", SEASON_LENGTH_NAMES[self->dates.season]);
    cJSON_AddStringToObject(json, "time_zone", self->dates.time_zone);
    cJSON_AddNumberToObject(json, "first_at", (double)self->dates.first_at);
    cJSON_AddNumberToObject(json, "best", self->best);
    cJSON_AddNumberToObject(json, "keep", self->keep);
    cJSON_AddBoolToObject(json, "paused", self->paused);
    return json;
}
