/* How the host presents the site, held in memory since every page asks. The loop's alone. */
#pragma once

#include "server/caves/catalog.h"
#include "server/store/store.h"

typedef struct site site;

/* NULL if out of memory. Borrows `sets`, whose default set it chooses. */
site *site_create(catalog *sets);
void site_destroy(site *self);
/* Reads what is stored. For start-up. */
cc_status site_restore(site *self, store *from, cc_error *err);

/* Makes *out, which the caller frees, from the fields that `request` has: checked, and in the form
 * in which they are stored. */
cc_status site_check_changes(const site *self, const cJSON *request, cJSON **out, cc_error *err);
/* Takes over `stored`, which is from site_read. */
void site_take(site *self, cJSON *stored);
/* Every field, as a string that is empty if it is not set. */
cJSON *site_json(const site *self);
/* The host's name for it, or else the product's. Borrowed until the return to the loop. */
const char *site_display_name(const site *self);
