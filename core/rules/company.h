/* The parts of a tick that depend on whether a cave has one player or several. */
#pragma once

#include "core/rules/world.h"

typedef struct {
    /* Finds or makes the starts on the freshly drawn grid. */
    cc_status (*place)(cc_sim *sim, const cc_cave *cave, uint32_t seed, cc_error *err);
    void (*before_scan)(cc_sim *sim, const cc_input *inputs); /* may be NULL */
    void (*after_scan)(cc_sim *sim, const cc_input *inputs);  /* may be NULL */
    /* Once the cells are final, before the timers run. May be NULL. */
    void (*locate)(cc_sim *sim);
    /* Once the timers have run: exits and deaths. */
    void (*conclude)(cc_sim *sim);
} cc_company;

extern const cc_company CC_ALONE, CC_SHARED;

static inline const cc_company *company_of(const cc_sim *sim) {
    return is_shared(sim) ? &CC_SHARED : &CC_ALONE;
}
