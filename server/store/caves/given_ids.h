/* The ids that the host's sets have been given, as the records of caves/set_ids.h. Links, progress
 * and pools hang on them, so they are kept with the results, and not in the index. */
#pragma once

#include "server/store/database.h"

extern const char GIVEN_IDS_MIGRATION[];

/* Appends every record to `records`, the oldest first. */
cc_status given_ids_read(database *db, cJSON *records, cc_error *err);
cc_status given_ids_save(database *db, const cJSON *records, cc_error *err);
