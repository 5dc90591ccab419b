/* What outlasts a tournament: its trophies, and its share in a season. */
#pragma once

#include "server/tournament/ledger/ledger.h"

/* {"name", "state", "starts_at", "series", "field", "placings": [{"rank", "player", "name"}]},
 * where `state` is "open", "finished" or "called_off". Until it has finished nobody is placed, and
 * the server's bots, the deleted and the disqualified never are. The caller frees it. */
cJSON *ledger_outcome_json(const ledger *self);
