/* Bringing a catalog up to date with a reading of the host's files. */
#pragma once

#include "server/caves/catalog.h"

typedef struct {
    int added, changed, removed, kept;
} catalog_changes;

void catalog_begin_reading(catalog *self);
/* Takes over the sets, which have their ids. Each takes the place of any with the same id. */
void catalog_offer(catalog *self, catalog_set *const *sets, int count, catalog_changes *changes);
/* Removes the host's sets that were not offered, but for those whose path is to be kept. */
void catalog_end_reading(catalog *self, bool (*keeps)(const void *context, const char *path),
                         const void *context, catalog_changes *changes);
/* For a reading that failed: every set stays. */
void catalog_abandon_reading(catalog *self);
