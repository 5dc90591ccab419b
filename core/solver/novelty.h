/* Counts what has stood where, to lead a search that is getting nowhere towards what it has not
 * tried: a boulder in a new place, a fly let out, a corner not yet visited. */
#pragma once

#include "core/solver/survey.h"

enum { CC_WHOLLY_NEW = 256 };

typedef struct {
    uint16_t (*sightings)[CC_KIND_COUNT];
    int size;
} cc_novelty;

/* False if out of memory. */
bool cc_novelty_init(cc_novelty *novelty, int cell_count);
void cc_novelty_free(cc_novelty *novelty);
/* Notes a position, and rates the rarest thing in it from 0 to CC_WHOLLY_NEW. */
int cc_novelty_note(cc_novelty *novelty, const uint8_t *cells);
void cc_novelty_forget(cc_novelty *novelty);
