/* The sets that are built into the binary. */
#pragma once

#include "server/caves/catalog.h"

cc_status catalog_load_builtin(catalog *self, cc_error *err);
