/* From the settings in a request to the entry that holds them. */
#pragma once

#include "server/api/ignored_keys.h"
#include "server/tournament/live/pool.h"

/* Changes `settings` as `asked` says, and makes an entry of that type with them. `pinned` has the
 * caves of the log that they come from, and may be NULL. */
cc_status settings_entry(const api_call *call, const char *type, tournament_settings *settings,
                         const cJSON *pinned, const cJSON *asked, cJSON **out, cc_error *err);
