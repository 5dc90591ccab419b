/* A cup's heats, as the log and the API have them. */
#pragma once

#include "core/tournament/cup.h"
#include "server/tournament/ledger/ledger.h"

/* NULL unless this is a cup that has started, and has a heat of that index. */
const cc_heat *ledger_heat(const ledger *self, int index);

/* Read a game's `places`, and the `order` of a correction, into the places of a cc_ruling. */
cc_status heat_read_places(const cc_heat *heat, const cJSON *entry, int8_t *places, cc_error *err);
cc_status heat_read_order(const ledger *self, const cc_heat *heat, const cJSON *entry,
                          int8_t *places, cc_error *err);

/* Adds a heat's own fields to those that any match has. */
void heat_describe(const ledger *self, int index, cJSON *json);
/* How it stands before its next game, for that game's room and for its players. */
cJSON *heat_progress_json(const ledger *self, int index);
