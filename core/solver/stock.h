/* Simulations of one cave that are not in use. A pass makes thousands, and getting fresh memory for
 * them would take a fifteenth of the search's time. */
#pragma once

#include "core/base/buffer.h"
#include "core/rules/sim.h"

/* Starts zeroed. */
typedef struct {
    cc_buffer sims;
} cc_stock;

/* A copy of `model`; NULL if out of memory. */
cc_sim *cc_stock_take(cc_stock *self, const cc_sim *model);
/* `sim` may be NULL. */
void cc_stock_return(cc_stock *self, cc_sim *sim);
void cc_stock_free(cc_stock *self);
