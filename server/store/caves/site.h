/* What the host has said about the site: its name, welcome, rules, contact and featured set. */
#pragma once

#include "server/store/database.h"

extern const char SITE_MIGRATION[];

/* An object of strings, without those that are not set. The caller frees *out. */
cc_status site_read(database *db, cJSON **out, cc_error *err);
/* An empty value unsets it. */
cc_status site_write(database *db, const char *key, const char *value, cc_error *err);
