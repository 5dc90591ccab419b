#include "server/tournament/ledger/outcome.h"

#include <string.h>

#include "server/base/erasure.h"
#include "server/base/json.h"

static void add_placings(const ledger *self, cJSON *list) {
    cc_placing rows[CC_MAX_ENTRANTS];
    cc_bracket_standings(self->bracket, rows);
    for (const cc_placing *row = rows; row < rows + self->entrant_count; row++) {
        const player *who = &self->entrants[row->player].who;
        if (row->disqualified || !who->id[0] || strcmp(who->id, DELETED_ID) == 0)
            continue;
        cJSON *json = json_append_object(list);
        cJSON_AddNumberToObject(json, "rank", row->rank);
        cJSON_AddStringToObject(json, "player", who->id);
        cJSON_AddStringToObject(json, "name", who->name);
    }
}

cJSON *ledger_outcome_json(const ledger *self) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", self->settings.name);
    cJSON_AddBoolToObject(json, "finished", ledger_is_finished(self));
    cJSON_AddNumberToObject(json, "field", self->entrant_count);
    cJSON *placings = cJSON_AddArrayToObject(json, "placings");
    if (ledger_is_finished(self))
        add_placings(self, placings);
    return json;
}
