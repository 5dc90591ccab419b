#include "core/solver/novelty.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_NEW_SIGHTINGS = 16 };

bool cc_novelty_init(cc_novelty *novelty, int cell_count) {
    *novelty = (cc_novelty){calloc(cell_count, sizeof *novelty->sightings), cell_count};
    return novelty->sightings;
}

void cc_novelty_free(cc_novelty *novelty) {
    free(novelty->sightings);
}

int cc_novelty_note(cc_novelty *novelty, const uint8_t *cells) {
    int rarest = UINT16_MAX;
    for (int cell = 0; cell < novelty->size; cell++) {
        uint16_t *count = &novelty->sightings[cell][CC_KIND_OF[cells[cell]]];
        rarest = *count < rarest ? *count : rarest;
        *count += *count < UINT16_MAX;
    }
    return CC_WHOLLY_NEW * HALF_NEW_SIGHTINGS / (HALF_NEW_SIGHTINGS + rarest);
}

void cc_novelty_forget(cc_novelty *novelty) {
    memset(novelty->sightings, 0, novelty->size * sizeof *novelty->sightings);
}
