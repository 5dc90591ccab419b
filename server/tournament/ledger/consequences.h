/* What a ruling does, found by comparing a ledger with a copy to which it has been applied. */
#pragma once

#include "server/tournament/ledger/ledger.h"

/* As POST …/preview gives them. The caller frees it. */
cJSON *consequences_json(const ledger *before, const ledger *after);
/* Adds `struck` and `awarded` to `json`, each only if it has a game in it. */
void consequences_add_revisions(const ledger *before, const ledger *after, cJSON *json);
