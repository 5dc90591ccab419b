/* How much work it takes to bring a boulder from each cell to where one is wanted, by digging under
 * it, rolling it and pushing it. */
#pragma once

#include "core/solver/survey.h"

/* Work is counted in cells to dig. */
enum { CC_NO_HAULAGE = 10000 };

/* Forgets where boulders were wanted. */
void cc_haulage_clear(cc_haulage *map, int size);
/* A boulder is wanted falling into the cell, which is worth as much as one elsewhere for `work`
 * less. */
void cc_haulage_want(cc_haulage *map, int cell, int work);
/* Likewise for one that comes to rest there, from above or from the side. */
void cc_haulage_want_resting(cc_haulage *map, int width, int cell, int work);
/* Fills in the rest. `is_now` allows only what the player can do without first shifting anything
 * else. */
void cc_haulage_spread(cc_haulage *map, const cc_survey *survey, bool is_now);
/* Counts the boulders that have a way there, by their work. That of `most` takes all beyond. */
void cc_haulage_census(const cc_haulage *map, const cc_survey *survey, int *boulders, int most);
/* Lists the cells from a boulder's to the wanted one, and returns how many; 0 if it has no way
 * there of up to `most`. */
int cc_haulage_path(const cc_haulage *map, int width, int boulder, uint16_t *cells, int most);
/* Whether its way from there is straight down. */
bool cc_haulage_falls(const cc_haulage *map, int width, int cell);
