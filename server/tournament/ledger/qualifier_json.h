/* A window of tries in the forms of docs/reference/tournaments.md. None of these has a secret
 * result or cave in it. The caller frees each result. */
#pragma once

#include "server/tournament/ledger/qualifier.h"

/* Null if there is no window. */
cJSON *qualifier_json(const ledger *self);
/* The list `qualifying`. */
cJSON *qualifier_table_json(const ledger *self);
/* A list of one entrant's tries. */
cJSON *qualifier_tries_json(const ledger *self, int place);
/* A list of how each cave stands for one entrant. */
cJSON *qualifier_own_caves_json(const ledger *self, int place);
/* Appends the heats that are on air to the list `games`. */
void qualifier_add_heats(const ledger *self, const char *id, cJSON *games);
