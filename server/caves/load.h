/* Filling a catalog at start-up. These block. */
#pragma once

#include "server/caves/catalog.h"

/* Adds a file, or the cave files in and below a folder in name order. A bad file is logged and
 * skipped; only a path that does not exist fails. */
cc_status catalog_load_path(catalog *self, const char *path, cc_error *err);
/* Adds the sets that are built into the binary. */
cc_status catalog_load_builtin(catalog *self, cc_error *err);
