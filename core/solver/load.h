/* Which boulder an errand takes. The plan that looks easiest may have a flaw that no map shows, and
 * would be tried thousands of times, so each counts as a setback until it is known to have worked.
 */
#pragma once

#include "core/solver/delivery.h"

typedef enum {
    CC_LOAD_BOULDER,
    CC_LOAD_WEAPON, /* a diamond will do if it has only to fall */
    CC_LOAD_STRAY,  /* a boulder that is not yet over a magic wall */
} cc_load;

/* An empty map, in which to say where one is wanted. */
cc_haulage *cc_load_map(cc_runner *run);
/* Chooses one that is near and little work, give or take some chance, and plans its delivery. False
 * if there is none worth trying. */
bool cc_load_choose(cc_runner *run, cc_load load, cc_delivery *plan);
/* Says that the runner's latest plan has worked. */
void cc_load_delivered(cc_runner *run);
/* Forgets a little, as a plan that failed in one position may work in another. */
void cc_setbacks_fade(cc_setbacks *cells, int count);
