/* Ways that leave the cave as they found it, as far as they can: dirt may yet be needed to hold a
 * boulder up, to keep a fly in or to stop a wall from growing. */
#pragma once

#include "core/solver/survey.h"

/* Cells that a way must not lead through, unless they are already empty. */
typedef struct {
    const uint16_t *cells;
    int count;
} cc_spared;

/* Fills in the survey's access along one way from `origin` to `goal`, on which a cell to dig counts
 * for `digging` steps more, up to CC_MOST_DIGGING, and for many if it holds a boulder up, flies in
 * or a wall back, or would let flies at a doll. False if there is no way. */
bool cc_route_tidily(cc_survey *survey, const cc_sim *sim, cc_way first, int origin, int goal,
                     int digging, cc_spared spared);

enum { CC_MOST_DIGGING = 6 };
