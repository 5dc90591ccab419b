/* A cave's starting grid. */
#pragma once

#include <stdint.h>

#include "core/base/status.h"
#include "core/cave/cave.h"
#include "core/cave/random.h"

/* Draws the grid for `level` (1 to 5) into `cells`, which holds width * height, and leaves
 * `generators` (may be NULL) as play needs them, the slime's seed included.
 *
 * On success every cell is a cc_element, and so is every setting that can come into play. It fails
 * for a cave that is not playable, and when this seed draws a name that no element has. */
cc_status cc_cave_start(const cc_cave *cave, int level, uint32_t seed, uint8_t *cells,
                        cc_generators *generators, cc_error *err);

/* Sets `playable`, `reason`, `classic` and `unusual`, for a cave built or changed by hand. Fails
 * only for memory. */
cc_status cc_cave_assess(cc_cave *cave, cc_error *err);

/* A replay's CheckSum. */
uint32_t cc_grid_checksum(const uint8_t *cells, int count);
