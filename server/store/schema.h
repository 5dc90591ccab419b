/* The database's tables, and their versions. */
#pragma once

#include "server/store/database.h"

#define DATABASE_FILE_NAME "cavecast.db"
/* A released migration holds it, so to change it takes a new one. */
#define STARTING_RATING 1500

#define QUOTED(text) #text
#define IN_SQL(macro) QUOTED(macro)

/* Changes nothing. CC_UNSUPPORTED if a newer version or another program made the database. */
cc_status schema_check(database *db, cc_error *err);
/* Checks it, then brings it up to date in one transaction. */
cc_status schema_migrate(database *db, cc_error *err);
