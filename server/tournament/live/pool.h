/* Choosing a tournament's caves from the catalog. */
#pragma once

#include "server/caves/catalog.h"
#include "server/tournament/ledger/settings.h"

/* Fills the pool from `wanted`, a list of caves and whole sets, or if that is NULL from the mode's
 * usual set. Every cave is tried in the mode and at the level of `settings`. */
cc_status pool_choose(tournament_settings *settings, const catalog *sets, const cJSON *wanted,
                      cc_error *err);
/* Fails if a cave in the pool cannot be played at the settings' level. */
cc_status pool_recheck(tournament_settings *settings, const catalog *sets, cc_error *err);
