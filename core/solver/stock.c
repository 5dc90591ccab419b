#include "core/solver/stock.h"

#include <string.h>

/* NULL if there is none. */
static cc_sim *take_last(cc_stock *self) {
    cc_sim *sim = NULL;
    if (self->sims.size > 0) {
        self->sims.size -= sizeof(cc_sim *);
        memcpy(&sim, self->sims.bytes + self->sims.size, sizeof(cc_sim *));
    }
    return sim;
}

cc_sim *cc_stock_take(cc_stock *self, const cc_sim *model) {
    cc_sim *sim = take_last(self);
    if (!sim)
        return cc_sim_clone(model);
    cc_sim_copy(sim, model);
    return sim;
}

void cc_stock_return(cc_stock *self, cc_sim *sim) {
    if (sim && cc_buffer_reserve(&self->sims, sizeof(cc_sim *)))
        cc_buffer_append(&self->sims, &sim, sizeof(cc_sim *));
    else
        cc_sim_destroy(sim);
}

void cc_stock_free(cc_stock *self) {
    while (self->sims.size > 0)
        cc_sim_destroy(take_last(self));
    cc_buffer_free(&self->sims);
}
