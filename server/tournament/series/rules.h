/* What an organiser chooses for a series, besides its events' settings. See
 * docs/reference/tournaments.md. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>

#include "server/tournament/series/recurrence.h"

/* So that an event's name has room for its number. */
enum { SERIES_NAME_LIMIT = 53 };

typedef struct {
    recurrence dates;
    int best, keep;
    bool paused;
} series_rules;

series_rules series_rules_default(repeat_kind repeat);
/* Changes the fields that `json` has. On failure some may have changed. */
cc_status series_rules_read(series_rules *self, const cJSON *json, cc_error *err);
cJSON *series_rules_json(const series_rules *self);
