/* Filling a catalog. These block. */
#pragma once

#include "server/caves/catalog.h"

/* Adds the sets at each path: a file, a zip, or the cave files in and below a folder in name order.
 * Whatever is skipped is logged and counted; only a path that does not exist fails. */
cc_status catalog_load_paths(catalog *self, const char *const *paths, int count, cc_error *err);
/* Adds the sets that are built into the binary. */
cc_status catalog_load_builtin(catalog *self, cc_error *err);
