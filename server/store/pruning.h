/* Forgets old games that hold no record. */
#pragma once

#include "server/store/database.h"

extern const char PRUNING_MIGRATION[];

enum { PRUNE_CHUNK = 200 };

/* Looks at the next PRUNE_CHUNK matches after the id *after, and advances that. Sets it to 0 once
 * it has come to matches that are not `days` old. */
cc_status prune_matches(database *db, int days, int64_t *after, cc_error *err);
/* Deletes one match, to which nothing else may refer. */
cc_status prune_match(database *db, int64_t id, cc_error *err);
