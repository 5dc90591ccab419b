#include "server/tournament/ledger/outcome.h"

#include <string.h>

#include "server/base/erasure.h"
#include "server/base/json.h"
#include "server/tournament/ledger/placings.h"

static void add_placings(const ledger *self, const cc_placing *rows, int count, cJSON *list) {
    for (const cc_placing *row = rows; row < rows + count; row++) {
        const player *who = &placed_entrant(self, row)->who;
        if (!placing_is_earned(self, row) || !who->id[0] || strcmp(who->id, DELETED_ID) == 0)
            continue;
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "rank", row->rank);
        cJSON_AddStringToObject(json, "player", who->id);
        cJSON_AddStringToObject(json, "name", who->name);
    }
}

cJSON *ledger_outcome_json(const ledger *self) {
    cc_placing rows[CC_MAX_ENTRANTS];
    int count = ledger_placings(self, rows);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", self->settings.name);
    const char *unfinished = self->called_off[0] ? "called_off" : "open";
    cJSON_AddStringToObject(json, "state", ledger_is_finished(self) ? "finished" : unfinished);
    json_add_time(json, "starts_at", self->settings.starts_at);
    cJSON_AddItemToObject(json, "series", series_place_json(&self->series));
    cJSON_AddNumberToObject(json, "field", count ? count : self->entrant_count);
    cJSON *placings = cJSON_AddArrayToObject(json, "placings");
    if (ledger_is_finished(self))
        add_placings(self, rows, count, placings);
    return json;
}
